"""A store in one Qdrant collection.

Qdrant has no transactions: only the write of a single point is all or nothing. So a document has
one point, its head, which holds its text and names the batch of chunks that counts. A new version
writes a new batch, then the head, and only then deletes the old batch. A search passes over any
chunk whose head does not name it. No batch's name is used twice, so two writers cannot delete
each other's work.
"""

import sqlite3
import time
import uuid
import weakref
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from qdrant_client import QdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException

from course._errors import InputError
from course.stores.schema import NEVER, Reader, Row, key_for
from course.stores.store import Found, Store, lock_file
from course.stores.urls import Address

_POINTS_A_REQUEST = 256
_SECONDS_A_WRITER_MAY_NEED = 24 * 3600  # on a server, a younger batch may still get its head
_INDEXED = {"kind": "keyword", "batch": "keyword", "groups": "keyword", "superseded": "bool"}
_INDEXED |= {"starts": "integer", "ends": "integer"}
_MARK = "open-book-store"
# A folder admits one client at a time, so the stores of one program share it.
_open: dict[Path, tuple[QdrantClient, ExitStack]] = {}
_users = Counter[Path]()


class QdrantStore(Store):
    _failures = (ApiException, QdrantException, sqlite3.Error)  # a folder keeps points in SQLite

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._name, self._on_a_server = address.name, bool(address.server)
        self._client, release = _connect(address)
        self._release = weakref.finalize(self, release)

    def close(self) -> None:
        self._release()

    def _read_header(self) -> str | None:
        if not self._client.collection_exists(self._name):
            return None
        metadata = self._client.get_collection(self._name).config.metadata or {}
        if "open_book_store" not in metadata:
            raise self._not_a_store(
                f"the collection {self._name} is not a store (or the server is older than 1.16)"
            )
        return metadata["open_book_store"]

    def _create(self, header: str, dimensions: int) -> None:
        vectors = {"embedding": models.VectorParams(size=dimensions, distance=models.Distance.DOT)}
        try:
            self._client.create_collection(
                self._name, vectors_config=vectors, metadata={"open_book_store": header}
            )
        except (ApiException, ValueError):
            if not self._client.collection_exists(self._name):
                raise
        self._index_filters()

    def _index_filters(self) -> None:
        """With these, a server filters as it walks its graph."""
        if self._on_a_server and self._read_header():
            indexed = self._client.get_collection(self._name).payload_schema
            for key in _INDEXED.keys() - indexed.keys():
                kind = models.PayloadSchemaType(_INDEXED[key])
                self._client.create_payload_index(self._name, key, kind)

    def _write_header(self, header: str) -> None:
        self._client.update_collection(self._name, metadata={"open_book_store": header})

    def _put(self, row: Row, vectors: np.ndarray) -> None:
        key, batch = str(key_for(row.id)), uuid.uuid4().hex
        shared = {"kind": "chunk", "document": key, "batch": batch, "written": time.time()}
        shared |= {name: vars(row)[name] for name in ("groups", "superseded", "starts", "ends")}
        points = [
            models.PointStruct(id=p, vector={"embedding": v}, payload=shared | {"position": n})
            for n, (p, v) in enumerate(zip(_chunk_ids(batch, len(vectors)), vectors.tolist()))
        ]
        for start in range(0, len(points), _POINTS_A_REQUEST):
            self._client.upsert(self._name, points[start : start + _POINTS_A_REQUEST])
        old = self._heads([key], ["batch", "chunks"]).get(key)
        head = {"kind": "head", "batch": batch, "chunks": len(points)}
        head |= {"id": row.id, "stamp": row.stamp, "record": row.record}
        self._client.upsert(self._name, [models.PointStruct(id=key, vector={}, payload=head)])
        if old:
            self._remove(_chunk_ids(old["batch"], old["chunks"]))

    def _delete(self, name: str) -> None:
        key = str(key_for(name))
        if old := self._heads([key], ["batch", "chunks"]).get(key):
            self._remove([key])
            self._remove(_chunk_ids(old["batch"], old["chunks"]))

    def _select(self, *fields: str) -> list[tuple]:
        heads = self._all("head", list(fields)).values()
        return [tuple(head[name] for name in fields) for head in heads]

    def _nearest(self, query: np.ndarray, k: int, reader: Reader, exact: bool) -> list[Found]:
        orphans: set[str] = set()
        while True:
            points: list[Any] = self._client.query_points(
                self._name,
                query.tolist(),
                using="embedding",
                query_filter=_visible(reader, orphans),
                search_params=models.SearchParams(exact=exact) if self._on_a_server else None,
                limit=k,
                with_vectors=True,
            ).points
            chunks = [point.payload | point.vector for point in points]
            heads = self._heads(list({c["document"] for c in chunks}), ["batch", "record"])
            strays = {c["batch"] for c in chunks} - {head["batch"] for head in heads.values()}
            if not strays:
                return [
                    (heads[c["document"]]["record"], c["position"], np.array(c["embedding"], "f4"))
                    for c in chunks
                ]
            orphans |= strays

    def _tidy(self) -> None:
        """Delete the chunks that a killed update left without a head."""
        self._index_filters()
        cutoff = time.time() - _SECONDS_A_WRITER_MAY_NEED if self._on_a_server else np.inf
        live = dict(self._select("batch", "chunks"))
        if self._client.count(self._name).count != len(live) + sum(live.values()):
            chunks = self._all("chunk", ["batch", "written"]).items()
            self._remove([n for n, c in chunks if c["batch"] not in live and c["written"] < cutoff])

    def _heads(self, keys: list[str], fields: list[str]) -> dict[str, dict]:
        points = self._client.retrieve(self._name, keys, with_payload=fields) if keys else []
        return {str(point.id): point.payload or {} for point in points}

    def _all(self, kind: str, fields: list[str]) -> dict[str, dict]:
        # In a folder, each page costs a pass over every point, so there is only one.
        only, offset, found = models.Filter(must=[_is("kind", kind)]), None, dict[str, dict]()
        page = _POINTS_A_REQUEST if self._on_a_server else 2**31
        while True:
            points, offset = self._client.scroll(
                self._name, only, limit=page, offset=offset, with_payload=fields
            )
            found |= {str(point.id): point.payload or {} for point in points}
            if offset is None:
                return found

    def _remove(self, ids: list[Any]) -> None:
        if ids:
            self._client.delete(self._name, models.PointIdsList(points=ids))


