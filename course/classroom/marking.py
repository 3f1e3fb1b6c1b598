"""Marking one function: does it pass, and if not, which mistake is it making?"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from course.classroom.differences import difference, kind, shown
from course.classroom.exercises import all_exercises
from course.classroom.exercises.exercise import Exercise, same
from course.classroom.runner import EndlessLoop, Outcome, rebound, run

if TYPE_CHECKING:
    from doctest import Example


@dataclass(frozen=True)
class Mark:
    """The result of a check. `details` are (label, text) rows about the simplest failing case."""

    status: Literal["passed", "failed", "not started", "undecided"]
    message: str
    details: tuple[tuple[str, str], ...] = ()


NOT_STARTED = Mark("not started", "Replace `raise NotImplementedError` with your own code.")
ONE_OF_SEVERAL = "# other answers may be right too"
_ENDLESS = "Your code was still running long after it should have ended. Does the loop move on?"
_BORROWED = Mark(
    "failed", "This is the course's own solution, or calls it. Write the steps yourself."
)


class _Trial:
    """What some code did with one case, beside what is expected."""

    def __init__(self, exercise: Exercise, case: tuple, expected: Any, outcome: Outcome) -> None:
        self.exercise, self.case, self.expected, self.outcome = exercise, case, expected, outcome
        self.right = not outcome.error and not self.spoils_input() and self._value_is_right()

    def spoils_input(self) -> bool:
        """Whether an input that should be left alone was changed, or handed back as the result."""
        if not self.exercise.keeps_input:
            return False
        given, value = self.outcome.arguments_after, self.outcome.value
        reused = isinstance(value, list | dict | np.ndarray) and any(value is one for one in given)
        return (reused and "new" in self.exercise.sentences()[0]) or not same(self.case, given)

    def _value_is_right(self) -> bool:
        if self.exercise.accept is None:
            return same(self.expected, self.outcome.value)
        try:
            return bool(self.exercise.accept(self.case, self.expected, self.outcome.value))
        except (TypeError, ValueError, LookupError, AttributeError):  # it has the wrong shape
            return False

    def is_matched_by(self, function: Callable) -> bool:
        """Whether another function is right on this case too, or is wrong in the same way."""
        its, ours = run(function, self.case), self.outcome
        right = _Trial(self.exercise, self.case, self.expected, its).right
        if right or self.right:
            return right and self.right
        if its.error or ours.error:
            return _gist(its.error) == _gist(ours.error)
        return same(its.value, ours.value) or "nan" in shown(its.value) == shown(ours.value)


def mark(
    exercise: Exercise, function: Callable, *, bound: bool = False, cells_above: bool = True
) -> Mark:
    """Run a function on the exercise's cases, with every other exercise bound to its reference.

    With `bound`, the caller has bound them already. Turn `cells_above` off where the learner has
    none to run, and so should not be told to.
    """
    if not bound:
        function = rebound(function, {e.name: e.reference for e in neighbours(function, exercise)})
    trials, called = list[_Trial](), set[int]()
    for case in exercise.all_cases():
        expected, outcome = run(exercise.reference, case).value, run(function, case, called)
        if id(exercise.reference.__code__) in called:
            return _BORROWED
        if isinstance(outcome.error, NotImplementedError):
            return NOT_STARTED
        trials.append(_Trial(exercise, case, expected, outcome))
        if isinstance(outcome.error, EndlessLoop | RecursionError | MemoryError):
            break
    trials.sort(key=lambda trial: trial.right)  # the failures first, and the simplest of them first
    if (first := trials[0]).right:
        return Mark("passed", f"It is right on all {len(trials)} cases.")
    # A function with no `return` fails like several mistakes, and is making none of them.
    always_none = all(t.outcome.value is None and t.outcome.error is None for t in trials)
    known = None if always_none else _known_mistake(exercise, trials)
    return Mark("failed", known or _advice(first, always_none, cells_above), _details(first))


def passes(exercise: Exercise, function: Callable) -> bool:
    """Whether a function is right on every case. It stops at the first that is wrong."""
    return all(
        _Trial(exercise, case, run(exercise.reference, case).value, run(function, case)).right
        for case in exercise.all_cases()
    )


def neighbours(function: Callable, exercise: Exercise) -> list[Exercise]:
    """The other exercises that were written in the same notebook as `function`."""
    notebook = function.__globals__
    return [
        other
        for name, other in all_exercises().items()
        if other is not exercise and getattr(notebook.get(name), "__globals__", None) is notebook
    ]


def examples_of(function: Callable) -> list["Example"]:
    """The `>>>` examples in a function's docstring, if any of them calls it by its name."""
    import doctest  # which loads a debugger and a test runner, so only when it is needed

    try:
        examples = doctest.DocTestParser().get_examples(inspect.getdoc(function) or "")
    except ValueError:  # its lines were indented anew
        return []
    calls = (re.search(rf"\b{re.escape(function.__name__)}\(", e.source) for e in examples)
    return examples if any(calls) else []


