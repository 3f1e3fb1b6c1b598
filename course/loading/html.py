"""HTML as Markdown: headings, paragraphs, lists, code and tables. Nothing is fetched or run."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from markdown_it.common.html_blocks import block_names

from course._errors import InputError
from course.loading.html_visibility import Element, as_shown
from course.loading.markdown import code, heading, joined, numeral, one_line, paragraph
from course.loading.tables import Cell, Row, table_lines

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {*block_names, "pre", "br"} - {"link"}  # each starts a new line
_LIST_STYLES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_PLAIN_TEXT = ".//text()[not(ancestor::b or ancestor::strong)]"


def html_text(html: str) -> str:
    r"""All the text of some HTML. `web_page_text` first drops what is not content.

    >>> html_text("<h2>Pegs</h2><ol><li>Push <b>in</b>.<li>Pull.</ol>")
    '## Pegs\n\n1. Push in.\n\n2. Pull.\n\n'
    """
    as_shown(root := parse(html))
    return joined(blocks_of(root))


def parse(html: str) -> Element:
    from lxml.html import HTMLParser, document_fromstring

    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser shows what comes after these closing tags, and lxml would drop it.
    html = re.sub(r"(?i)</(body|html)\s*>|<\?xml[^>]*>", "", html)
    root = document_fromstring(f"{html}<p></p>".encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("is too deeply nested to read.")
    return root


def blocks_of(element: Element) -> Iterator[str]:
    if element.tag in _HEADINGS:
        yield heading(_flat(element), int(element.tag[1]))
    elif element.tag == "pre":
        yield code(_flat(element, block="{}\n"))
    elif element.tag == "table" and _holds_data(element):
        yield from _table(element)
    elif element.tag in ("ul", "ol"):
        yield from _list(element)
    else:
        for is_text, run in groupby(_pieces(element), key=lambda piece: isinstance(piece, str)):
            if is_text:
                yield paragraph("".join(run))
            else:
                yield from blocks_of(next(run))  # some text, if only "", follows every block


def _pieces(element: Element) -> Iterator[Any]:
    """What an element holds, in order: its text as strings, and each block whole."""
    yield _superscript_sign(element) + (element.text or "")
    for child in element:
        yield from [child] if child.tag in _BLOCKS else _pieces(child)
        yield child.tail or ""


def _flat(element: Element, block: str = " {} ") -> str:
    """All of an element's text, with each block inside it written as `block` shows."""
    pieces = _pieces(element)
    return "".join(p if isinstance(p, str) else block.format(_flat(p, block)) for p in pieces)


def _superscript_sign(element: Element) -> str:
    """Or 10<sup>3</sup> would read as 103. It may also be a fraction, or cents."""
    if element.tag != "sup" or not (element.text or "").lstrip("-−").isdigit():
        return ""
    before = element.xpath("string(preceding-sibling::node()[1])")
    after = element.xpath("concat(following-sibling::node()[1], following-sibling::node()[2])")
    if re.match(r"[/⁄]\s*\d", after):
        return " "
    return "." if len(element.text) == 2 and re.search(r"[$€£]\d+$", before) else "^"


def _list(element: Element) -> Iterator[str]:
    """What else an item holds is indented, so that it stays under the item."""
    step = -1 if element.get("reversed") is not None else 1
    number = _number(element, "start", len(element.findall("li")) if step < 0 else 1) - step
    style = re.search("|".join(_LIST_STYLES), element.get("style", ""))
    kind = _LIST_STYLES[style[0]] if style else element.get("type", "1")
    yield paragraph(element.text or "")
    for item in element:
        blocks = [block for block in blocks_of(item) if block]
        number = _number(item, "value", number + step) if item.tag == "li" else number
        if item.tag == "li" and blocks and not blocks[0].startswith(("#", "```", "|")):
            first = f"{numeral(number, kind)}. {blocks[0]}" if element.tag == "ol" else blocks[0]
            marked = re.match(r"\d+[.)] |- ", first)
            indent = " " * (marked.end() if marked else 2)
            rest = [b if b[0] in "#|" else textwrap.indent(b, indent) for b in blocks[1:]]
            blocks = [first if marked else f"- {first}", *rest]
        yield from (*blocks, paragraph(item.tail or ""))


def _rows(table: Element) -> list[list[Element]]:
    return [row.xpath("td|th") for row in table.xpath("tr|*[not(self::table)]/tr")]


def _holds_data(table: Element) -> bool:
    """Older pages use a table just to place things side by side."""
    wide = any(len(row) > 1 for row in _rows(table))
    placed = table.get("role") == "presentation" or table.xpath(".//table|.//td//h1|.//td//h2")
    return wide and bool(table.xpath("thead|tr/th|*/tr/th") or not placed)


def _table(table: Element) -> Iterator[str]:
    yield from (paragraph(_flat(caption)) for caption in table.xpath("caption"))
    elements = _rows(table)
    rows: list[Row] = [[] for _ in elements]
    for number, row in enumerate(rows):
        taken, column = {cell.left: cell.right for cell in row}, 0.0  # by cells from above
        for element in elements[number]:
            while column in taken:
                column = taken[column]
            cell = Cell(_flat(element), column, column + _number(element, "colspan"))
            for spanned in rows[number : number + _number(element, "rowspan")]:
                spanned.append(cell)
            column = cell.right
        row.sort(key=lambda cell: cell.left)
    top, *below = (row for row in elements if len(row) > 1)
    marked = all(map(_is_header_cell, top)) or bool(table.xpath("thead"))
    if not marked and top[0].tag == "th" and all(row[0].tag == "th" for row in below):
        yield from (table_lines([row], marked=False)[0] for row in rows)  # named down the side
    else:
        yield from table_lines(rows, marked=marked)


def _is_header_cell(cell: Element) -> bool:
    return cell.tag == "th" or not one_line("".join(cell.xpath(_PLAIN_TEXT)))


def _number(element: Element, attribute: str, usual: int = 1) -> int:
    digits = re.match(r"\s*(\d{1,6})", element.get(attribute, ""))
    return max(int(digits[1]), attribute.endswith("span")) if digits else usual
