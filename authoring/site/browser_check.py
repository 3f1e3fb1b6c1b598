"""Runs in the visitor's browser: one exercise's cell, and then the course's own check of it."""

import ast
import dis
import inspect
import json
import linecache
import warnings
from dataclasses import asdict
from types import CodeType, FunctionType
from typing import Any

import course
from course.classroom.exercises import all_exercises
from course.classroom.marking import NOT_STARTED, Mark, mark
from course.classroom.runner import EndlessLoop, Outcome, run

_FILE = "<your code>"
_ALONE = (
    "On this page, an exercise sees its own code and what the lesson defines above it. It does not "
    "see helpers that you wrote in another exercise."
)
_LAPTOP = "{} needs a model, a file or a package that only the course on your computer has."


def check(request: str) -> str:
    """JSON in and out. `above` lists the lesson's earlier statements, each as [names, source]."""
    asked, hints = json.loads(request), list[Any]()
    # The real ones draw in a notebook, and save to a disk.
    stand_ins = {"check": lambda _: None, "hint": hints.append, "use": lambda function: function}
    vars(course).update(stand_ins)
    printed, lacking = "", set[str]()
    try:
        with warnings.catch_warnings(action="ignore"):  # such as "\w" outside a raw string
            cell = _compiled(asked["code"])
        given, lacking = _needed(cell, asked["above"])
        namespace = {"__name__": "__main__"} | stand_ins | given
        outcome = run(FunctionType(cell, namespace), ())
        printed, result = outcome.printed, _mark(asked["name"], namespace, outcome)
    except SyntaxError as error:
        rows = [("Error", f"{type(error).__name__}: {error.msg}")]
        rows += [("Where", f"line {error.lineno}: {(error.text or '').strip()}")] * bool(
            error.lineno
        )
        result = Mark("failed", "Python cannot read your code.", tuple(rows))
    except BaseException as error:  # such as KeyboardInterrupt, or a value that cannot be shown
        result = Mark("failed", f"Your code stopped the check with {type(error).__name__}.")
    note = _note(dict(result.details).get("Error", ""), lacking)
    return json.dumps(asdict(result) | {"printed": printed, "note": note, "hint": bool(hints)})


def _compiled(code: str) -> CodeType:
    """As in a notebook, the value of the last line is shown."""
    linecache.cache[_FILE] = (len(code), None, [f"{line}\n" for line in code.split("\n")], _FILE)
    tree = ast.parse(code, _FILE)
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        show = ast.parse("lambda value: value is None or print(repr(value))", mode="eval").body
        last.value = ast.copy_location(ast.Call(show, [last.value], []), last)
    return compile(tree, _FILE, "exec")


def _needed(cell: CodeType, above: list[list]) -> tuple[dict[str, Any], set[str]]:
    """Run just those earlier statements that the cell needs. Also gives the names that failed."""
    wanted, chosen = _names_read(cell), dict[int, CodeType]()
    while more := [
        n for n, (names, _) in enumerate(above) if n not in chosen and wanted & {*names}
    ]:
        for number in more:
            chosen[number] = compile(above[number][1], "<the lesson>", "exec")
            wanted |= _names_read(chosen[number])
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for number in sorted(chosen):
        if run(FunctionType(chosen[number], namespace), ()).error:
            for name in above[number][0]:
                namespace.pop(name, None)
    return namespace, {name for number in chosen for name in above[number][0]} - namespace.keys()


def _names_read(code: CodeType) -> set[str]:
    reads = ("LOAD_GLOBAL", "LOAD_NAME")
    names = {step.argval for step in dis.get_instructions(code) if step.opname in reads}
    return names.union(*(_names_read(c) for c in code.co_consts if isinstance(c, CodeType)))


def _mark(name: str, namespace: dict[str, Any], cell: Outcome) -> Mark:
    where = (("Where", cell.line),) * bool(cell.line)
    if isinstance(cell.error, NotImplementedError):
        return NOT_STARTED
    if isinstance(cell.error, EndlessLoop):
        return Mark("failed", "Your code ran for too long, before the check could start.", where)
    if cell.error:
        error = ("Error", f"{type(cell.error).__name__}: {cell.error}"[:1000])
        return Mark("failed", "Your code failed before the check could start.", (error, *where))
    if not inspect.isfunction(namespace.get(name)):
        return Mark("failed", f"There is no plain function called `{name}`. Keep its `def` line.")
    return mark(all_exercises()[name], namespace[name], cells_above=False)  # they have run


def _note(error: str, lacking: set[str]) -> str:
    """What to add when the cause of an error is that this is a web page."""
    if error.startswith("ModuleNotFoundError"):
        return "This page has Python's standard library and NumPy, and cannot install more."
    if not error.startswith("NameError"):
        return ""
    return next((_LAPTOP.format(f"`{name}`") for name in lacking if f"'{name}'" in error), _ALONE)
