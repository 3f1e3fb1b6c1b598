"""Which exercises count: the course's, or an instructor's own from a private `exercises.py`."""

import inspect
import json
import linecache
import re
import sys
import traceback
from collections.abc import Collection
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from course._errors import InputError
from course._settings import NOTEBOOKS
from course.classroom.exercises import all_exercises
from course.classroom.exercises.exercise import Exercise, Mistake
from course.classroom.marking import passes
from course.classroom.runner import run
from course.classroom.syllabus import lessons
from course.loading.text import read_text

_FORMAT = 1
VISIBLE = ">>>"  # the group of cases that learners are shown
_KEYS = ("solution", "cases", "visible", "random_case", "accept", "keeps_input", "mistakes")


@cache
def handouts() -> dict[str, set[str]]:
    """The exercises of every notebook that ships, so the workshop's as well as the lessons'."""
    return {
        name: {cell["metadata"].get("exercise") for cell in cells} - {None}
        for name, cells in _code_cells().items()
    }


@cache
def shown_cells() -> set[str]:
    """The code that the course wrote in them, which is no learner's answer."""
    cells = (cell for found in _code_cells().values() for cell in found)
    return {"".join(cell["source"]) for cell in cells if not cell["metadata"].get("exercise")}


@cache
def _code_cells() -> dict[str, list[dict[str, Any]]]:
    return {
        path.stem: [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
        for path in sorted(NOTEBOOKS.glob("*.ipynb"))
    }


def what_counts(
    only: str | None, private: Collection[str], notebooks: list[set[str]], *, deeper: bool
) -> dict[str, str]:
    """Each exercise that counts, in order, and its lesson. A notebook is known by its functions."""
    optional = {name for lesson in lessons() for name in lesson.optional if not deeper}
    left_out = optional | _lacking(notebooks) | set(private)
    if only is not None:
        names = _named(only, private, left_out)
    else:
        names = set() if private else _handed_in(notebooks) - left_out
    homes = {name: lesson.name for lesson in lessons() for name in lesson.exercises}
    built_in = {name: homes[name] for name in homes if name in names and name not in private}
    own = [name for name in private if name in names] or private
    return built_in | dict.fromkeys(own, "Set by your instructor")


def _named(only: str, private: Collection[str], left_out: set[str]) -> set[str]:
    """What `--only` names. An exercise that is named by itself is never left out."""
    names = set()
    for word in filter(None, re.split(r"[,\s]+", only)):
        if word in all_exercises() or word in private:
            names.add(word)
        elif found := _in_handouts(word.removesuffix(".ipynb")):
            names |= found - left_out
        else:
            raise InputError(
                f"--only: {word!r} names no exercise, and no lesson that has any. Write, for "
                "example, 05, 00-04, bm25, core, workshop or recall_at_k."
            )
    if not names:
        raise InputError("--only: leaves no exercise to mark.")
    return names


def _in_handouts(word: str) -> set[str]:
    if word in handouts():
        return handouts()[word]
    numbers = re.fullmatch(r"(\d+)(?:-(\d+))?", word)
    wanted = range(int(numbers[1]), int(numbers[2] or numbers[1]) + 1) if numbers else []
    return {
        name
        for lesson in lessons()
        if word == lesson.slug
        or (word == "core" and lesson.core)
        or (lesson.number is not None and lesson.number in wanted)
        for name in lesson.exercises
    }


def _lacking(notebooks: list[set[str]]) -> set[str]:
    """The exercises that an older edition of their lesson lacked, and that no notebook has."""
    later = {name for name, exercise in all_exercises().items() if exercise.added_later}
    new_lessons = [lesson.exercises for lesson in lessons() if later.issuperset(lesson.exercises)]
    return later.difference(*notebooks, *new_lessons)


def _handed_in(notebooks: list[set[str]]) -> set[str]:
    """The exercises of each handout that anyone sent."""
    sheets, names = handouts().values(), set()
    for defined in filter(None, notebooks):
        names |= max(sheets, key=lambda sheet: len(sheet & defined) / len(sheet | defined))
        names = names.union(*(sheet for sheet in sheets if sheet <= defined))  # pasted into one
    return names


def load_private(folder: Path, *, prove: bool = True) -> dict[str, Exercise]:
    """The exercises by name. `prove` also tries each solution and mistake on the cases."""
    path = folder / "exercises.py"
    source, namespace = read_text(path), {"__name__": "exercises", "__file__": str(path)}
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec"), namespace)
            exercises = _exercises(namespace)
            for exercise in exercises.values() if prove else []:
                _prove(exercise)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f[0] == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise InputError(f"{place}: {type(error).__name__}: {error}") from None
    return exercises


def _exercises(namespace: dict[str, Any]) -> dict[str, Exercise]:
    if namespace.get("FORMAT") != _FORMAT:
        raise InputError(f"must say `FORMAT = {_FORMAT}`, the only format this version reads.")
    if not isinstance(entries := namespace.get("EXERCISES"), list) or not entries:
        raise InputError("must have `EXERCISES`, a list with a dictionary for each exercise.")
    exercises: dict[str, Exercise] = {}
    for exercise in map(_exercise, entries):
        built_in = all_exercises().get(exercise.name)
        # The instructor may have had the name before the course did.
        if exercise.name in exercises or (built_in and not built_in.added_later):
            raise InputError(f"there is already an exercise called {exercise.name}. Rename it.")
        exercises[exercise.name] = exercise
    return exercises


def _exercise(entry: Any) -> Exercise:
    solution = entry.get("solution") if isinstance(entry, dict) else None
    if not inspect.isfunction(solution) or not solution.__name__.isidentifier():
        raise InputError('each exercise is a dictionary whose "solution" was made with `def`.')
    name, cases = solution.__name__, entry.get("cases", [])
    if unknown := [key for key in entry if key not in _KEYS]:
        raise InputError(f"{name} has the key {unknown[0]!r}. The keys are {', '.join(_KEYS)}.")
    for key, given in {"cases": cases or None, "visible": entry.get("visible", [])}.items():
        if not isinstance(given, list) or not all(isinstance(case, tuple) for case in given):
            raise InputError(f'{name}: "{key}" is a list of tuples of arguments, as in [("a",)].')
    if not isinstance(mistakes := entry.get("mistakes", {}), dict):
        raise InputError(f'{name}: "mistakes" is {{message: {{right code: wrong code}}}}.')
    return Exercise(
        reference=solution,
        minutes=0,
        hints=("", ""),
        cases={VISIBLE: entry.get("visible", []), "": cases},
        random_case=entry.get("random_case"),
        mistakes=[Mistake(message, edits) for message, edits in mistakes.items()],
        accept=entry.get("accept"),
        keeps_input=bool(entry.get("keeps_input")),
    )


def _prove(exercise: Exercise) -> None:
    """A fault in the checks would cost every learner a mark, so it stops the run."""
    for case in exercise.all_cases():
        if error := run(exercise.reference, case).error:
            raise InputError(f"the solution of {exercise.name} raises {error!r} on {case!r:.200}.")
    if not passes(exercise, exercise.reference):
        raise InputError(f"the solution of {exercise.name} does not pass its own check.")
    for mistake in exercise.mistakes:
        if passes(exercise, exercise.make(mistake)):
            raise InputError(f"no case of {exercise.name} catches the mistake {mistake.message!r}.")
