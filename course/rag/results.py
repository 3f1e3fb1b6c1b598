"""The records that an evaluation fills in, from one question up to the totals."""

from dataclasses import dataclass

from course.rag.metrics import Interval
from course.rag.records import Answer, Hit, Question

ALL = "all"  # the name of the slice that holds every question
REPORT_MARK = '<meta name="generator" content="Open Book report">'
FEW_QUESTIONS = "With few questions, or identical scores, an interval looks surer than it is."
# Where a question can fail, in the order of the pipeline, and what to try.
STAGES = {
    "labels": "check the label's spelling, or add the fact to the documents",
    "filter": "check the page's groups, status and dates, and the question's reader and day",
    "chunking": "try another chunker, larger chunks or some overlap",
    "retrieval": "try another retriever, or put the asker's words into the page",
    "reranking": "try a larger k, no reranker or another reranker",
    "strategy": "try these questions with no strategy",
    "selection": "put the asker's words into the sentence, or its subject into the heading",
    "floor": "lower COURSE_RERANKER_FLOOR, and watch what it costs in wrong answers",
    "packing": "try smaller chunks, so that more of them fit",
    "outdated": "mark the old page as superseded",
    "generation": "try a larger language model",
    "verification": "read the claim: either the model added something, or the judge missed it",
    "abstention": "raise COURSE_RERANKER_FLOOR, and watch what it costs in right answers",
    "cannot tell": "label a quotation or a must_say fact, so that it can be followed",
}


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One question through one set-up. A score is None where it has no meaning.

    `failures` holds a (stage, reason) under "retrieval", "answers", both or neither.
    """

    question: Question
    hits: tuple[Hit, ...]
    answer: Answer | None
    scores: dict[str, dict[str, float | None]]  # by part, then by metric
    failures: dict[str, tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Total:
    """A metric over a slice: `n` questions count, and it has no meaning for `excluded` others.

    A comparison holds the gain as its `interval`, and the paired test's `p`.
    """

    part: str
    metric: str
    slice: str
    interval: Interval | None
    n: int
    excluded: int
    p: float | None = None

    @property
    def p_text(self) -> str:
        return "" if self.p is None else "<0.001" if self.p < 0.001 else f"{self.p:.3f}"

    @property
    def verdict(self) -> str:
        if self.p is None or self.interval is None or self.p >= 0.05:
            return "cannot tell"
        return "higher" if self.interval.mean > 0 else "lower"


@dataclass(frozen=True)
class Run:
    """Every question through one set-up."""

    setup: str
    outcomes: list[Outcome]
    totals: list[Total]
