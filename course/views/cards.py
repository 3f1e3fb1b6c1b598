"""Small pieces of HTML. Every text from a user, a document or a model is escaped here."""

import base64
import html
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course._status import in_notebook
from course.rag.metrics import quotes_in, two_places
from course.rag.records import Chunk, Hit, Question

# The Okabe-Ito palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, GREY, INK = "#56B4E9", "#D55E00", "#8A8A8A", "#222222"
MONO = "font-family:var(--jp-code-font-family,monospace);white-space:pre-wrap"
_MODELS = {
    "llm": "language model calls",
    "reranker": "pairs reranked",
    "judge": "pairs judged",
    "embedder": "texts embedded",
}


@dataclass(frozen=True)
class Card:
    """Something to show: HTML in a notebook, and plain text anywhere else."""

    markup: str
    text: str

    def _repr_html_(self) -> str:
        # The classes stop Jupyter from typesetting "$6 to $14" as mathematics.
        return _unicode(
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em;line-height:1.5;'
            f'color:var(--jp-content-font-color1,inherit)">{self.markup}</div>'
        )

    def __repr__(self) -> str:
        return _unicode(self.text)


def _unicode(text: str) -> str:
    """A file's name may not be Unicode, and a browser can be sent nothing else."""
    return text.encode(errors="replace").decode()


def card_html(markup: str) -> str:
    """Markup in a card's frame, as the value of an HTML widget."""
    return Card(markup, "")._repr_html_()


def show(thing: Any) -> None:
    if in_notebook():
        from IPython.display import display

        display(thing)
    else:
        print(thing)


def escape(text: Any) -> str:
    return html.escape(str(text))


