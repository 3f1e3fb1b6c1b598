"""The log of questions, traces and feedback. It is SQLite, so a kill cannot leave half an entry."""

import datetime
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from course._errors import InputError
from course.evaluation.questions import saved_questions, write_questions_file

Entry = dict[str, Any]
FORMAT = 1
_OURS = 0x4F424C47  # SQLite's application_id, which tells a log from any other database
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT, user TEXT, conversation TEXT, question TEXT,
    groups TEXT, pages TEXT, result TEXT, trace TEXT, error TEXT, thumb TEXT, comment TEXT
);
CREATE INDEX IF NOT EXISTS by_user ON entries (user);
PRAGMA application_id = {_OURS};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_AS_JSON = ("groups", "pages", "result", "trace")


class Log:
    """The log at `path`. It is made if it is not there, for its owner's eyes alone."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._run("SELECT 1")

    def add(self, user: str, groups: list[str], conversation: str, question: str) -> int:
        """Record a question as it arrives, and return the entry's id."""
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        columns = "time, user, groups, conversation, question"
        statement = f"INSERT INTO entries ({columns}) VALUES (?, ?, ?, ?, ?) RETURNING id"
        return self._run(statement, now, user, json.dumps(groups), conversation, question)[0]["id"]

    def update(self, id: int, user: str, **fields: Any) -> bool:
        """Fill in some fields of an entry. False if this user has no such entry."""
        values = [json.dumps(v) if name in _AS_JSON else v for name, v in fields.items()]
        changes = ", ".join(f"{name} = ?" for name in fields)
        statement = f"UPDATE entries SET {changes} WHERE id = ? AND user = ? RETURNING id"
        return bool(self._run(statement, *values, id, user))

    def entries(self, user: str | None = None) -> list[Entry]:
        """Everyone's entries, or one user's, oldest first. A field not filled in is None."""
        where, values = ("", []) if user is None else ("WHERE user = ?", [user])
        rows = self._run(f"SELECT * FROM entries {where} ORDER BY id", *values)
        return [row | {name: json.loads(row[name] or "null") for name in _AS_JSON} for row in rows]

    def _run(self, statement: str, *values: Any) -> list[Entry]:
        try:
            if not self.path.exists():
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                self._check_format(db)
                db.row_factory = sqlite3.Row
                return [dict(row) for row in db.execute(statement, values)]
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{self.path}: cannot be used as a log ({error}).") from None

    def _check_format(self, db: sqlite3.Connection) -> None:
        about = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
        owner, version, tables = db.execute(about).fetchone()
        if not tables:
            db.executescript(_SCHEMA)
        elif owner != _OURS:
            raise InputError(f"{self.path}: is a database, but not a log. Choose another name.")
        elif version != FORMAT:
            raise InputError(
                f"{self.path}: is in format {version}, and this release reads {FORMAT}. Upgrade it."
            )


def export_questions(entries: list[Entry], path: Path) -> int:
    """Add questions to a file that lacks them, so that a failure once seen is tested from then on.

    Each is as it was understood, with the asker's groups. Its labels are left empty, since the
    answer that was given may be wrong.
    """
    if not entries:
        raise InputError("No entry of the log matches, so nothing was saved.")
    records = saved_questions(path)
    before = len(records)
    for entry in entries:
        asked = entry["result"]["understood"] if entry["result"] else entry["question"]
        question = " ".join(asked.split())
        key = (question, entry["groups"])
        if all((record.get("question"), record.get("groups", [])) != key for record in records):
            labels: dict[str, list] = {"must_say": [], "evidence": []}
            records.append({"question": question, **labels, "groups": entry["groups"]})
    write_questions_file(path, records)
    return len(records) - before
