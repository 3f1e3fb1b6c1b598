"""Graphs drawn: passages as squares and entities as circles, and a walk down HNSW's layers."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from course.rag.records import Chunk
from course.views.cards import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, counted, tint
from course.views.charts import add_arrow, figure, label, note, shortened

_Places = dict[Any, np.ndarray]
_PLOT, _MARGIN = np.array([560, 390]), 90  # roughly, in pixels: the dots, and the room beside
_LETTER, _DOT = np.array([6.2, 14]), np.array([16, 16])
_SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle left": (-1, 0)}
_SIDES |= {"middle right": (1, 0), "top left": (-1, 1), "top right": (1, 1)}
_SIDES |= {"bottom left": (-1, -1), "bottom right": (1, -1)}
_Box = tuple[np.ndarray, np.ndarray]  # its centre and its size
_PITCH = np.array([1.16, -1.24])  # from one panel to the next, across and down
_MARKERS: dict[str, dict[str, Any]] = {
    "not looked at": {"color": "white", "size": 6, "line": {"color": GREY, "width": 1}},
    "compared": {"color": BLUE, "size": 7},
    "start": {"color": INK, "size": 11, "symbol": "square"},
    "returned": {"color": GREEN, "size": 15, "symbol": "circle-open", "line": {"width": 2}},
    "query": {"color": RED, "size": 15, "symbol": "star"},
}


def graph_map(graph: Any, *, title: str, scores: Mapping[Any, float] | None = None) -> go.Figure:
    """A small networkx graph with every node named. A node's area shows its score, if given."""
    fig, places = _blank(title, 560), _spread_out(graph, graph.edges)
    related = [(a, b, triple) for a, b, triple in graph.edges(data="triple") if triple]
    mentions = [(a, b) for a, b, triple in graph.edges(data="triple") if not triple]
    _edges(fig, places, mentions, "mentions", color=tint(GREY, 0.55), width=1)
    _edges(fig, places, [edge[:2] for edge in related], "relation", color=ORANGE, width=2.5)
    middles = [((places[a] + places[b]) / 2, triple) for a, b, triple in related]
    for middle, triple in middles:
        x, y = middle.round(3).tolist()
        look = {"bgcolor": "white", "font": {"size": 10, "color": "#7A5200"}}
        words, whole = f"<i>{label(triple[1])}</i>", label(" | ".join(triple))
        fig.add_annotation(note(x, y, words, hovertext=whole, **look))
    names = {node: _name(node) for node in graph}
    best = clear_sides(places, names, [(middle, triple[1]) for middle, triple in middles])
    top = max([*(scores or {}).values(), 1e-9])
    for kind, name, colour in (Chunk, "passage", BLUE), (str, "entity", ORANGE):
        nodes = [node for node in graph if isinstance(node, kind)]
        sizes = [6 + 24 * math.sqrt(scores.get(n, 0) / top) if scores else 12 for n in nodes]
        dots = _dots(places, nodes, colour, sizes).update(name=name, mode="markers+text")
        sides = [best[node] for node in nodes]
        font = {"size": 11, "color": BLUE if kind is Chunk else INK}
        text = [names[node] for node in nodes]
        fig.add_trace(dots.update(text=text, textposition=sides, textfont=font))
    return fig.update_layout(legend={"orientation": "h", "y": -0.06}, margin={"l": 70, "r": 70})


