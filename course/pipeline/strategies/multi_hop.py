"""`--strategy multi-hop`: follow the names in the first hits, and rank pairs of passages."""

from course.advanced.chains import Chain, hits_from_chains, rank_chains
from course.models.hub import is_default
from course.pipeline.answering import answer_by_quoting, answer_from
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import RERANK_DEPTH, Searcher
from course.rag.records import Answer, Hit

_STRONG = 4.0  # of about 7. Weaker chains are common among questions that have no answer
_PART_OF_AN_ANSWER = (-4.0, 3.0)  # the default reranker's scores for one hop of two
_QUOTED = "This answer quotes two passages that both name {bridge}. No model wrote it."


def find(work: Drafting, searcher: Searcher, k: int) -> list[Hit]:
    first, chains = _chains(work, searcher, max(k, RERANK_DEPTH))
    return hits_from_chains(chains, first)[:k]


def answer(work: Drafting, searcher: Searcher, hits: list[Hit]) -> Answer:
    question = work.question
    if not (hits and searcher.can_rerank(question, hits)):
        return answer_from(work, hits, reranked=False)
    best = next(iter(_chains(Drafting(question), searcher, RERANK_DEPTH)[1]), None)
    if best and _quotable(best, hits):
        work.notes.append(_QUOTED.format(bridge=best.bridge))
        return answer_by_quoting(work, list(zip(hits, best.quotes)))
    return answer_from(work, hits, reranked=True)


def _chains(work: Drafting, searcher: Searcher, depth: int) -> tuple[list[Hit], list[Chain]]:
    first = searcher.search(work, work.question, depth)
    chains = rank_chains(work.question, first[:RERANK_DEPTH], searcher.chunks)
    work.step("chains", chains[:5])
    return first, chains


def _quotable(chain: Chain, hits: list[Hit]) -> bool:
    """Whether to answer with the chain's own two sentences: no one passage looks like the whole
    answer, and selection, which reads against the question alone, would drop the second hop."""
    if not (is_default("llm") and is_default("reranker")):
        return False
    shown = [hit.chunk for hit in hits[:2]] == [chain.first, chain.second]
    strong = bool(chain.bridge) and chain.score >= _STRONG
    prose = not any(quote.startswith("#") for quote in chain.quotes)  # a heading states nothing
    return (
        shown
        and strong
        and prose
        and _PART_OF_AN_ANSWER[0] <= hits[0].score < _PART_OF_AN_ANSWER[1]
    )
