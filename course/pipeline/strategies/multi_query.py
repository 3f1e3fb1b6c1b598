"""`--strategy multi-query`: search with the question and three rewrites of it."""

from course.advanced.multi_query import multi_query_search
from course.models import llm
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import Searcher
from course.pipeline.strategies._rewritten import best_hits, first_stage
from course.rag.records import Hit


def find(work: Drafting, searcher: Searcher, k: int) -> list[Hit]:
    question = work.question
    rewrites, fused = multi_query_search(question, lambda q: first_stage(searcher, q, k), llm)
    work.step("rewrite", rewrites)
    if not rewrites:
        work.notes.append("The model wrote no list of rewrites, so the question was used alone.")
    # Each wording costs a pass of the reranker, so it reads only the first rewrite.
    return best_hits(work, searcher, [question, *rewrites[:1]], fused, k)
