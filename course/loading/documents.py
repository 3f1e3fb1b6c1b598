"""A file or a folder, read into documents."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from course._errors import InputError
from course._settings import DATA
from course._status import notice, progress
from course.loading.access import is_groups_file, narrowed
from course.loading.answer_keys import has_answers, is_question_file, is_report
from course.loading.formats import READABLE, SAVE_AS, SUFFIXES, NothingReadable, load_file
from course.loading.json_lines import find_corpus, load_corpus
from course.loading.text import read_text
from course.rag.records import Document

HANDBOOK = DATA / "handbook"
_NOT_DOCUMENTS = {"node_modules", "__pycache__", "site-packages", "__MACOSX"}


def load_documents(path: str | os.PathLike[str] | None = None) -> list[Document]:
    """The documents in a file or folder, or in the handbook if no path is given.

    A file that cannot be read is named with its cause, and the rest of the folder still loads.
    """
    if path is not None and not str(path).strip():
        raise InputError("The path to the documents is empty.")
    root = _checked_handbook() if path is None else Path(path).expanduser()
    if not root.exists():
        raise InputError(f"{root}: there is no such file or folder (looking from {Path.cwd()}).")
    if corpus := find_corpus(root):
        groups = narrowed((), corpus, seen={})
        return [replace(document, groups=groups) for document in load_corpus(corpus)]
    if not root.is_dir():
        return [load_file(root, root.name, seen={})]

    documents, others, seen = [], list[Path](), dict[Path, list[Path]]()
    for file in progress(sorted(document_files(root)), "Reading"):
        if is_question_file(file) or is_report(file):
            notice(f"Skipped {file}: holds test questions, which must not find their own answers.")
        elif file.suffix.lower() not in (*SUFFIXES, *SAVE_AS):
            others.append(file)
        else:
            try:
                documents.append(load_file(file, file.relative_to(root).as_posix(), seen))
            except NothingReadable as error:
                notice(f"Skipped {error}")
                continue
            if file.name.lower() == "groups.txt":
                advice = "To restrict its folder, name it _groups.txt."
                notice(f"{file}: was read as a document. {advice}")
            if has_answers(file):
                notice(f"{file}: was read as a document. If its questions are a test, move it out.")
    if others:
        endings = Counter(file.suffix.lower() or "no ending" for file in others)
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in endings.most_common(6))
        names = ", ".join(file.name for file in others[:5]) + (", …" if others[5:] else "")
        notice(f"Left out files of kinds that cannot be read ({kinds}): {names}")
    if not documents:
        raise NothingReadable(f"{root}: holds no readable {READABLE} file.")
    return sorted(documents, key=lambda document: document.id)


def _checked_handbook() -> Path:
    """The lessons and their questions quote its pages, and would fail obscurely on others."""
    lines = HANDBOOK.with_suffix(".sha256").read_text(encoding="utf-8").splitlines()
    digests = {name: digest for digest, name in (line.split(maxsplit=1) for line in lines)}
    faults = [
        f"{name} is {'edited' if (HANDBOOK / name).exists() else 'missing'}"
        for name, digest in digests.items()
        if not _has_digest(HANDBOOK / name, digest)
    ]
    faults += [f"{p.name} was added" for p in HANDBOOK.rglob("*") if is_groups_file(p.name)]
    if faults:
        more = f", and {len(faults) - 3} more" if faults[3:] else ""
        raise InputError(
            f"The handbook in {HANDBOOK} has been changed ({', '.join(faults[:3])}{more}), and the "
            "lessons and their questions depend on its words. Put it back from a fresh copy of the "
            "course. Keep your own documents in another folder, and name that one."
        )
    names = (path.relative_to(HANDBOOK).as_posix() for path in document_files(HANDBOOK))
    if added := sorted(n for n in names if n not in digests and n.lower().endswith(SUFFIXES)):
        differ = "so results may differ from those that the lessons describe"
        notice(f"Files such as {added[0]} were added to {HANDBOOK}, {differ}.", once=True)
    return HANDBOOK


def _has_digest(path: Path, digest: str) -> bool:
    """Another encoding, or Windows's line endings, change no word."""
    with suppress(OSError, InputError):
        texts = (read() for read in (path.read_bytes, lambda: read_text(path).encode()))
        return any(hashlib.sha256(text).hexdigest() == digest for text in texts)
    return False


def document_files(root: Path) -> Iterator[Path]:
    """Every file below a folder that might be a document."""

    def report(error: OSError) -> None:
        notice(f"Skipped {error.filename}: cannot be read ({error.strerror}).")

    for folder, subfolders, names in os.walk(root, onerror=report):
        # A browser saves a page's pictures and advertisements in a folder beside it.
        assets = {f"{Path(name).stem}_files" for name in names if name.endswith((".html", ".htm"))}
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith(".")
            and name not in _NOT_DOCUMENTS | assets
            and not os.path.exists(Path(folder, name, "pyvenv.cfg"))  # noqa: PTH110 (never raises)
        ]
        for name in names:
            if not (name.startswith((".", "~$")) or is_groups_file(name)):
                yield Path(folder, name)
