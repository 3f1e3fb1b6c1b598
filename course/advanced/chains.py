"""Multi-hop retrieval: rank pairs of passages by what they answer together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate

from course.advanced.bridges import has_name, kept_sentences, links_from, subject
from course.rag.bm25 import idf
from course.rag.gathering import in_turn
from course.rag.records import Chunk, Hit
from course.rag.terms import analyze

_LEADS = 6  # how many of the first hits a chain may start from
_PARTNERS = 12  # and how many it may end at with no link, as when two things are compared
_TRUSTED = 2  # the first hits keep a place even beside another part of the same section
_kept_terms = lru_cache(maxsize=10_000)(analyze)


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
            options = [s for s in kept_sentences(link.target.text) if link.name in f"{there}\n{s}"]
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
