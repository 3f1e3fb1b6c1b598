"""Bridges: the names by which one passage leads to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from course.rag.records import Chunk
from course.rag.sentences import sentences
from course.rag.terms import STOP_WORDS

_COMMON = 12  # a name that stands in more other places than this points nowhere
kept_sentences = lru_cache(maxsize=2000)(sentences)  # the same passages come up time after time


@dataclass(frozen=True)
class Link:
    """A `sentence` that holds a `name`, and a passage elsewhere that holds it too.

    `strength` is 1 if the name is that passage's title, or else 1 / the places it could lead to.
    """

    sentence: str
    name: str
    target: Chunk
    strength: float


def bridge_names(sentence: str, question: str) -> list[str]:
    """The names in a sentence that the question does not hold, in order and once each.

    A name is what `capitalised_runs(sentence)` finds. Leave out one that is just the sentence's
    first word, which has its capital anyway. Compare with the question in lower case.

    >>> bridge_names("Today Ada Vale drives the Blue Line to Oslo.", "who is on the blue line")
    ['Today Ada Vale', 'Oslo']
    """
    first_word = re.findall(r"[\w-]+", sentence)[:1]
    names = [name for name in capitalised_runs(sentence) if name not in first_word]
    return [name for name in dict.fromkeys(names) if name.lower() not in question.lower()]


def capitalised_runs(text: str) -> list[str]:
    """Each run of words that begin with capitals, less any small words at its start.

    >>> capitalised_runs("The Blue Line runs to Oslo, Norway.")
    ['Blue Line', 'Oslo', 'Norway']
    """
    runs: list[list[str]] = [[]]
    for word in re.findall(r"[\w-]+|\S", text):
        if word[0].isupper() and (runs[-1] or word.lower() not in STOP_WORDS):
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    return [" ".join(run) for run in runs if run]


def has_name(text: str, name: str) -> bool:
    """Whether the name is there, letter for letter, and not as a part of a longer word or number.

    >>> has_name("Ada's tent", "Ada"), has_name("Adam", "Ada")
    (True, False)
    >>> has_name("他在北京工作", "北京")
    True
    """
    if name not in text:  # the usual case, and far quicker to rule out like this
        return False
    return bool(re.search(f"(?<![0-9A-Za-z]){re.escape(name)}(?![0-9A-Za-z])", text))


def subject(chunk: Chunk) -> str:
    """Its title as a sentence would give it: "Mercury" for "Mercury (planet)"."""
    return chunk.document.title.partition(" (")[0].partition(", ")[0]


def links_from(passages: list[Chunk], question: str, chunks: list[Chunk]) -> list[list[Link]]:
    """For each passage, every link from it to one of `chunks`, by a title or by a rare name."""
    texts = [chunk.search_text for chunk in chunks]
    pages: dict[str, list[Chunk]] = {}
    for chunk in chunks:
        pages.setdefault(subject(chunk), []).append(chunk)

    def links(passage: Chunk) -> Iterator[Link]:
        titles = [title for title in pages if len(title) > 1 and has_name(passage.text, title)]
        for sentence in kept_sentences(passage.text):
            for title in titles:
                if has_name(sentence, title) and title.lower() not in question.lower():
                    page = [c for c in pages[title] if c.document.id != passage.document.id]
                    yield from (Link(sentence, title, chunk, 1.0) for chunk in page[:_COMMON])
            for name in bridge_names(sentence, question):
                holders = [chunk for chunk, text in zip(chunks, texts) if name in text]
                holders = [c for c in holders if has_name(c.search_text, name)]
                holders = [chunk for chunk in holders if chunk.place != passage.place]
                if (places := len({chunk.place for chunk in holders})) <= _COMMON:
                    yield from (Link(sentence, name, chunk, 1 / places) for chunk in holders)

    return [list(links(passage)) for passage in passages]
