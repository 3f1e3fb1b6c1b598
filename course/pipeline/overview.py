"""Answering a broad question with a sentence from each passage, so that each is heard."""

from course.models import relevance
from course.pipeline.answering import answer_by_quoting
from course.pipeline.drafting import Drafting
from course.pipeline.thresholds import reranker_floor
from course.rag.records import Answer, Hit
from course.rag.selecting import select_excerpts
from course.rag.units import together, units_in

_MOST_PASSAGES = 8


def answer_from_each(work: Drafting, hits: list[Hit], *, reranked: bool) -> Answer:
    """Quote each passage's best sentence or, if there is nothing to rank them by, its first."""
    if reranked and (floor := reranker_floor()) is not None:
        hits = [hit for hit in hits if hit.score >= floor]
    quotes = []
    for hit in hits[:_MOST_PASSAGES]:
        if reranked:
            best = select_excerpts(work.question, [hit], relevance, 1)
            quotes += [(excerpt.hit, together(excerpt.units)) for excerpt in best]
        else:
            quotes += [(hit, together([unit])) for unit in units_in(hit.chunk)[:1]]
    if not quotes:
        return work.abstain("No passage looks relevant enough to answer from.")
    work.notes.append("This answer quotes each passage in turn. No model wrote it.")
    return answer_by_quoting(work, quotes)
