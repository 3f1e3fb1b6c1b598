"""A copy of each exercise that passes, made to stand outside its notebook, for `my_rag.py`."""

import ast
import inspect
import re
import symtable
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import course.rag
from course._atomic import atomic_write
from course._settings import workspace
from course.classroom.exercises import all_exercises
from course.classroom.marking import passes

# Besides the exercises, the only names of the course that need nothing but each other.
HELPERS = ("words", "best_first", "RULES", "chat", "split_after", "merge_pieces")
IMPORTS = {  # what the file imports, if it uses the name
    **{name: f"import {name}" for name in ("argparse", "glob", "json", "math", "re", "sys")},
    "Counter": "from collections import Counter",
    "Callable": "from collections.abc import Callable",
    "Iterator": "from collections.abc import Iterator",
    "date": "from datetime import date",
    "cache": "from functools import cache",
    "partial": "from functools import partial",
    "accumulate": "from itertools import accumulate",
    "Path": "from pathlib import Path",
    "SimpleNamespace": "from types import SimpleNamespace",
    "np": "import numpy as np",
    "yaml": "import yaml",
}


class CannotCopy(Exception):
    """Why a learner's function would not work outside its notebook."""


def keep(function: Callable) -> None:
    """Save a function that has passed. Raises `CannotCopy` if the copy would not pass too."""
    name, source = function.__name__, _standing_alone(function)
    namespace = {n: vars(course.rag)[n] for n in course.rag.__all__ if is_shared(n)}
    try:
        exec("\n".join([*IMPORTS.values(), source]), namespace)
    except Exception as error:
        raise CannotCopy(f"cannot be copied ({error})") from None
    if not passes(all_exercises()[name], namespace[name]):
        raise CannotCopy("works only in its notebook")
    with suppress(OSError):  # the notebook has it too
        _file(name).parent.mkdir(exist_ok=True)
        atomic_write(_file(name), source.encode())


def kept(name: str) -> str | None:
    with suppress(OSError, ValueError, SyntaxError):
        source = _file(name).read_text(encoding="utf-8")
        return source if name in names_defined(source) else None
    return None


def is_shared(name: str) -> bool:
    """Whether the file can hold this name of the course once, for all of its functions."""
    return name in HELPERS or (name in all_exercises() and name in course.rag.__all__)


def compact(source: str, inside: str = "") -> str:
    """A function less its docstring, with a one-line `def`, and with `inside` at its top."""
    (node,) = ast.parse(source).body
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        raise CannotCopy("is not a plain `def`")
    first, lines = node.body[0], source.split("\n")
    if first.lineno == node.lineno:  # all on one line, which leaves no room for more
        return compact(ast.unparse(node), inside)
    body = lines[first.end_lineno if ast.get_docstring(node) else first.lineno - 1 :]
    for argument in [arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)]:
        argument.annotation = None
    inside = textwrap.indent(inside, lines[first.lineno - 1][: first.col_offset])
    return "\n".join([f"def {node.name}({ast.unparse(node.args)}):", *inside.splitlines(), *body])


def globals_used(source: str) -> list[str]:
    tables, used = [symtable.symtable(source, "<copied>", "exec")], set()
    for table in tables:
        tables += table.get_children()
        used |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return sorted(used)


def names_defined(source: str) -> set[str]:
    symbols = symtable.symtable(source, "<copied>", "exec").get_symbols()
    return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}


def _standing_alone(function: Callable) -> str:
    """Its helpers, constants and imports move inside it, where their names can clash with none."""
    notebook, needs, usual = function.__globals__, dict[str, str](), dict[str, Any]()
    exec("\n".join(IMPORTS.values()), usual)

    def add_needs_of(source: str) -> None:
        for name in globals_used(source):
            value = notebook.get(name)
            if (
                name in notebook
                and name not in needs
                and not is_shared(name)
                and value is not usual.get(name, usual)
            ):
                needs[name] = ""  # a helper may call itself
                line = _definition(name, value, notebook)
                add_needs_of(line)
                del needs[name]
                needs[name] = line

    add_needs_of(source := compact(_source(function)))
    source = compact(source, "\n".join(needs.values()))
    if re.search(r"(?m)^\s*(from|import) course\b", source):
        raise CannotCopy("needs the `course` package")
    return source.rstrip()


def _definition(name: str, value: Any, notebook: dict) -> str:
    if inspect.ismodule(value):
        return f"import {value.__name__} as {name}".removesuffix(f" as {value.__name__}")
    if getattr(value, "__globals__", None) is notebook:
        return _source(value)
    if isinstance(value, re.Pattern):
        return f"{name} = re.compile({value.pattern!r}, {value.flags})"
    module, original = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    if module != "__main__" and getattr(sys.modules.get(module), original, notebook) is value:
        return f"from {module} import {original} as {name}".removesuffix(f" as {original}")
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(repr(value)) == value:
            return f"{name} = {value!r}"
    raise CannotCopy(f"uses `{name}`, which cannot be copied. Make it inside the function")


def _source(function: Callable) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except OSError:
        raise CannotCopy(f"needs the source of `{function.__name__}`, which is lost") from None


def _file(name: str) -> Path:
    return workspace() / ".my-code" / f"{name}.py"
