"""The learner's progress: one small JSON file in the workspace, shared by every kernel."""

import json
import os
import uuid
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from course._atomic import atomic_write
from course._settings import workspace
from course._status import notice

_FORMAT = 1
_SECTIONS = ("exercises", "quiz")


def load_progress() -> dict[str, dict[str, dict[str, Any]]]:
    """The facts saved under "exercises" and "quiz", by name. Trouble is told, never raised."""
    path = workspace() / "progress.json"
    try:
        # Windows cannot swap in a new file while the old one is open, so a reader locks too.
        can_lock = path.exists() and os.access(path.parent, os.W_OK)
        with _lock(path) if can_lock else nullcontext():
            saved = _read(path)
    except OSError as error:
        notice(f"Progress could not be read from {path}: {error}")
        saved = _empty()
    return {section: saved[section] for section in _SECTIONS}


def record(section: str, name: str, *, first_time_only: bool = False, **facts: Any) -> None:
    """Add facts about one exercise or quiz question. A failure to save never stops a lesson."""
    path = workspace() / "progress.json"
    try:
        with _lock(path):
            saved = _read(path)
            known = saved[section].get(name, {})
            saved[section][name] = facts | known if first_time_only else known | facts
            atomic_write(path, f"{json.dumps(saved, indent=1)}\n".encode())
    except OSError as error:
        notice(f"Progress was not saved to {path}: {error}")


def _lock(path: Path) -> FileLock:
    """The system drops this lock when its holder dies, so a killed kernel blocks nobody."""
    return FileLock(path.with_name(".progress.lock"), timeout=10)


def _read(path: Path) -> dict[str, Any]:
    """What is saved. A damaged file is set aside, so the caller must hold the lock."""
    if not path.exists():
        return _empty()
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        saved = json.loads(path.read_bytes())  # given bytes, it allows for a BOM and for UTF-16
        if saved["format"] > _FORMAT:
            raise OSError("it is from a newer version of the course.")
        if all(isinstance(facts, dict) for part in _SECTIONS for facts in saved[part].values()):
            return saved
    kept = path.rename(path.with_name(f"{path.name}.damaged-{uuid.uuid4().hex[:6]}"))
    notice(f"{path.name} could not be read. It is kept as {kept}, and progress starts afresh.")
    return _empty()


def _empty() -> dict[str, Any]:
    return {"format": _FORMAT} | {section: {} for section in _SECTIONS}
