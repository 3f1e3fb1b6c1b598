"""Comparing systems in the lessons: recall, cost, and the scoreboard, which is built on demand."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from course._errors import InputError
from course._status import progress
from course.evaluation.questions import load_questions
from course.loading.documents import load_documents
from course.models import embed
from course.models.meter import metered
from course.pipeline.index import Index
from course.pipeline.retrieve import ReaderView, Search
from course.rag import evidence_recall, paragraphs, words
from course.rag.records import Chunk, Question

_Search = Callable[[Question], list[Chunk]]
_SYSTEMS = ["word overlap", "word overlap, heading chunks", "dense", "BM25", "hybrid"]
_SYSTEMS += ["hybrid, filtered"]


def recalls(search: _Search, questions: Sequence[Question], *, k: int = 3) -> list[float]:
    """Recall@k for each question, where `search(question)` gives chunks, best first."""
    return [evidence_recall(search(q)[:k], q) for q in progress(questions, "Searching")]


def costs(
    systems: Mapping[str, Callable[[Any], Any]], questions: Sequence[Any]
) -> dict[str, dict[str, float | None]]:
    """For each system, its mean calls to each model for a question, and the "seconds" they take.

    The seconds are this machine's, and are None where an output shipped with the course.
    """
    if not questions:
        raise InputError("A cost needs one question or more.")
    rows = {}
    for name in progress(systems, "Costing"):
        with metered() as cost:
            for question in questions:
                systems[name](question)
        totals = {**cost.calls, "seconds": cost.seconds}
        rows[name] = {what: n if n is None else n / len(questions) for what, n in totals.items()}
    return rows


def scoreboard(*, upto: str) -> dict[str, list[float]]:
    """Recall@3 on each answerable test question, for every system as far as `upto`."""
    if upto not in _SYSTEMS:
        raise InputError(f"The scoreboard has no {upto!r}. It has: {'; '.join(_SYSTEMS)}.")
    names = _SYSTEMS[: _SYSTEMS.index(upto) + 1]
    return {name: list(_scores(name)) for name in progress(names, "Scoreboard")}


@cache
def _scores(system: str) -> list[float]:
    questions = load_questions(split="test", answerable=True)
    if system == "dense":
        embed([q.question for q in questions])  # in one batch, which is far quicker
    return recalls(_search(system), questions)


def _search(system: str) -> _Search:
    if system == "word overlap":
        return _by_overlap([chunk for page in load_documents() for chunk in paragraphs(page)])
    index = _handbook()
    if system == "word overlap, heading chunks":
        return _by_overlap(index.chunks)
    if system == "hybrid, filtered":
        search = partial(index.search, rerank=False)
        return lambda q: [hit.chunk for hit in search(q.question, groups=q.groups, as_of=q.as_of)]
    # The index's own first stage, over every page, as the lessons search before filters.
    every_page = ReaderView(index._corpus, np.arange(len(index.chunks)))
    first_stage = Search(every_page, retriever=system.lower(), fusion="rrf").first_stage
    return lambda q: [hit.chunk for hit in first_stage(q.question, 3)]


@cache
def _handbook() -> Index:
    return Index(fusion="rrf")  # as the lessons build it


def _by_overlap(chunks: list[Chunk]) -> _Search:
    terms = cache(lambda text: set(words(text)))
    return lambda q: sorted(chunks, key=lambda c: -len(terms(q.question) & terms(c.search_text)))
