"""Putting the hits of several searches in one order."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from course.rag.records import Hit

Item = TypeVar("Item")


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
