"""From a folder of submissions to each learner's record, which is what `--json` prints."""

import asyncio
from pathlib import Path
from typing import Any

from course._errors import InputError
from course._status import notice, progress
from course.classroom.exercises import all_exercises
from course.classroom.grading.assignment import handouts, load_private, what_counts
from course.classroom.grading.attempts import Notebook
from course.classroom.grading.learners import find_learners
from course.classroom.grading.submissions import read_work
from course.classroom.grading.supervisor import Marks, mark_class

_MISSING = "No `def` with this name was found in what you handed in."


def grade_class(
    folder: Path,
    *,
    out: Path,
    only: str | None,
    deeper: bool,
    private: Path | None,
    class_list: Path | None,
    seconds: float,
) -> list[dict[str, Any]]:
    """The options are those of `course grade`."""
    private = private and private.resolve()
    own = load_private(private) if private else {}
    stems = [*handouts(), *(path.stem for path in (private.glob("*.ipynb") if private else []))]
    skip = [path for path in (out, private, class_list) if path]
    learners = find_learners(folder, stems, skip=skip, class_list=class_list)
    notebooks, notes, exercises = {}, {}, all_exercises() | own
    for learner in progress(learners, "Reading"):
        work = read_work(learners[learner])
        notebooks[learner] = [Notebook(*file, exercises) for file in work.notebooks.items()]
        notes[learner] = work.notes + _note_on_copies(notebooks[learner])

    defined = [set(notebook.functions) for files in notebooks.values() for notebook in files]
    if not (homes := what_counts(only, own, defined, deeper=deeper)):
        faults = [f"\n  {learner}: {note}" for learner in notes for note in notes[learner]]
        raise InputError(
            f"{folder}: no exercise that counts was found in it. Say which count with "
            f"--only, --deeper or --private.{''.join(faults[:10])}"
        )
    _say_what_counts(homes, practice=not own.keys() >= homes.keys())
    attempts = {
        learner: [file.attempt(name) for file in files for name in homes if name in file.functions]
        for learner, files in notebooks.items()
    }
    marks = asyncio.run(mark_class(attempts, private=private, seconds=seconds))
    records = []
    for learner in learners:
        results = {name: _best(name, lesson, marks[learner]) for name, lesson in homes.items()}
        records.append(
            {
                "learner": learner,
                "passed": sum(result["status"] == "passed" for result in results.values()),
                "total": len(results),
                "files": [notebook.file for notebook in notebooks[learner]],
                "notes": notes[learner],
                "exercises": results,
            }
        )
    return records


def _note_on_copies(notebooks: list[Notebook]) -> list[str]:
    """Two copies may be two people whose files were named alike, so the instructor is told."""
    started = {
        notebook.file: {name for name, found in notebook.functions.items() if not found.is_blank}
        for notebook in notebooks
    }
    copies = [a for a in started if any(started[a] & started[b] for b in started if b != a)]
    note = f"These answer the same exercises, and the best answer counts: {', '.join(copies)}."
    return [note] if copies else []


def _say_what_counts(homes: dict[str, str], *, practice: bool) -> None:
    lessons = dict.fromkeys(lesson.partition(" · ")[0] for lesson in homes.values())
    where = ", ".join(lesson if lesson.isdecimal() else "your own" for lesson in lessons)
    notice(f"Exercises that count: {len(homes)} (lessons: {where}).")
    notice("This runs the learners' code with your permissions. It is no sandbox.")
    if practice:
        notice("The built-in exercises are practice: their solutions ship with the course.")


def _best(name: str, lesson: str, marks: Marks) -> dict[str, Any]:
    """Of several copies the best counts, for a file's date does not survive being handed in."""
    for status in "passed", "failed", "not started":
        for attempt, mark in marks.items():
            if (attempt.name, mark.status) == (name, status):
                details = [*mark.details, *(attempt.not_run[:5] if status == "failed" else [])]
                return {"lesson": lesson, **vars(mark), "details": details, "file": attempt.file}
    return {"lesson": lesson, "status": "missing", "message": _MISSING, "details": [], "file": None}