def community_map(graph: Any, groups: Mapping[str, Sequence[Any]], *, title: str) -> go.Figure:
    """A large graph with each named group of nodes set apart. Other nodes are left out."""
    columns = max(1, math.ceil(math.sqrt(len(groups))))
    fig, places = _blank(title, 110 + 165 * math.ceil(len(groups) / columns)), _Places()
    palette, dots, inside = cycle([BLUE, ORANGE, GREEN, PINK, SKY, RED, "#333333"]), [], []
    for number, ((name, nodes), colour) in enumerate(zip(groups.items(), palette)):
        row, column = divmod(number, columns)
        centre, members = np.array([2.6 * column, -3 * row]), set(nodes)
        edges = [(a, b) for a, b in graph.edges(nodes) if b in members]
        places |= {node: centre + place for node, place in _spread_out(nodes, edges).items()}
        inside += edges
        dots.append(_dots(places, nodes, colour, [6 if isinstance(n, Chunk) else 4 for n in nodes]))
        words = "<br>".join(map(label, textwrap.wrap(name, 28)[:2]))
        fig.add_annotation(note(centre[0], centre[1] + 1.35, words, font_size=11))
    _edges(fig, places, inside, "", color=tint(GREY, 0.35), width=0.6)
    return fig.add_traces(dots).update_layout(showlegend=False)


def layer_walk(
    points: np.ndarray,
    layers: Sequence[Mapping[int, Sequence[int]]],
    opened: Sequence[Sequence[int]],
    *,
    query: ArrayLike,
    found: Sequence[int],
    title: str,
) -> go.Figure:
    """A panel for each layer, top first, for points between (0, 0) and (1, 1).

    `layers` come bottom first, and `opened` holds the nodes that were opened in each, in order.
    """
    rows = (len(layers) + 1) // 2
    fig = figure(title, height=110 + 350 * rows)
    marks: dict[str, list] = {name: [] for name in _MARKERS}
    for level, (links, path) in enumerate(zip(layers, opened)):
        corner = _PITCH * divmod(len(layers) - 1 - level, 2)[::-1]
        at = (points + corner).round(3)
        _panel(fig, corner, f"layer {level}: {counted(len(links), 'node')}")
        _links(fig, at, links, path)
        compared = {*path, *(other for node in path for other in links[node])}
        marks["not looked at"] += [at[node] for node in links if node not in compared]
        marks["compared"] += [at[node] for node in sorted(compared)]
        marks["start"] += [at[node] for node in path[:1]]
        marks["returned"] += [at[node] for node in found if level == 0]
        marks["query"].append(np.asarray(query) + corner)
    for name, places in marks.items():
        x, y = np.reshape(places, (-1, 2)).T.tolist()
        fig.add_scatter(x=x, y=y, mode="markers", name=name, marker=_MARKERS[name])
    fig.update_xaxes(visible=False, range=[-0.08, 1.08 + _PITCH[0]])
    fig.update_yaxes(visible=False, range=[(rows - 1) * _PITCH[1] - 0.08, 1.16], scaleanchor="x")
    legend = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"}
    return fig.update_layout(legend=legend, hovermode=False, margin_b=40)


def _panel(fig: go.Figure, corner: np.ndarray, name: str) -> None:
    (x0, y0), (x1, y1) = (corner - 0.05).tolist(), (corner + 1.05).tolist()
    fig.add_shape(type="rect", x0=x0, y0=y0, x1=x1, y1=y1, line={"color": "#BBB", "width": 1})
    fig.add_annotation(note(x0, y1, name, xanchor="left", yanchor="bottom"))


def _links(fig: go.Figure, at: np.ndarray, links: Mapping, path: Sequence[int]) -> None:
    pairs = sorted({(min(a, b), max(a, b)) for a in links for b in links[a]})
    ends = [(at[a], at[b]) for a, b in pairs]
    _segments(fig, ends, line={"color": "#D5D5D5", "width": 1}, showlegend=False)
    for turn, node in enumerate(path):
        # A node was first seen from the earliest opened node that links to it.
        if origins := [earlier for earlier in path[:turn] if node in links[earlier]]:
            add_arrow(fig, at[origins[0]].tolist(), at[node].tolist(), arrowwidth=1.6)


def _blank(title: str, height: int) -> go.Figure:
    fig = figure(title, height=height).update_layout(margin_b=20, hovermode="closest")
    return fig.update_xaxes(visible=False).update_yaxes(visible=False)


