"""The pieces of Markdown that every format is turned into."""

import re
from collections.abc import Iterable

from course.rag.cleaning import clean_text
from course.rag.splitting import sentence_spans

# Colour and control codes, marks with no width, half characters, and icon fonts' private symbols.
_UNREADABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\uf8ff\U000f0000-\U0010ffff]"
)
NOTE = "\ufff9{}\ufffb"  # a footnote at its mark, between Unicode's brackets for annotations
_NOTE = re.compile(NOTE.format("([^\ufff9\ufffb]*)"))
_BOXES = str.maketrans("🗹🗷🞎🗶🗸", "☒☒☐✗✓")  # as Word's Wingdings come out


def one_line(text: str) -> str:
    return with_notes(clean_text(" ".join(_UNREADABLE.sub("", text).translate(_BOXES).split())))


def with_notes(text: str) -> str:
    """Each footnote, after the sentence that holds its mark.

    >>> with_notes(f"Lockers{NOTE.format('Small ones.')} cost $9. Hooks are free.")
    'Lockers cost $9. Footnote: Small ones. Hooks are free.'
    """
    for note in reversed(list(_NOTE.finditer(text))):
        before, after = text[: note.start()], text[note.end() :]
        ended = re.search(r"[.!?。！？][\"”’)]*$", before[-5:])
        cell = after[:2000].partition(" |")[0]  # in a row, a note stays in its cell
        end = 0 if ended else next((end for _, end in sentence_spans(f"x{cell}")), 1) - 1
        text = f"{before}{after[:end]} Footnote: {note[1]}{after[end:]}"
    return text


def numeral(number: int, style: str) -> str:
    """A list's number, in the style of "1", "a", "A", "i" or "I".

    >>> numeral(3, "a"), numeral(14, "I")
    ('c', 'XIV')
    """
    from pdfminer.utils import format_int_roman

    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    letters = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    text = letters if style in "aA" else format_int_roman(number)
    return text.upper() if style.isupper() else text


def paragraph(text: str) -> str:
    r"""A line that cannot be taken for a heading, or for the start of a block of code.

    >>> print(paragraph("# of nights:\n3"))
    \# of nights: 3
    """
    return re.sub(r"^(?=#+ |```|~~~|[-=]+$)", r"\\", one_line(text))


def heading(text: str, level: int) -> str:
    title = one_line(text)
    return title and f"{'#' * min(level, 6)} {title}"


def code(text: str) -> str:
    """Text with its lines kept, inside a fence that is longer than any it holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    body = _UNREADABLE.sub("", text).strip("\n").rstrip()
    return body and f"{fence}\n{body}\n{fence}"


def joined(blocks: Iterable[str]) -> str:
    return "".join(f"{block}\n\n" for block in blocks if block)
