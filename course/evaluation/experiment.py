"""An experiment: a set-up's choices, and every question put through it.

Each model output is cached as it is made, so a stopped run picks up where it left off.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from course._errors import InputError
from course._status import progress
from course.evaluation.blame import Rankings, blame_answer, blame_retrieval
from course.evaluation.datasets import LabelledSet
from course.evaluation.results import Outcome, Run, totals
from course.evaluation.scores import answer_scores, results, retrieval_scores
from course.models import llm
from course.pipeline.index import Index
from course.pipeline.retrieve import FUSION_DEPTH, RERANK_DEPTH
from course.pipeline.strategies import strategy_named
from course.pipeline.trace import tracing
from course.pipeline.validation import check_fusion, check_options, check_question
from course.rag.chunking import DEFAULT_SIZE, check_chunking
from course.rag.records import Hit, Question

_MODELS = ("embedder", "reranker", "llm")


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The options of `Index`, and any models that replace those in the settings."""

    chunker: str = "heading"
    size: int | None = None
    overlap: int = 0
    retriever: str = "hybrid"
    fusion: str = "scores"
    rerank: bool = True
    k: int = 10
    strategy: str | None = None
    embedder: str = ""
    reranker: str = ""
    llm: str = ""

    def __post_init__(self) -> None:
        check_chunking(self.chunker, DEFAULT_SIZE if self.size is None else self.size, self.overlap)
        check_options(self.k, self.retriever, None)
        check_fusion(self.fusion)
        strategy_named(self.strategy)

    def __str__(self) -> str:
        parts = [f"{self.chunker} chunks" + (f" of {self.size}" if self.size else "")]
        parts += [f"overlap {self.overlap}"] if self.overlap else []
        parts += [f"hybrid by {self.fusion}" if self.retriever == "hybrid" else self.retriever]
        parts += ["reranked" if self.rerank else "not reranked", f"k={self.k}"]
        parts += [f"strategy {self.strategy}"] if self.strategy else []
        parts += [f"{role} {name}" for role in _MODELS if (name := getattr(self, role))]
        return ", ".join(parts)

    def changed(self, changes: str) -> "Setup":
        """This set-up with some changes.

        >>> print(Setup().changed("retriever=bm25, rerank=no"))
        heading chunks, bm25, not reranked, k=10
        """
        pairs = [change.partition("=") for change in changes.split(",")]
        values = {key.strip(): _value(key.strip(), text.strip()) for key, _, text in pairs}
        if (other := replace(self, **values)) == self:
            raise InputError(f"{changes!r} changes nothing: the set-up is already {self}.")
        return other

    @contextmanager
    def models(self) -> Iterator[None]:
        """Inside this block, the set-up's own models are the ones in use."""
        named = {f"COURSE_{r.upper()}": name for r in _MODELS if (name := getattr(self, r))}
        before = {name: os.environ[name] for name in named if name in os.environ}
        os.environ.update(named)
        try:
            yield
        finally:
            for name in named:
                del os.environ[name]
            os.environ.update(before)


def _value(key: str, text: str) -> Any:
    kinds = get_type_hints(Setup)
    if key not in kinds or not text:
        raise InputError(
            f"Write each change as KEY=VALUE, such as rerank=no, not {key!r}. "
            f"The keys are {', '.join(kinds)}."
        )
    try:
        value = TypeAdapter(kinds[key]).validate_strings(text)
    except ValidationError:
        wanted = "yes or no" if key == "rerank" else "a whole number"
        raise InputError(f"{key} must be {wanted}, not {text!r}.") from None
    return None if (key, value) == ("strategy", "none") else value


def evaluate(data: LabelledSet, setup: Setup, *, answers: bool = False) -> Run:
    with setup.models():
        index = Index(
            data.documents,
            chunker=setup.chunker,
            size=setup.size,
            overlap=setup.overlap,
            fusion=setup.fusion,
        )
        outcomes = [
            _outcome(question, index, setup, answers=answers, exact=data.exact)
            for question in progress(data.questions, "Question")
        ]
    return Run(str(setup), outcomes, totals(outcomes))


def _outcome(q: Question, index: Index, setup: Setup, *, answers: bool, exact: bool) -> Outcome:
    text, k = check_question(q.question), setup.k
    options: dict[str, Any] = {"k": k, "retriever": setup.retriever, "rerank": setup.rerank}
    options |= {"groups": q.groups, "as_of": q.as_of}
    hits, rankings = _search(text, index, options, setup.strategy)
    scores = {"retrieval": retrieval_scores(rankings.ranking, q)}
    failures = {"retrieval": blame_retrieval(q, rankings, k)}
    answer = index.ask(text, strategy=setup.strategy, **options) if answers else None
    if answer:
        scores["answers"] = answer_scores(answer, q, exact=exact)
        failures["answers"] = blame_answer(q, rankings, answer, scores["answers"], exact=exact)
    shown = {chunk.id for chunk in results(rankings.ranking, q)[:k]}
    return Outcome(
        question=q,
        hits=tuple(hit for hit in hits if hit.chunk.id in shown),
        answer=answer,
        scores=scores,
        failures={part: failure for part, failure in failures.items() if failure},
    )


def _search(
    text: str, index: Index, options: dict, strategy: str | None
) -> tuple[list[Hit], Rankings]:
    """Search deeper than `k`, and keep each stage's list, to see where a miss was lost."""
    search = index._search(**options)
    first_stage = search.first_stage(text, max(search.k, FUSION_DEPTH))
    with tracing() as trace:
        deeper = replace(search, k=max(search.k, RERANK_DEPTH))
        hits = strategy_named(strategy)(text, deeper, llm).hits
    hits = hits if strategy else hits + first_stage[len(hits) :]
    plain = search(text).hits if strategy else []
    # The reranker skips what it cannot read, so only the trace says what it was given.
    steps = pairwise(trace.steps)
    reread = [hit for step, following in steps if following.name == "rerank" for hit in step.output]
    lists = (first_stage, reread, hits, plain)
    return hits, Rankings(index.chunks, *([hit.chunk for hit in found] for found in lists))
