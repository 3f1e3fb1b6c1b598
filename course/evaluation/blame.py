"""Following a failed question down the pipeline, to the first stage that let it down."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from course.evaluation.scores import (
    Scores,
    cited,
    facts_of,
    has_answer,
    in_prompt,
    is_right,
    missing_from,
    results,
    says,
)
from course.rag.claims import YES_OR_NO
from course.rag.hybrid import may_see
from course.rag.metrics import holds_evidence
from course.rag.records import Answer, Chunk, Document, Evidence, Question

Failure = tuple[str, str]  # a stage, and the reason in words


@dataclass(frozen=True)
class Rankings:
    """What one search had to choose from, and what it chose. Lists are best first."""

    chunks: list[Chunk]  # every one in the index, unranked
    first_stage: list[Chunk]
    reread: list[Chunk]  # those that the reranker read
    ranking: list[Chunk]
    plain: list[Chunk]  # with a strategy, the ranking without it


@dataclass(frozen=True)
class _Need:
    """Something that a right answer rests on: a piece of evidence, or a fact."""

    name: str
    is_in: Callable[[Chunk], bool]

    def rank(self, chunks: list[Chunk]) -> int | None:
        return next((n for n, chunk in enumerate(chunks, start=1) if self.is_in(chunk)), None)


def blame_retrieval(question: Question, search: Rankings, k: int) -> Failure | None:
    """A search fails when some evidence is not in its first `k` results."""
    missing = missing_from(results(search.ranking, question)[:k], question)
    if len(question.evidence) - len(missing) >= k:  # there was no room for more
        return None
    return _lost(_evidence(missing[0]), question, search, k) if missing else None


def blame_answer(
    question: Question, search: Rankings, answer: Answer, scores: Scores, *, exact: bool
) -> Failure | None:
    """An answer fails when it is wrong, is withheld, or has an unsupported claim."""
    if not has_answer(question):
        return None if answer.abstained else ("abstention", "It answered, and should not have.")
    if scores["right"] != 0 and not answer.abstained:
        if doubted := [claim.text for claim in answer.claims if claim.verdict == "unsupported"]:
            return "verification", f"The judge finds no support for {_short(doubted[0])}."
        return None
    steps = {step.name: step.output for step in answer.trace}
    written = " ".join(claim.text for claim in steps.get("verify", []))
    if written and is_right(written, question, exact=exact):
        return "verification", "The model wrote the right answer, and the judge refused it."
    pages = {chunk.document.id: chunk.document for chunk in search.chunks}
    facts = facts_of(question)
    if absent := [f for f in facts if not any(says(page.text, f) for page in pages.values())]:
        return "labels", f"No document says {_short(absent[0])}."
    if old := _older_version(question, pages, answer):
        return "outdated", f"It was led astray by {old.id}, an older edition of the right page."

    quoted = any(evidence.quote for evidence in question.evidence)
    needs = [*map(_evidence, question.evidence), *([] if quoted else map(_fact, facts))]
    if not needs:
        return "cannot tell", "No evidence or key fact is labelled, so there is nothing to follow."
    if "offer" not in steps:
        return "strategy", str(answer.reason)
    offered = [hit.chunk for hit in steps["offer"]]
    needs = [need for need in needs if not need.rank(in_prompt(answer))]
    for need in needs:
        if not need.rank(offered):
            return _lost(need, question, search, len(offered))
    for need in needs:
        if not need.rank(steps.get("select", offered)):
            return "selection", f"The passage with {need.name} was found, and other sentences won."
    if not answer.hits:
        return ("packing" if "fits" in str(answer.reason) else "floor"), str(answer.reason)
    if needs:
        return "packing", f"{needs[0].name} was selected, and did not fit in the prompt."
    if not (quoted or facts):
        return "cannot tell", "The right page was in the prompt, and no part of it is labelled."
    if re.match(r"(?i)(yes|no)\b", question.answer) and "generate" in steps:
        return "generation", "What it needed was in the prompt, and it gave no right yes or no."
    if "generate" not in steps:
        return "strategy", "The strategy quoted other sentences from the right passages."
    if not answer.abstained and steps["generate"] in ("", *YES_OR_NO):  # the rest was quoted
        reason = "What it needed was selected, and the sentences that were quoted lack it."
        return "selection", reason
    ending = "nothing that the model wrote stood" if answer.abstained else "the answer is wrong"
    return "generation", f"What it needed was in the prompt, and {ending}."


def _lost(need: _Need, question: Question, search: Rankings, k: int) -> Failure:
    """Why something is not among the first `k` results."""
    holders = [chunk.document for chunk in search.chunks if need.is_in(chunk)]
    if not holders:
        return "chunking", f"No chunk holds the whole of {need.name}."
    if not any(may_see(vars(page), list(question.groups), question.as_of) for page in holders):
        return "filter", f"{holders[0].id} is hidden from this reader, or not in force on the day."
    before, after, plain = (
        need.rank(results(chunks, question))
        for chunks in (search.first_stage, search.ranking, search.plain)
    )
    place = f"at rank {after}" if after else "out"
    if plain and plain <= k:
        return "strategy", f"{need.name} came at rank {plain}, and the strategy left it {place}."
    if need.rank(search.reread):
        return "reranking", f"{need.name} was retrieved, and reranking left it {place}."
    where = f"came at rank {before}" if before else "was not retrieved at all"
    return "retrieval", f"{need.name} {where}."


def _older_version(question: Question, pages: dict, answer: Answer) -> Document | None:
    right = [pages[e.document] for e in question.evidence if e.document in pages]
    shown = [hit.chunk for hit in answer.hits]
    # An old page in the prompt is to blame if it was used, or if it took the evidence's place.
    for used in (c.document for c in (shown if missing_from(shown, question) else cited(answer))):
        for document in right:
            if used.title == document.title and (used.date or "9") < (document.date or ""):
                return used
    return None


def _evidence(evidence: Evidence) -> _Need:
    quote = f"{_short(evidence.quote)} in " if evidence.quote else ""
    return _Need(quote + evidence.document, partial(holds_evidence, evidence=evidence))


def _fact(fact: str) -> _Need:
    return _Need(_short(fact), lambda chunk: says(chunk.search_text, fact))


def _short(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= 60 else f"“{text[:57].rstrip()}…”"
