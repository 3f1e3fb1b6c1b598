"""`my_rag.py`: the learner's own program, which grows with each lesson of Part 1.

`data/my_rag/NN.py` holds what lesson NN adds or replaces. The file is those pieces, with the
exercises and imports that they use. A piece that nothing uses any more is dropped.
"""

import ast
import builtins
import difflib
import inspect
import os
import re
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import course.rag
from course._atomic import atomic_write
from course._errors import InputError
from course._settings import DATA
from course.classroom import own_code
from course.classroom.exercises import all_exercises
from course.classroom.marking import mark
from course.classroom.own_code import IMPORTS, compact, globals_used, is_shared, names_defined
from course.models.adapters import ADAPTERS
from course.rag import prompting
from course.views.cards import show
from course.views.feedback import change_card

LAST = 11
_STAGES = DATA / "my_rag"
_TOP = """# My RAG system. Run it with: python my_rag.py FOLDER "question"
# It needs: pip install torch transformers peft pyyaml"""
_MAIN = "__main__"
_BORROWED = "  # the course's, until yours passes"


def write_my_rag(
    *functions: Callable, path: str | os.PathLike[str] = "my_rag.py", lesson: int = LAST
) -> ModuleType:
    """Bring your program up to this lesson, show what the lesson changes, and import it.

    Each exercise in it is yours if it has passed its check, and the course's until then. Edits
    that you made by hand are kept. If they clash with the lesson's, the file is left alone, and
    the new version is put beside it.
    """
    if lesson not in range(LAST + 1):
        raise InputError(f"The file grows in lessons 0 to {LAST}, not in {lesson!r}.")
    said = [line for function in functions if (line := _keep(function))]
    file = Path(path).expanduser()
    try:
        written, text = _write(file, lesson)
        for source in ADAPTERS.glob("*/*"):
            copy = file.with_name("my_rag_adapters") / source.relative_to(ADAPTERS)
            # One that is there already may be the learner's own training.
            if f"{{ADAPTERS}}/{source.parent.name}" in text and not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                atomic_write(copy, source.read_bytes())
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror}).") from None
    if written != file:
        said.append(f"{file} has edits that clash with the lesson's, so it is left alone.")
    if borrowed := re.findall(rf"(?m)^def (\w+).*{_BORROWED}", text):
        said.append(f"The course's code stands in for: {', '.join(borrowed)}.")
    said.append(
        f"{written} has {len(text.splitlines())} lines. This is what lesson {lesson:02} changes."
    )
    show(change_card(said, program(lesson - 1) if lesson else "", program(lesson)))
    module = ModuleType(file.stem)
    module.__file__ = str(written.resolve())
    exec(compile(text, module.__file__, "exec"), vars(module))
    return module


def program(lesson: int) -> str:
    """The whole file as of a lesson."""
    stages = "".join((_STAGES / f"{n:02}.py").read_text("utf-8") for n in range(lesson + 1))
    pieces = _pieces(stages) | {"RULES": _pieces(inspect.getsource(prompting))["RULES"]}
    used, taught = [_MAIN, *(["evaluate"] if 0 < lesson < LAST else [])], {}
    for name in used:  # it grows as it is read
        if name not in pieces and is_shared(name):
            taught[name] = _taught(name)
        used += [n for n in globals_used(pieces.get(name) or taught.get(name, "")) if n not in used]
    ending, models = ["MODELS", "answer", _MAIN], ["load", *globals_used(pieces["MODELS"])]
    names = [name for name in pieces if name in used and name not in ending]
    names.sort(key=lambda name: name not in models)
    parts = [
        f"{_TOP}\n{_imports(used)}",
        "\n".join(pieces[name] for name in names if name.isupper()),
        *(taught[name] for name in sorted(taught, key=lambda name: (stages.find(name), name))),
        *(pieces[name] for name in names if not name.isupper()),
        *(pieces[name] for name in ending),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def merge(base: str, yours: str, new: str) -> str | None:
    """`base` with both sets of changes, or None if they touch the same lines.

    >>> merge("a\\nb\\nc\\n", "A\\nb\\nc\\n", "a\\nb\\nC\\n"), merge("a\\n", "b\\n", "c\\n")
    ('A\\nb\\nC\\n', None)
    """
    lines, edits = base.splitlines(keepends=True), set()
    for other in yours.splitlines(keepends=True), new.splitlines(keepends=True):
        changes = difflib.SequenceMatcher(None, lines, other, autojunk=False).get_opcodes()
        edits |= {(a, b, "".join(other[c:d])) for kind, a, b, c, d in changes if kind != "equal"}
    merged, done = "", 0
    for start, end, text in sorted(edits):
        if start < done:
            return None
        merged, done = merged + "".join(lines[done:start]) + text, end
    return merged + "".join(lines[done:])


def _write(file: Path, lesson: int) -> tuple[Path, str]:
    """Which file was written, and its text. A hidden copy of what the course last wrote shows
    which lines are the learner's."""
    copy = file.with_name(f".{file.name}.base")
    reached, _, base = _read(copy).partition("\n")
    lesson = max(
        lesson, int(reached[-2:]) if re.fullmatch(r"# 1: lesson (0\d|1[01])", reached) else 0
    )
    new = program(lesson)
    text = new if not file.exists() else base and merge(base, _read(file), new)
    if not (text and _holds_together(text)):
        beside = file.with_stem(f"{file.stem}_{lesson:02}")
        while beside.exists() and _read(beside) != new:  # that may have been edited too
            beside = beside.with_stem(f"{beside.stem}_new")
        atomic_write(beside, new.encode())
        return beside, new
    atomic_write(file, text.encode(errors="surrogateescape"))
    atomic_write(copy, f"# 1: lesson {lesson:02}\n{new}".encode())
    return file, text


def _read(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="surrogateescape") if file.exists() else ""


def _holds_together(text: str) -> bool:
    """Whether it is Python that defines each name it uses. An edit may call what has now gone."""
    try:
        unknown = set(globals_used(text)) - names_defined(text) - set(vars(builtins))
    except (SyntaxError, ValueError):
        return False
    return unknown <= {"__file__"}


def _keep(function: Callable) -> str:
    """Save the learner's function for the file, or say why it cannot go in."""
    if not (inspect.isfunction(function) and function.__name__ in all_exercises()):
        raise InputError("Pass the exercises' functions themselves, with no quotes or brackets.")
    try:
        if mark(all_exercises()[function.__name__], function).status == "passed":
            own_code.keep(function)
    except own_code.CannotCopy as why:
        return f"Your {function.__name__} passes, but it {why}."
    return ""


def _pieces(source: str) -> dict[str, str]:
    """Each top-level statement, under the name that it defines. A later one takes its place."""
    pieces, lines = {}, source.split("\n")
    for node in ast.parse(source).body:
        top = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[top - 1 : node.end_lineno])
        name = _MAIN if isinstance(node, ast.If) else min(names_defined(text), default="")
        pieces[name] = text
    return pieces


def _imports(used: list[str]) -> str:
    """The imports of these names, with a line for each `from`."""
    lines: dict[str, list[str]] = {}
    for line in [line for name, line in IMPORTS.items() if name in used]:
        start, _, name = line.rpartition(" ")
        lines.setdefault(start, []).append(name)
    return "\n".join(f"{start} {', '.join(names)}" for start, names in lines.items())


def _taught(name: str) -> str:
    """A function of the course: the learner's version, if it is an exercise that has passed."""
    source = compact(inspect.getsource(vars(course.rag)[name]).strip())
    if name not in all_exercises():
        return source
    return own_code.kept(name) or source.replace("\n", f"{_BORROWED}\n", 1)
