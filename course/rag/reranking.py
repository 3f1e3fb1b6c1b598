"""A closer look at what the first search found: reranking passages, and selecting sentences."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from course.rag.bm25 import analyze
from course.rag.chunking import heading_path, page_at
from course.rag.prompting import as_source
from course.rag.records import Chunk, Hit
from course.rag.units import Unit, together, under_heading, units, units_in, with_leads

_LARGEST_FAMILY = 1500  # characters. Of a longer list, only the chosen items are shown


def rerank(
    question: str, candidates: list[str], scorer: Callable, depth: int, k: int
) -> list[tuple[int, float]]:
    """Rescore the first `depth` candidates, and return the best `k` of those, best first.

    `scorer(question, passages)` gives a list with one score for each passage; higher is better.
    It is slow, so show it no more than `depth` passages. Return (position in `candidates`,
    new score) pairs. Ties may come in any order.

    >>> longest = lambda question, passages: [float(len(p)) for p in passages]
    >>> rerank("?", ["a", "ccc", "bb", "dddd"], longest, depth=3, k=2)
    [(1, 3.0), (2, 2.0)]
    """
    scores = scorer(question, candidates[:depth])
    ranked = sorted(enumerate(scores), key=lambda pair: pair[1], reverse=True)
    return ranked[:k]


def mmr(relevance: list[float], similarity: np.ndarray, k: int, diversity: float) -> list[int]:
    """Pick `k` passages one at a time, and return their numbers in the order picked.

    Each time, take the unpicked passage i with the highest
    (1 - diversity) * relevance[i] - diversity * redundancy, where redundancy is the highest
    similarity[i, j] over the picked passages j, or 0 while none is picked.
    Break ties as you like. With fewer than `k` passages, perhaps none, pick them all.

    >>> twins = np.array([[1.0, 0.9, 0.1], [0.9, 1.0, 0.1], [0.1, 0.1, 1.0]])
    >>> mmr([0.9, 0.8, 0.5], twins, k=2, diversity=0.5)
    [0, 2]
    """
    picked: list[int] = []

    def worth(i: int) -> float:
        redundancy = max((similarity[i, j] for j in picked), default=0.0)
        return (1 - diversity) * relevance[i] - diversity * redundancy

    for _ in range(min(k, len(relevance))):
        unpicked = [i for i in range(len(relevance)) if i not in picked]
        picked.append(max(unpicked, key=worth))
    return picked


def maxsim(query_tokens: np.ndarray, passage_tokens: np.ndarray) -> float:
    """For each query token, find its highest cosine with any passage token. Add these up.

    Each row is one token's vector, and already has length 1.

    >>> maxsim(np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, 0.0], [0.6, 0.8]]))
    1.8
    """
    similarity = query_tokens @ passage_tokens.T
    return float(similarity.max(axis=1).sum())


def select_sentences(
    question: str, sentences: list[str], families: list[int], scorer: Callable, k: int
) -> list[int]:
    """The positions of the `k` best sentences, and of the others in their families.

    `families` has a number for each sentence, and sentences with the same number belong together.
    Find the best `k` with `rerank`, which must read them all. For each in turn, best first, list
    the positions of its whole family in rising order. Never list a position twice.

    >>> longest = lambda question, texts: [float(len(text)) for text in texts]
    >>> select_sentences("?", ["aaa", "b", "cc", "dddd"], [0, 1, 2, 2], longest, k=2)
    [2, 3, 0]
    """
    chosen: list[int] = []
    for best, _ in rerank(question, sentences, scorer, len(sentences), k):
        if best not in chosen:
            chosen += [n for n, family in enumerate(families) if family == families[best]]
    return chosen


@dataclass(frozen=True)
class Excerpt:
    """What was selected from one passage. With no `units`, it is the whole passage."""

    hit: Hit
    units: tuple[Unit, ...] = ()

    @property
    def source(self) -> dict:
        """As `cited_prompt` takes it, with the passage's score."""
        chunk, score = self.hit.chunk, {"score": self.hit.score}
        if not self.units:
            return as_source(chunk) | score
        title = heading_path(chunk.document.title, self.units[0].heading)
        shown = replace(chunk.document, text=together(self.units))
        return as_source(Chunk(shown, 0, len(shown.text), context=title)) | score

    @property
    def pieces(self) -> list[Chunk]:
        """Where it stands in its document."""
        chunk = self.hit.chunk
        return [replace(chunk, start=u.start, end=u.end) for u in with_leads(self.units)] or [chunk]


