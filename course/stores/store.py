"""The interface, and all that the four kinds of store have in common."""

import heapq
import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Self

import numpy as np

from course._errors import InputError, ModelError
from course._status import notice, working
from course.loading.access import read_groups
from course.models.hub import DEFAULTS, MULTILINGUAL_EMBEDDER, fingerprint, model_name
from course.rag.hybrid import today
from course.rag.records import Chunk, Document, Hit
from course.stores import schema
from course.stores.schema import FORMAT, Embedder, Header, Reader, Row
from course.stores.urls import Address

Found = tuple[str, int, np.ndarray]  # a document's record, which of its chunks, and that vector
_ROUNDING = 1e-5  # two databases may disagree about a score by this much


class StoreError(ModelError):
    """A store could not be reached, read or written. The commands exit with status 1."""


class Store(ABC):
    """Documents with their chunks and vectors: `put`, `delete`, `search`, `stamps` and `load`."""

    _failures: tuple[type[Exception], ...] = ()  # what this kind's library raises

    def __init__(self, address: Address) -> None:
        self.label, self.exact = address.label, address.exact
        self.embedder: Embedder | None = None
        self._password, self._one_thread = address.password, threading.RLock()

    def put(self, document: Document, chunks: Sequence[Chunk], vectors: np.ndarray) -> None:
        """Add a document or replace it, all at once. `vectors` has a row for each chunk."""
        vectors = np.ascontiguousarray(vectors, dtype="<f4")
        if vectors.ndim != 2 or len(vectors) != len(chunks) or not np.isfinite(vectors).all():
            raise InputError(f"{document.id}: needs one row of finite numbers for each chunk.")
        if any(chunk.document != document for chunk in chunks):
            raise InputError(f"{document.id}: some of these chunks are of another document.")
        row = schema.to_row(replace(document, groups=read_groups(document.groups)), chunks)
        header = self.header() or self.create(vectors.shape[1])
        self.check_embedder(header, vectors.shape[1] if chunks else None)
        with self._explained():
            self._put(row, vectors.reshape(-1, header.dimensions))  # even if there are none

    def delete(self, document_id: str) -> None:
        """Remove a document, if it is there."""
        with self._explained():
            if self.header():
                self._delete(schema.escape(document_id))

    def stamps(self) -> dict[str, str]:
        """For each document's id, a digest that changes when it or its chunks do."""
        with self._explained():
            rows = self._select("id", "stamp") if self.header() else []
        return {schema.unescape(name): stamp for name, stamp in rows}

    def load(self) -> list[tuple[Document, list[Chunk]]]:
        """Every document, whoever may read it, with its chunks, in order of id."""
        with self._explained():
            rows = self._select("record") if self.header() else []
        return sorted((self._decode(record) for (record,) in rows), key=lambda pair: pair[0].id)

    def search(
        self,
        query: np.ndarray,
        *,
        k: int = 5,
        groups: str | Sequence[str] = (),
        as_of: str | None = None,
    ) -> list[Hit]:
        """The `k` chunks with the largest dot product, of those that `may_see` would allow."""
        query = np.asarray(query, dtype=np.float32)
        if not isinstance(k, int) or k < 1 or query.ndim != 1 or not np.isfinite(query).all():
            raise InputError("A search needs one vector of finite numbers, and a k of 1 or more.")
        day = schema.day_number(today() if as_of is None else as_of)
        past = day < schema.day_number(today())
        reader = Reader([*map(schema.escape, read_groups(groups))], day, past)
        if not (header := self.header()):
            return []
        self.check_embedder(header, len(query))
        exact, wanted = self.exact, min(k, 2**31) + 5
        while True:
            with self._explained():
                hits = self._ranked(query, self._nearest(query, wanted, reader, exact))
            if len(hits) < wanted and not exact:
                exact = True  # an index can give up early when the filter allows little
            elif len(hits) < wanted or hits[k - 1].score - hits[-1].score > _ROUNDING:
                return hits[:k]
            else:
                wanted *= 4  # a tie runs past the last one fetched

    def _ranked(self, query: np.ndarray, found: list[Found]) -> list[Hit]:
        """The few that the database chose are scored again, so that all kinds rank them alike."""
        chunks = {record: self._decode(record)[1] for record in {record for record, *_ in found}}
        hits = [Hit(chunks[r][n], float((v.astype(float) * query).sum())) for r, n, v in found]
        return sorted(hits, key=lambda h: (-h.score, h.chunk.document.id, h.chunk.start))

    def header(self) -> Header | None:
        """What the store says about itself, or None if nothing has ever been written to it."""
        with self._explained():
            text = self._read_header()
        if text is None:
            return None
        try:
            said = json.loads(text)
            if said["format"] <= FORMAT:
                return Header(**{f.name: said[f.name] for f in fields(Header) if f.name in said})
        except (ValueError, KeyError, TypeError):
            raise self._damaged() from None
        raise InputError(
            f"{self.label}: is a store of format {said['format']}, and this version of the "
            f"course reads format {FORMAT}. Update the course. Nothing was changed."
        )

    def create(self, dimensions: int, source: str = "") -> Header:
        """Start a new store. If another program gets there first, its header stands."""
        if dimensions < 1:
            raise InputError(f"{self.label}: the first document in a store must have a vector.")
        name, digest = self._embedder()
        header = Header(
            embedder=name, fingerprint=digest, dimensions=dimensions, source=source, prompted=True
        )
        with self._explained():
            if not self.header():
                self._create(json.dumps(asdict(header)), dimensions)
        return self.header() or header

    def set_header(self, header: Header) -> None:
        with self._explained():
            self._write_header(json.dumps(asdict(header)))

    def check_embedder(self, header: Header, dimensions: int | None = None) -> None:
        mine = self._embedder()
        if mine.fingerprint != header.fingerprint and not _same_weights(mine, header):
            other = "another version of it" if mine.name == header.embedder else mine.name
            raise InputError(
                f"{self.label}: holds vectors from the embedder {header.embedder}, which cannot "
                f"be compared with vectors from {other}. Use the same embedder (COURSE_EMBEDDER "
                "chooses it), or index into a new store. Nothing was changed."
            )
        if dimensions not in (None, header.dimensions):
            raise InputError(
                f"{self.label}: holds vectors of {header.dimensions} numbers, not {dimensions}."
            )

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Take turns with other updates, where the database allows, and tidy up afterwards."""
        self.header()  # what is not a store is refused before any lock is taken
        with self._explained(), self._lock():
            yield
            if self.header():
                self._tidy()

    def _embedder(self) -> Embedder:
        return self.embedder or Embedder(name := model_name("embedder"), fingerprint(name))

    def _decode(self, record: str) -> tuple[Document, list[Chunk]]:
        try:
            return schema.from_record(record)
        except (ValueError, KeyError, TypeError):
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self.label}: is damaged. Index the documents into a new store.")

    def _not_a_store(self, what: str) -> InputError:
        return InputError(f"{self.label}: {what}, so it was left alone. Choose another name.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._one_thread:
                yield
        except self._failures as error:
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> Exception:
        cause = str(error).replace(self._password, "***") if self._password else str(error)
        return StoreError(f"{self.label}: could not be used ({' '.join(cause.split())[:300]}).")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Store at {self.label}>"

    # What each kind of store supplies.

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _read_header(self) -> str | None:
        """None if the place is empty. If it holds something else, raise `_not_a_store`."""

    @abstractmethod
    def _create(self, header: str, dimensions: int) -> None: ...

    @abstractmethod
    def _write_header(self, header: str) -> None: ...

    @abstractmethod
    def _put(self, row: Row, vectors: np.ndarray) -> None:
        """Killed at any point, this must leave the old version or the new one."""

    @abstractmethod
    def _delete(self, name: str) -> None: ...

    @abstractmethod
    def _select(self, *fields: str) -> list[tuple]:
        """Every document's "id", "stamp" or "record", as its `Row` had them."""

    @abstractmethod
    def _nearest(self, query: np.ndarray, k: int, reader: Reader, exact: bool) -> list[Found]:
        """The nearest `k` that the reader may see, in any order."""

    def _lock(self) -> AbstractContextManager:
        return nullcontext()

    def _tidy(self) -> None:
        return