def _spread_out(nodes: Iterable[Any], edges: Iterable[tuple]) -> _Places:
    """Nodes lie as far apart as the paths between them, and separate pieces lie side by side."""
    import networkx as nx

    plain = nx.empty_graph(sorted(nodes, key=_name))  # their own order may change from run to run
    plain.add_edges_from(edges)
    paths = dict(nx.shortest_path_length(plain))
    far = 1 + max((steps for row in paths.values() for steps in row.values()), default=0)
    apart = {a: {b: paths[a].get(b, far) ** 0.7 for b in plain} for a in plain}
    return nx.kamada_kawai_layout(plain, dist=apart)


def _edges(fig: go.Figure, places: _Places, edges: list, name: str, **style: Any) -> None:
    ends = [(places[a].round(2), places[b].round(2)) for a, b in edges]
    _segments(fig, ends, line=style, name=name, hoverinfo="skip")


def _segments(fig: go.Figure, ends: list, **look: Any) -> None:
    """Many straight lines as one trace. A None lifts the pen."""
    x, y = ([v for a, b in ends for v in (float(a[i]), float(b[i]), None)] for i in (0, 1))
    fig.add_scatter(x=x, y=y, mode="lines", **look)


def _dots(places: _Places, nodes: Sequence[Any], colour: str, sizes: Sequence[float]) -> go.Scatter:
    return go.Scatter(
        x=[round(float(places[node][0]), 2) for node in nodes],
        y=[round(float(places[node][1]), 2) for node in nodes],
        mode="markers",
        cliponaxis=False,
        marker={"color": colour, "opacity": 0.9, "line": {"width": 0}},
        marker_size=[round(size) for size in sizes],
        marker_symbol=["square" if isinstance(node, Chunk) else "circle" for node in nodes],
        hovertext=[label(node.place if isinstance(node, Chunk) else node) for node in nodes],
        hoverinfo="text",
    )


def _name(node: Any) -> str:
    if not isinstance(node, Chunk):
        return label(shortened(str(node), 22))
    lines = dict.fromkeys([node.document.title, *node.heading[-1:]])
    return "<br>".join(label(shortened(line, 22)) for line in lines)


def clear_sides(
    places: Mapping[Any, np.ndarray],
    names: Mapping[Any, str],
    fixed: Sequence[tuple[np.ndarray, str]],
) -> dict[Any, str]:
    """Plotly's `textposition` for each name. `fixed` is other text, centred where it stands."""
    if not places:
        return {}
    points = np.array(list(places.values()))
    corner, scale = points.min(axis=0), _PLOT / np.maximum(np.ptp(points, axis=0), 1e-9)
    dots = {node: (place - corner) * scale for node, place in places.items()}
    taken = [(dot, _DOT) for dot in dots.values()]
    taken += [((place - corner) * scale, _size(text)) for place, text in fixed]
    page = np.array([(_PLOT / 2, _PLOT + 2 * _MARGIN)])
    sides: dict[Any, str] = {}
    boxes: dict[Any, _Box] = {}
    for node in [*places, *places]:  # twice, so that the first can make way for the last
        boxes.pop(node, None)
        size, others = _size(names[node]), np.array([*taken, *boxes.values()])
        options = {s: (dots[node] + way * (size + _DOT) / 2, size) for s, way in _SIDES.items()}
        hidden = {
            side: round(_shared(box, others) - _shared(box, page)) for side, box in options.items()
        }
        outwards = "top center" if places[node][1] >= 0 else "bottom center"
        sides[node] = min([outwards, *_SIDES], key=hidden.__getitem__)
        boxes[node] = options[sides[node]]
    return sides


def _size(text: str) -> np.ndarray:
    lines = text.split("<br>")
    return _LETTER * [max(map(len, lines)), len(lines)]


def _shared(box: _Box, others: np.ndarray) -> float:
    """The area that a box shares with each of the others, added up."""
    (centre, size), centres, sizes = box, others[:, 0], others[:, 1]
    low = np.maximum(centre - size / 2, centres - sizes / 2)
    high = np.minimum(centre + size / 2, centres + sizes / 2)
    return float(np.maximum(high - low, 0).prod(axis=1).sum())
