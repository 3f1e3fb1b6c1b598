"""The charts that every lesson shares, and the look that every figure has."""

import html
import importlib
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, cycle
from typing import Any

import plotly.graph_objects as go

from course._errors import InputError
from course._status import in_notebook, working
from course.rag.metrics import Interval
from course.views.cards import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, tint

# A retriever keeps its colour through the whole course. The first word that matches decides.
_RETRIEVERS = {"rerank": PINK, "hybrid": GREEN, "bm25": ORANGE, "dense": BLUE, "word overlap": GREY}
_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star"]
_DASHES = ["solid", "dash", "dot", "dashdot"]
_HATCHES = ["", "/", ".", "x", "\\", "-"]


def figure(title: str, x: str = "", y: str = "", height: int = 380) -> go.Figure:
    """An empty figure. It is a white card, so it reads the same in light and dark themes."""
    if in_notebook():
        _warm_up()
    axis = {"gridcolor": "#E8E8E8", "zerolinecolor": "#999", "automargin": True}
    lines = textwrap.wrap(title, 82)
    return go.Figure(
        layout={
            "template": "none",  # plotly's own template adds 17 KB to every saved figure
            "title": {"text": "<br>".join(map(label, lines)), "x": 0.02, "font": {"size": 16}},
            "font": {"family": "system-ui, Arial, sans-serif", "size": 13, "color": INK},
            "xaxis": axis | {"title": {"text": label(x), "standoff": 10, "font": {"size": 13}}},
            "yaxis": axis | {"title": {"text": label(y), "standoff": 10, "font": {"size": 13}}},
            "paper_bgcolor": "white",
            "plot_bgcolor": "white",
            "margin": {"l": 30, "r": 30, "t": 40 + 22 * len(lines), "b": 55},
            "width": 760,
            "height": height,
        }
    )


@cache
def _warm_up() -> None:
    """Plotly takes a while to load before it shows its first figure, and says nothing."""
    with working("Loading the plotting library"):
        # Plotly imports jsonschema, which would spend two seconds on a grammar for web addresses.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        importlib.import_module("nbformat")  # which plotly would otherwise wait for, as it draws
        if sys.modules["rfc3987_syntax"] is None:
            del sys.modules["rfc3987_syntax"]
        go.Figure(go.Scatter())._repr_mimebundle_()


def label(text: Any) -> str:
    """Text for a figure. Plotly would otherwise read tags as HTML, and dollars as mathematics."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def note(x: float, y: float, text: str, **look: Any) -> dict[str, Any]:
    """An annotation with no arrow. Its text is markup, so pass what is not ours through `label`."""
    return {"x": x, "y": y, "text": text, "showarrow": False, **look}


def add_arrow(fig: go.Figure, tail: Sequence[float], tip: Sequence[float], **look: Any) -> None:
    start = {"ax": tail[0], "ay": tail[1], "axref": "x", "ayref": "y"}
    fig.add_annotation(x=tip[0], y=tip[1], text="", arrowhead=2, **start, **look)


def colours(names: Iterable[str]) -> list[str]:
    """A colour for each name: its retriever's, or else one that none of the others has."""
    own = [next((c for key, c in _RETRIEVERS.items() if key in n.lower()), None) for n in names]
    spare = cycle([c for c in (SKY, RED, "#333333", GREEN, PINK, ORANGE, BLUE) if c not in own])
    return [colour or next(spare) for colour in own]


def intervals(results: Mapping[str, Any], *, title: str, axis: str) -> go.Figure:
    """A dot with its interval for each name, from {name: Interval}.

    From {name: {group: Interval}}, a row for each group, with a dot in it for each name.
    """
    if all(isinstance(value, Interval) for value in results.values()):
        fig = figure(title, axis, height=150 + 44 * len(results))
        for name, value in results.items():
            dots = _dots({name: value}, colours([name])[0], "circle")
            dots.update(mode="markers+text", text=[f"{value.mean:z.2f}"], textposition="top center")
            fig.add_trace(dots)
        fig.update_yaxes(range=[len(results) - 0.5, -0.8], showgrid=False)
        fig.update_layout(showlegend=False, xaxis_rangemode="tozero")
    else:
        groups = {group for by_group in results.values() for group in by_group}
        fig = figure(title, axis, height=150 + len(groups) * (14 + 16 * len(results)))
        for name, colour, symbol in zip(results, colours(results), cycle(_SYMBOLS)):
            fig.add_trace(_dots(results[name], colour, symbol).update(name=label(name)))
        fig.update_yaxes(autorange="reversed", tickson="boundaries", showgrid=True)
        fig.update_layout(scattermode="group", scattergap=0.3)
    return fig.update_yaxes(type="category", ticksuffix="  ")


def _dots(results: Mapping[str, Interval], colour: str, symbol: str) -> go.Scatter:
    values = list(results.values())
    return go.Scatter(
        x=[value.mean for value in values],
        y=[label(name) for name in results],
        error_x=_error_bars(values),
        mode="markers",
        orientation="h",
        cliponaxis=False,
        marker={"color": colour, "symbol": symbol, "size": 11},
        hovertext=[repr(value) for value in values],
        hoverinfo="y+text",
    )


