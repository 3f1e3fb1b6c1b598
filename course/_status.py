"""Talking to the user: results, notices, and a line that says what is taking the time."""

import json
import re
import sys
import textwrap
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
STATUS_MARK = "open_book_status"  # lets the notebook builder drop these lines
_SECONDS_BETWEEN_UPDATES = 0.7
_said: set[str] = set()


@dataclass(eq=False)
class _Task:
    label: str
    count: str = ""


@dataclass(frozen=True, kw_only=True)
class Listener:
    """Who is told of work as it happens. A widget needs one: its callbacks can print nowhere."""

    notice: Callable[[str], None] | None = None  # in place of stderr
    status: Callable[[str], None] | None = None  # in place of the status line
    step: Callable[[Any], None] | None = None  # each step of a trace, as it ends
    words: Callable[[str], None] | None = None  # all of a local model's reply so far


_tasks: list[_Task] = []
_listener = ContextVar[Listener]("listener")


def listener() -> Listener:
    return _listener.get(Listener())


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    """Tell `new` about the work that this thread does inside the block."""
    token = _listener.set(new)
    try:
        yield
    finally:
        _listener.reset(token)


def printable(text: str) -> str:
    """Text with its control codes made harmless, so that a document cannot steer a terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def notice(message: str, *, once: bool = False) -> None:
    """Tell the user something that is not the result."""
    if tell := listener().notice:  # even if said before: a widget clears its old notices
        tell(printable(message))
        return
    if once and message in _said:
        return
    _said.update([message] if once else [])
    wipe = f"\r{'':<79}\r" if _tasks and sys.stderr.isatty() else ""
    print(wipe + printable(message), file=sys.stderr, flush=True)


def in_notebook() -> bool:
    # The clock's thread may ask while IPython is only half imported.
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython is not None and hasattr(get_ipython(), "kernel")


@contextmanager
def working(label: str) -> Iterator[_Task]:
    """Show `label` and a running clock while the block runs. A quick block shows nothing."""
    task, done = _Task(label), threading.Event()
    _tasks.append(task)
    ticker = threading.Thread(target=_tick, args=(done, listener()), daemon=True)
    if len(_tasks) == 1:  # nested blocks share the outermost one's line
        ticker.start()
    try:
        yield task
    finally:
        done.set()
        if ticker.is_alive():
            ticker.join()
        _tasks.remove(task)


def progress(items: Collection[T], label: str = "Working") -> Iterator[T]:
    """Loop over `items`, showing how far the loop has got."""
    with working(label) as task:
        for number, item in enumerate(items, start=1):
            task.count = f" {number}/{len(items)}"
            yield item


def _tick(done: threading.Event, told: Listener) -> None:
    started, line, updates = time.monotonic(), uuid.uuid4().hex, 0
    show = told.status or (lambda text: _rewrite(line, text, updates))
    while not done.wait(_SECONDS_BETWEEN_UPDATES):
        doing = " · ".join(task.label + task.count for task in list(_tasks))
        show(f"{doing} ({time.monotonic() - started:.0f} s)")
        updates += 1
    if updates:
        show("")


def _rewrite(line: str, text: str, updates: int) -> None:
    """Put text in the line of output with this id, which has had so many updates before."""
    if in_notebook():
        from IPython.display import display

        data = {"text/plain": text} if text else {}
        display(data, raw=True, metadata={STATUS_MARK: True}, display_id=line, update=updates > 0)
    elif sys.stderr.isatty():
        print(f"\r{text[:79]:<79}\r", end="", file=sys.stderr, flush=True)
    elif text and updates % 10 == 1:  # a log cannot be rewritten, so say less
        print(text, file=sys.stderr, flush=True)


def say(text: str = "", indent: str = "") -> None:
    print(textwrap.indent(printable(text), indent, lambda _: True))


def say_json(record: dict[str, Any]) -> None:
    print(json.dumps(record))
