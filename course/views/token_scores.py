"""A score taken apart: each term's share of BM25, and each pair of tokens in MaxSim."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from course.rag.metrics import quotes_in
from course.rag.records import Chunk, Question
from course.views.cards import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, tint
from course.views.charts import figure, label, note

_FILLS = [tint(c, opacity) for opacity in (0.55, 0.2) for c in (SKY, PINK, ORANGE, GREY, RED, BLUE)]
# Light to dark, so the order survives colour blindness and a grey printer. The scale is fixed,
# so that a weak match looks weak, and two maps can be compared.
_SHADES = [[0, "#FFFFFF"], [0.25, "#E3F0F8"], [0.5, "#7DBDE3"], [0.75, BLUE], [1, "#06284A"]]
_MOST_LABELS = 48  # more column labels than this would overprint
_ROW_HEIGHT = 22


def term_shares(
    shares: Mapping[Chunk, Mapping[str, float]],
    terms: Mapping[Chunk, Sequence[str]],
    *,
    title: str,
    question: Question | None = None,
) -> go.Figure:
    """A bar for each chunk, from {chunk: {query term: its share of the score}}, best first.

    `terms` holds all of each chunk's terms, so that the labels can give counts and lengths.
    With a labelled question, the chunks that hold its evidence are marked.
    """
    fig = figure(title, "BM25 score (×2 means that the chunk holds the term twice)")
    asked = dict.fromkeys(term for parts in shares.values() for term in parts)
    for term, fill in zip(asked, cycle(_FILLS)):
        counts = [terms[chunk].count(term) for chunk in shares]
        fig.add_bar(
            x=[round(parts.get(term, 0.0), 3) for parts in shares.values()],
            y=list(range(len(shares))),
            name=label(term),
            text=[label(f"{term} ×{count}" if count > 1 else term) for count in counts],
            hovertemplate="%{text} adds %{x:.2f}<extra></extra>",
            textfont_color=INK,
            marker={"color": fill, "line": {"color": "white", "width": 1.5}},
        )
    fig.update_traces(
        orientation="h", width=0.48, textposition="inside", insidetextanchor="middle", textangle=0
    )
    scores = {chunk: sum(parts.values()) for chunk, parts in shares.items()}
    for row, (chunk, score) in enumerate(scores.items()):
        caption = _caption(row + 1, chunk, len(terms[chunk]), question)
        fig.add_annotation(note(0, row - 0.42, caption, font_size=12))
        fig.add_annotation(note(score, row, f" {score:.1f}"))
    if not shares:
        fig.add_annotation(note(0, 0, "No chunk shares a term with the question."))
    longest = max(scores.values(), default=1)
    fig.update_annotations(xanchor="left")
    fig.update_xaxes(range=[0, 1.08 * longest], showgrid=False, ticks="outside", showline=True)
    fig.update_yaxes(range=[max(len(shares), 1) - 0.5, -0.7], visible=False)
    return fig.update_layout(
        barmode="stack",
        height=165 + 54 * max(len(shares), 1),
        uniformtext={"minsize": 11, "mode": "hide"},
        showlegend=False,
    )


def _caption(rank: int, chunk: Chunk, length: int, question: Question | None) -> str:
    where = label(textwrap.shorten(chunk.place, 78, placeholder="…"))
    caption = f'<b>{rank}.</b> {where} <span style="color:#666">· {length} terms</span>'
    if question and quotes_in(chunk, question):
        caption += f' <span style="color:{GREEN}"><b>✓ evidence</b></span>'
    return caption


def heat_map(
    similarity: np.ndarray, rows: Sequence[str], columns: Sequence[str], *, title: str
) -> go.Figure:
    """Cosines of question tokens (`rows`) with passage tokens (`columns`), each row's best ringed.

    The best match of each row is also written out beside it.
    """
    fig = figure(title, "passage tokens", "question tokens")
    if similarity.size == 0:
        return fig.update_layout(title_text="Give a question and a passage, each with some words")
    best = similarity.argmax(axis=1).tolist()
    fig.add_trace(_cells(similarity, rows, columns))
    for colour, width in ("white", 4.5), (RED, 2):  # a white edge lifts the ring off dark cells
        ring = {"symbol": "circle-open", "size": 13, "color": colour, "line": {"width": width}}
        fig.add_scatter(
            x=best, y=list(range(len(rows))), mode="markers", marker=ring, hoverinfo="skip"
        )
    beside = {"xref": "paper", "xanchor": "left"}
    for row, column in enumerate(best):
        text = f"{similarity[row, column]:.2f}  <b>{label(columns[column])}</b>"
        fig.add_annotation(note(1.01, row, text, font_size=12, **beside))
    fig.add_annotation(note(1.01, 1, "best match", yref="paper", yanchor="bottom", **beside))
    named = list(range(len(columns))) if len(columns) <= _MOST_LABELS else sorted(set(best))
    fig.update_xaxes(_axis(columns, named), range=[-0.5, len(columns) - 0.5], tickangle=-90)
    fig.update_yaxes(_axis(rows, range(len(rows))), range=[len(rows) - 0.5, -0.5])
    top = fig.layout.margin.t + 30
    height = top + 115 + _ROW_HEIGHT * max(len(rows), 4)
    return fig.update_layout(
        height=height,
        margin={"t": top, "r": 130, "b": 115},
        title={"y": 1 - 32 / height, "yanchor": "top"},
        showlegend=False,
    )


def _cells(similarity: np.ndarray, rows: Sequence[str], columns: Sequence[str]) -> go.Heatmap:
    key = {"orientation": "h", "x": 0, "xanchor": "left", "y": 1, "yanchor": "bottom", "xpad": 0}
    return go.Heatmap(
        z=similarity.astype(float).round(2).tolist(),
        text=[[f"{label(row)} · {label(column)}" for column in columns] for row in rows],
        hovertemplate="%{text}<br>cosine %{z:.2f}<extra></extra>",
        colorscale=_SHADES,
        zmin=0,
        zmax=1,
        xgap=1,
        ygap=1,
        colorbar=key
        | {"len": 0.45, "thickness": 9, "ypad": 4, "tickvals": [0, 0.5, 1], "outlinewidth": 0.5}
        | {"ticktext": ["0 or less", "cosine 0.5", "1"], "tickfont": {"size": 11}},
    )


def _axis(tokens: Sequence[str], named: Sequence[int]) -> dict:
    """Tokens sit at numbered places, since a text may hold the same token twice."""
    return {
        "tickvals": list(named),
        "ticktext": [label(tokens[place]) for place in named],
        "tickfont": {"size": 12},
        "showgrid": False,
        "zeroline": False,
    }