def _error_bars(values: list[Interval]) -> dict[str, Any]:
    return {
        "array": [value.high - value.mean for value in values],
        "arrayminus": [value.mean - value.low for value in values],
        "thickness": 1.5,
    }


def curves(results: Mapping[str, Mapping[Any, Any]], *, title: str, x: str, y: str) -> go.Figure:
    """A line for each name, from {name: {x: y}}. A `y` that is an Interval gets error bars."""
    fig = figure(title, x, y)
    looks = zip(colours(results), cycle(_SYMBOLS), cycle(_DASHES))
    for (name, points), (colour, symbol, dash) in zip(results.items(), looks):
        values = list(points.values())
        uncertain = all(isinstance(value, Interval) for value in values)
        fig.add_scatter(
            x=[label(at) if isinstance(at, str) else at for at in points],
            y=[value.mean for value in values] if uncertain else values,
            error_y=_error_bars(values) if uncertain else None,
            name=label(name),
            mode="lines+markers" if len(values) <= 25 else "lines",
            line={"color": colour, "dash": dash},
            marker={"symbol": symbol, "size": 8},
        )
    return fig.update_yaxes(rangemode="tozero")


def bars(values: Mapping[str, float], *, title: str, axis: str) -> go.Figure:
    """A bar for each name, with its value written beside it."""
    fig = figure(title, axis, height=150 + 28 * len(values))
    fig.add_bar(
        x=list(values.values()),
        y=[label(name) for name in values],
        orientation="h",
        marker_color=[colours([name])[0] for name in values],
        text=[f"{n:.3g}" if abs(n) < 1000 else f"{n:,.0f}" for n in values.values()],
        textposition="outside",
        cliponaxis=False,
    )
    fig.update_layout(margin_r=55)  # room for the longest bar's value
    return fig.update_yaxes(autorange="reversed", type="category", ticksuffix=" ")


def histograms(
    samples: Mapping[str, Sequence[float]],
    *,
    title: str,
    axis: str,
    marks: Mapping[str, float] | None = None,
) -> go.Figure:
    """How each sample's values are spread, with a labelled line at each of `marks`."""
    fig = figure(title, axis, "% of the sample")
    for (name, values), colour, hatch in zip(samples.items(), colours(samples), cycle(_HATCHES)):
        fig.add_histogram(
            x=[round(float(value), 4) for value in values],
            name=label(name),
            histnorm="percent",
            nbinsx=30,
            bingroup="shared",
            opacity=0.65,
            marker={"color": colour, "pattern": {"shape": hatch, "fillmode": "overlay"}},
        )
    for name, position in (marks or {}).items():
        fig.add_vline(position, line={"dash": "dash", "color": INK}, opacity=1)
        fig.add_annotation(note(position, 1, label(name), yref="paper", yanchor="bottom"))
    return fig.update_layout(barmode="overlay")


def drop_outs(
    outcomes: Mapping[str, Sequence[str]], stages: Sequence[str], *, title: str
) -> go.Figure:
    """A panel for each name, from {name: an outcome for each question}, with a bar for each stage.

    A question drops out at the stage that its outcome names. Any other outcome gets to the end.
    """
    if not outcomes:
        raise InputError("There are no outcomes to draw.")
    fig = figure(title, height=190 + 36 * (len(stages) + 1))
    rows, width = [*map(label, stages), "left at the end"], 1 / len(outcomes)
    most = max(map(len, outcomes.values()))
    for column, (name, results) in enumerate(outcomes.items()):
        lost = [list(results).count(stage) for stage in stages]
        left = [len(results) - gone for gone in accumulate([*lost, 0])]
        number = str(column + 1) if column else ""
        bar = {"y": rows, "orientation": "h", "xaxis": f"x{number}", "showlegend": column == 0}
        fig.add_bar(
            x=left,
            name="still going",
            marker_color=tint(GREY, 0.35),
            text=[""] * len(stages) + [str(left[-1])],
            textposition="auto",
            **bar,
        )
        fig.add_bar(
            x=[*lost, 0],
            name="drop out here",
            marker={"color": RED, "pattern": {"shape": "/", "fillmode": "overlay", "size": 6}},
            text=[f"−{count}" if count else "" for count in [*lost, 0]],
            textposition="outside",
            cliponaxis=False,
            **bar,
        )
        fig.layout[f"xaxis{number}"] = {
            "domain": [column * width, (column + 0.97) * width],
            "range": [0, 1.45 * most],  # room for the count beside a full bar
            "tickvals": [0, most],
            "title": {"text": "questions", "standoff": 4, "font": {"size": 12}},
            "showgrid": False,
        }
        place = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        fig.add_annotation(note(column * width, 1, f"<b>{label(name)}</b>", **place))
    fig.update_traces(textangle=0, constraintext="none")
    fig.update_yaxes(autorange="reversed", type="category", ticksuffix="  ", showgrid=False)
    legend = {"orientation": "h", "y": -0.28, "traceorder": "normal"}
    return fig.update_layout(barmode="stack", legend=legend, margin_t=fig.layout.margin.t + 20)
