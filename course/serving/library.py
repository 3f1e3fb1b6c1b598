"""The documents being served. They are read again whenever a file changes."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from course._errors import InputError
from course._status import notice
from course.loading.access import groups_files
from course.loading.documents import HANDBOOK, document_files, load_documents
from course.loading.formats import SUFFIXES
from course.pipeline.index import Index
from course.rag.hybrid import may_see, today
from course.rag.records import Document


class Library:
    def __init__(self, docs: str | os.PathLike[str] | None) -> None:
        self._docs, self._lock = docs, threading.Lock()
        self._root = Path(docs or HANDBOOK).expanduser()
        self._stamps = _stamps(self._root)  # first, so that an edit made meanwhile is not missed
        self._documents = self._indexed = load_documents(docs)
        self._index = Index(self._documents)

    def documents(self) -> list[Document]:
        """As they are now. If none can be read, the old ones are not served in their place."""
        with self._lock:
            if (stamps := _stamps(self._root)) != self._stamps:
                try:
                    self._documents, self._stamps = load_documents(self._docs), stamps
                except InputError as error:
                    notice(str(error))  # it may name a file that this reader should not know of
                    raise InputError("The server cannot read its documents.") from None
            return self._documents

    def visible_to(self, groups: list[str]) -> list[Document]:
        return [page for page in self.documents() if may_see(vars(page), groups, today())]

    def index(self) -> Index:
        """This runs the models, so only the queue's one worker may call it."""
        if (documents := self.documents()) is not self._indexed:
            self._index, self._indexed = Index(documents), documents
        return self._index


def _stamps(root: Path) -> dict[Path, tuple]:
    """What changes when a document, or a `_groups.txt` above it, is added, edited or removed."""
    listed = document_files(root) if root.is_dir() else [root]
    files = [file for file in listed if file.suffix.lower() in SUFFIXES]
    folders = {place.parent for file in files for place in (file.absolute(), file.resolve())}
    seen, stamps = dict[Path, list[Path]](), {}
    for file in {*files, *(found for folder in folders for found in groups_files(folder, seen))}:
        with suppress(OSError):
            about = file.stat()
            stamps[file] = about.st_size, about.st_mtime_ns, about.st_ctime_ns
    return stamps
