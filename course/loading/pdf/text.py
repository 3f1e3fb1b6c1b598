"""The lines of a PDF, joined into the headings, paragraphs and tables that they were set from."""

import re
from itertools import chain, pairwise
from statistics import median_low

from course.loading.markdown import NOTE, heading, joined, paragraph, with_notes
from course.loading.pdf.layout import columns, lines_and_tables, without_headers_and_footers
from course.loading.pdf.page import RAISED, Box, grouped, lines_of, overlap, text_of, usual_size
from course.loading.tables import table_lines
from course.rag.bm25 import UNSPACED
from course.rag.cleaning import clean_text

_BULLET = r"[•◦▪■●‣\uf0a7\uf0b7]\s*|[-–*] "
_ITEM = re.compile(rf"{_BULLET}|\(?\d{{1,2}}(?:[.)] |、)")
_SENTENCE_END = r"[.!?:。！？：][\"”’)）]*"
_WIDE = f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]"
_LONGEST_HEADING = 120  # characters
_MARK = r"([0-9]{1,3}|[*†‡]+)"


def markdown_pages(pages: list[list[Box]]) -> list[str]:
    """The text of each page. A sentence that runs over stays on the page where it began."""
    for page, boxes in enumerate(pages):
        for box in boxes:
            box.page = page
    body = usual_size(chain(*pages))
    words = set(re.findall(r"\w+(?:-\w+)*", text_of([*chain(*pages)]).lower()))
    lines: list[Box] = []
    notes = []
    for boxes in without_headers_and_footers(pages, body):
        others, own = _split_footnotes(boxes, body)
        notes.append({mark: _unwrap(note, words) for mark, note in own.items()})
        for column in columns(others):
            lines += lines_and_tables(column, after_table=bool(lines and lines[-1].rows))
    blocks = _blocks(lines)
    styles = sorted({_style(block) for block in blocks if _is_heading(block, body)}, reverse=True)
    found: list[list[str]] = [[] for _ in pages]
    for block in blocks:
        if block[0].rows:
            texts = _table(block, words)
        elif _is_heading(block, body):
            title = _unwrap(text_of(block, "\n"), words)
            texts = [(block[0].page, heading(title, styles.index(_style(block)) + 1))]
        else:
            texts = [(page, paragraph(_unwrap(text, words))) for page, text in _by_page(block)]
        for page, text in texts:
            found[page].append(_place_footnotes(text, notes[page]))
    return [joined(texts) for texts in found]


def _blocks(lines: list[Box]) -> list[list[Box]]:
    """The lines of each paragraph together, and the parts of each table."""
    gaps = [_gap(a, b) for a, b in pairwise(lines) if b.text[:1].islower()]
    usual = median_low([gap for gap in gaps if 0 <= gap < 1.6] or [0.3])
    return grouped(
        lines, lambda block, b: _same_table(block, b) or _same_paragraph(block, b, usual)
    )


def _gap(above: Box, line: Box) -> float:
    """In ems. It is below zero where a new column or page begins."""
    return (line.top - above.bottom) / max(line.size, 1) if line.page == above.page else -1


def _same_paragraph(block: list[Box], b: Box, usual_gap: float) -> bool:
    a, gap = block[-1], _gap(block[-1], b)
    if a.rows or b.rows or abs(a.size - b.size) > 0.6 or gap > 1.6 or _ITEM.match(b.text):
        return False
    if a.is_field or b.is_field or b.text[0] in "☐☒☑✓✔✗":  # each line of a form stands alone
        return False
    ended = re.search(f"{_SENTENCE_END}$", a.text)
    if not ended and b.text[0].islower() and (gap < usual_gap + 0.3 or a.bold == b.bold):
        return True
    # A line was wrapped only if the next word would not have fitted on it.
    word = 2 if re.match(_WIDE, b.text) else len(b.text.split()[0]) + 2
    if a.bold != b.bold or a.room > word * b.width / len(b.text):
        return False
    return not ended or (-0.5 < gap < usual_gap + 0.3 and b.left < a.left + b.size / 2)


def _same_table(parts: list[Box], line: Box) -> bool:
    """Whether a table carries on from the page or column before, with the same cells."""
    above = parts[-1]
    if not (above.rows and line.rows and _gap(above, line) < -0.5):
        return False
    last, first = above.rows[-1], line.rows[0]
    if line.bold and [c.text for c in first] != [c.text for c in parts[0].rows[0]]:
        return False  # it brings its own header
    return len(last) == len(first) and all(abs(a.right - b.right) < 3 for a, b in zip(last, first))


