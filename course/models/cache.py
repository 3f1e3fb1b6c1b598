"""Model outputs kept on disk, so that nothing is computed twice. Safe to delete."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from course._settings import cache_folder
from course._status import notice, progress
from course.models.meter import clock, count_seconds, is_timing

_FILE = "outputs-1.sqlite"  # the number is the format's version
_SECONDS_TO_WAIT_FOR_ANOTHER_KERNEL = 30
# A lesson asks for the same small outputs again and again, so the latest stay in memory.
_MOST_RECENT, _LARGEST_RECENT = 5000, 4096
_recent: dict[tuple[Path, str], bytes | str] = {}


def key_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def cached(
    identity: Any,
    inputs: Sequence[Any],
    compute: Callable[[list[Any]], list[Any]],
    *,
    label: str,
    batch: int,
    timed: bool = False,
    length: Callable[[str], int] = len,
) -> list[Any]:
    """One output for each input, calling `compute` only on those not seen before.

    `identity` is everything else that the output depends on. An output is bytes or JSON data.
    Each batch is saved as it ends, so a stopped run loses one batch at most.
    If `timed`, the seconds that each output took are kept beside it, for `metered`.
    """
    keys = [key_of(identity, item) for item in inputs]
    timings = [f"{key} seconds" for key in keys] if timed and is_timing() else []
    known = _read(keys + timings)
    missing = {key: item for key, item in zip(keys, inputs) if key not in known}
    # Inputs of like `length` share a batch, which wastes the least on padding.
    order = sorted(missing, key=lambda key: length(str(missing[key])))
    batches = [order[start : start + batch] for start in range(0, len(order), batch)]
    for group in progress(batches, label) if batches else ():
        started = clock()
        fresh = dict(zip(group, compute([missing[key] for key in group]), strict=True))
        if timed:
            fresh |= {f"{key} seconds": (clock() - started) / len(group) for key in group}
        _write(fresh)
        known |= fresh
    count_seconds({key: known.get(key) for key in timings})
    return [known[key] for key in keys]


def _read(keys: list[str]) -> dict[str, Any]:
    folder = cache_folder()
    rows = {key: value for key in keys if (value := _recent.get((folder, key))) is not None}
    if wanted := [key for key in keys if key not in rows]:
        query = "SELECT key, value FROM outputs WHERE key IN (SELECT value FROM json_each(?))"
        found = _run(query, [(json.dumps(wanted),)])
        _keep_recent(found)
        rows.update(found)
    return {k: v if isinstance(v, bytes) else json.loads(v) for k, v in rows.items()}


def _write(outputs: dict[str, Any]) -> None:
    rows = [(k, v if isinstance(v, bytes) else json.dumps(v)) for k, v in outputs.items()]
    _run("INSERT OR REPLACE INTO outputs VALUES (?, ?)", rows)
    _keep_recent(rows)


def _keep_recent(rows: list[tuple]) -> None:
    folder, small = cache_folder(), [row for row in rows if len(row[1]) <= _LARGEST_RECENT]
    if len(_recent) + len(small) > _MOST_RECENT:
        _recent.clear()
    _recent.update({(folder, key): value for key, value in small[:_MOST_RECENT]})


def _run(statement: str, arguments: list[tuple]) -> list[tuple]:
    """Run SQL on the cache. A cache that fails costs time, never the result."""
    path = cache_folder() / _FILE
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _SECONDS_TO_WAIT_FOR_ANOTHER_KERNEL)) as db, db:
            db.execute("CREATE TABLE IF NOT EXISTS outputs (key TEXT PRIMARY KEY, value)")
            return [row for values in arguments for row in db.execute(statement, values)]
    except (OSError, sqlite3.OperationalError) as error:
        problem = f"cannot be used ({error}), so nothing is saved. Set COURSE_CACHE"
    except sqlite3.DatabaseError:
        problem = "was damaged, so a new one is being started"
        with suppress(OSError):
            path.unlink()
    notice(f"The cache at {path} {problem}.", once=True)
    return []
