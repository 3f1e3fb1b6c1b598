"""A notebook's imports, assignments and definitions, found without running anything."""

import ast
import copy
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from course.classroom.own_code import globals_used

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")  # such as %%bash
_MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|(?:\w+\s*=\s*)?[%!].*)")
# A line at the margin starts a statement, unless it carries on the one above.
_START = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[^\s#)\]}]")
_LONGEST_STRING = 60  # lines at the margin that one statement of a broken cell may span
_ADDING = {"add", "update", "append", "extend", "discard", "remove"}
_DEFINITION = ast.FunctionDef | ast.ClassDef
_ASSIGNMENT = ast.Assign | ast.AnnAssign | ast.AugAssign


@dataclass(frozen=True)
class Statement:
    """One statement at the top of a cell. One that does not parse has an `error` and no `node`."""

    cell: int  # counting code cells, from 1
    line: int
    source: str
    names: frozenset[str]  # those that it gives a value, or whose value it changes
    node: ast.stmt | None = None
    error: str = ""

    @property
    def place(self) -> str:
        opening = self.source.partition("\n")[0][:200]
        return f"code cell {self.cell}, line {self.line}: {opening}"

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) or bool(self.error)

    @property
    def is_blank(self) -> bool:
        """Whether it is a function that still holds nothing but `raise NotImplementedError`."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        first = self.node.body[min(bool(ast.get_docstring(self.node)), len(self.node.body) - 1)]
        names = [node.id for node in ast.walk(first) if isinstance(node, ast.Name)]
        return isinstance(first, ast.Raise) and "NotImplementedError" in names

    @property
    def replaces(self) -> bool:
        """Whether its names' earlier values stop mattering. `A += B` and `import a.b` add."""
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            targets = getattr(self.node, "targets", None) or [vars(self.node)["target"]]
            whole = all(isinstance(target, ast.Name | ast.Tuple) for target in targets)
            return whole and not self.names & set(self.needs)
        return isinstance(self.node, _DEFINITION | ast.ImportFrom)

    @property
    def needs(self) -> list[str]:
        return _needs(self.source) if self.node else []


def statements(cells: list[str]) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):  # such as "\w" outside a raw string
        return [s for number, cell in enumerate(cells, start=1) for s in _in_cell(number, cell)]


def is_declaration(node: ast.AST | None) -> bool:
    """Whether a statement imports, defines or assigns, even inside `try` or `if`. No loop does."""
    if isinstance(node, ast.Try | ast.If | ast.ExceptHandler):
        blocks = ("body", "handlers", "orelse", "finalbody")
        return all(is_declaration(s) for block in blocks for s in getattr(node, block, []))
    simple = ast.Import | ast.ImportFrom | ast.Pass | _DEFINITION | _ASSIGNMENT
    return isinstance(node, simple) or bool(isinstance(node, ast.Expr) and _names(node))


@lru_cache(maxsize=4096)  # most cells are the same for the whole class
def _in_cell(number: int, cell: str) -> tuple[Statement, ...]:
    if _NOT_PYTHON.match(cell):
        return ()
    lines = textwrap.dedent(cell).split("\n")
    try:
        return tuple(_parsed(number, lines, 0))
    except _UNREADABLE:
        return tuple(_rescued(number, lines))


def _rescued(cell: int, lines: list[str]) -> Iterator[Statement]:
    """A broken cell, a statement at a time, so that the error costs only the one that has it."""
    starts, done = [n for n, line in enumerate(lines) if _START.match(line)] + [len(lines)], 0
    for position, start in enumerate(starts[:-1]):
        if start < done:
            continue
        errors = []
        for end in starts[position + 1 : position + _LONGEST_STRING]:
            try:
                yield from list(_parsed(cell, lines[start:end], start))
                done = end
                break
            except _UNREADABLE as error:
                errors.append(error)
                unfinished = re.search("never closed|triple-quoted", str(error))
                if not unfinished and not lines[start].startswith("@"):
                    break
        if done <= start and (name := re.match(r"(?:def +|class +|(?=\w+ *=))(\w+)", lines[start])):
            line = min(start + (getattr(errors[0], "lineno", None) or 1), len(lines))
            why = f"{type(errors[0]).__name__}: {getattr(errors[0], 'msg', 'too deeply nested')}"
            why = re.sub(r" \(detected at line \d+\)| on line \d+", "", why)
            yield Statement(cell, line, lines[line - 1].strip(), frozenset([name[1]]), error=why)


def _parsed(cell: int, lines: list[str], offset: int) -> Iterator[Statement]:
    for node in _tree(lines := list(lines)).body:
        if isinstance(node, ast.Import | ast.ImportFrom):  # so that one bad name spoils no other
            for alias in node.names:
                part = copy.copy(node)
                part.names = [alias]
                yield Statement(cell, offset + node.lineno, ast.unparse(part), _names(part), part)
        elif isinstance(node, _DEFINITION):
            first = min(n.lineno for n in [node, *node.decorator_list])
            source = "\n".join(lines[first - 1 : node.end_lineno])
            yield Statement(cell, offset + first, source, _names(node), node)
        elif names := _names(node):
            yield Statement(cell, offset + node.lineno, ast.unparse(node), names, node)


def _tree(lines: list[str]) -> ast.Module:
    """Parse the lines, dropping from them each `%magic` or `!command` that Python stops at."""
    for _ in range(50):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[at])):
                raise
            lines[at] = magic[1] + (magic[2] or "pass")
    return ast.parse("\n".join(lines))


def _names(node: ast.AST) -> frozenset[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(name, ast.Store()):
            return frozenset([name])
        case ast.alias(name, nickname):
            return frozenset([nickname or name.partition(".")[0]])
        case ast.Subscript(ast.Name(name), _, ast.Store()):
            return frozenset([name])
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in _ADDING:
            return frozenset([name])
        case ast.comprehension() | ast.Call() | ast.BinOp():
            return frozenset()
    return frozenset().union(*map(_names, ast.iter_child_nodes(node)))


@lru_cache(maxsize=4096)
def _needs(source: str) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return globals_used(f"from __future__ import annotations\n{source}")
    except _UNREADABLE:  # running it reports the same error, with its place
        return []