def prose(text: str) -> str:
    """The course's own short texts, in which `backticks` mark code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def box(markup: str, colour: str = GREY) -> str:
    """A tinted panel. The tint is see-through, so it suits light and dark themes."""
    return (
        f'<div style="border-left:4px solid {colour};background-color:{tint(colour, 0.1)};'
        f'padding:6px 12px;margin:6px 0;overflow-wrap:anywhere">{markup}</div>'
    )


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def faint(text: str) -> str:
    return f'<span style="opacity:0.75;font-size:0.9em">{escape(text)}</span>'


def footnote(text: str) -> Card:
    return Card(f"<div>{faint(text)}</div>", text)


def fold(summary: str, markup: str, *, opened: bool = False) -> str:
    """Markup that shows when its summary is clicked. Neither is escaped."""
    return f"<details{' open' * opened}><summary>{summary}</summary>{markup}</details>"


def marked(text: str, quotes: Iterable[str] = (), colour: str = GREEN) -> str:
    """The text with its line breaks kept and each quote highlighted."""
    pattern = "|".join(re.escape(quote) for quote in quotes if quote)
    style = f"background-color:{tint(colour, 0.3)};text-decoration:underline"
    parts = [
        f'<span style="{style}">{escape(part)}</span>' if position % 2 else escape(part)
        for position, part in enumerate(re.split(f"({pattern})", text) if pattern else [text])
    ]
    return f'<div style="white-space:pre-wrap">{"".join(parts)}</div>'


def closed_up(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n", text.strip())


def passages(found: Sequence[Chunk | Hit], question: Question | None = None) -> Card:
    """Chunks or hits, numbered from 1. With a labelled question, its evidence is marked."""
    boxes, lines = [], []
    for rank, item in enumerate(found, start=1):
        chunk = item.chunk if isinstance(item, Hit) else item
        quotes = quotes_in(chunk, question) if question else []
        tags = [f"score {item.score:.3g}"] if isinstance(item, Hit) else []
        tags += ["superseded"] if chunk.document.status == "superseded" else []
        tags += [f"{group} only" for group in chunk.document.groups]
        tags += ["✓ holds evidence"] if quotes else []
        title = f"<b>{rank}. {escape(chunk.place)}</b> {faint(' · '.join(tags))}"
        body = marked(closed_up(chunk.text), map(closed_up, quotes))
        boxes.append(box(title + body, GREEN if quotes else GREY))
        lines.append(" · ".join([f"{rank}. {chunk.place}", *tags]))
    nothing = "No passages."
    return Card("".join(boxes) or box(nothing), "\n".join(lines) or nothing)


def table(rows: Iterable[Sequence[Any]], columns: Sequence[str]) -> Card:
    """A table. Floats are shown to two decimal places, or three if they are tiny."""
    grid = [list(columns), *([_cell(value) for value in row] for row in rows)]
    style = "text-align:left;vertical-align:top;padding:3px 12px;white-space:pre-wrap"
    rule = f"border-bottom:1px solid {tint(GREY, 0.3)}"
    markup = "".join(
        f'<tr style="{rule}">'
        + "".join(f'<{tag} style="{style}">{escape(cell)}</{tag}>' for cell in row)
        + "</tr>"
        for row, tag in zip(grid, ["th"] + ["td"] * len(grid))
    )
    frame = "border-collapse:collapse;table-layout:auto;margin:4px 0;font-size:1em"
    return Card(f'<table style="{frame}">{markup}</table>', "\n".join(map(" | ".join, grid)))


def _cell(value: Any) -> str:
    return two_places(float(value)) if isinstance(value, float | np.floating) else str(value)


def stack(*parts: Card | str) -> Card:
    """Cards one above another. A plain string becomes a line of text between them."""
    cards = [Card(f"<div>{escape(p)}</div>", p) if isinstance(p, str) else p for p in parts]
    return Card("".join(card.markup for card in cards), "\n".join(card.text for card in cards))


def cost_table(rows: Mapping[str, Mapping[str, float | None]]) -> Card:
    """The rows that `course.pipeline.costs` gives."""
    used = dict.fromkeys([*_MODELS, *(what for row in rows.values() for what in row)])
    models = [m for m in used if m != "seconds" and any(row.get(m) for row in rows.values())]

    def cells(row: Mapping[str, float | None]) -> list[str]:
        seconds = "not timed" if row["seconds"] is None else f"{row['seconds']:.1f}"
        return [*(f"{round(row.get(model) or 0, 1):g}" for model in models), seconds]

    columns = ["for one question", *(_MODELS.get(model, model) for model in models), "seconds"]
    return table([[name, *cells(row)] for name, row in rows.items()], columns)


def gallery(
    pictures: Sequence[Any],
    captions: Sequence[str],
    *,
    width: int = 150,
    boxes: Sequence[Sequence[tuple]] = (),
) -> Card:
    """Pillow images, `width` pixels wide. `boxes` holds a list from `read_picture` for each."""
    figures = [
        f'<div style="display:inline-block;vertical-align:top;width:{width}px;max-width:100%;'
        f'margin:4px 10px 4px 0"><img alt="{escape(caption)}" src="{_source(image, found, width)}" '
        f'style="width:100%;margin:0;border:1px solid {tint(GREY, 0.5)}">'
        f'<div style="font-size:0.9em;white-space:pre-wrap">{escape(caption)}</div></div>'
        for image, caption, found in zip(pictures, captions, boxes or [()] * len(pictures))
    ]
    return Card("".join(figures) or "No pictures.", "\n".join(captions) or "No pictures.")


def _source(image: Any, boxes: Sequence[tuple], width: int) -> str:
    """The picture goes inside the page, so that a saved notebook needs no file beside it."""
    from PIL import Image, ImageDraw

    shown, file = image.convert("RGB"), io.BytesIO()
    for _, *corners in boxes:
        ImageDraw.Draw(shown).rectangle(corners, outline=RED, width=max(2, shown.width // 220))
    shown.thumbnail((2 * width, 4 * width))  # twice over, for sharp screens
    shown.quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
