"""A PDF, as the text of each page. Parsing is slow, so the text is cached by the file's content."""

import base64
import hashlib
import inspect
import io
import logging
import math
import re
import zlib
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from course._errors import InputError, ModelError
from course._extras import require_extra
from course._status import notice, progress
from course.loading import markdown, tables
from course.loading.pdf import scan
from course.loading.pdf.page import read_page
from course.loading.pdf.text import markdown_pages
from course.models import ocr
from course.models.cache import cached, key_of
from course.rag import cleaning

MAX_PAGES = 3000
MAX_OCR_PAGES = 200  # each takes seconds
MAX_SCAN_PIXELS = 150_000_000  # in the pictures of one page. A3 at 600 to the inch has 70 million
MAX_STREAM_BYTES = 50_000_000  # one page's drawing or one font, unpacked
MAX_UNPACKED_BYTES = 500_000_000  # all of them. Pictures are unpacked only for OCR
_FEWEST_LETTERS = 20  # on a page with a picture, fewer than this is a stamp or a page number
_SCAN, _GARBLED = "is a picture of text", "has fonts that do not say which letters they draw"


def pdf_pages(raw: bytes, path: Path) -> list[str]:
    """The text of each page. A notice names those that were read by OCR, or not at all."""
    if b"%PDF-" not in raw[:1024]:
        raise InputError("is not a PDF, whatever its name says.")
    if b"%%EOF" not in raw.rstrip(b"\0")[-65536:]:
        raise InputError("is cut off before its end. Download or save it again.")
    digest = hashlib.sha256(raw).hexdigest()
    ((pages, troubles),) = cached(
        ["pdf", _code_version()], [digest], lambda _: [_parse(raw)], label="PDF", batch=1
    )
    wanted = [number for number, trouble in enumerate(troubles, start=1) if trouble]
    try:
        read, obstacle = _by_ocr(raw, digest, wanted), ""
    except (InputError, ModelError) as error:  # the pages with real text are still worth having
        read, obstacle = {}, str(error)
    pages = [read.get(number, text) for number, text in enumerate(pages, start=1)]
    if wanted and not any(pages):
        fault = _GARBLED if _GARBLED in troubles else "is a scan, with pictures but no text"
        raise InputError(f"{fault}. {obstacle or 'OCR found no words in it.'}")
    if read:
        notice(f"{path}: these pages were read by OCR, which can make mistakes: {_listed(read)}.")
    unread = _listed(number for number in wanted if number not in read)
    if unread and obstacle:
        fault = "these pages have no text that can be read without OCR"
        notice(f"{path}: {fault}: {unread}. {obstacle}")
    elif unread:
        notice(f"{path}: OCR found no words on these pages: {unread}.")
    return pages


def _listed(numbers: Iterable[int]) -> str:
    texts = list(map(str, numbers))
    return ", ".join(texts[:20]) + (", …" if texts[20:] else "")


def _by_ocr(raw: bytes, digest: str, numbers: list[int]) -> dict[int, str]:
    """The text of those of these pages that have any. Each page is cached as soon as it is read."""
    if not numbers:
        return {}
    require_extra("ocr")
    if len(numbers) > MAX_OCR_PAGES:
        raise InputError(f"It is over the limit of {MAX_OCR_PAGES} pages for OCR. Split it.")

    def read(batch: list[int]) -> list[tuple]:
        with _open(raw) as pdf:
            page = pdf.pages[batch[0] - 1]
            if _pixels(page) > MAX_SCAN_PIXELS:
                limit = f"{MAX_SCAN_PIXELS // 10**6} million pixels"
                raise InputError(f"Page {batch[0]} is over the limit of {limit} for OCR.")
            return [scan.read_scan(page)]

    identity = ["scan", _code_version(), ocr.ocr_version(), digest]
    scans = cached(identity, numbers, read, label="OCR of page", batch=1)
    found = [scan.boxes_from([ocr.Reading(*r) for r in rows], height) for rows, height in scans]
    return {n: text for n, text, boxes in zip(numbers, markdown_pages(found), found) if boxes}


def _parse(raw: bytes) -> list[list[str]]:
    import pypdfium2

    from course.loading.pdf import visibility  # like the parsers, it is slow to import

    _check_unpacked_size(raw)
    bodies, extras, troubles = [], [], []
    with _open(raw) as pdf, closing(pypdfium2.PdfDocument(raw)) as drawn_pages:
        if len(pdf.pages) > MAX_PAGES:
            raise InputError(f"is over the limit of {MAX_PAGES:,} pages. Split it.")
        for number, page in enumerate(progress(pdf.pages, "page")):
            drawn = drawn_pages[number]
            visibility.align(page, drawn)
            troubles.append(_why_unreadable(page))
            shown = visibility.shown_letters(page, drawn, render=_pixels(page) <= MAX_SCAN_PIXELS)
            body, *others = [[]] if troubles[-1] == _GARBLED else read_page(page, *shown)
            bodies.append(body)
            extras.append("".join(markdown_pages([boxes])[0] for boxes in others))
            page.close()  # or every letter of every page stays in memory
    return [[text + extra for text, extra in zip(markdown_pages(bodies), extras)], troubles]


def _pixels(page: Any) -> int:
    return sum(math.prod(image["srcsize"]) for image in page.images)


def _open(raw: bytes) -> Any:
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError
    from pdfplumber.utils.exceptions import PdfminerException

    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it remarks on every odd font
    try:
        return pdfplumber.open(io.BytesIO(raw))
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise InputError("is locked with a password. Save a copy without one.") from None
        raise


def _why_unreadable(page: Any) -> str:
    unknown = sum(letter["text"].startswith("(cid:") for letter in page.chars)
    if unknown > len(page.chars) / 2:
        return _GARBLED
    covered = sum(image["width"] * image["height"] for image in page.images)
    mostly_picture = covered > page.width * page.height / 2 or (covered and not page.chars)
    return _SCAN if mostly_picture and len(page.chars) < _FEWEST_LETTERS else ""


def _check_unpacked_size(raw: bytes) -> None:
    """A small file can unpack to gigabytes, and the parser would not stop it."""
    total = 0
    for stream in re.finditer(rb"(?s)(?<!end)stream\r?\n(.*?)(?:endstream|\Z)", raw):
        described = raw[max(stream.start() - 1000, 0) : stream.start()].rpartition(b" obj")[2]
        if re.search(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile", described):
            continue
        data = stream[1]
        try:
            if b"/ASCII85Decode" in described:
                data = base64.a85decode(data.strip(), adobe=True)
            for _ in range(max(described.count(b"/Fl"), 1)):  # it can be packed more than once
                data = zlib.decompressobj().decompress(data, MAX_STREAM_BYTES + 1)
        except (ValueError, zlib.error):
            pass  # it is not packed, or not in this way
        total += len(data)
        if len(data) > MAX_STREAM_BYTES or total > MAX_UNPACKED_BYTES:
            raise InputError(
                f"unpacks to over the limit of {MAX_STREAM_BYTES // 10**6} MB a page, or "
                f"{MAX_UNPACKED_BYTES // 10**6} MB in all. Split it."
            )


@cache
def _code_version() -> str:
    """Cached text must not outlive the code that read it."""
    ours = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    others = markdown, tables, cleaning, ocr
    libraries = version("pdfplumber"), version("pdfminer.six"), version("pypdfium2")
    return key_of(ours, list(map(inspect.getsource, others)), libraries)
