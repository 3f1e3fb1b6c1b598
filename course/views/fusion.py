"""Two rankings flowing into the list that fuses them."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from course._errors import InputError
from course.rag.metrics import quotes_in
from course.rag.records import Chunk, Question
from course.views.cards import GREEN, GREY, INK, tint
from course.views.charts import colours, figure, label, note, shortened

# The fused list runs from x = -_BOX to _BOX. Each retriever's ranks run down x = -1 or 1.
_BOX = 0.52
_SIDES = (-1, 1)


def rank_flow(
    votes: Mapping[str, Mapping[Chunk, float]],
    fused: Sequence[Chunk],
    *,
    title: str,
    question: Question | None = None,
    top: int = 8,
) -> go.Figure:
    """The `top` of a fused list, each chunk joined to its rank in the two lists that voted.

    `votes` is {retriever: {chunk: what it adds to the fused score}}, each best first. With a
    labelled question, its evidence is marked, and is shown however far down it has fallen.
    """
    if len(votes) != 2:
        raise InputError(f"rank_flow draws the votes of two retrievers, not {len(votes)}.")
    evidence = {chunk for chunk in fused if question and quotes_in(chunk, question)}
    shown = [*fused[:top], *(chunk for chunk in fused[top:] if chunk in evidence)]
    rows = {chunk: row + (0.5 if row >= top else 0) for row, chunk in enumerate(shown)}
    bottom = max([top - 1, *rows.values()])
    step = bottom / max(*map(len, votes.values()), 2)
    fig, palette = figure(title, height=round(190 + 46 * bottom)), colours(votes)
    # Plotly takes these all at once. It would check them all again at each addition.
    shapes, texts = [], [_text(0, -0.8, "<b>fused</b>", size=14)]

    for side, (name, cast), colour in zip(_SIDES, votes.items(), palette):
        fig.add_trace(_ranking(side, list(cast), step, colour, evidence))
        texts.append(_text(side, -0.8, f"<b>{label(name)}</b>", color=colour, size=14))
        largest = max(cast.values(), default=0) or 1
        for rank, (chunk, vote) in enumerate(cast.items(), start=1):
            start = (rank - 1) * step
            if rank == 1 or rank % 10 == 0:
                texts.append(_text(side * 1.07, start, str(rank), color="#666"))
            if chunk in rows:
                shade = tint(colour, 1 if chunk in evidence else 0.35)
                shapes.append(_ribbon(side, start, rows[chunk], shade, vote / largest))
                texts.append(_text(side * (_BOX + 0.045), rows[chunk], f"#{rank}"))

    parts = {chunk: [cast.get(chunk, 0) for cast in votes.values()] for chunk in shown}
    highest = max(map(sum, parts.values()), default=0) or 1
    for chunk, row in rows.items():
        fill, star = (tint(GREEN, 0.2), "★ ") if chunk in evidence else (tint(GREY, 0.1), "")
        shapes.append(_rectangle(-_BOX, _BOX, row - 0.42, row + 0.42, fill))
        name = f"<b>{fused.index(chunk) + 1}. {star}</b>{label(shortened(chunk.place, 46))}"
        texts.append(_text(0.01 - _BOX, row - 0.16, name, "left", size=12))
        left = 0.02 - _BOX
        for part, colour in zip(parts[chunk], palette):  # its score, as a bar of the two votes
            right = left + 1.6 * _BOX * part / highest
            shapes.append(_rectangle(left, right, row + 0.14, row + 0.3, colour))
            left = right
        score = f"{sum(parts[chunk]):.4f}"
        texts.append(_text(left + 0.005, row + 0.22, score, "left", color="#555"))
    if len(shown) > top:
        texts.append(_text(0, top - 0.25, "⋮"))

    fig.layout.shapes, fig.layout.annotations = shapes, texts
    fig.update_xaxes(range=[-1.13, 1.13], visible=False, fixedrange=True)
    fig.update_yaxes(range=[bottom + 0.6, -1.1], visible=False, fixedrange=True)
    return fig.update_layout(showlegend=False, margin={"l": 10, "r": 10, "b": 10})


def _ranking(side: int, chunks: list[Chunk], step: float, colour: str, evidence: set) -> go.Scatter:
    """One retriever's whole ranking: a dot for each hit, and a star for evidence."""
    return go.Scatter(
        x=[side] * len(chunks),
        y=[round(position * step, 3) for position in range(len(chunks))],
        mode="markers",
        marker={"opacity": 1, "line": {"width": 0}},
        marker_color=[GREEN if chunk in evidence else colour for chunk in chunks],
        marker_symbol=["star" if chunk in evidence else "circle" for chunk in chunks],
        marker_size=[15 if chunk in evidence else 5 for chunk in chunks],
        hovertext=[label(f"{rank}. {chunk.place}") for rank, chunk in enumerate(chunks, 1)],
        hoverinfo="text",
    )


def _ribbon(side: int, start: float, row: float, colour: str, weight: float) -> dict[str, Any]:
    """A curve from a rank to its place in the fused list, as thick as its vote is large."""
    end = side * (_BOX + 0.09)
    bend = (side + end) / 2
    path = f"M {side},{start:.3f} C {bend},{start:.3f} {bend},{row} {end},{row}"
    line = {"color": colour, "width": 1 + 5 * weight}
    return {"type": "path", "path": path, "line": line, "layer": "below", "opacity": 1}


def _rectangle(x0: float, x1: float, y0: float, y1: float, fill: str) -> dict[str, Any]:
    corners = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
    return {"type": "rect", **corners, "fillcolor": fill, "line": {"width": 0}, "opacity": 1}


def _text(x: float, y: float, text: str, anchor: str = "center", **font: Any) -> dict[str, Any]:
    return note(x, y, text, xanchor=anchor, font={"color": INK, "size": 11} | font)
