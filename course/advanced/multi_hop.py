"""Multi-hop retrieval: follow the names in a passage, and rank pairs by what they answer."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate

from course.rag.bm25 import STOP_WORDS, analyze, idf
from course.rag.hybrid import in_turn
from course.rag.records import Chunk, Hit
from course.rag.splitting import sentences

_COMMON = 12  # a name that stands in more other places than this points nowhere
_LEADS = 6  # how many of the first hits a chain may start from
_PARTNERS = 12  # and how many it may end at with no link, as when two things are compared
_TRUSTED = 2  # the first hits keep a place even beside another part of the same section
_kept_sentences = lru_cache(maxsize=2000)(sentences)  # the same passages come up time after time
_kept_terms = lru_cache(maxsize=10_000)(analyze)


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
    first word, which has its capital anyway. The question holds a name if it is any part of
    the question, both in lower case.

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
        for sentence in _kept_sentences(passage.text):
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


@dataclass(frozen=True)
class Chain:
    """Two passages. If a `bridge` joins them, `quotes` has the sentence of each that holds it."""

    first: Chunk
    second: Chunk
    score: float
    bridge: str = ""
    quotes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " → ".join(filter(None, [self.first.place, self.bridge, self.second.place]))


def joint_coverage(weights: dict[str, float], passages: list[list[str]]) -> float:
    """The share of the question's weight that the passages hold between them, from 0 to 1.

    `weights` has a positive weight for each term of the question, and each passage is a list of
    terms. A term counts once, however often it is there. If `weights` is empty, return 0.0.

    >>> joint_coverage({"stove": 3.0, "buyer": 2.0, "our": 5.0}, [["stove", "stove"], ["buyer"]])
    0.5
    """
    held = {term for passage in passages for term in passage}
    covered = sum(weight for term, weight in weights.items() if term in held)
    total = sum(weights.values())
    return covered / total if total else 0.0


def rank_chains(
    question: str,
    hits: list[Hit],
    chunks: list[Chunk],
    *,
    coverage: Callable = joint_coverage,
) -> list[Chain]:
    """The chains that start from a search's `hits` and end among `chunks`, best first."""
    if not hits:
        return []
    asked = set(analyze(question))
    terms = cache(lambda text: list(asked.intersection(_kept_terms(text))))  # no others count
    # A term that every hit holds tells none of them apart, so rarity is judged among the hits.
    weights = idf([terms(hit.chunk.search_text) for hit in hits])
    weights |= dict.fromkeys(sorted(asked - set(weights)), max(weights.values(), default=1.0))

    def covered(*texts: str) -> float:
        return coverage(weights, [terms(text) for text in texts])

    def unlinked(lead: Hit, second: Chunk) -> Chain:
        pair = lead.chunk, second
        standing = (lead.score - hits[-1].score) / (hits[0].score - hits[-1].score or 1)
        named = sum(has_name(question.lower(), subject(c).lower()) for c in pair if subject(c))
        return Chain(*pair, 2 * standing + 2 * covered(*(c.search_text for c in pair)) + named / 2)

    chains, leads = [], hits[:_LEADS]
    for lead, links in zip(leads, links_from([hit.chunk for hit in leads], question, chunks)):
        others = [hit.chunk for hit in hits[:_PARTNERS] if hit.chunk.place != lead.chunk.place]
        chains += [unlinked(lead, other) for other in others]
        for link in links:
            # A passage may hold many names. The right one stands near the question's words.
            here, there = (lead.chunk.context, link.sentence), link.target.context
            options = [s for s in _kept_sentences(link.target.text) if link.name in f"{there}\n{s}"]
            options.sort(key=lambda s: s.startswith("#"))  # so that a heading loses a tie
            quote = max(options, key=lambda s: covered(*here, there, s), default=link.target.text)
            near, chain = covered(*here, there, quote), unlinked(lead, link.target)
            chains.append(
                replace(
                    chain,
                    score=chain.score + link.strength + near,
                    bridge=link.name,
                    quotes=(link.sentence, quote),
                )
            )
    return sorted(chains, key=lambda chain: -chain.score)


def hits_from_chains(chains: list[Chain], hits: list[Hit]) -> list[Hit]:
    """The best chain, and then the plain hits and the other chains' passages, in turn.

    Not every question needs two hops, which is why the plain hits keep half of the places.
    """
    plain = [hit.chunk for hit in hits]
    chained = list(dict.fromkeys(c for chain in chains for c in (chain.first, chain.second)))
    fresh: list[Chunk] = []
    repeats: list[Chunk] = []
    places = set()
    for chunk in dict.fromkeys(chained[:2] + in_turn(plain, chained[2:])):
        repeated = chunk.place in places and chunk not in plain[:_TRUSTED]
        (repeats if repeated else fresh).append(chunk)
        places.add(chunk.place)
    order = fresh + repeats

    # A second hop scores badly against the bare question, so it takes the score of its lead.
    own = {hit.chunk: hit.score for hit in hits}
    led = {chain.second: own[chain.first] for chain in reversed(chains) if chain.bridge}
    scores = [max(known[c] for known in (own, led) if c in known) for c in order]
    never_rising = reversed(list(accumulate(reversed(scores), max)))
    return [Hit(chunk, score) for chunk, score in zip(order, never_rising)]
