"""A store in one file. A document is one row, so a single statement replaces it whole."""

import json
import sqlite3
from contextlib import AbstractContextManager, nullcontext, suppress

import numpy as np

from course._errors import InputError
from course.stores.schema import NEVER, Reader, Row
from course.stores.store import Found, Store, lock_file, scan
from course.stores.urls import Address

_APPLICATION_ID = int.from_bytes(b"OpBk")  # SQLite's way to say whose file this is
_BUSY_TIMEOUT = 60  # seconds to wait for a writer
# SQLite reads a row from left to right, so the columns that filter come first.
_DOCUMENTS = """CREATE TABLE documents (
    id TEXT PRIMARY KEY, stamp TEXT NOT NULL, "groups" TEXT NOT NULL, superseded INTEGER NOT NULL,
    starts INTEGER NOT NULL, ends INTEGER NOT NULL, vectors BLOB NOT NULL, record TEXT NOT NULL)"""
_VISIBLE = f"""SELECT id, vectors FROM documents
    WHERE ("groups" = '[]' OR EXISTS (
        SELECT 1 FROM json_each("groups") WHERE value IN (SELECT value FROM json_each(:groups))))
    AND starts <= :day AND :day < ends AND (:past OR NOT superseded OR ends < {NEVER})"""
_RECORDS = "SELECT id, record FROM documents WHERE id IN (SELECT value FROM json_each(?))"


class SQLiteStore(Store):
    _failures = (sqlite3.Error,)

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._path = address.path
        self._connection: sqlite3.Connection | None = None

    @property
    def _db(self) -> sqlite3.Connection:
        """Connecting makes the file, so that waits until there is something to keep."""
        if self._connection is None:
            self._connection = sqlite3.connect(
                self._path or ":memory:",
                _BUSY_TIMEOUT,
                isolation_level=None,
                check_same_thread=False,
            )
            self._connection.execute("PRAGMA secure_delete = ON")  # deleted text is overwritten
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _read_header(self) -> str | None:
        if self._path and not self._path.exists():
            return None
        if self._path and (not self._path.is_file() or self._path.stat().st_size == 1):
            raise self._not_a_store("is not a database")  # SQLite takes one byte for none
        owner, tables = self._db.execute(
            "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        ).fetchone()
        if owner == _APPLICATION_ID:
            return (self._db.execute("SELECT header FROM open_book_store").fetchone() or [""])[0]
        if owner or tables:
            raise self._not_a_store("is another program's database, and not a store")
        return None

    def _create(self, header: str, dimensions: int) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if self._db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0:
                self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self._db.execute("CREATE TABLE open_book_store (header TEXT NOT NULL)")
                self._db.execute("INSERT INTO open_book_store VALUES (?)", [header])
                self._db.execute(_DOCUMENTS)

    def _write_header(self, header: str) -> None:
        self._db.execute("UPDATE open_book_store SET header = ?", [header])

    def _put(self, row: Row, vectors: np.ndarray) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO documents VALUES "
            "(:id, :stamp, :groups, :superseded, :starts, :ends, :vectors, :record)",
            vars(row) | {"groups": json.dumps(row.groups), "vectors": vectors.tobytes()},
        )

    def _delete(self, name: str) -> None:
        self._db.execute("DELETE FROM documents WHERE id = ?", [name])

    def _select(self, *fields: str) -> list[tuple]:
        return self._db.execute(f"SELECT {', '.join(fields)} FROM documents").fetchall()

    def _nearest(self, query: np.ndarray, k: int, reader: Reader, exact: bool) -> list[Found]:
        with self._db:
            self._db.execute("BEGIN")  # so that the vectors and the text are of one version
            asked = reader._asdict() | {"groups": json.dumps(reader.groups)}
            rows = self._db.execute(_VISIBLE, asked)
            vector = np.dtype(("<f4", query.shape))
            best = scan(query, ((name, np.frombuffer(blob, vector)) for name, blob in rows), k)
            records = dict(self._db.execute(_RECORDS, [json.dumps([name for name, *_ in best])]))
        return [(records[name], position, found) for name, position, found in best]

    def _lock(self) -> AbstractContextManager:
        if path := self._path:
            with suppress(OSError):  # in a read-only folder there is no writer to wait for
                return lock_file(path.with_name(f".{path.name}.open-book-lock"), self.label)
        return nullcontext()

    def _explain(self, error: Exception) -> Exception:
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_NOTADB":
            return self._not_a_store("is not a database")
        if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
            return InputError(f"{self.label}: cannot be opened or written to ({error}).")
        return self._damaged() if code.startswith("SQLITE_CORRUPT") else super()._explain(error)
