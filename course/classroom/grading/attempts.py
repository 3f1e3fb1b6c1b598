"""A learner's attempt at one exercise: its `def`, and only those statements that it needs."""

import ast
import builtins
import inspect
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from course.classroom.exercises.exercise import Exercise
from course.classroom.grading.assignment import shown_cells
from course.classroom.grading.statements import Statement, is_declaration, statements

# An assignment is a constant if it calls nothing but these, plain builtins and helpers that do too.
_FOR_CONSTANTS = (
    "bisect calendar collections copy dataclasses datetime decimal enum fractions functools "
    "heapq html itertools json math numpy operator random re snowballstemmer statistics string "
    "textwrap typing unicodedata course.rag course.advanced course.use course.Chunk "
    "course.Document"
)
_NOT_FOR_CONSTANTS = {"open", "input", "exec", "eval", "exit", "quit", "breakpoint", "__import__"}
_MOST_STATEMENTS = 200  # behind one exercise; the search is slow on thousands
_PLAIN_BUILTINS = set(dir(builtins)) - _NOT_FOR_CONSTANTS
_WHY_NOT = "Only imports, constants and definitions are run."


@dataclass(eq=False)
class Attempt:
    name: str
    file: str
    function: Statement
    given: list[str]  # the other exercises that it calls, which are bound to their references
    run: list[tuple[int, int, str]]  # the cell, line and source of each statement
    not_run: list[tuple[str, str]]  # rows for the feedback, if it fails


class Notebook:
    """A notebook's statements, by the names that they bind."""

    def __init__(self, file: str, cells: list[str], exercises: Mapping[str, Exercise]) -> None:
        self.file, self.exercises = file, exercises
        self.bindings = defaultdict[str, list[Statement]](list)
        for statement in statements(cells):
            for name in statement.names:
                self.bindings[name].append(statement)
        shown = {number for number, cell in enumerate(cells, start=1) if cell in shown_cells()}
        # The last `def` that parses counts, as in Jupyter, but a blank never hides an answer.
        self.functions = {
            name: max(reversed(found), key=lambda s: (not s.is_blank, not s.error))
            for name in exercises
            if (found := [s for s in self.bindings[name] if s.is_function and s.cell not in shown])
        }

    def attempt(self, name: str) -> Attempt:
        function, given = self.functions[name], list[str]()
        run, not_run = [], []
        for s in self._reached(function, function, given):
            if self._may_run(s, function):
                run.append(s)
            elif s is not function:  # whose own syntax error is the mark itself
                not_run.append(("Not run", f"{s.place}\n{s.error or _WHY_NOT}"))
        # An `import *` goes first, so that it cannot replace what the learner wrote.
        run.sort(key=lambda s: ("*" not in s.names, s.cell, s.line))
        sources = [(s.cell, s.line, s.source) for s in run]
        return Attempt(name, self.file, function, given, sources, not_run)

    def _reached(self, start: Statement, function: Statement, given: list[str]) -> list[Statement]:
        """`start`, and all that it needs. From `function`, the search stops at what is not run."""
        reached, seen = [start], set(function.names)
        for statement in reached:
            if start is function and not self._may_run(statement, function):
                continue
            for name in sorted(set(statement.needs) - seen):
                seen.add(name)
                if self._is_exercise(name):
                    given.append(name)
                else:
                    reached += [s for s in self._giving(name, function.cell) if s not in reached]
                    del reached[_MOST_STATEMENTS:]
        return reached

    def _giving(self, name: str, cell: int) -> list[Statement]:
        """What gave `name` its value by the end of `cell`. If nothing did, a cell was moved."""
        found = self.bindings[name]
        if not found:
            return self.bindings["*"]
        if above := [statement for statement in found if statement.cell <= cell]:
            start = max((n for n, s in enumerate(above) if s.replaces), default=0)
            return above[start:]
        return self._giving(name, found[0].cell)

    def _is_exercise(self, name: str) -> bool:
        """A helper that only shares an exercise's name, such as `normalize(scores)`, is not."""
        if name not in self.functions:
            return False
        if not isinstance(node := self.functions[name].node, ast.FunctionDef):
            return True
        parameters = inspect.signature(self.exercises[name].reference).parameters
        return [a.arg for a in node.args.args + node.args.kwonlyargs] == list(parameters)

    def _may_run(self, statement: Statement, function: Statement) -> bool:
        if not is_declaration(statement.node):
            return False
        if isinstance(statement.node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
            return True
        reached = self._reached(statement, function, [])
        if not all(is_declaration(s.node) for s in reached):
            return False
        called = {name for s in reached for name in _called(s)}
        unknown = {name for s in reached for name in s.needs if not self.bindings[name]}
        unknown -= _PLAIN_BUILTINS
        if unknown & _NOT_FOR_CONSTANTS or (unknown and not self.bindings["*"]):
            return False
        # `sys.maxsize` is a constant and `Index()` is not. Nor is a helper that calls `Index()`.
        sources = [s for s in reached if s.names & called or (unknown and "*" in s.names)]
        return all(_is_for_constants(name) for s in sources for name in _imports(s))


def _called(statement: Statement) -> set[str]:
    """The names in the first part of each call: `re` in `re.compile(PATTERN)`."""
    nodes = ast.walk(statement.node) if statement.node else []
    heads = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {node.id for head in heads for node in ast.walk(head) if isinstance(node, ast.Name)}


def _imports(statement: Statement) -> list[str]:
    """The dotted name of all that a statement imports, inside a function too."""
    nodes = ast.walk(statement.node) if statement.node else []
    return [
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]


def _is_for_constants(imported: str) -> bool:
    return any(f"{imported}.".startswith(f"{name}.") for name in _FOR_CONSTANTS.split())
