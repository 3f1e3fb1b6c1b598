"""`--strategy corrective`: grade the search, and fall back on dense search if it looks poor."""

from course.advanced.corrective import corrected_passages, grade_retrieval
from course.models.hub import is_default
from course.pipeline.answering import answer_from
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import Searcher
from course.rag.records import Answer, Chunk, Hit

_DEPTH = 10  # passages that are graded, and that the fallback brings, whatever k is
_LOWER, _UPPER = -4.0, 3.0  # the grades of lesson 19, for the default reranker
NOT_GRADED = "Grading needs the default reranker and English text, so nothing was corrected."


def find(work: Drafting, searcher: Searcher, k: int) -> list[Hit]:
    """The scores are the reranker's. Where it is overruled, they are not in falling order."""
    question = work.question
    found = searcher.search(work, question, max(k, _DEPTH))
    if not (searcher.can_rerank(question, found) and is_default("reranker")):
        work.notes.append(NOT_GRADED)
        return found[:k]

    def fallback() -> list[Chunk]:
        chunks = [hit.chunk for hit in searcher.retrieve(question, _DEPTH, by="dense")[:_DEPTH]]
        work.step("fall back", chunks)
        return chunks

    grade = grade_retrieval([hit.score for hit in found], _LOWER, _UPPER)
    work.step("grade", grade)
    chunks = corrected_passages(grade, [hit.chunk for hit in found], fallback)[:k]
    hits = {hit.chunk: hit for hit in searcher.rerank(question, chunks, len(chunks))}
    return [hits[chunk] for chunk in chunks]


def answer(work: Drafting, searcher: Searcher, hits: list[Hit]) -> Answer:
    """The floor would turn the fallback's passages away again, so the grade takes its place."""
    reranked = searcher.can_rerank(work.question, hits)
    return answer_from(work, hits, reranked=reranked, gate=not is_default("reranker"))
