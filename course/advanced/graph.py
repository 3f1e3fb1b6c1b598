"""GraphRAG: a graph of passages and entities, a walk on it, and its communities."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from course.advanced.entity_extraction import Relations, spelling
from course.advanced.rewriting import few_shot
from course.rag.bm25 import analyze
from course.rag.hybrid import by_score
from course.rag.records import Chunk, Hit

if TYPE_CHECKING:
    import networkx as nx

# All chosen on the multi-hop questions of the handbook's dev split.
SEEDS = 3  # how many of the best hits the walk sets out from
_STEPS, _FOLLOW = 3, 0.8  # three steps allow passage, entity, related entity, passage
_LEADS, _PROMOTED = 8, 3  # how many passages it reaches are reranked, and how many may move up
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
_ALL = r"(?:documents|docs|files|notes|pages|handbook|corpus|collection|folder)"
_OURS = r"(?:the|this|these|my|our)"
_ENDS = r"(?=\s*(?:[,:;.?!]|$))"
_WHOLE = re.compile(
    rf"\b(?:across|throughout|summari[sz]e|summary of) (?:all )?(?:of )?{_OURS} (?:whole |entire )?"
    rf"{_ALL}{_ENDS}"
    rf"|\bwhat(?: is| are|['’]s) {_OURS} {_ALL} about{_ENDS}"
    rf"|\b(?:main|key|common|recurring) (?:themes|topics)(?: (?:of|in) {_OURS} {_ALL})?{_ENDS}"
    r"|(?:^|\b(?:give|write)(?: me| us)? )(?:an )?overview\b"
    r"|(?:这些|所有|全部)(?:文档|文件|资料)的?(?:主题|主要内容)|^概述",
    re.IGNORECASE,
)
_NO_SUBJECT = f"{_ALL} all whole entire everything list tell please 这些文档 所有文件 是什么 有哪些"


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


def walk_graph(neighbours: dict, start: dict, steps: int, follow: float) -> dict:
    """Each node's score after some `steps`, beginning from the scores in `start`.

    In a step, every node passes `follow` times its score to its `neighbours[node]`, in equal
    shares, and keeps nothing. Each node of `start` is also given `1 - follow` times the score
    that it began with. A node with no neighbours passes nothing on. Nodes that get nothing may
    be left out, and with no steps the result is `start`.

    >>> walk_graph({"a": ["b", "c"], "b": ["a"], "c": ["a"]}, {"a": 1.0}, steps=1, follow=0.5)
    {'a': 0.5, 'b': 0.25, 'c': 0.25}
    """
    scores = start
    for _ in range(steps):
        after = {node: (1 - follow) * score for node, score in start.items()}
        for node, score in scores.items():
            for neighbour in neighbours[node]:
                share = follow * score / len(neighbours[node])
                after[neighbour] = after.get(neighbour, 0.0) + share
        scores = after
    return scores


def graph_leads(graph: Any, hits: list[Hit], *, walk: Callable = walk_graph) -> dict[Chunk, str]:
    """The passages that the best hits lead to, likeliest first, each with the entity that led.

    The best hit's own document is left out. It shares most names with it, and is already found.
    """
    start = {hit.chunk: 1 / rank for rank, hit in enumerate(hits[:SEEDS], start=1)}
    scores = walk(graph, start, _STEPS, _FOLLOW)
    reached = [node for node in graph if isinstance(node, Chunk) and scores.get(node)]
    reached = [c for c in reached if c not in start and c.document != hits[0].chunk.document]
    reached.sort(key=lambda chunk: -round(scores[chunk], 9))  # so that float noise breaks no ties

    def bridge(chunk: Chunk) -> str:
        return max(graph[chunk], key=lambda name: round(scores.get(name, 0) / len(graph[name]), 9))

    return {chunk: bridge(chunk) for chunk in reached[:_LEADS]}


def merge_leads(
    question: str, hits: list[Hit], leads: dict[Chunk, str], scorer: Callable | None
) -> list[Hit]:
    """The hits with the best leads among them. `scorer` is the reranker that scored the hits.

    A second hop seldom resembles the question, so it is scored against the question and its
    entity together. It never passes the best hit, and so cannot lift a question over the floor.
    """
    if not leads:
        return hits
    scores = {hit.chunk: hit.score for hit in hits}
    if scorer is None:  # nothing can compare them, so the first lead follows the second hit
        lead = next(iter(leads))
        head, rest = hits[:2], [hit for hit in hits[2:] if hit.chunk != lead]
        return [*head, Hit(lead, head[-1].score), *rest]
    marks = {c: scorer(f"{question} {name}", [c.search_text])[0] for c, name in leads.items()}
    for chunk in sorted(marks, key=lambda chunk: -marks[chunk])[:_PROMOTED]:
        scores[chunk] = min(max(marks[chunk], scores.get(chunk, marks[chunk])), hits[0].score)
    return by_score(Hit(*pair) for pair in scores.items())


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


def is_whole_corpus(question: str) -> bool:
    """Whether the question asks for an overview, for the main themes, or across the documents.

    >>> is_whole_corpus("Across these files, what goes wrong?"), is_whole_corpus("Summarise rule 4")
    (True, False)
    """
    return bool(_WHOLE.search(question))


def has_subject(question: str) -> bool:
    """Whether a whole-corpus question leaves anything to search for.

    >>> has_subject("Give an overview of the fees"), has_subject("What are the main themes?")
    (True, False)
    """
    return bool(set(analyze(_WHOLE.sub(" ", question))) - set(analyze(_NO_SUBJECT)))
