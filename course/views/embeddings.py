"""Vectors drawn: two numbers as arrows, and an embedding space as a map."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from course.rag.records import Chunk
from course.views.cards import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, tint
from course.views.charts import add_arrow, figure, label, note

_GROUP_COLOURS = ["#666666", PINK, BLUE, GREEN, ORANGE, RED]
_GROUP_SYMBOLS = ["square-open", "cross", "circle", "diamond", "square"]  # all exist in 3-D too
_LINE_HEIGHT = 19


def arrows(
    vectors: Mapping[str, ArrayLike],
    *,
    title: str,
    x: str = "first number",
    y: str = "second number",
    reach: float = 2.3,
    shadows: bool = False,
) -> go.Figure:
    """An arrow for each name, on axes that run to `reach`. Of two arrows, the angle is marked.

    With `shadows`, the other arrows cast theirs on the line of the first.
    """
    tips = {name: np.asarray(vector, dtype=float) for name, vector in vectors.items()}
    first, *others = tips.values()
    fig = figure(title, x, y, height=520)
    palette = [INK, *islice(cycle([BLUE, RED, GREEN, PINK]), len(others))]
    if shadows:
        _shadows(fig, first, dict(zip(palette[1:], others)), reach)
    if len(others) == 1:
        _angle(fig, first, others[0], radius=reach / 6)
    for (name, tip), colour in zip(tips.items(), palette):
        _named_arrow(fig, name, tip, colour)
    fig.add_scatter(x=[0], y=[0], mode="markers", marker_color=INK)
    fig.update_xaxes(range=[-1.5 * reach, 1.5 * reach], dtick=1, constrain="domain")
    fig.update_yaxes(range=[-reach, reach], dtick=1, constrain="domain", scaleanchor="x")
    return fig.update_layout(showlegend=False, hovermode=False)


def _shadows(fig: go.Figure, first: np.ndarray, tips: dict[str, np.ndarray], reach: float) -> None:
    along = first / (np.linalg.norm(first) or 1)
    _line(fig, [-2 * reach * along, 2 * reach * along], color=GREY, width=1, dash="dash")
    for colour, tip in tips.items():
        foot = (tip @ along) * along
        _line(fig, [tip, foot], color=colour, width=1.5, dash="dot")
        if len(tips) == 1:
            _line(fig, [0 * foot, foot], color=tint(colour, 0.35), width=12)
        else:
            fig.add_scatter(x=foot[:1], y=foot[1:], mode="markers", marker_color=colour)


def _line(fig: go.Figure, points: ArrayLike, **style: object) -> None:
    x, y = np.round(np.asarray(points), 3).T.tolist()
    fig.add_scatter(x=x, y=y, mode="lines", line=style)


def _named_arrow(fig: go.Figure, name: str, tip: np.ndarray, colour: str) -> None:
    x, y = tip.round(3).tolist()
    add_arrow(fig, (0, 0), (x, y), arrowwidth=2.5, arrowcolor=colour)
    beyond = {"xanchor": "left" if x >= 0 else "right", "yanchor": "bottom" if y >= 0 else "top"}
    font = {"color": colour, "size": 14}
    fig.add_annotation(note(x, y, f"<b>{label(name)}</b>", font=font, **beyond))


def _angle(fig: go.Figure, a: np.ndarray, b: np.ndarray, radius: float) -> None:
    if not (a.any() and b.any()):
        return
    turn = np.angle(complex(*b) / complex(*a))
    steps = np.angle(complex(*a)) + np.linspace(0, turn, 31)
    arc = radius * np.column_stack([np.cos(steps), np.sin(steps)])
    _line(fig, arc, color=INK, width=1.5)
    x, y = (1.6 * arc[15]).round(3).tolist()
    fig.add_annotation(note(x, y, f"{abs(np.degrees(turn)):.0f}°"))


def space_map(
    points: np.ndarray,
    chunks: Sequence[Chunk],
    *,
    title: str,
    query: np.ndarray | None = None,
    neighbours: Sequence[tuple[int, float]] = (),
    landmarks: Mapping[str, str] | None = None,
) -> go.Figure:
    """A dot for each chunk, at its row of `points` (2 or 3 columns), coloured by its folder.

    `query` is one more position to mark, and `neighbours` are (row, cosine) pairs to number and
    list. `landmarks` is {name: document id}: each name is written among that document's dots.
    """
    points, footer = np.asarray(points, dtype=float), _LINE_HEIGHT * (len(neighbours) + 1)
    fig = figure(title, height=630 + footer)
    _add_chunks(fig, points, chunks)
    notes = _landmark_notes(points, chunks, landmarks or {})
    if query is not None:
        near = points[[row for row, _ in neighbours]]
        _add_query(fig, np.asarray(query, dtype=float), near, [chunks[r] for r, _ in neighbours])
        notes += _rank_notes(query, near)
    if points.shape[1] == 3:
        wall = {"title": "", "showticklabels": False, "showspikes": False, "gridcolor": "#DDD"}
        fig.update_scenes(xaxis=wall, yaxis=wall, zaxis=wall, aspectmode="cube")
        fig.update_scenes(camera_eye={"x": 1.15, "y": 1.15, "z": 0.6})
        fig.update_layout(scene_annotations=notes, xaxis_visible=False, yaxis_visible=False)
    else:
        fig.update_xaxes(visible=False).update_yaxes(visible=False, scaleanchor="x")
        fig.update_layout(annotations=notes, plot_bgcolor="#F8F8F8")
    if neighbours:
        fig.add_annotation(_neighbour_list(chunks, neighbours))
    return fig.update_layout(
        margin={"l": 15, "r": 15, "b": footer + 15},
        legend={"itemsizing": "constant"},
        hovermode="closest",
        hoverlabel={"align": "left", "bgcolor": "white", "font": {"color": INK}},
    )


def _trace(points: np.ndarray, chunks: Sequence[Chunk] | None = None, **look: Any) -> Any:
    """Markers in 2-D or 3-D. With `chunks`, hovering over a marker shows how its chunk starts."""
    kind = go.Scatter3d if points.shape[1] == 3 else go.Scatter
    trace = kind(**_place(points), mode="markers", hoverinfo="skip").update(look)
    if chunks is not None:
        trace.update(hovertext=[_hover(chunk) for chunk in chunks], hoverinfo="text")
    return trace


def _place(points: np.ndarray) -> dict[str, Any]:
    """One point or many, as plotly's `x`, `y` and perhaps `z`."""
    return dict(zip("xyz", points.round(4).T.tolist()))


