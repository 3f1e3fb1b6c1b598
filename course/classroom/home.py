"""The home page: where the learner stands in each lesson, and what is next."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote

from course._atomic import atomic_write
from course._errors import InputError
from course._settings import workspace
from course._status import notice
from course.classroom.progress import load_progress
from course.classroom.quiz_bank import load_quiz
from course.classroom.syllabus import Lesson, lessons, minutes
from course.classroom.workspace import BACKUP, is_untouched
from course.views.cards import show
from course.views.home import progress_card
from course.views.record import MARK, record_page

HOME = "home.ipynb"
_BLANK = "\n    raise NotImplementedError"


def standings() -> list[dict[str, Any]]:
    """A record for each lesson, as `course progress --json` prints it."""
    saved = load_progress()
    records = [_standing(lesson, saved) for lesson in lessons()]
    unfinished = [r for r in records if r["number"] is not None and r["status"] != "done"]
    # A quiz that was skipped holds nobody back, unless it is all that its lesson has to pass.
    ahead = [r for r in unfinished if r["left"] or len(r["exercises"]) == len(r["optional"])]
    for record in (ahead or unfinished)[:1]:
        record["next"] = True
    return records


def _standing(lesson: Lesson, saved: dict[str, dict[str, dict[str, bool]]]) -> dict[str, Any]:
    facts = {name: saved["exercises"].get(name, {}) for name in lesson.exercises}
    answers = [saved["quiz"].get(question["id"], {}) for question in load_quiz(lesson.slug)]
    passed = [name for name in facts if facts[name].get("passed")]
    left = [name for name in facts if name not in [*passed, *lesson.optional]]
    right = sum(bool(answer.get("passed")) for answer in answers)
    begun = "started" if any([*facts.values(), *answers]) else "not started"
    return {
        "lesson": lesson.slug,
        "number": lesson.number,
        "name": lesson.name,
        "part": lesson.part,
        "file": lesson.file,
        "minutes": minutes(lesson.file),
        "status": "done" if not left and right == len(answers) else begun,
        "next": False,
        "exercises": list(lesson.exercises),
        "optional": list(lesson.optional),
        "passed": passed,
        "revealed": [name for name in facts if facts[name].get("revealed")],
        "left": left,
        "quiz": {
            "passed": right,
            "right_first_time": sum(bool(answer.get("right_first_time")) for answer in answers),
            "total": len(answers),
        },
    }


def show_progress() -> None:
    """Show what you have passed, which solutions you have seen, and what is next."""
    show(progress_card(standings(), carry_on()))


def write_record(name: str = "", path: str | os.PathLike[str] | None = None) -> None:
    """Save a page to print, of what you have passed and where you saw the solution."""
    saved = save_record(name, path)
    print(f"Saved {saved}. To print it, right-click it and choose Open in New Browser Tab.")


def save_record(name: str, path: str | os.PathLike[str] | None) -> Path:
    target = Path(path).expanduser() if path else workspace() / "record.html"
    records = standings()
    if all(record["status"] == "not started" for record in records):
        raise InputError(f"No progress is saved in {workspace().resolve()}, so there is no record.")
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{target}: a record's name must end in .html.")
    try:
        if target.exists() and MARK.encode() not in target.read_bytes():
            raise InputError(f"{target}: already exists, and is not a record. Choose another name.")
        atomic_write(target, record_page(name, date.today(), records).encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror}).") from None
    return target


def carry_on() -> tuple[str, str] | None:
    """The next unfinished exercise of the lesson last worked on, and a link to its cell."""
    passed = {name for name, facts in load_progress()["exercises"].items() if facts.get("passed")}
    homes = {name: lesson for lesson in lessons() for name in lesson.exercises}
    edited = [path for path in workspace().glob("*.ipynb") if not is_untouched(path)]
    for path in sorted(edited, key=lambda path: -path.lstat().st_mtime):
        try:
            cells = {
                c["metadata"].get("exercise"): c for c in json.loads(path.read_bytes())["cells"]
            }
            left = [name for name in cells if name in homes and name not in passed]
            begun = [name for name in left if _BLANK not in "".join(cells[name]["source"])]
            for name in begun or [name for name in left if name not in homes[name].optional]:
                return (
                    f"{name}, in {homes[name].name}",
                    f"{quote(path.name.removeprefix(BACKUP))}#cell-id={cells[name]['id']}",
                )
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            continue  # it is no notebook of ours
    return None


def update_home(folder: Path) -> None:
    """Save today's progress as the home page's output, so that it shows with nothing run."""
    path = folder / HOME
    if not is_untouched(path):
        return
    card, notebook = progress_card(standings(), carry_on()), json.loads(path.read_bytes())
    data = {"text/html": card._repr_html_(), "text/plain": card.text}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "show_progress()" in "".join(cell["source"]):
            cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    try:
        atomic_write(path, json.dumps(notebook, indent=1).encode())
    except OSError as error:
        notice(f"{path} was not brought up to date ({error.strerror}). Run its cell.")
