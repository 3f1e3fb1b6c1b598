"""The letters of a PDF's page that a reader sees, and what has been filled in on its forms."""

import math
import re
from collections.abc import Iterator
from statistics import multimode
from typing import Any

import numpy as np
from pdfminer.pdftypes import dict_value, list_value, resolve1
from pdfminer.utils import decode_text

from course.loading.pdf.ink import Picture, inked
from course.loading.pdf.page import SLANTING, Box, turned, usual_size

_KEPT = ("Rect", "Subtype", "QuadPoints", "F", "FT", "Ff", "V", "AS", "Opt", "Contents")
_UNSHOWN, _PASSWORD, _PUSH_BUTTON = 0b100010, 1 << 13, 1 << 16  # an annotation's flags
_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx|sfbx")
# In these fonts a tick is stored as some ordinary letter.
_SYMBOLS = {
    "dingbats": str.maketrans("345678nopqr", "✓✔✗✗✗✗☒☐☐☐☐"),
    "wingdings": str.maketrans("\uf0fc\uf0fb\uf0fe\uf0fd\uf078\uf0a8\uf06f\uf071", "✓✗☒☒☒☐☐☐"),
}


def align(page: Any, drawn: Any) -> None:
    """Have pdfplumber and pypdfium2 both take the page unturned, and cropped as a viewer does."""
    page.page_obj.rotate, page.page_obj.mediabox = 0, drawn.get_bbox()
    drawn.set_rotation(0)
    page.bbox = page.mediabox = (0, 0, *drawn.get_size())


def shown_letters(page: Any, drawn: Any, *, render: bool) -> tuple[list[Box], int]:
    """Those not invisible or struck out, and what was filled in. Then the `turn` of most."""
    letters, marks = [_letter(char) for char in page.chars], list(_annotations(page))
    filled = [(_value(mark), _place(mark["Rect"], page)) for mark in marks]
    if render and letters:
        picture = Picture(drawn)
        letters = inked(letters, drawn, picture)
        if not any("FT" in mark for mark in marks):  # a form's fields know their own ticks
            squares = [_box(rect) for rect in page.rects if _is_tick_box(rect)]
            filled += [("☒" if picture.has_ink(box) else "☐", box) for box in squares]
    shapes = map(_box, [*page.lines, *page.rects, *page.curves])
    lines = [shape for shape in shapes if min(shape.width, shape.height) < 2]
    for mark in marks:
        if mark.get("Subtype") == "StrikeOut":  # by a reviewer
            quads = np.reshape(mark.get("QuadPoints") or mark["Rect"] * 2, (-1, 8))
            lines += [_place(quad, page) for quad in quads]
    turns = [letter.turn for letter in letters if letter.turn != SLANTING]
    held = [turned(line, turn) for turn in set(turns) for line in lines]
    struck = {letter for line in held if line.width > 2 for letter in _struck_by(line, letters)}
    turn, size = min(multimode(turns), default=0), usual_size(letters)
    fields = [_field(text, turned(place, turn), size) for text, place in filled if text.strip()]
    return [letter for letter in letters if letter not in struck] + fields, turn


def _box(thing: dict[str, Any]) -> Box:
    return Box(thing.get("text", ""), thing["x0"], thing["top"], thing["x1"], thing["bottom"])


def _letter(char: dict[str, Any]) -> Box:
    quarters = math.degrees(math.atan2(char["matrix"][1], char["matrix"][0])) / 90
    slants = abs(quarters - round(quarters)) > 0.22
    letter = turned(_box(char), SLANTING if slants else round(quarters) % 4)
    letter.size, letter.font = round(letter.height, 1), str(char["fontname"]).lower()
    letter.bold = bool(_BOLD.search(letter.font))
    if symbols := re.search("|".join(_SYMBOLS), letter.font):
        letter.text = letter.text.translate(_SYMBOLS[symbols[0]])
    return letter


def _is_tick_box(rect: dict[str, Any]) -> bool:
    small_square = 5 < rect["width"] < 18 and abs(rect["width"] - rect["height"]) < 1
    return small_square and rect["stroke"] and not rect["fill"]


def _struck_by(line: Box, letters: list[Box]) -> list[Box]:
    """It runs through their middle. A rule that happens to cross text is much longer."""
    y = line.top + line.height / 2
    crossed = [
        c
        for c in letters
        if c.top + 0.3 * c.size < y < c.top + 0.68 * c.size
        and line.left < c.left + c.width / 2 < line.right
        and c.turn == line.turn
    ]
    return crossed if sum(c.width for c in crossed) > 0.7 * line.width else []


def _annotations(page: Any) -> Iterator[dict[str, Any]]:
    """Each with what it inherits, and no more: pdfplumber would follow a link to its whole page."""
    for reference in list_value(page.page_obj.annots):
        mark, above = dict[str, Any](), dict_value(reference)
        for _ in range(10):
            mark, above = above | mark, dict_value(above.get("Parent"))
        mark = {key: _plain(mark[key]) for key in _KEPT if key in mark}
        if "Rect" in mark and not mark.get("F", 0) & _UNSHOWN:
            yield mark


def _plain(value: Any) -> Any:
    """A PDF's references, names, strings and streams, as Python's own values."""
    if isinstance(value := resolve1(value), list):
        return [_plain(item) for item in value]
    value = value.get_data() if hasattr(value, "get_data") else getattr(value, "name", value)
    return decode_text(value) if isinstance(value, bytes) else value


def _place(corners: Any, page: Any) -> Box:
    """The box round an annotation's corners, which are measured up from the uncropped page."""
    xs, ys = (np.reshape(corners, (-1, 2)) - page.page_obj.mediabox[:2]).T.tolist()
    return Box("", min(xs), page.height - max(ys), max(xs), page.height - min(ys))


def _value(mark: dict[str, Any]) -> str:
    """What is typed into a form, or onto the page, is kept apart from its text."""
    kind, flags, value = mark.get("FT"), mark.get("Ff", 0), mark.get("V") or ""
    if mark.get("Subtype") == "FreeText":
        return str(mark.get("Contents") or "")
    if kind == "Btn" and not flags & _PUSH_BUTTON:
        return "☐" if mark.get("AS", value) in ("", "Off", None) else "☒"
    if kind in ("Tx", "Ch") and not flags & _PASSWORD:
        labels = {str(one[0]): one[-1] for one in mark.get("Opt", []) if isinstance(one, list)}
        chosen = value if isinstance(value, list) else [value]
        return ", ".join(str(labels.get(str(one), one)) for one in chosen)
    return ""


def _field(text: str, place: Box, size: float) -> Box:
    """The whole value is one "letter", on the first line of its place."""
    top = place.top + min((place.height - size) / 2, size)
    return Box(text, place.left, top, place.right, top + size, size, is_field=True, turn=place.turn)