def _hover(chunk: Chunk) -> str:
    lines = textwrap.wrap(" ".join(chunk.text.split()), 60, max_lines=3, placeholder=" …")
    return "<br>".join([f"<b>{label(chunk.document.id)}</b>", *map(label, lines)])


def _add_chunks(fig: go.Figure, points: np.ndarray, chunks: Sequence[Chunk]) -> None:
    folders: dict[str, list[int]] = {}
    for row, chunk in enumerate(chunks):
        folder, slash, _ = chunk.document.id.partition("/")
        folders.setdefault(folder if slash else "chunks", []).append(row)
    size = 7 if points.shape[1] == 2 else 3.5
    for (name, rows), colour, symbol in zip(
        folders.items(), cycle(_GROUP_COLOURS), cycle(_GROUP_SYMBOLS)
    ):
        scale = 1.5 if symbol.endswith("open") else 1  # so that it shows round a dot on top of it
        marker = {"color": colour, "symbol": symbol, "size": size * scale, "opacity": 0.8}
        members = [chunks[row] for row in rows]
        fig.add_trace(_trace(points[rows], members, name=label(name), marker=marker))


def _add_query(fig: go.Figure, query: np.ndarray, near: np.ndarray, chunks: list[Chunk]) -> None:
    flat, line = len(query) == 2, {"color": INK, "width": 1.5}
    for point in near:
        fig.add_trace(_trace(np.stack([query, point]), mode="lines", line=line, showlegend=False))
    ring = {"symbol": "circle-open", "size": 14 if flat else 8, "color": INK, "line_width": 2}
    fig.add_trace(_trace(near, chunks, name="real neighbours", marker=ring))
    star = {"symbol": "star", "size": 20} if flat else {"symbol": "diamond", "size": 8}
    star |= {"color": "#F0E442", "line": line}
    fig.add_trace(_trace(query[None], name="query", marker=star))


def _landmark_notes(
    points: np.ndarray, chunks: Sequence[Chunk], landmarks: Mapping[str, str]
) -> list[dict[str, Any]]:
    look = {"showarrow": False, "yshift": 20, "bgcolor": "rgba(255,255,255,0.8)"}
    notes = []
    for name, document in landmarks.items():
        if rows := [row for row, chunk in enumerate(chunks) if chunk.document.id == document]:
            dots = points[rows]
            central = dots[np.linalg.norm(dots[:, None] - dots, axis=2).sum(axis=1).argmin()]
            notes.append(_place(central) | look | {"text": f"<b>{label(name)}</b>"})
    return notes


def _rank_notes(query: np.ndarray, near: np.ndarray) -> list[dict[str, Any]]:
    """Numbered tags. Neighbours often sit on top of each other, so the tags fan out."""
    look = {"bgcolor": INK, "font": {"color": "white"}, "borderpad": 3, "arrowcolor": GREY}
    look |= {"arrowhead": 0, "arrowwidth": 1, "standoff": 7}
    offsets = near - query
    around = np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))
    angles = np.pi * ((2 * np.arange(len(near)) + 1) / max(len(near), 1) - 1)
    tails = [{"ax": round(36 * np.cos(a)), "ay": round(-36 * np.sin(a))} for a in angles]
    return [
        _place(near[i]) | look | tail | {"text": f"<b>{i + 1}</b>"}
        for i, tail in zip(around, tails)
    ]


def _neighbour_list(chunks: Sequence[Chunk], neighbours: Sequence[tuple[int, float]]) -> dict:
    lines = [
        f"<b>{rank}</b>   cosine {score:.2f}   {label(textwrap.shorten(chunks[row].place, 88))}"
        for rank, (row, score) in enumerate(neighbours, start=1)
    ]
    text = "<br>".join(["<b>The real neighbours, found before flattening</b>", *lines])
    corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
    return note(0, 0, text, align="left", yshift=-8, **corner)
