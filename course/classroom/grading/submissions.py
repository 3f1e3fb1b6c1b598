"""What a class handed in: its files, and their code cells. No zip is unpacked to disk."""

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from course._errors import InputError
from course._status import notice

# A browser or a mail program may add a second ending.
ENDING = re.compile(r"(?i)\.(ipynb(\.json|\.txt)?|zip)$")
_MAX_FILE, _MAX_LEARNER = 50_000_000, 300_000_000  # bytes, unpacked
_MAX_CODE = 500_000  # characters in one notebook; the longest lesson has about 15,000
_MAX_FILES = 200
_NOT_WORK = {"__MACOSX", "uploads", "node_modules", "site-packages"}
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)

Opener = Callable[[], IO[bytes]]


@dataclass
class Work:
    """One learner's code cells, by file, and notes on whatever could not be read."""

    notebooks: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    files_left: int = _MAX_FILES
    bytes_left: int = _MAX_LEARNER


def read_work(paths: list[Path]) -> Work:
    work = Work()
    for path in paths:
        base = path if paths == [path] and path.is_dir() else path.parent  # keeps names distinct
        files = _walk(path, base, work) if path.is_dir() else [path]
        found = {file.relative_to(base).as_posix(): partial(_open_file, file) for file in files}
        _read_all(found, work, zips=2)  # a zip inside a zip is opened, and no deeper
    if not work.notebooks and not work.notes:
        work.notes.append("No notebook (.ipynb) was handed in.")
    return work


def is_clutter(name: str) -> bool:
    return name in _NOT_WORK or (name.startswith(".") and name not in (".", ".."))


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _walk(folder: Path, base: Path, work: Work) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        work.notes.append(f"{Path(error.filename).name}: cannot be read ({error.strerror}).")

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not is_clutter(name)]
        for path in (Path(parent, name) for name in files if ENDING.search(name)):
            name = path.relative_to(base).as_posix()
            if path.is_symlink() or not path.is_file():  # it could lead to another's work
                work.notes.append(f"{name}: is a link or not a plain file, so it was left out.")
            else:
                yield path


def _read_all(found: Mapping[str, Opener], work: Work, *, zips: int) -> None:
    files = [n for n in found if ENDING.search(n) and not any(map(is_clutter, n.split("/")))]
    own = [name for name in files if "solutions" not in name.split("/")[:-1]]
    if 0 < len(own) < len(files):  # a whole clone of the course holds its solved notebooks
        work.notes.append("The notebooks in a folder called `solutions` were left out.")
    for name in sorted(own or files):
        if work.files_left <= 0 or work.bytes_left <= 0:
            limit = f"{_MAX_FILES} files or {_MAX_LEARNER // 10**6} MB"
            work.notes.append(f"{name} and the files after it are past the limit of {limit}.")
            return
        work.files_left -= 1
        try:
            with found[name]() as file:
                if not name.lower().endswith(".zip"):
                    work.notebooks[name] = _cells(_bytes(file, work), name, work)
                elif zips:
                    # A zip on disk is read in place, so large uploads inside it cost nothing.
                    on_disk = isinstance(file, io.BufferedReader)
                    _read_zip(file if on_disk else io.BytesIO(_bytes(file, work)), name, work, zips)
                else:
                    raise InputError("is inside two other zips, so it was left out.")
        except InputError as error:
            work.notes.append(f"{name}: {error}")
        except OSError as error:
            work.notes.append(f"{name}: cannot be read ({error.strerror or 'it is damaged'}).")
        except _DAMAGED_ZIP:
            work.notes.append(f"{name}: cannot be unpacked. The zip is damaged or has a password.")


def _read_zip(file: IO[bytes], name: str, work: Work, zips: int) -> None:
    with zipfile.ZipFile(file) as archive:
        members = {}
        for member in archive.infolist():
            path = member.filename.replace("\\", "/")  # as older PowerShell writes it
            with suppress(UnicodeError):  # Finder writes UTF-8, and does not say so
                path = path.encode("cp437").decode("utf-8")
            members[f"{name}/{path}"] = partial(_open_member, archive, member)
        _read_all(members, work, zips=zips - 1)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.file_size > _MAX_FILE:
        raise InputError(f"unpacks to over the limit of {_MAX_FILE // 10**6} MB.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods with no bound on memory.
        raise InputError("is packed by an unusual method. Make the zip again with Deflate.")
    return archive.open(member)


def _bytes(file: IO[bytes], work: Work) -> bytes:
    raw = file.read(_MAX_FILE + 1)
    work.bytes_left -= len(raw)
    if len(raw) > _MAX_FILE:
        raise InputError(f"is over the limit of {_MAX_FILE // 10**6} MB. Clear its outputs.")
    return raw


def _cells(raw: bytes, name: str, work: Work) -> list[str]:
    """The sources alone. Outputs are not trusted, and other editors drop the metadata."""
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    try:
        cells = [c for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        if not (sources := list(_rescued(text))):
            raise InputError("is damaged or not a notebook, and no code could be read.") from None
        work.notes.append(f"{name}: is damaged. The {len(sources)} code cells left were marked.")
    if sum(map(len, sources)) > _MAX_CODE:
        raise InputError(f"holds over the limit of {_MAX_CODE:,} characters of code.")
    return [re.sub(r"\r\n?", "\n", source).encode(errors="replace").decode() for source in sources]


def _rescued(text: str) -> Iterator[str]:
    """The code cells that are still whole in a notebook that was cut off or badly merged."""
    for cell in re.split(r'"cell_type"\s*:\s*', text)[1:]:
        if cell.startswith('"code"') and (source := re.search(r'"source"\s*:\s*', cell)):
            with suppress(ValueError, TypeError, RecursionError):
                yield "".join(json.JSONDecoder().raw_decode(cell, source.end())[0])


def list_submissions(folder: Path, skip: list[Path]) -> list[Path]:
    if folder.is_file():
        raise InputError(
            f"{folder}: is not a folder. Unpack a download of the whole class first, "
            "or put one learner's zip in a folder."
        )
    try:
        paths = sorted(p for p in folder.iterdir() if not is_clutter(p.name))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror}).") from None
    skip = [path.resolve() for path in skip]
    paths = [p for p in paths if p.resolve() not in skip and not _is_earlier_result(p)]
    entries = [p for p in paths if p.is_dir() or (p.is_file() and ENDING.search(p.name))]
    if not entries:
        raise InputError(f"{folder}: holds no folders, zips or notebooks to mark.")
    if others := [path.name for path in paths if path not in entries]:
        notice(f"Not marked, as they are not folders, zips or notebooks: {', '.join(others)}")
    return entries


def _is_earlier_result(path: Path) -> bool:
    return all(os.access(path / name, os.F_OK) for name in ("gradebook.csv", "class.html"))
