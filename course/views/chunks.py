"""A text with its chunks painted on it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from course.rag.records import Span
from course.views.cards import BLUE, GREEN, GREY, ORANGE, RED, Card, counted, escape, tint

_PAINTS = (BLUE, ORANGE)
_STRIPES = (
    f"background-image:repeating-linear-gradient(135deg,{tint(BLUE, 0.36)} 0 4px,"
    f"{tint(ORANGE, 0.36)} 4px 8px)"
)
_UNDERLINE = "font-weight:600;text-underline-offset:5px;text-decoration:underline"
_WHOLE, _CUT = f"{_UNDERLINE} solid {GREEN} 3px", f"{_UNDERLINE} wavy {RED} 2px"
_PARAGRAPH_BREAK = '<span style="display:block;height:0.5em"></span>'  # shorter than a blank line
_LANE = 17  # the height of a row of the map, in pixels


def boundaries(text: str, spans: Iterable[Span], *, quotes: Iterable[str] = ()) -> Card:
    """A map of the spans, then the text painted with them. Overlap is striped.

    Each of the `quotes` that is in the text is marked as whole in some chunk, or as cut.
    """
    chunks = [(start, end) for start, end in spans]
    places = sorted({(text.find(q), text.find(q) + len(q)) for q in quotes if q and q in text})
    whole = {(a, b): any(start <= a and b <= end for start, end in chunks) for a, b in places}
    longest = max((end - start for start, end in chunks), default=0)
    summary = f"{counted(len(chunks), 'chunk')}, up to {longest} characters long"
    if whole:
        summary += f" · evidence: {sum(whole.values())} whole, {[*whole.values()].count(False)} cut"
    page = (
        '<div style="white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.8;max-height:46em;'
        f'overflow-y:auto;padding:8px 12px;border:1px solid {tint(GREY, 0.4)};border-radius:4px">'
        f"{_painted(text, chunks, whole)}</div>"
    )
    parts = [f"<b>{summary}</b>", _map(len(text), chunks, whole), page, _key(chunks, whole)]
    return Card("".join(parts), summary)


def _map(length: int, chunks: list[Span], whole: dict[Span, bool]) -> str:
    """The text as one line from left to right: a bar for each chunk, and evidence beneath."""

    def bar(span: Span, lane: int, look: str, name: str) -> str:
        left, width = (100 * n / max(length, 1) for n in (span[0], span[1] - span[0]))
        return (
            f'<div title="{span[0]} to {span[1]}" style="position:absolute;left:{left:.2f}%;'
            f"width:{width:.2f}%;top:{lane * _LANE}px;height:15px;line-height:15px;font-size:11px;"
            f"text-align:center;overflow:hidden;border-radius:3px;"
            f'{look}">{name}</div>'
        )

    lanes = max([2, *(len(_holders(chunks, start)) for start, _ in chunks)])
    tints = [f"background-color:{tint(colour, 0.5)}" for colour in _PAINTS]
    bars = [bar(span, n % lanes, tints[n % 2], str(n + 1)) for n, span in enumerate(chunks)]
    for span, is_whole in whole.items():
        colour, sign = (GREEN, "✓") if is_whole else (RED, "✂")
        bars.append(bar(span, lanes, f"background-color:{colour};color:black", sign))
    height = (lanes + bool(whole)) * _LANE
    return f'<div style="position:relative;height:{height}px;margin:6px 0">{"".join(bars)}</div>'


def _painted(text: str, chunks: list[Span], whole: dict[Span, bool]) -> str:
    edges = {0, len(text), *(edge for span in [*chunks, *whole] for edge in span)}
    parts = []
    for start, end in pairwise(sorted(edges)):
        holders = _holders(chunks, start)
        verdicts = [ok for (a, b), ok in whole.items() if a <= start < b]
        line = "" if not verdicts else _WHOLE if all(verdicts) else _CUT
        parts += [_number(n) for n in holders if chunks[n][0] == start]
        parts.append(_span(text[start:end], f"{_paint(holders)};{line}"))
        parts += [_verdict(ok) for (_, b), ok in whole.items() if b == end]
    return "".join(parts)


def _key(chunks: list[Span], whole: dict[Span, bool]) -> str:
    entries = [_number(0) + _span(" a chunk starts ", _paint([0]))]
    if any(start < end for (_, end), (start, _) in pairwise(chunks)):
        entries.append(_span(" overlap: in more than one chunk ", _STRIPES))
    if whole:
        entries += [_span("evidence, whole in one chunk", _WHOLE), _span("evidence, cut", _CUT)]
    return f'<div style="font-size:0.85em;margin:8px 0">{" &emsp; ".join(entries)}</div>'


def _holders(chunks: list[Span], position: int) -> list[int]:
    return [n for n, (start, end) in enumerate(chunks) if start <= position < end]


def _paint(holders: Sequence[int]) -> str:
    if len(holders) == 1:
        return f"background-color:{tint(_PAINTS[holders[0] % 2], 0.2)}"
    return _STRIPES if holders else "opacity:0.6"


def _number(n: int) -> str:
    return _badge(str(n + 1), _PAINTS[n % 2], "black" if n % 2 else "white")


def _verdict(is_whole: bool) -> str:
    return _badge("✓ whole", GREEN, "black") if is_whole else _badge("✂ cut", RED, "black")


def _badge(text: str, colour: str, ink: str) -> str:
    shape = "font-size:0.8em;font-weight:700;white-space:nowrap;border-radius:3px;padding:2px 5px"
    return f'<span style="{shape};background-color:{colour};color:{ink}">{text}</span>'


def _span(text: str, style: str) -> str:
    markup = escape(text).replace("\n\n", _PARAGRAPH_BREAK)
    return f'<span style="padding:2px 0;{style}">{markup}</span>'