def _same_weights(mine: Embedder, header: Header) -> bool:
    """A store that is not `prompted` knows its embedder by the weights alone, and not by how it
    pools. Of the course's own embedders we know that too."""
    known = header.prompted or header.embedder in (DEFAULTS["embedder"], MULTILINGUAL_EMBEDDER)
    return not known and mine.fingerprint.partition("+")[0] == header.fingerprint


def scan(query: np.ndarray, documents: Iterable[tuple[str, np.ndarray]], k: int) -> list[Found]:
    """The nearest `k`, each as (document, position, vector). Only those stay in memory."""
    scored = (
        (score, document, position, vectors)
        for document, vectors in documents
        for position, score in enumerate((vectors @ query).tolist())
    )
    return [(document, n, vectors[n]) for _, document, n, vectors in heapq.nlargest(k, scored)]


def lock_file(path: Path, label: str) -> ExitStack:
    """Wait for a lock, and hold it until the stack is closed or this program is killed."""
    from filelock import FileLock, Timeout

    lock, held = FileLock(path, thread_local=False), ExitStack()
    try:
        held.enter_context(lock.acquire(timeout=0))
    except Timeout:
        say_waiting(label)
        with working("Waiting for the store"):
            held.enter_context(lock.acquire())
    return held


def say_waiting(label: str) -> None:
    notice(f"{label} is in use by another program or notebook. Waiting for that to finish.")
