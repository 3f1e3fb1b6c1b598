"""What one page of a PDF draws: letters and lines, which we join into boxes of text and tables."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, pairwise
from statistics import multimode
from typing import Any

from course.loading.tables import Cell, Row

RAISED = "\ufffa"  # stands before a raised number or sign: a power, or a footnote's mark
SCANNED = "scan"  # the `font` of what OCR has read
SLANTING = 4  # the `turn` of a watermark, which is upright no way round
_WORD_GAP, _COLUMN_GAP = 0.15, 0.9  # ems
_RIGHT_TO_LEFT = "[\u0590-\u065f\u066e-\u06ef\ufb1d-\ufefc]"


@dataclass(eq=False)
class Box:
    """A letter, a shape, a stretch of text, or a table if it has `rows`.

    Its edges are measured with the page held so that it is upright, and `top` grows downwards.
    """

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0  # of its type. Gaps are measured in ems, which are multiples of this
    font: str = ""
    bold: bool = False  # in a table, this speaks of the first row
    rows: list[Row] = field(default_factory=list)
    is_field: bool = False  # it holds what was filled in on a form
    turn: int = 0  # how the page is held, in quarter turns clockwise
    page: int = 0
    depth: float = 0.5  # how far down the page it is, from 0 to 1
    room: float = 0  # what is left between its end and the right edge of its column

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def turned(box: Box, turn: int) -> Box:
    """Where the box lies when the page is held another way round."""
    if turn == box.turn:
        return box
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    for _ in range((turn - box.turn) % 4):
        left, top, right, bottom = -bottom, left, -top, right
    return replace(box, left=left, top=top, right=right, bottom=bottom, turn=turn)


def merged(boxes: list[Box]) -> Box:
    """One box as wide as them all. A raised mark or a large first letter makes it no taller."""
    size = usual_size(boxes)
    main = max(boxes, key=lambda box: (box.size == size, len(box.text)))
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    is_field = any(box.is_field for box in boxes)
    return replace(main, text=text_of(boxes), left=left, right=right, is_field=is_field)


def usual_size(boxes: Iterable[Box]) -> float:
    return max(multimode(box.size for box in boxes for _ in box.text), default=10)


def _is_bold(boxes: list[Box]) -> bool:
    """Only words count, as figures and signs often come from another font."""
    return {box.bold for box in boxes if any(map(str.isalpha, box.text))} == {True}


def text_of(boxes: list[Box], between: str = " ") -> str:
    return between.join(box.text for box in boxes)


def grouped(boxes: Iterable[Box], belongs: Callable[[list[Box], Box], bool]) -> list[list[Box]]:
    """Each box joins the group before it if it `belongs` there, and otherwise starts a new one."""
    groups: list[list[Box]] = []
    for box in boxes:
        if groups and belongs(groups[-1], box):
            groups[-1].append(box)
        else:
            groups.append([box])
    return groups


def lines_of(boxes: list[Box]) -> list[list[Box]]:
    """Boxes that stand level with each other, from the top down and from left to right."""
    lines = grouped(sorted(boxes, key=lambda box: box.top), lambda line, box: _level(line[0], box))
    return [sorted(line, key=lambda box: box.left) for line in lines]


def _level(a: Box, b: Box) -> bool:
    shared = min(a.bottom, b.bottom) - max(a.top, b.top)
    return shared > min(a.height, b.height) / 2 and not (a.rows or b.rows)


def overlap(a: Box, b: Box) -> float:
    """How much of their width they share."""
    return min(a.right, b.right) - max(a.left, b.left)


def touches(run: list[Box], letter: Box) -> bool:
    """Whether a letter carries straight on from those before it, with one space at most."""
    last = run[-1]
    gap = abs(letter.left - last.right) + abs(letter.top - last.top)
    return gap <= letter.size / 10 and not (last.text + letter.text).isspace()


def read_page(page: Any, letters: list[Box], turn: int) -> list[list[Box]]:
    """The boxes that are upright at this `turn`, then at each other one, and then what slants."""
    tables = [
        [Box("", *cell) for cell in table.cells]
        for table in sorted(page.find_tables(), key=lambda table: -len(table.cells))
        if len(table.columns) > 1  # one column is just a frame round some text
    ]
    held = _by_cell([letter for letter in letters if letter.turn != SLANTING], [*chain(*tables)])
    found = held[None] + [_table(cells, held) for cells in tables if any(map(held.get, cells))]
    views: dict[int, list[Box]] = {way: [] for way in (turn, 0, 1, 2, 3)}
    for box in found:
        sheet = turned(Box("", *page.bbox), box.turn)
        box.depth = (box.top - sheet.top) / sheet.height
        views[box.turn].append(box)
    slanting = "".join(letter.text for letter in letters if letter.turn == SLANTING)
    return [*views.values(), [Box(slanting, 0, 0, 0, 0)] if slanting.strip() else []]


def _by_cell(letters: list[Box], cells: list[Box]) -> dict[Box | None, list[Box]]:
    """The text in each cell, and in none. Text that overflows a cell belongs where it began."""
    held: dict[Box | None, list[Box]] = defaultdict(list)
    for run in grouped(letters, touches):
        first = turned(next((letter for letter in run if letter.text.strip()), run[0]), 0)
        x, y = first.left + first.width / 2, first.top + first.height / 2
        cell = next((c for c in cells if c.top <= y < c.bottom and c.left <= x < c.right), None)
        held[cell] += run
    return {cell: _stretches(held[cell]) for cell in [None, *cells]}


def _table(cells: list[Box], held: dict[Box | None, list[Box]]) -> Box:
    """It lies as most of its cells do, for narrow columns may have their headers on end."""
    turn = min(multimode(held[cell][0].turn for cell in cells if held[cell]))
    contents = {turned(cell, turn): held[cell] for cell in cells}
    for cell, boxes in contents.items():
        cell.text = "\n".join(map(text_of, lines_of(boxes)))
        cell.size, cell.bold = usual_size(boxes), _is_bold(boxes)
    cells = sorted(contents, key=lambda cell: cell.left)
    left, right = cells[0].left, max(cell.right for cell in cells)
    tops, bottom = sorted({cell.top for cell in cells}), max(cell.bottom for cell in cells)
    # A cell that is merged downwards belongs to every row that it reaches.
    grid = [[cell for cell in cells if cell.top <= y < cell.bottom] for y in tops]
    table = Box(text_of(cells), left, tops[0], right, bottom, usual_size(cells), turn=turn)
    table.rows = [[Cell(c.text, c.left - left, c.right - left) for c in row] for row in grid]
    table.bold = _is_bold(grid[0])
    return table


def _stretches(letters: list[Box]) -> list[Box]:
    """Letters joined in the order they were drawn. Some are drawn twice, to look bold."""
    drawn = []
    for last, letter in pairwise([Box("", 0, 0, 0, 0), *_left_to_right(letters)]):
        moved = abs(letter.left - last.left) + abs(letter.top - last.top)
        if letter.text.strip() and (letter.text != last.text or moved > letter.size / 10):
            drawn.append(replace(letter, text=f" {letter.text}") if last.text.isspace() else letter)
    boxes = map(_joined, grouped(drawn, _follows))
    return list({(box.text, round(box.left), round(box.top)): box for box in boxes}.values())


def _follows(stretch: list[Box], letter: Box) -> bool:
    """Whether it comes next on the same line, or is a small index just above or below."""
    first = stretch[0]
    gap = (letter.left - stretch[-1].right) / max(letter.size, first.size, 1)
    is_index = letter.size < 0.85 * first.size and abs(letter.top - first.top) < first.size
    on_line = _level(first, letter) or (is_index and gap < _WORD_GAP)
    return on_line and -1 < gap < _COLUMN_GAP and letter.turn == first.turn


def _joined(stretch: list[Box]) -> Box:
    """Many PDFs draw no spaces, but leave gaps."""
    text = stretch[0].text
    for last, letter in pairwise(stretch):
        raised = letter.size < 0.85 * last.size and letter.bottom < last.bottom - 1
        if letter.left - last.right > _WORD_GAP * max(letter.size, stretch[0].size):
            text += " "
        elif (raised and letter.text in "0123456789") or letter.text in {*"*†‡"} - {text[-1]}:
            text += RAISED
        text += letter.text
    return replace(merged(stretch), text=_as_read(" ".join(text.split())), bold=_is_bold(stretch))


def _left_to_right(letters: list[Box]) -> list[Box]:
    """Hebrew and Arabic may be drawn from either end."""
    if not re.search(_RIGHT_TO_LEFT, text_of(letters)):
        return letters
    lines = groupby(letters, key=lambda letter: round(letter.bottom / 5))
    return [letter for _, line in lines for letter in sorted(line, key=lambda one: one.left)]


def _as_read(text: str) -> str:
    """Such a line is read from its right, but for the numbers and Latin words in it."""
    if len(re.findall(_RIGHT_TO_LEFT, text)) <= len(re.findall("[A-Za-z]", text)):
        return re.sub(f"{_RIGHT_TO_LEFT}+( {_RIGHT_TO_LEFT}+)*", lambda run: run[0][::-1], text)
    latin = r"(?:[A-Za-z]+ (?=[A-Za-z])|[A-Za-z\d]+[-.,:/]?(?=[A-Za-z\d]))*[A-Za-z\d]+"
    pieces = re.findall(f"{latin}|.", text)
    return unicodedata.normalize("NFKC", "".join(reversed(pieces)))