def _table(parts: list[Box], words: set[str]) -> list[tuple[int, str]]:
    pages = [part.page for part in parts for _ in part.rows]
    rows = [
        [cell._replace(text=_unwrap(cell.text, words)) for cell in row]
        for part in parts
        for row in part.rows
    ]
    return list(zip(pages, table_lines(rows, marked=parts[0].bold)))


def _style(block: list[Box]) -> tuple[int, bool]:
    return round(block[0].size), block[0].bold


def _is_heading(block: list[Box], body_size: float) -> bool:
    box, text = block[0], text_of(block)
    if box.rows or len(text) > _LONGEST_HEADING or not any(map(str.isalpha, text)):
        return False
    large, bold = box.size > 1.12 * body_size, box.bold and box.size > 0.95 * body_size
    return (large and bold) or ((large or bold) and not text.endswith(tuple(".,;。，；")))


def _by_page(block: list[Box]) -> list[tuple[int, str]]:
    parts = {line.page: "" for line in block}
    for line in block:
        parts[line.page] += f"{line.text}\n"
    for page, following in zip(parts, list(parts)[1:]):
        end = re.search(r"[.!?][\"”’)]*\s|[。！？][”）]*", parts[following])
        cut = end.end() if end else parts[following].find("\n") + 1
        parts[page] += parts[following][:cut]
        parts[following] = parts[following][cut:]
    return [(page, re.sub(f"^(?:{_BULLET})", "- ", text)) for page, text in parts.items()]


def _unwrap(text: str, words: set[str]) -> str:
    r"""`clean_text`, knowing Chinese, and the document's own `words`.

    >>> _unwrap("well-\nknown water-\nproof 退\n货", {"well-known"})
    'well-known waterproof 退货'
    """

    def mend(broken: re.Match[str]) -> str:
        start, end = broken[1].lower(), broken[2].lower()
        if f"{start}-{end}" in words and start + end not in words:
            return f"{broken[1]}-{broken[2]}"
        # `clean_text` mends only a to z, and leaves a typographic hyphen alone.
        one_word = broken[1][-1].islower() and broken[2].islower()
        return f"{broken[1]}{'' if one_word else '-'}{broken[2]}"

    text = re.sub(rf"(?<={_WIDE})\n|\n(?={_WIDE})", "", re.sub(r"\(cid:\d+\)", "", text))
    return clean_text(re.sub(r"\b(\w+)[-‐]\n(\w+)", mend, text))


def _split_footnotes(boxes: list[Box], body_size: float) -> tuple[list[Box], dict[str, str]]:
    """A page's other boxes, and its notes by their marks.

    A note is small type with no larger type below it, and opens with a mark that is used above.
    """
    marks = set(re.findall(RAISED + _MARK, " ".join(box.text[1:] for box in boxes)))
    large = [box for box in boxes if box.rows or box.size > 0.95 * body_size]
    small = [box for box in boxes if marks and not any(_reaches_below(b, box) for b in large)]
    notes: dict[str, list[Box]] = {}
    for box in (box for line in lines_of(small) for box in line):
        start = re.match(f"{RAISED}?{_MARK}", box.text)
        if start and start[1] in marks - notes.keys():
            notes[start[1]] = [box]
        elif open_notes := [lines for lines in notes.values() if _carries_on(lines, box)]:
            open_notes[-1].append(box)
    texts = {mark: text_of(lines, "\n") for mark, lines in notes.items()}
    others = [box for box in boxes if not any(box in lines for lines in notes.values())]
    return others, {mark: text.partition(mark)[2].lstrip(".) \n") for mark, text in texts.items()}


def _place_footnotes(text: str, notes: dict[str, str]) -> str:
    """Any other raised number is a power, or points to a list of references."""

    def placed(mark: re.Match[str]) -> str:
        if mark[1] in notes:
            return NOTE.format(notes[mark[1]])
        return "^" * (mark[1].isdigit() and text[: mark.start()][-1:].isdigit()) + mark[1]

    return with_notes(re.sub(RAISED + _MARK, placed, text))


def _reaches_below(other: Box, box: Box) -> bool:
    return other.bottom > box.top + 1 and overlap(other, box) > 0


def _carries_on(lines: list[Box], box: Box) -> bool:
    return box.top - lines[-1].bottom < box.size and abs(box.left - lines[0].left) < 3 * box.size
