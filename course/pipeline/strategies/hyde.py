"""`--strategy hyde`: search with the question and a made-up passage that answers it."""

from course.advanced.hyde import hyde_search
from course.models import llm
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import Searcher
from course.pipeline.strategies._rewritten import best_hits, first_stage
from course.rag.records import Hit


def find(work: Drafting, searcher: Searcher, k: int) -> list[Hit]:
    question = work.question
    by = "bm25" if searcher.retriever == "bm25" else "dense"  # BM25 alone needs no embedder
    passage, fused = hyde_search(
        question,
        lambda query: first_stage(searcher, query, k),
        lambda query: first_stage(searcher, query, k, by),
        llm,
    )
    work.step("made-up passage", passage)
    if not passage:
        work.notes.append("The model wrote no passage, so the question was used alone.")
    return best_hits(work, searcher, [question, f"{question} {passage}".strip()], fused, k)
