"""The order in which a person reads a page: past its margins, and down one column at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from course.loading.pdf.page import SCANNED, Box, lines_of, merged, overlap, text_of
from course.loading.tables import Row, plain_row

_MARGIN = 0.2  # the share of a page, at the top and at the bottom, that may hold a running line
_NARROWEST_COLUMN = 9  # ems
_PAGE_NUMBER = re.compile(r"(?i)[-–—\s]*(page )?\d{1,4}( ?(/|of) ?\d+)?[-–—\s]*")


def without_headers_and_footers(pages: list[list[Box]], body_size: float) -> list[list[Box]]:
    """Drop page numbers, and the lines that stand in the margins of page after page."""
    lines = [line for boxes in pages for line in _in_margins(boxes)]
    pages_with = defaultdict(set)
    for line in lines:
        for mark in _marks(line, body_size):
            pages_with[mark].add(line[0].page)
    running = set[Box]()
    for line in lines:
        seen = max(len(pages_with[mark]) for mark in _marks(line, body_size))
        if seen >= (2 if len(pages) <= 4 else 3) or _PAGE_NUMBER.fullmatch(text_of(line)):
            running.update(line)
    kept = [[box for box in boxes if box not in running] for boxes in pages]
    return kept if any(kept) else pages


def _in_margins(boxes: list[Box]) -> Iterator[list[Box]]:
    """The outermost lines, where a clear gap parts them from the rest of the page."""
    lines = lines_of(boxes)
    for ordered in lines, lines[::-1]:
        waiting = []
        for line, inner in zip(ordered[:3], [*ordered[1:4], None]):
            box = line[0]
            if box.rows or _MARGIN < box.depth < 1 - _MARGIN:
                break
            waiting.append(line)
            if not inner or max(inner[0].top - box.bottom, box.top - inner[0].bottom) > box.size:
                yield from waiting
                waiting = []


def _marks(line: list[Box], body_size: float) -> list[tuple]:
    """What would be the same on another page: the text, or all but a number that counts pages."""
    text, size, page = text_of(line), round(line[0].size), line[0].page
    counting = [
        (text[: number.start()] + text[number.end() :], int(number[0]) - page, size)
        for number in re.finditer(r"\d+", text)
        if abs(int(number[0][:9]) - page) < 100  # "Invoice 1001" is not counting pages
        and line[0].size <= 1.1 * body_size  # nor is the heading "Chapter 2"
    ]
    return [(text, None, size), *counting]


def columns(boxes: list[Box]) -> list[list[Box]]:
    """The page in parts, in reading order. Each part is simply read from top to bottom."""
    edges = Counter(round(box.left) for box in boxes if _is_prose(box))
    for edge in sorted(edge for edge, count in edges.items() if count > 1):
        gutter = edge - 2
        across = sorted(box.top for box in boxes if box.left < gutter < box.right)
        for top, bottom in zip([float("-inf"), *across], [*across, float("inf")]):
            band = [box for box in boxes if top < box.top < bottom]
            left = [box for box in band if box.right <= gutter]
            right = [box for box in band if box.left >= gutter]
            if not _side_by_side(left, right):
                continue
            last = max(left, key=lambda box: box.top)
            others = max(box.bottom for box in band if box is not last)
            if bottom - last.bottom < last.top - others:  # the heading of what comes below
                bottom, left = last.top, [box for box in left if box is not last]
            above = [box for box in boxes if box.top <= top]
            below = [box for box in boxes if box.top >= bottom]
            return [part for side in (above, left, right, below) for part in columns(side)]
    return [boxes] if boxes else []


def _is_prose(box: Box) -> bool:
    return box.width > _NARROWEST_COLUMN * box.size


def _side_by_side(left: list[Box], right: list[Box]) -> bool:
    """Whether these are two columns of running text, rather than parts of one table."""
    if not (left and right):
        return False
    a, b = merged(left), merged(right)
    # In a scan we see no rules, so a table inside one column looks like scraps of text.
    scan_in_halves = a.font == SCANNED and min(a.width, b.width) > 0.9 * max(a.width, b.width)
    running = _is_running_text(left) + _is_running_text(right)
    top = max(min(box.top for box in side) for side in (left, right))
    alongside = all(any(box.bottom > top for box in side) for side in (left, right))
    return alongside and running >= (1 if scan_in_halves else 2)


def _is_running_text(side: list[Box]) -> bool:
    prose = [box for box in side if _is_prose(box)]
    return len(prose) >= 2 and len(text_of(prose)) >= 0.7 * len(text_of(side))


def lines_and_tables(column: list[Box], *, after_table: bool) -> Iterator[Box]:
    """A box for each line of a column, and one for each table that only its alignment shows."""
    lines, edge = lines_of(column), max(box.right for box in column)
    while lines:
        rows, used = _aligned_rows(lines)
        bold = all(box.bold for box in lines[0])
        headed = bold and len(rows) > 1 and not any(box.bold for box in lines[used - 1])
        is_table = rows and (headed or (len(lines[0]) > 2 and (after_table or len(rows) > 2)))
        used = used if is_table else 1
        whole = merged([box for line in lines[:used] for box in line])
        whole.room = edge - whole.right
        if is_table:
            whole.rows, whole.bold = rows, bold
        yield whole
        lines, after_table = lines[used:], False


def _aligned_rows(lines: list[list[Box]]) -> tuple[list[Row], int]:
    """The rows of a table that starts at the first line, if one does, and the lines it takes."""
    spans, used = [replace(box) for box in lines[0]], 0
    grid: list[list[str]] = []
    for above, line in pairwise([lines[0], *lines]):
        places = [int(np.argmax([overlap(span, box) for span in spans])) for box in line]
        for place, box in zip(places, line):
            span = spans[place]
            span.left, span.right = min(span.left, box.left), max(span.right, box.right)
        gap = (line[0].top - above[0].bottom) / max(line[0].size, 1)
        wrapped = len(line) <= len(spans) / 2 and gap < 0.5 and places[0] > 0
        collide = any(a.right >= b.left for a, b in pairwise(spans))
        if collide or gap > 2.5 or line[0].rows or (len(line) < 2 and not wrapped):
            break
        if not wrapped:
            grid.append([""] * len(spans))
        for place, box in zip(places, line):
            grid[-1][place] = f"{grid[-1][place]}\n{box.text}".strip()
        used += 1
    return [plain_row(row) for row in grid], used
