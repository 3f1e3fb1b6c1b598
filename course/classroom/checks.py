"""What a learner calls in a notebook: `check`, `hint` and `use`."""

import inspect
from collections.abc import Callable
from contextlib import suppress

from course._errors import InputError
from course._status import STATUS_MARK, in_notebook
from course.classroom import own_code
from course.classroom.exercises import all_exercises
from course.classroom.exercises.exercise import Exercise
from course.classroom.marking import Mark, examples_of, mark, mark_examples, neighbours
from course.classroom.progress import record
from course.classroom.runner import rebound
from course.views.cards import Card, show
from course.views.feedback import hint_button, hint_card, mark_card

_steps_taken: dict[str, int] = {}


def check(function: Callable) -> None:
    """Try your function on many inputs, and say whether it passes or what is likely wrong."""
    if _is_assignment(function):
        _report(function.__name__, mark_examples(function, examples_of(function)))
        return
    exercise = _exercise_of(function)
    result = mark(exercise, function)
    if result.status == "passed":
        record("exercises", exercise.name, passed=True)
        if own_code.is_shared(exercise.name):
            with suppress(own_code.CannotCopy):  # `write_my_rag` says why, where it matters
                own_code.keep(function)
    elif result.status == "failed":
        record("exercises", exercise.name, tried=True)
    _report(exercise.name, result)
    if result.status != "passed" and in_notebook():
        earlier = _hints(exercise)[: _steps_taken.get(exercise.name, 0)]
        show(hint_button(exercise.name, earlier, lambda: _next_hint(exercise)))


def hint(function: Callable) -> None:
    """Get help in steps: a nudge the first time, then a stronger hint, then the solution."""
    show(_next_hint(_exercise_of(function)))


def use(function: Callable) -> Callable:
    """Your function if it passes its check, and the course's own until then. It says which."""
    exercise = _exercise_of(function)
    if mark(exercise, function).status != "passed":
        print(f"Using the course's {exercise.name} until yours passes.")
        return exercise.reference
    print(f"Using your {exercise.name}.")
    unsolved = {
        other.name: other.reference
        for other in neighbours(function, exercise)
        if mark(other, function.__globals__[other.name]).status != "passed"
    }
    return rebound(function, unsolved)


def _report(name: str, result: Mark) -> None:
    """Show the mark, and have the browser save. That works only under `course start`."""
    show(mark_card(name, result.status, result.message, result.details))
    if in_notebook():
        from IPython.display import display

        script = "window.jupyterapp?.commands.execute('docmanager:save-all')"
        display({"application/javascript": script}, raw=True, metadata={STATUS_MARK: True})


def _is_assignment(function: Callable) -> bool:
    """Whether an instructor set it, perhaps under a name that the course has since taken."""
    if not inspect.isfunction(function):
        return False
    exercise = all_exercises().get(function.__name__)
    if exercise and not exercise.added_later:
        return False
    theirs = {example.source for example in examples_of(function)}
    ours = {example.source for example in examples_of(exercise.reference)} if exercise else set()
    return bool(theirs) and not theirs & ours


def _exercise_of(function: Callable) -> Exercise:
    if not inspect.isfunction(function):
        raise InputError(
            "Pass the function itself, with no quotes or brackets after its name, as in "
            f"check(recall_at_k). This is a {type(function).__name__}."
        )
    if _is_assignment(function):
        raise InputError(
            f"{function.__name__} is not one of the course's exercises, so it has no hints or "
            "solution here. `check` tries the examples in its docstring."
        )
    if function.__name__ not in all_exercises():
        raise InputError(
            f"No exercise is called {function.__name__}. Keep the name it was given. If your "
            "instructor set it, keep its docstring too: `check` tries the `>>>` examples there."
        )
    return all_exercises()[function.__name__]


def _next_hint(exercise: Exercise) -> Card:
    cards = _hints(exercise)
    step = _steps_taken[exercise.name] = min(_steps_taken.get(exercise.name, 0) + 1, len(cards))
    record("exercises", exercise.name, **{"revealed" if step == len(cards) else "hinted": True})
    return cards[step - 1]


def _hints(exercise: Exercise) -> list[Card]:
    body = exercise.source.rpartition('"""')[2].strip("\n")
    solution = hint_card("One solution", "Read it, hide it, then write it from memory.", body)
    return [*map(hint_card, ["A nudge", "A stronger hint"], exercise.hints), solution]
