"""Choosing the passages for a prompt, so that a rule does not arrive without its exception."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from course.rag.records import Chunk, Hit
from course.rag.reranking import rerank
from course.rag.sentences import sentence_spans

Item = TypeVar("Item")
_FOLLOWED_SHARE = 0.4  # of the places in a prompt, the share kept for what the others lead to


def in_turn(*rankings: Sequence[Item]) -> list[Item]:
    """The first of each ranking, then the second of each, and so on, with no repeats.

    >>> in_turn(["a", "b", "c"], ["x", "a"])
    ['a', 'x', 'b', 'c']
    """
    taken = (item for row in zip_longest(*rankings) for item in row if item is not None)
    return list(dict.fromkeys(taken))


def by_score(hits: Iterable[Hit]) -> list[Hit]:
    """Best first. Hits that tie keep their order."""
    return sorted(hits, key=lambda hit: hit.score, reverse=True)


def gather(
    rankings: list[list[Chunk]], search_with: Callable[[Chunk], list[Chunk]], k: int
) -> list[Chunk]:
    """Up to `k` passages: the best of each ranking in turn, and then what those lead to.

    An exception often shares few words with the question, but many with its rule. So each of
    the first passages joins the question in another search, which brings in one more.
    """
    followed = int(k * _FOLLOWED_SHARE)
    chosen = in_turn(*rankings)[: k - followed]
    for passage in chosen[:followed]:
        if new := next((chunk for chunk in search_with(passage) if chunk not in chosen), None):
            chosen.append(new)
    return chosen


def closest_sentences(
    question: str, passages: list[Chunk], scorer: Callable, k: int
) -> list[Chunk]:
    """The `k` sentences that best answer the question, each with any list that it leads into."""
    excerpts = []
    for chunk in passages:
        for start, end in sentence_spans(chunk.text):
            piece = chunk.text[start:end]
            if piece.endswith(":"):
                end = len(chunk.text)
            if not piece.startswith("#"):
                excerpts.append(replace(chunk, start=chunk.start + start, end=chunk.start + end))
    texts = [excerpt.search_text for excerpt in excerpts]
    return [excerpts[position] for position, _ in rerank(question, texts, scorer, len(texts), k)]


def overlooked(said: str, unused: list[Hit], scorer: Callable, least: float) -> Chunk | None:
    """The unused sentence that bears most on what was `said` and on the question, with the next.

    A sentence is worth its own score against `said`, plus its passage's against the question.
    """
    candidates = []
    for hit in unused:
        chunk, spans = hit.chunk, sentence_spans(hit.chunk.text)
        for (start, end), (_, next_end) in zip(spans, [*spans[1:], *spans[-1:]]):
            sentence = chunk.text[start:end]
            if sentence.endswith(".") and not sentence.endswith(".."):  # no heading or lead-in
                excerpt = replace(chunk, start=chunk.start + start, end=chunk.start + next_end)
                candidates.append((sentence, hit.score, excerpt))
    links = scorer(said, [sentence for sentence, _, _ in candidates])
    worth = {excerpt: link + score for (_, score, excerpt), link in zip(candidates, links)}
    return max((e for e in worth if worth[e] >= least), key=lambda e: worth[e], default=None)