def select_excerpts(question: str, hits: Sequence[Hit], scorer: Callable, k: int) -> list[Excerpt]:
    """`select_sentences` for real pages: an excerpt for each passage that has one, best first."""
    owners: dict[tuple[str, Unit], Hit] = {}  # passages may overlap, and the better one wins
    for hit in hits:
        for unit in _with_families(hit.chunk):
            owners.setdefault((hit.chunk.document.id, unit), hit)
    for other in _other_rows(question, list(owners)):
        del owners[other]
    found = [(hit, unit) for (_, unit), hit in owners.items()]
    texts = [under_heading([unit], hit.chunk.document.title) for hit, unit in found]
    numbers: dict[tuple[str, int], int] = {}
    families = [numbers.setdefault((name, unit.family), len(numbers)) for name, unit in owners]
    chosen: dict[tuple[Hit, tuple[str, ...]], list[Unit]] = {}
    for position in select_sentences(question, texts, families, scorer, k):
        hit, unit = found[position]
        chosen.setdefault((hit, unit.heading), []).append(unit)
    return [Excerpt(_widened(hit, picked), tuple(picked)) for (hit, _), picked in chosen.items()]


def _with_families(passage: Chunk) -> list[Unit]:
    """A passage's units, and the rest of any list that the chunker cut in two."""
    page, inside, sizes = passage.document, units_in(passage), Counter[int]()
    wanted = {unit.family for unit in inside}
    near = [u for u in units(page.text) if u.family in wanted]
    near = [u for u in near if u in inside or page_at(page, u.start) == passage.page]
    for unit in near:
        sizes[unit.family] += len(unit.text)
    large = {family for family, size in sizes.items() if size > _LARGEST_FAMILY}
    kept = [unit for unit in near if unit in inside or unit.family not in large]
    return [replace(u, family=u.start) if u.family in large else u for u in kept]


def _other_rows(question: str, found: list[tuple[str, Unit]]) -> Iterator[tuple[str, Unit]]:
    """To the reranker, 5 January is much like 12 January. So a row is dropped if another row of
    its table has all of its terms from the question, and more, unless the question names it."""
    asked = set(analyze(question))
    rows = {(page, u): asked.intersection(analyze(u.text)) for page, u in found if u.kind == "row"}
    for (page, row), shared in rows.items():
        name = analyze(row.text.split("|")[1].rpartition(": ")[2])
        table = [
            rows[p, u] for p, u in rows if (p, u.heading, u.leads) == (page, row.heading, row.leads)
        ]
        if any(shared < other for other in table) and not (name and asked.issuperset(name)):
            yield page, row


def _widened(hit: Hit, picked: list[Unit]) -> Hit:
    start = min(hit.chunk.start, *(unit.start for unit in picked))
    end = max(hit.chunk.end, *(unit.end for unit in picked))
    return Hit(replace(hit.chunk, start=start, end=end), hit.score)


def best_families(
    question: str, excerpts: Sequence[Excerpt], scorer: Callable, near: float, far: float
) -> list[tuple[int, list[Unit], float]]:
    """What is worth quoting, best first: each family with its excerpt's number and its score.

    That is any within `near` of the best. The exception to a rule often stands on another page,
    and looks less like the question, so each page's own best need only be within `far`.
    """
    families: dict[tuple[int, int], list[Unit]] = {}
    for number, excerpt in enumerate(excerpts):
        for unit in excerpt.units:
            families.setdefault((number, unit.family), []).append(unit)
    scored = []
    for (number, _), members in families.items():
        title = excerpts[number].hit.chunk.document.title
        texts = [under_heading([unit], title) for unit in members]
        scored.append((number, members, max(scorer(question, texts))))
    scored.sort(key=lambda family: -family[2])
    kept, heard = [], set()
    for number, members, score in scored:
        page = excerpts[number].hit.chunk.document.id
        if score >= scored[0][2] - (near if page in heard else far):
            kept.append((number, members, score))
            heard.add(page)
    return kept