def _chunk_ids(batch: str, count: int) -> list[str]:
    return [str(key_for(f"{batch}/{position}")) for position in range(count)]


def _is(key: str, value: str | int) -> models.FieldCondition:
    return models.FieldCondition(key=key, match=models.MatchValue(value=value))


def _visible(reader: Reader, orphans: set[str]) -> models.Filter:
    who: list[Any] = [models.IsEmptyCondition(is_empty=models.PayloadField(key="groups"))]
    if reader.groups:
        who.append(models.FieldCondition(key="groups", match=models.MatchAny(any=reader.groups)))
    when: list[Any] = [
        models.FieldCondition(key="starts", range=models.Range(lte=reader.day)),
        models.FieldCondition(key="ends", range=models.Range(gt=reader.day)),
    ]
    unwanted: list[Any] = [_is("batch", batch) for batch in orphans]
    if not reader.past:
        unwanted.append(models.Filter(must=[_is("superseded", True), _is("ends", NEVER)]))
    return models.Filter(should=who, must=when, must_not=unwanted or None)


def _connect(address: Address) -> tuple[QdrantClient, Callable[[], None]]:
    """A client, and the function that lets it go."""
    if folder := address.path:
        if folder not in _open:
            _open[folder] = _open_folder(folder)
        _users[folder] += 1
        return _open[folder][0], lambda: _leave(folder)
    if address.server:
        key = address.password or None
        client = QdrantClient(address.server, api_key=key, timeout=60, check_compatibility=False)
    else:
        client = QdrantClient(":memory:")
    return client, client.close


def _open_folder(folder: Path) -> tuple[QdrantClient, ExitStack]:
    try:
        folder.mkdir(exist_ok=True)
        names = {path.name for path in folder.iterdir()} - {".DS_Store"}
        if names and not (folder / _MARK).exists():
            raise InputError(f"{folder}: holds other files, so it was left alone. Name a new one.")
        (folder / _MARK).touch()
        held = lock_file(folder / ".open-book-lock", str(folder))
    except OSError as error:
        raise InputError(f"{folder}: cannot be a store's folder ({error.strerror}).") from None
    try:
        catalogue = folder / "meta.json"
        if catalogue.exists() and not catalogue.stat().st_size:  # killed while it was being made
            catalogue.unlink()
        client = QdrantClient(path=str(folder), force_disable_check_same_thread=True)
    except Exception as error:  # JSON, pickle, SQLite and pydantic each raise their own kinds
        held.close()
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{folder}: could not be opened, and may be damaged ({cause}).") from None
    held.callback(client.close)
    return client, held


def _leave(folder: Path) -> None:
    _users[folder] -= 1
    if not _users[folder]:
        _open.pop(folder)[1].close()
