"""The process in which a learner's code runs. It reads attempts, and prints a mark for each."""

import __future__

import inspect
import json
import linecache
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import course
from course.classroom.exercises import all_exercises
from course.classroom.exercises.exercise import Exercise
from course.classroom.marking import Mark, mark

_MEMORY = 2 * 1024**3
_MODELS = "course.models course.pipeline torch transformers sentence_transformers litellm"
_LONGEST_TEXT = 1000


def main() -> None:
    job = json.load(sys.stdin)
    marks = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (1, 2):  # whatever the learner's code prints goes nowhere
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    exercises = dict(all_exercises())
    if job["private"]:
        from course.classroom.grading.assignment import load_private

        exercises |= load_private(Path(job["private"]), prove=False)
    os.chdir(job["scratch"])
    _set_limits(job["seconds"] * (len(job["attempts"]) + 1))
    sys.modules.update(dict.fromkeys(_MODELS.split()))  # type: ignore[arg-type]
    # The real ones would mark again, and save progress.
    vars(course).update(use=lambda f: exercises[f.__name__].reference, check=id, hint=id)
    print("{}", file=marks, flush=True)
    for name, given, statements in job["attempts"]:
        references = {other: exercises[other].reference for other in given}
        result = _mark(exercises[name], statements, references)
        details = [(label, text[:_LONGEST_TEXT]) for label, text in result.details]
        print(json.dumps(vars(result) | {"details": details}), file=marks, flush=True)


def _set_limits(seconds: float) -> None:
    """The limit on processor time ends a loop even if the command itself has been killed."""
    if sys.platform != "win32":
        import resource

        for kind, limit in [
            (resource.RLIMIT_AS, _MEMORY),
            (resource.RLIMIT_FSIZE, 100_000_000),
            (resource.RLIMIT_CPU, int(seconds) + 60),
            (resource.RLIMIT_CORE, 0),
        ]:
            with suppress(ValueError, OSError):  # macOS refuses to limit memory
                resource.setrlimit(kind, (limit, limit))


def _mark(exercise: Exercise, statements: list[list], given: dict) -> Mark:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    errors = _run(statements, namespace, given)
    try:
        function: Any = namespace.get(exercise.name)
        if not inspect.isfunction(function):  # it may be under `@cache`
            function = inspect.unwrap(function)
        if not inspect.isfunction(function):
            return Mark("failed", "Your function could not be defined.", errors)
        result = mark(exercise, function, bound=True)
    except BaseException as error:  # such as KeyboardInterrupt, or a value that cannot be shown
        return Mark("failed", f"Your code stopped the check with {type(error).__name__}.")
    finally:
        namespace.clear()  # or what it piled up would count against the next exercise
    if result.status != "failed":
        return result
    return Mark("failed", result.message, result.details + errors)


def _run(statements: list[list], namespace: dict, given: dict) -> tuple[tuple[str, str], ...]:
    """Run the statements, then again those that came too early. Returns what went wrong."""
    errors: dict[str, str] = {}
    while statements:
        too_early = []
        for cell, line, source in statements:
            namespace.update(given)
            file, text = f"<cell {cell}, line {line}>", "\n" * (line - 1) + source
            linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
            try:
                exec(compile(text, file, "exec", __future__.annotations.compiler_flag), namespace)
                errors.pop(source, None)
            except BaseException as error:
                why = f"{type(error).__name__}: {error}"
                if isinstance(error, ImportError) and "None in sys.modules" in why:
                    why = "No model is loaded while marking."
                errors[source] = f"{source.splitlines()[0][:100]}\n{why}"
                too_early += [[cell, line, source]] if isinstance(error, NameError) else []
        statements = too_early if len(too_early) < len(statements) else []
    namespace.update(given)
    return tuple(("Failed first", error) for error in list(errors.values())[:5])


if __name__ == "__main__":
    main()
