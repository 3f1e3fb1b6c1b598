"""An index as one reader sees it on one day. Nothing here can reach a hidden passage."""

from collections.abc import Callable
from dataclasses import dataclass

from course.models import relevance
from course.models.hub import is_default
from course.pipeline.drafting import Drafting
from course.rag.language import in_english
from course.rag.records import Chunk, Hit
from course.rag.reranking import rerank

RERANK_DEPTH = 20  # how many of the fused hits the reranker reads
NOT_RERANKED = "The reranker reads only English, so these passages were not reranked."


@dataclass(frozen=True, kw_only=True)
class Searcher:
    chunks: list[Chunk]  # all that this reader may see
    first_stage: Callable[[str, str, int], list[Hit]]
    retriever: str
    reranking: bool  # whether the reader asked for it

    def retrieve(self, query: str, k: int, *, by: str = "") -> list[Hit]:
        """The first stage: `k` hits or more. `by` names another retriever than the reader's."""
        return self.first_stage(query, by or self.retriever, k)

    def can_rerank(self, query: str, hits: list[Hit]) -> bool:
        found = " ".join(hit.chunk.text for hit in hits[:5])
        return self.reranking and (not is_default("reranker") or in_english(found, query))

    def rerank(self, query: str, chunks: list[Chunk], k: int) -> list[Hit]:
        texts = [chunk.search_text for chunk in chunks]
        best = rerank(query, texts, relevance, max(k, RERANK_DEPTH), k)
        return [Hit(chunks[position], score) for position, score in best]

    def search(self, work: Drafting, query: str, k: int) -> list[Hit]:
        """Both stages: the `k` best passages."""
        hits = self.retrieve(query, k)[: max(k, RERANK_DEPTH)]
        work.step("retrieve", hits)
        if not (self.can_rerank(query, hits) and self.can_rerank(work.question, hits)):
            work.notes += [NOT_RERANKED] if self.reranking else []
            return hits[:k]
        hits = self.rerank(query, [hit.chunk for hit in hits], k)
        work.step("rerank", hits)
        return hits
