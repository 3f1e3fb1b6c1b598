"""Running each learner's attempts in a separate process, and another if that one hangs or dies."""

import asyncio
import json
import os
import re
import signal
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from course._errors import InputError
from course._status import working
from course.classroom.grading.attempts import Attempt
from course.classroom.marking import NOT_STARTED, Mark

_AT_ONCE = 4  # each may take 2 GB
_SECONDS_TO_START = 120
_TOO_SLOW = "Your code was still running after {:g} seconds, and was stopped."
_DIED = "Your code ended Python itself, by exiting, crashing or using up the memory."

Marks = dict[Attempt, Mark]


async def mark_class(
    attempts: dict[str, list[Attempt]], *, private: Path | None, seconds: float
) -> dict[str, Marks]:
    marks, waiting = {}, iter(attempts)

    async def mark_in_turn() -> None:
        for learner in waiting:
            marks[learner] = await _mark(attempts[learner], private, seconds)
            task.count = f" {len(marks)}/{len(attempts)}"

    with working("Marking") as task:
        await asyncio.gather(*(mark_in_turn() for _ in range(min(_AT_ONCE, _cores()))))
    return marks


def _cores() -> int:
    """More processes than cores would slow each one, and its time is limited."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


async def _mark(attempts: list[Attempt], private: Path | None, seconds: float) -> Marks:
    settings = {"private": private and str(private), "seconds": seconds}
    marks = {}
    for attempt in attempts:
        if (function := attempt.function).is_blank:
            marks[attempt] = NOT_STARTED
        elif function.error:
            details = (("Error", function.error), ("Where", function.place))
            marks[attempt] = Mark("failed", "Python cannot read your code.", details)
    while waiting := [attempt for attempt in attempts if attempt not in marks]:
        jobs = [(attempt.name, attempt.given, attempt.run) for attempt in waiting]
        async with _worker(settings | {"attempts": jobs}) as lines:
            try:
                for attempt in waiting:
                    line = await asyncio.wait_for(lines.readline(), seconds)
                    marks[attempt] = Mark(**json.loads(line))
            except TimeoutError:
                marks[attempt] = Mark("failed", _TOO_SLOW.format(seconds))
            except (ValueError, TypeError):  # no line came, or not a mark
                marks[attempt] = Mark("failed", _DIED)
    return {attempt: marks[attempt] for attempt in attempts}


@asynccontextmanager
async def _worker(job: dict[str, Any]) -> AsyncIterator[asyncio.StreamReader]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "course.classroom.grading.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=_environment(scratch),
            start_new_session=True,
            limit=1_000_000,
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(json.dumps(job | {"scratch": scratch}).encode())
            process.stdin.close()  # which is also what a learner's `input()` meets
            ready = b""
            with suppress(TimeoutError):
                ready = await asyncio.wait_for(process.stdout.readline(), _SECONDS_TO_START)
            if not ready:  # no learner's code has run, so no learner is to blame
                raise InputError(f"{sys.executable} could not start the process that marks.")
            yield process.stdout
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)  # with whatever it started
            with suppress(TimeoutError):
                await asyncio.wait_for(process.communicate(), 5)


def _environment(scratch: str) -> dict[str, str]:
    """Feedback quotes what the code printed, so the instructor's keys are left out."""
    kept = {k: v for k, v in os.environ.items() if not re.search("(?i)key|token|secret|passw", k)}
    # Each of NumPy's threads would reserve memory, and a set's order would change between runs.
    fixed = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
    return kept | fixed | {"COURSE_WORKSPACE": scratch}
