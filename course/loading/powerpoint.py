"""A PowerPoint deck, with a page for each slide: its title, text, tables, charts and notes."""

from collections.abc import Iterator
from html import escape
from typing import Any

from course.loading.excel import as_number
from course.loading.html import html_text
from course.loading.markdown import numeral
from course.loading.office import packed, paragraph_html

_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_FOOTERS, _BULLETED = ("SLIDE_NUMBER", "DATE", "FOOTER"), ("BODY", "OBJECT")  # placeholders


def slide_pages(parts: dict[str, bytes]) -> list[str]:
    """A hidden slide is an empty page, so that the others keep their numbers."""
    import pptx

    deck, pages = pptx.Presentation(packed(parts)), []
    for number, slide in enumerate(deck.slides, start=1):
        title = slide.shapes.title
        shapes = [shape for shape in slide.shapes if shape != title and _on_slide(shape, deck)]
        html = "".join(_shapes(shapes, slide))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            html += "".join(f"<p>{line}" for line in _lines(notes._txBody))
        named = " ".join(_lines(title.element)) if title else ""
        shown = (html or named) and slide.element.get("show") not in ("0", "false")
        pages.append(html_text(f"<h2>{named or f'Slide {number}'}</h2>{html}") if shown else "")
    return pages


def _on_slide(shape: Any, deck: Any) -> bool:
    if shape.is_placeholder and shape.placeholder_format.type.name in _FOOTERS:
        return False
    if None in (shape.left, shape.top, shape.width, shape.height, deck.slide_width):
        return True
    across = -shape.width <= shape.left < deck.slide_width
    return across and -shape.height <= shape.top < deck.slide_height


def _shapes(shapes: list[Any], slide: Any) -> Iterator[str]:
    """In PowerPoint's reading order. One with an equation is kept apart, and comes last."""
    for shape in shapes:
        element = shape.element
        if element.xpath("*/p:cNvPr[@hidden='1' or @hidden='true']"):
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(list(shape.shapes), None)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)
        elif diagram := element.xpath(".//@r:dm"):  # SmartArt
            from pptx.oxml import parse_xml

            yield from _paragraphs(parse_xml(shape.part.related_part(diagram[0]).blob), listed=True)
        else:
            is_body = shape.is_placeholder and shape.placeholder_format.type.name in _BULLETED
            yield from _paragraphs(element, listed=is_body)
    for apart in slide.element.iterfind(".//{*}spTree/*/{*}Choice") if slide else []:
        yield from _paragraphs(apart, listed=False)


def _paragraphs(holder: Any, *, listed: bool) -> Iterator[str]:
    counts: list[int] = []  # of the numbered items so far, at each open depth
    for paragraph in holder.iterfind(".//{*}p"):
        if not (text := paragraph_html(paragraph)):
            continue
        layout = paragraph.find("{*}pPr")
        marks = {} if layout is None else {mark.tag.rpartition("}")[2]: mark for mark in layout}
        is_item = "buNone" not in marks and (listed or marks.keys() & {"buChar", "buAutoNum"})
        depth = (1 + (0 if layout is None else min(int(layout.get("lvl", 0)), 8))) if is_item else 0
        yield "</ul>" * (len(counts) - depth) + "<ul>" * (depth - len(counts))
        counts = [*counts, *[0] * depth][:depth]
        if (auto := marks.get("buAutoNum")) is not None and is_item:
            number = counts[-1] + int(auto.get("startAt", 1))
            text = f"{numeral(number, _STYLES.get(auto.get('type', '')[:7], '1'))}. {text}"
        counts[-1:] = [count + 1 if auto is not None else 0 for count in counts[-1:]]
        yield f"<li>{text}" if is_item else f"<p>{text}</p>"
    yield "</ul>" * len(counts)


def _lines(holder: Any) -> list[str]:
    return [line for line in map(paragraph_html, holder.iterfind(".//{*}p")) if line]


def _table(table: Any) -> Iterator[str]:
    yield "<table>"
    for number, row in enumerate(table.rows):
        yield "<tr>"
        tag = "th" if table.first_row and number == 0 else "td"
        for cell in (cell for cell in row.cells if not cell.is_spanned):
            text = " ".join(_lines(cell._tc))
            yield f"<{tag} colspan={cell.span_width} rowspan={cell.span_height}>{text}</{tag}>"
    yield "</table>"


def _chart(chart: Any) -> Iterator[str]:
    from openpyxl.utils.datetime import from_excel

    if chart.has_title and chart.chart_title.has_text_frame:
        yield f"<p>{escape(chart.chart_title.text_frame.text)}</p>"
    for plot in chart.plots:
        yield "<table><tr><th>" + "".join(f"<th>{escape(one.name)}" for one in plot.series)
        forms = [one._element.findtext("{*}val//{*}formatCode") or "General" for one in plot.series]
        labels = list(plot.categories) or plot._element.xpath("c:ser[1]/c:xVal//c:v/text()")
        if chart._chartSpace.xpath(".//c:dateAx"):
            labels = [str(from_excel(float(label)).date()) for label in labels]
        for label, *values in zip(labels, *(one.values for one in plot.series)):
            shown = ["" if v is None else as_number(v, form) for v, form in zip(values, forms)]
            yield "<tr>" + "".join(f"<td>{escape(text)}" for text in [label, *shown])
        yield "</table>"