def mark_examples(function: Callable, examples: list["Example"]) -> Mark:
    """Try an instructor's exercise on its visible cases. Its solution is not here to ask."""
    twin = rebound(function, {})
    namespace = twin.__globals__
    namespace[function.__name__] = twin
    result = Mark("passed", "It is right on the examples in its docstring. Marking tries more.")
    for example in examples:
        outcome, wanted = _evaluate(example.source, namespace), _evaluate(example.want, namespace)
        error = outcome.error
        if isinstance(error, NotImplementedError):
            return NOT_STARTED
        if error or example.exc_msg:
            right = type(error).__name__ == re.split(r"[:\n]", example.exc_msg or "")[0]
        else:
            text = outcome.printed if example.source.startswith("print") else repr(outcome.value)
            right = text.strip() == example.want.strip()
            right = right or (not wanted.error and same(wanted.value, outcome.value))
        if right:
            continue
        rows = [("Input", example.source.strip()), ("Expected", example.want.strip() or "None")]
        if isinstance(error, EndlessLoop):
            return Mark("failed", _ENDLESS, tuple(rows))
        if error:
            rows.append(("Error", f"{type(error).__name__}: {error}"))
            return Mark("failed", "Your code raised an error on the input below.", tuple(rows))
        rows.append(("You gave", shown(outcome.value)))
        if ONE_OF_SEVERAL not in example.source or kind(outcome.value) != kind(wanted.value):
            return Mark("failed", "It differs from this example in its docstring.", tuple(rows))
        result = Mark(
            "undecided", "It differs from this example, as a right answer may.", tuple(rows)
        )
    return result


def _evaluate(source: str, namespace: dict[str, Any]) -> Outcome:
    """Run an expression, or else a statement, under the same guards as a function."""
    try:
        try:
            code = compile(source, "<example>", "eval")
        except SyntaxError:
            code = compile(source, "<example>", "exec")
    except SyntaxError as error:
        return Outcome(error=error)
    return run(FunctionType(code, namespace), ())


def _known_mistake(exercise: Exercise, trials: list[_Trial]) -> str | None:
    """The message of a mistake that does just what the learner's code does, on every case."""
    for mistake in exercise.mistakes:
        mistaken = exercise.make(mistake)
        if all(trial.is_matched_by(mistaken) for trial in trials):
            return mistake.message
    return None


def _gist(error: BaseException | None) -> tuple:
    """An error's type and opening words, less the values and names that vary with the code."""
    words = re.sub(r"'.*?'|\d+|float |integer ", "", str(error)).split()
    return type(error), words[:3]


def _advice(trial: _Trial, always_none: bool, cells_above: bool) -> str:
    exercise, expected, outcome = trial.exercise, trial.expected, trial.outcome
    error, actual = outcome.error, outcome.value
    if isinstance(error, EndlessLoop):
        return _ENDLESS
    if isinstance(error, RecursionError):
        return "Your function calls itself for ever. Each call must get a smaller problem."
    if isinstance(error, MemoryError):
        return "Your code asked for far more memory than these small inputs need."
    if error and not outcome.line:
        return "The check could not call your function. Keep the `def` line as it was given."
    if isinstance(error, NameError):
        or_else = ", or run the cells above" if cells_above else ""
        return f"Python does not know `{error.name}`. Check its spelling{or_else}."
    if error:
        return f"Your code raised {type(error).__name__} on the input below."
    if actual is None and "return None" in exercise.source and not always_none:
        return "Your function returns `None`, where the input below calls for the value shown."
    if actual is None:
        verb = "prints its result but returns" if outcome.printed else "returns"
        return f"Your function {verb} `None`. Does every path through it end in `return`?"
    if expected is None:
        return "On the input below, your function should return `None`."
    if kind(actual) != kind(expected):
        return f"Your function returns {kind(actual)}, and should return {kind(expected)}."
    if trial.spoils_input():
        return (
            "Your function changes its input, or returns it. Leave it alone, and build a new value."
        )
    if exercise.otherwise or same(expected, actual):
        return exercise.otherwise or "The value is right, but not in the form that was asked for."
    one_of_many = "Other answers may be right too, so this compares yours with one. "
    return (one_of_many if exercise.accept else "") + difference(expected, actual)


def _details(trial: _Trial) -> tuple:
    exercise, case, outcome = trial.exercise, trial.case, trial.outcome
    names = inspect.signature(exercise.reference).parameters
    arguments = ", ".join(f"{name}={shown(value)}" for name, value in zip(names, case))
    label = "Right, e.g." if exercise.accept else "Expected"  # there may be other right answers
    rows = [("Input", f"{exercise.name}({arguments})"), (label, shown(trial.expected))]
    if outcome.error is None:
        rows.append(("You gave", shown(outcome.value)))
    elif not isinstance(outcome.error, EndlessLoop):
        rows.append(("Error", f"{type(outcome.error).__name__}: {outcome.error}"))
    if sentence := exercise.sentence_for(case):
        rows.append(("This tests", sentence))
    if outcome.line:
        rows.append(("Where", outcome.line))
    if outcome.printed:
        rows.append(("You printed", outcome.printed[:300].strip()))
    return tuple(rows)
