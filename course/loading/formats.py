"""One file of any kind, read into a document whose text is Markdown."""

from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Any

from course._errors import InputError
from course.loading.access import narrowed
from course.loading.excel import workbook_text
from course.loading.front_matter import refuse_stray_restrictions, split_front_matter
from course.loading.json_lines import records_text
from course.loading.notebook import notebook_text
from course.loading.office import unpack
from course.loading.pdf import pdf_pages
from course.loading.powerpoint import slide_pages
from course.loading.rst import restructured_text
from course.loading.sheets import csv_text
from course.loading.text import MAX_BYTES, read_bytes, read_data, read_objects, read_text
from course.loading.web_page import web_page_text
from course.loading.word import word_text
from course.rag.chunking import title_of
from course.rag.records import Document

MAX_BYTES_WITH_PICTURES = 200_000_000
_SHEETS = (".csv", ".tsv")
_RECORDS = (".jsonl", ".ndjson")
# Formats that may have front matter. Each turns the text after it, and its path, into Markdown.
_TEXT: dict[str, Callable[[str, Path], str]] = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".txt", ".text"], lambda text, _: text),
    **dict.fromkeys([".html", ".htm", ".xhtml"], lambda text, _: web_page_text(text)),
    **dict.fromkeys(_SHEETS, csv_text),
    ".rst": lambda text, _: restructured_text(text),
}
# Formats that may hold pictures. Each turns a file's bytes, and its path, into pages of Markdown.
_RICH: dict[str, Callable[[bytes, Path], list[str]]] = {
    ".pdf": pdf_pages,
    ".pptx": lambda raw, _: slide_pages(unpack(raw, ".pptx")),
    ".xlsx": lambda raw, path: [workbook_text(unpack(raw, ".xlsx"), path)],
    ".docx": lambda raw, _: [word_text(unpack(raw, ".docx"))],
    ".ipynb": lambda _, path: [notebook_text(read_text(path, limit=MAX_BYTES_WITH_PICTURES))],
}
SUFFIXES = (*_TEXT, *_RICH, *_RECORDS)
READABLE = (
    "PDF, Word, Excel, PowerPoint, HTML, Markdown, reStructuredText, text, CSV, JSON Lines "
    "or notebook"
)
# Plainly documents, so each is named, with the way to make it readable.
SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], ".docx"),
    **dict.fromkeys([".xls", ".xlsm", ".xlsb", ".ods", ".numbers"], ".xlsx"),
    **dict.fromkeys([".ppt", ".odp"], ".pptx"),
    **dict.fromkeys([".epub", ".mht", ".mhtml"], ".pdf"),
}


class NothingReadable(InputError):
    """The file or folder is there, and not one document came out of it."""


def load_file(path: Path, document_id: str, seen: dict[Path, list[Path]]) -> Document:
    """Whatever goes wrong is a `NothingReadable` that names the file and the cause.

    `seen` keeps the files that give each folder its groups, from one call to the next.
    """
    try:
        fields, text = _read(path)
        fields["groups"] = narrowed(fields.get("groups", ()), path, seen)
        if not text.strip():
            raise InputError("is empty: it holds no text.")
    except InputError as error:
        named = str(error).startswith((f"{path}:", f"{path},"))
        raise NothingReadable(str(error) if named else f"{path}: {error}") from None
    except RecursionError:
        raise NothingReadable(f"{path}: is too deeply nested to read.") from None
    except ImportError:
        raise  # the installation is at fault, and not the file
    except Exception as error:  # parsers meet a damaged file with every kind of exception
        cause = f"could not be parsed, and may be damaged ({type(error).__name__}: {error!s:.200})"
        raise NothingReadable(f"{path}: {cause}.") from None
    title = fields.pop("title", None) or title_of(text) or path.stem.replace("_", " ")
    return Document(document_id, title, text, **fields)


def _read(path: Path) -> tuple[dict[str, Any], str]:
    """The `Document` fields that the file sets, and its text."""
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        advice = f" Save it as {SAVE_AS[suffix]}." if suffix in SAVE_AS else ""
        raise InputError(f"is not a {READABLE} file.{advice}")
    if not path.is_file():
        raise InputError("is a broken link or not an ordinary file.")
    if not path.stat().st_size:
        return {}, ""
    if suffix in _RECORDS:
        return {}, records_text(record for _, record in read_objects(path, limit=MAX_BYTES))
    if suffix in _TEXT:
        read = read_data if suffix in _SHEETS else read_text
        fields, text = split_front_matter(read(path, limit=MAX_BYTES), path)
        return fields, _TEXT[suffix](text, path)
    pages = _RICH[suffix](read_bytes(path, limit=MAX_BYTES_WITH_PICTURES), path)
    refuse_stray_restrictions(text := "".join(pages), only_plain=suffix != ".ipynb")
    starts = (0, *accumulate(map(len, pages[:-1]))) if suffix in (".pdf", ".pptx") else ()
    return {"page_starts": starts}, text
