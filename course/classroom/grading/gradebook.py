"""The folder of results: a gradebook, a page about the class, and feedback for each learner."""

import csv
import io
import itertools
import os
import re
from pathlib import Path

from course._atomic import atomic_write
from course._errors import InputError
from course.views.grades import Record, class_page, feedback_page

_DEVICES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)"  # names that Windows keeps for itself


def choose_folder(named: Path | None) -> Path:
    """A new or empty folder. An earlier gradebook may have been edited, so none is replaced."""
    numbered = (Path("grades" if n == 1 else f"grades-{n}") for n in itertools.count(1))
    folder = named or next(path for path in numbered if not os.path.lexists(path))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: is not an empty folder. Give --out a new name.")
        nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    except OSError as error:
        raise InputError(f"{folder}: cannot be used ({error.strerror}).") from None
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{folder}: cannot be written to. Name another folder with --out.")
    return folder


def write_results(folder: Path, title: str, records: list[Record]) -> None:
    links = _feedback_files([record["learner"] for record in records])
    files = {links[record["learner"]]: feedback_page(record) for record in records}
    files |= {"class.html": class_page(title, records, links), "gradebook.csv": _gradebook(records)}
    try:
        (folder / "feedback").mkdir(parents=True)
        for name, text in files.items():
            atomic_write(folder / name, text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}).") from None


def _gradebook(records: list[Record]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["learner", "passed", "total", "notes", *records[0]["exercises"]])
    for record in records:
        marks = [int(result["status"] == "passed") for result in record["exercises"].values()]
        name, notes = _as_text(record["learner"]), _as_text(" ".join(record["notes"]))
        writer.writerow([name, record["passed"], record["total"], notes, *marks])
    return "\ufeff" + text.getvalue()  # without the mark, Excel misreads accents


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running `=1+1`, or reading `007` as 7."""
    unchanged = not cell or cell[0].isalpha() or re.fullmatch(r"[1-9][0-9]{0,10}", cell)
    return cell if unchanged else f"'{cell}"


def _feedback_files(learners: list[str]) -> dict[str, str]:
    """A file for each learner, with a name that is allowed and distinct on every system."""
    files, taken = {}, set()
    for learner in learners:
        stem = re.sub(r"[^\w -]+", "_", learner)[:50].strip() or "_"
        stem += "_" if re.fullmatch(_DEVICES, stem) else ""
        numbered = (stem if n == 1 else f"{stem}-{n}" for n in itertools.count(1))
        free = next(name for name in numbered if name.casefold() not in taken)
        taken.add(free.casefold())
        files[learner] = f"feedback/{free}.html"
    return files
