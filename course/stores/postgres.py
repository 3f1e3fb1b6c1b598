"""A store in one schema of a PostgreSQL database, which pgvector teaches to compare vectors."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import psycopg
from pgvector.psycopg import register_vector
from psycopg.conninfo import conninfo_to_dict

from course._errors import InputError
from course.stores.schema import NEVER, Header, Reader, Row, key_for
from course.stores.store import Found, Store, StoreError, say_waiting
from course.stores.urls import Address

# Each chunk repeats what filters it, so that a search of the index needs no second table.
_TABLES = """
    CREATE TABLE $.open_book_store (header text NOT NULL);
    CREATE TABLE $.documents (
        key uuid PRIMARY KEY, id text NOT NULL, stamp text NOT NULL, record text NOT NULL);
    CREATE TABLE $.chunks (
        document uuid REFERENCES $.documents ON DELETE CASCADE, position integer,
        groups text[] NOT NULL, superseded boolean NOT NULL,
        starts integer NOT NULL, ends integer NOT NULL, embedding vector({dimensions}) NOT NULL,
        PRIMARY KEY (document, position))"""
# Hosted databases keep extensions in a schema of their own.
_FIND_PGVECTOR = """SELECT set_config('search_path', extnamespace::regnamespace::text, false)
    FROM pg_extension WHERE extname = 'vector'"""
_MAX_DIMENSIONS = 2000  # that pgvector can index
_CHUNK_TYPES = ["uuid", "int4", "text[]", "bool", "int4", "int4", "vector"]
_NEAREST = """SELECT document, position, embedding FROM $.chunks
    WHERE (groups = '{{}}' OR groups && %(groups)s::text[])
    AND starts <= %(day)s AND %(day)s < ends AND (%(past)s OR NOT superseded OR ends < {never})
    ORDER BY {distance} LIMIT %(k)s"""


class PostgresStore(Store):
    _failures = (psycopg.Error,)

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._schema, self._has_lock = address.name, False
        try:
            options: dict[str, Any] = conninfo_to_dict(address.server)
        except (psycopg.Error, ValueError):  # its message would quote the URL
            raise InputError(f"{self.label}: has an option that PostgreSQL cannot read.") from None
        options |= {key: v for key in ("user", "password") if (v := getattr(address, key))}
        options.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT", 10))
        # Left to the server, a SQL_ASCII database would send every text as bytes.
        self._options: dict[str, Any] = options | {"client_encoding": "UTF8"}
        with self._explained():
            self._connect()

    def _connect(self) -> None:
        # A prepared statement would keep one plan for both narrow and wide filters.
        self._db = psycopg.connect(autocommit=True, prepare_threshold=None, **self._options)
        if self._has_lock:  # the lock went with the old connection
            self._run("SELECT pg_advisory_lock(hashtext('$'))")

    def header(self) -> Header | None:
        """Everything begins by reading this, so here a connection that has timed out is mended."""
        try:
            return super().header()
        except StoreError:
            if not self._db.broken:
                raise
        with self._explained():
            self._connect()
        return super().header()

    def check_embedder(self, header: Header, dimensions: int | None = None) -> None:
        super().check_embedder(header, dimensions)
        self._check_indexable(header.dimensions)

    def _check_indexable(self, dimensions: int) -> None:
        if not self.exact and dimensions > _MAX_DIMENSIONS:
            raise InputError(
                f"{self.label}: pgvector indexes up to {_MAX_DIMENSIONS:,} dimensions, and "
                f"these have {dimensions:,}. Leave out mode=approximate. Nothing was stored."
            )

    def close(self) -> None:
        self._db.close()

    def _run(self, statement: str, values: Any = None, *, binary: bool = False) -> psycopg.Cursor:
        """`$` stands for the schema, whose name `parse_url` has checked. All else is a value."""
        return self._db.execute(statement.replace("$", f'"{self._schema}"'), values, binary=binary)

    def _read_header(self) -> str | None:
        query = "SELECT relname FROM pg_class WHERE relnamespace = to_regnamespace('$')"
        tables = [name for (name,) in self._run(query)]
        if "open_book_store" in tables:
            if not self._db.adapters.types.get("vector"):  # once for each connection
                self._run(_FIND_PGVECTOR)
                register_vector(self._db)
            return (self._run("SELECT header FROM $.open_book_store").fetchone() or [""])[0]
        if tables:
            raise self._not_a_store(f"the schema {self._schema} holds another program's tables")
        return None

    def _create(self, header: str, dimensions: int) -> None:
        self._check_indexable(dimensions)
        with self._db.transaction():
            self._run("SELECT pg_advisory_xact_lock(hashtext('open_book_store'))")
            if self._read_header() is not None:
                return
            try:
                self._run("CREATE EXTENSION IF NOT EXISTS vector")
            except psycopg.Error as error:
                raise InputError(
                    f"{self.label}: needs pgvector ({error.diag.message_primary}). Install it on "
                    "the server, and have an administrator run: CREATE EXTENSION vector"
                ) from None
            self._run(_FIND_PGVECTOR)
            # Even with IF NOT EXISTS, creating it takes a right that the user may not have.
            if self._run("SELECT to_regnamespace('$')").fetchone() == (None,):
                self._run("CREATE SCHEMA $")
            self._run(_TABLES.format(dimensions=int(dimensions)))
            self._run("INSERT INTO $.open_book_store VALUES (%s)", [header])

    def _write_header(self, header: str) -> None:
        self._run("UPDATE $.open_book_store SET header = %s", [header])

    def _put(self, row: Row, vectors: np.ndarray) -> None:
        key, filters = key_for(row.id), [row.groups, row.superseded, row.starts, row.ends]
        with self._db.transaction():
            self._run(  # this also locks the row, so two writers of one document take turns
                "INSERT INTO $.documents VALUES (%s, %s, %s, %s) ON CONFLICT (key) "
                "DO UPDATE SET stamp = excluded.stamp, record = excluded.record",
                [key, row.id, row.stamp, row.record],
            )
            self._run("DELETE FROM $.chunks WHERE document = %s", [key])
            statement = f'COPY "{self._schema}".chunks FROM STDIN (FORMAT BINARY)'
            with self._db.cursor().copy(statement) as copy:
                copy.set_types(_CHUNK_TYPES)
                for position, vector in enumerate(vectors):
                    copy.write_row([key, position, *filters, vector])

    def _delete(self, name: str) -> None:
        self._run("DELETE FROM $.documents WHERE key = %s", [key_for(name)])

    def _select(self, *fields: str) -> list[tuple]:
        return self._run(f"SELECT {', '.join(fields)} FROM $.documents").fetchall()

    def _nearest(self, query: np.ndarray, k: int, reader: Reader, exact: bool) -> list[Found]:
        # `<#>` is minus the dot product. Adding 0 hides it from the index.
        distance = "(embedding <#> %(query)s)" + (" + 0" if exact else "")
        with self._db.transaction():
            self._run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # one version for both
            if not exact:  # keep walking the graph until enough chunks have passed the filter
                self._run("SET LOCAL hnsw.iterative_scan = relaxed_order")
                self._run(f"SET LOCAL hnsw.ef_search = {min(max(int(k), 100), 1000)}")
            values = reader._asdict() | {"query": query, "k": k}
            statement = _NEAREST.format(never=NEVER, distance=distance)
            best = self._run(statement, values, binary=True).fetchall()
            statement = "SELECT key, record FROM $.documents WHERE key = ANY(%s)"
            rows = self._run(statement, [[key for key, *_ in best]]).fetchall()
        records: dict[Any, str] = dict(rows)
        return [(records[key], position, vector.to_numpy()) for key, position, vector in best]

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The server releases this lock if its holder is killed."""
        if self._run("SELECT pg_try_advisory_lock(hashtext('$'))").fetchone() == (False,):
            say_waiting(self.label)
            self._run("SELECT pg_advisory_lock(hashtext('$'))")
        self._has_lock = True
        try:
            yield
        finally:
            self._has_lock = False
            with suppress(psycopg.Error):  # a lost connection has released it already
                self._run("SELECT pg_advisory_unlock(hashtext('$'))")

    def _tidy(self) -> None:
        """Building the graph after the first load is far quicker than growing it row by row."""
        if not self.exact and self._run("SELECT to_regclass('$.nearest')").fetchone() == (None,):
            self._run("CREATE INDEX nearest ON $.chunks USING hnsw (embedding vector_ip_ops)")
            self._run("ANALYZE $.chunks")
