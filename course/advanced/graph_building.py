"""The graph: passages, the entities that they mention, and the relations between entities."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from course.advanced.relations import Relations, spelling
from course.rag.records import Chunk

if TYPE_CHECKING:
    import networkx as nx


def entity_graph(passages: Sequence[Chunk], extracted: Mapping[Chunk, Relations]) -> "nx.Graph":
    """A networkx graph whose nodes are the passages and the names that were `extracted`.

    An entity is joined to every passage that mentions it, whether or not the model read that
    one. Two entities are joined by a triple, and that edge holds it as `triple`.
    """
    import networkx as nx  # here, so that lessons with no graph need not wait for it

    entities: dict[str, str] = {}  # "Tents" and "tent" are one entity, under the first name seen
    for relations in extracted.values():
        for name in relations.names:
            entities.setdefault(spelling(name), name)

    graph = nx.Graph()
    graph.add_nodes_from(passages)
    # A name is looked for only in the passages that hold its first word.
    holders: dict[str, list[Chunk]] = {key.split(" ")[1]: [] for key in entities}
    firsts = set(holders)
    for passage in passages:
        for word in firsts & _words_of(passage.search_text):
            holders[word].append(passage)
    for key, name in entities.items():
        likely = holders[key.split(" ")[1]]
        graph.add_edges_from((name, p) for p in likely if key in spelling(p.search_text))
    for relations in extracted.values():
        for triple in relations.triples:
            first, second = entities[spelling(triple[0])], entities[spelling(triple[2])]
            if first != second:
                graph.add_edge(first, second, triple=triple)
    return graph


@lru_cache(maxsize=5000)
def _words_of(text: str) -> frozenset[str]:
    return frozenset(spelling(text).split())
