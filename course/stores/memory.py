"""A store in a dictionary, which ends with the program. Read this one first."""

import numpy as np

from course.stores.schema import NEVER, Reader, Row
from course.stores.store import Found, Store, scan
from course.stores.urls import Address


class MemoryStore(Store):
    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._header: str | None = None
        self._documents: dict[str, tuple[Row, np.ndarray]] = {}

    def close(self) -> None:
        return

    def _read_header(self) -> str | None:
        return self._header

    def _create(self, header: str, dimensions: int) -> None:
        self._header = self._header or header

    def _write_header(self, header: str) -> None:
        self._header = header

    def _put(self, row: Row, vectors: np.ndarray) -> None:
        self._documents[row.id] = row, vectors.copy()

    def _delete(self, name: str) -> None:
        self._documents.pop(name, None)

    def _select(self, *fields: str) -> list[tuple]:
        return [tuple(vars(row)[name] for name in fields) for row, _ in self._documents.values()]

    def _nearest(self, query: np.ndarray, k: int, reader: Reader, exact: bool) -> list[Found]:
        visible = ((row.record, v) for row, v in self._documents.values() if _allows(row, reader))
        return scan(query, visible, k)


def _allows(row: Row, reader: Reader) -> bool:
    who = not row.groups or any(group in reader.groups for group in row.groups)
    withdrawn = row.superseded and row.ends == NEVER and not reader.past
    return who and row.starts <= reader.day < row.ends and not withdrawn
