"""A queue with a limit. One worker answers, since the models already use every core."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from course._errors import InputError

Event = dict[str, Any]
Tell = Callable[[Event], None]


class Abandoned(BaseException):  # not an Exception, so that no handler takes it for a failure
    """Stops the work on a question whose asker has gone."""


class Queue:
    def __init__(self, places: int) -> None:
        if places < 1:
            raise InputError(f"The queue needs 1 place or more, not {places}.")
        self.places, self.jobs, self.worker = places, list[Job](), ThreadPoolExecutor(1)

    @property
    def is_full(self) -> bool:
        return len(self.jobs) >= self.places


class Job:
    """A place in the queue. When its turn comes, `work(tell)` runs in the worker's thread."""

    def __init__(self, queue: Queue, work: Callable[[Tell], None]) -> None:
        self._queue, self._loop = queue, asyncio.get_running_loop()
        self._events, self._gone = asyncio.Queue[Event | None](), threading.Event()
        self._events.put_nowait({"ahead": len(queue.jobs)})
        queue.jobs.append(self)
        self._future = self._loop.run_in_executor(queue.worker, work, self._tell)
        self._future.add_done_callback(lambda _: self.leave())

    def leave(self) -> None:
        """Free the place. Work that has begun stops at its next event."""
        if self._gone.is_set():
            return
        self._gone.set()
        self._future.cancel()
        self._events.put_nowait(None)
        jobs, place = self._queue.jobs, self._queue.jobs.index(self)
        del jobs[place]
        for ahead, job in enumerate(jobs[place:], start=place):
            job._events.put_nowait({"ahead": ahead})

    async def events(self) -> AsyncIterator[Event]:
        while event := await self._events.get():
            yield event

    def _tell(self, event: Event) -> None:
        if self._gone.is_set():
            raise Abandoned
        self._loop.call_soon_threadsafe(self._events.put_nowait, event)
