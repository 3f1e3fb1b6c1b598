"""Communities: the tightly knit parts of the graph, and a summary of each."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from course.advanced.rewriting import few_shot
from course.rag.records import Chunk

if TYPE_CHECKING:
    import networkx as nx

_RULES = "Say in one short sentence what these pages have in common."
_EXAMPLES = {
    "Pages: Orchard notes; Pruning calendar; Pell Farm deliveries\n"
    "Names: canker, Bluewash, Russet, bark, ladder, Ivo Marsh": "They cover the care of fruit "
    "trees, including pests, pruning and supplies.",
    "Pages: Library rules; Joining the library\n"
    "Names: fine, library card, head librarian, Amber List, loan": "They cover joining the "
    "library, borrowing books and fines.",
}
_TITLES, _NAMES = 5, 8  # how many of each the model is shown


class Community(NamedTuple):
    """Its entities and its passages. In both lists, the best connected come first."""

    names: list[str]
    passages: list[Chunk]


def find_communities(graph: "nx.Graph") -> list[Community]:
    """The Louvain communities of an entity graph, largest first. Every passage is in one."""
    import networkx as nx

    nodes, order = list(graph), {node: number for number, node in enumerate(graph)}
    weighted = nx.empty_graph(len(nodes))  # of numbers, which are quicker to look up
    for a, b in graph.edges:  # a name that is everywhere says little about what goes together
        weighted.add_edge(order[a], order[b], weight=1 / max(graph.degree(a), graph.degree(b)))
    found = []
    for numbers in nx.community.louvain_communities(weighted, seed=0):
        inside = {n: len(numbers.intersection(weighted[n])) for n in numbers}
        ranked = [nodes[n] for n in sorted(numbers, key=lambda n: (-inside[n], n))]
        names = [node for node in ranked if isinstance(node, str)]
        found.append(Community(names, [node for node in ranked if isinstance(node, Chunk)]))
    found = [community for community in found if community.passages]
    return sorted(found, key=lambda c: (-len(c.passages), order[c.passages[0]]))


def summarise_community(community: Community, llm: Callable) -> str:
    """A sentence by the model, from the community's chief titles and names. It is no source."""
    titles = Counter(passage.document.title for passage in community.passages)
    pages = "; ".join(title for title, _ in titles.most_common(_TITLES))
    request = f"Pages: {pages}\nNames: {', '.join(community.names[:_NAMES])}"
    messages = few_shot(_RULES, list(_EXAMPLES.items()), request)
    return "They cover " + llm(messages, start="They cover", max_tokens=32, stop="\n")


def one_from_each(ranked: list, group_of: dict) -> list:
    """The same items in rounds: the best of every group, then the second best of each, and so on.

    `ranked` is best first, has no repeats, and may be empty. `group_of[item]` names an item's
    group. Within a round, the items keep their order in `ranked`.

    >>> one_from_each(["a1", "a2", "b1", "a3", "b2"], dict(a1=0, a2=0, a3=0, b1=1, b2=1))
    ['a1', 'b1', 'a2', 'b2', 'a3']
    """
    seen: dict = {}
    round_of = {}
    for item in ranked:
        group = group_of[item]
        round_of[item] = seen.get(group, 0)
        seen[group] = round_of[item] + 1
    return sorted(ranked, key=lambda item: round_of[item])
