"""Dense search for a question in another language, when the index was embedded for English."""

import numpy as np

from course._status import notice
from course.models import embed
from course.models.hub import MULTILINGUAL_EMBEDDER, is_default
from course.rag.dense import top_k
from course.rag.language import is_foreign
from course.rag.records import Chunk


def cannot_read(embedder: str, question: str) -> bool:
    """An embedder that the reader has chosen is trusted with any language."""
    return embedder != MULTILINGUAL_EMBEDDER and is_foreign(question) and is_default("embedder")


class MultilingualVectors:
    """A second vector for each chunk, made when a question first needs it. Two models' vectors
    cannot be compared, so it is not enough to embed the question differently."""

    def __init__(self) -> None:
        self._known: dict[str, np.ndarray] = {}

    def nearest(self, question: str, chunks: list[Chunk], k: int) -> list[tuple[int, float]]:
        """(position in `chunks`, cosine) for the `k` most like the question."""
        notice("The question is not in English, so the multilingual embedder is used.", once=True)
        texts = [chunk.search_text for chunk in chunks]
        new = [text for text in texts if text not in self._known]
        self._known.update(zip(new, embed(new, model=MULTILINGUAL_EMBEDDER)))
        query = embed(question, model=MULTILINGUAL_EMBEDDER)
        return top_k(query, np.stack([self._known[text] for text in texts]), k)
