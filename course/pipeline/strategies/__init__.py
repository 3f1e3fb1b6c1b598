"""`--strategy`: each file here gives one technique of `course.advanced` its models and its search.

A file has `find(work, searcher, k)`, which returns up to `k` hits, best first. It may also have
`answer(work, searcher, hits)`, if the usual way from passages to an answer does not suit it.
"""

import importlib
from types import ModuleType

from course._errors import InputError
from course.pipeline.drafting import Drafting
from course.pipeline.searcher import Searcher
from course.rag.records import Hit

FOR_SEARCH = ("multi-query", "hyde", "multi-hop")
FOR_ASK = (*FOR_SEARCH, "agent", "corrective", "graph")


def check_strategy(name: str | None, allowed: tuple[str, ...] = FOR_ASK) -> None:
    if name is not None and name not in allowed:
        why = f"There is no strategy {name!r}"
        why = f"The strategy {name!r} works with ask and eval" if name in FOR_ASK else why
        raise InputError(f"{why}. Choose {', '.join(allowed)}.")


def find_hits(work: Drafting, searcher: Searcher, k: int, strategy: str | None) -> list[Hit]:
    if strategy is None:
        return searcher.search(work, work.question, k)
    return strategy_named(strategy).find(work, searcher, k)


def strategy_named(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
