"""What follows a search with a rewritten question: reranking."""

from course.advanced.rewriting import best_of_wordings
from course.models import relevance
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import NOT_RERANKED, RERANK_DEPTH, Searcher
from course.rag.gathering import by_score
from course.rag.records import Chunk, Hit


def first_stage(searcher: Searcher, query: str, k: int, by: str = "") -> list[Chunk]:
    return [hit.chunk for hit in searcher.retrieve(query, k, by=by)[: max(k, RERANK_DEPTH)]]


def best_hits(
    work: Drafting, searcher: Searcher, wordings: list[str], fused: list[Chunk], k: int
) -> list[Hit]:
    """The `k` best of a fused ranking. If it cannot be reranked, a hit scores 1 / its rank."""
    hits = [Hit(chunk, 1 / rank) for rank, chunk in enumerate(fused[: max(k, RERANK_DEPTH)], 1)]
    work.step("retrieve", hits)
    if not searcher.can_rerank(work.question, hits):
        work.notes += [NOT_RERANKED] if searcher.reranking else []
        return hits[:k]
    # Read against the question alone, what a rewrite found would sink below the floor again.
    work.wordings = wordings
    scores = best_of_wordings(wordings, [hit.chunk.search_text for hit in hits], relevance)
    hits = by_score([Hit(hit.chunk, score) for hit, score in zip(hits, scores)])[:k]
    work.step("rerank", hits)
    return hits
