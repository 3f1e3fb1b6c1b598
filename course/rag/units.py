"""Cutting Markdown into units that make sense alone: sentences, list items, rows and code.

Selection shows them to the writer, and verification shows them to the judge.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from course.rag.chunking import heading_path, line_starts, plain_heading
from course.rag.cleaning import row_as_text
from course.rag.records import Chunk, Span
from course.rag.splitting import (
    is_code,
    join_sentences,
    merge_pieces,
    recursive_split,
    sentence_spans,
    trimmed,
)

# Indented text is read as prose, which it is in a call-out box and in most plain text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "code"])
_LONGEST = 700  # characters in a unit. A longer sentence or block of code is cut
_UNSEEN = re.compile(  # what a reader of the rendered page does not see, outside `code`
    r"(?P<code>`[^`\n]+`)|~~.+?~~|<(?P<tag>s|del|strike)>(?:(?!<(?P=tag)>).)*?</(?P=tag)>"
    r"|<!--(?:(?!<!--).)*?-->|\{%[^{}]*%\}"
    r"|!\[[^\]]*\]\([^)]*\)|\[(?=[^\[\]]*\]\()|\]\((?:[^()]|\([^()]*\))*\)|\*\*"
    r"|</\w+>|<\w+ [^<>]*=[^<>]*>|<(?:[biup]|code|div|em|figcaption|strong|summary)>"
    r"|^[ \t]*!!! \w+",
    re.DOTALL | re.MULTILINE,
)
_LINE_BREAK = re.compile(r"<br ?/?>")
_GAPS = re.compile(rf"(?m){_LINE_BREAK.pattern}|^[ \t>]*>")  # the marks of a block quotation too
_TICKED = re.compile(r"(?m)^[ \t]*\S+ \[[xX]\] ")
# The models' tokenisers know none of these marks, so to them a tick is the same as a cross.
_MARKS = str.maketrans(
    {"☐": "(not ticked)", "\ufe0f": ""}
    | dict.fromkeys("☑☒", "(ticked)")
    | dict.fromkeys("✓✔✅", "(yes)")
    | dict.fromkeys("✗✘✕✖❌", "(no)")
)
_ALL_BOLD = re.compile(r"\*\*[^*.]+\*\*:?")  # a paragraph that stands in for a heading
_POINTS_BACK = re.compile(
    r"(It|Its|They|Their|This|These|That|Those|He|His|She|Her|However|But|Otherwise|Except"
    r"|Instead|Footnote|For example|For instance|The (only |one )?exceptions?)\b"
)


@dataclass(frozen=True)
class Unit:
    """One sentence, row or block of code. `text` is what a reader sees from `start` to `end`.

    `leads` are the units that govern it: a list's lead-in, the introduction to a block of code,
    or the sentence that "It" or "However" points back to. Units of one `family` belong together.
    """

    start: int
    end: int
    text: str
    kind: str  # "sentence", "item", "row" or "code"
    heading: tuple[str, ...]
    leads: tuple["Unit", ...]
    family: int

    def __hash__(self) -> int:
        return hash((self.start, self.text))


Leads = tuple[Unit, ...]


def together(chosen: Sequence[Unit]) -> str:
    """The text of some units of one page, in reading order, and with all that governs them."""
    return join_sentences([unit.text for unit in with_leads(chosen)])


def with_leads(chosen: Sequence[Unit]) -> list[Unit]:
    return sorted({u for unit in chosen for u in (*unit.leads, unit)}, key=lambda u: u.start)


def units_in(passage: Chunk) -> list[Unit]:
    """The units that a passage holds, or cuts into."""
    every = units(passage.document.text)
    first = bisect_right(every, passage.start, key=lambda unit: unit.end)
    return list(every[first : bisect_left(every, passage.end, key=lambda unit: unit.start)])


def under_heading(chosen: Sequence[Unit], title: str) -> str:
    """What a model reads of some units: the title and headings tell it what they are about."""
    return f"{heading_path(title, chosen[0].heading)}\n{together(chosen)}".lstrip()


@lru_cache(maxsize=256)
def units(text: str) -> tuple[Unit, ...]:
    r"""Every unit of a text, in order.

    >>> page = "Never:\n\n- light **fires**\n- dig\n\n| Tool | Fee |\n|-|-|\n| Hoe | $2 |"
    >>> [together([unit]) for unit in units(page)[2:]]
    ['Never:\n- dig', '| Tool: Hoe | Fee: $2 |']
    """
    reader = _Reader(text)
    reader.read(SyntaxTreeNode(_MARKDOWN.parse(text)).children, (), None)
    return tuple(reader.found)


class _Reader:
    """Walks the blocks of a page, and keeps track of the headings above each."""

    def __init__(self, text: str) -> None:
        self.text, self.found, self.path = text, list[Unit](), dict[int, str]()
        self.has_ticks = cache(lambda span: bool(_TICKED.search(text, *span)))
        self.lines = line_starts(text)

    def read(self, blocks: list[SyntaxTreeNode], leads: Leads, in_list: Span | None) -> None:
        opening, before = len(self.found), None  # `before` is the last sentence just above
        for block in blocks:
            span, count, above = self.span(block), len(self.found), leads
            words = block.children[0].content if block.type in ("heading", "paragraph") else ""
            if before and (before.text.endswith(":") or not words or _POINTS_BACK.match(words)):
                above = (*before.leads, before)
            elif in_list and count > opening:  # the rest of an item is about its first line
                above = (*leads, self.found[opening])
            if block.type == "heading" or (not in_list and _ALL_BOLD.fullmatch(words)):
                depth = int(block.tag[1]) if block.type == "heading" else 7
                self.path = {level: title for level, title in self.path.items() if level < depth}
                self.path[depth] = plain_heading(visible(words))
            elif block.type == "paragraph":
                self.paragraph(span, above, in_list)
            elif block.type == "fence":
                for place, code in _code(self.text, *span, block.info):
                    self.add(place, code, "code", above, in_list)
            elif block.type == "table":
                for row, said in _rows(block):
                    self.add(self.span(row), said, "row", above, in_list)
            elif block.type == "blockquote":
                self.read(block.children, above, in_list)
            else:
                for item in block.children:
                    self.read(item.children, above, in_list or span)
            is_prose = block.type == "paragraph" and len(self.found) > count
            before = self.found[-1] if is_prose and self.found[-1].kind != "row" else None

    def paragraph(self, span: Span, above: Leads, in_list: Span | None) -> None:
        first = len(self.found)
        for place, said in _sentences(self.text, *span):
            opens = len(self.found) == first
            if said.startswith("|"):  # the loaders write each row with its headers
                self.add(place, said, "row", above, in_list)
            elif in_list and opens:
                self.add(place, self.with_box_read(said, in_list), "item", above, in_list)
            else:
                opening = [self.found[first]] if in_list else []
                referred = self.found[-1:] if _POINTS_BACK.match(said) and not opens else []
                further = [lead for unit in referred for lead in unit.leads[-1:]]
                leads = tuple(dict.fromkeys([*above, *opening, *further, *referred]))
                self.add(place, said, "sentence", leads, in_list)

    def with_box_read(self, item: str, in_list: Span) -> str:
        """Beside ticked boxes an empty one means no. With none ticked, they are things to do."""
        if not (box := re.match(r"(\S+) \[([ xX])\] ", item)):
            return item
        refused = box[2] == " " and self.has_ticks(in_list)
        return f"{box[1]} {'Not true: ' if refused else ''}{item[box.end() :]}"

    def add(self, span: Span, said: str, kind: str, leads: Leads, in_list: Span | None) -> None:
        start, end = trimmed(self.text, *span)
        family = leads[0].family if leads and kind != "row" else (in_list or span)[0]
        heading = tuple(filter(None, self.path.values()))
        said = said if kind == "code" else said.translate(_MARKS)
        self.found.append(Unit(start, end, said, kind, heading, leads, family))

    def span(self, block: SyntaxTreeNode) -> Span:
        first, last = block.map or (0, 0)
        return self.lines[first], self.lines[last]


def visible(text: str) -> str:
    """Text as a reader sees it, on one line: no link targets or tags, and nothing struck out.

    >>> visible("It costs ~~$18~~ **$24** at [the desk](desk.md).")
    'It costs $24 at the desk.'
    """
    return " ".join(
        _UNSEEN.sub(lambda match: match["code"] or "", _LINE_BREAK.sub(" ", text)).split()
    )


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[Span, str]]:
    """A paragraph's sentences. They are found in what is seen, and placed in what is written."""
    written = _GAPS.sub(lambda gap: " " * len(gap[0]), text[start:end])
    hidden = {i for m in _UNSEEN.finditer(written) if not m["code"] for i in range(*m.span())}
    places = [i for i in range(len(written)) if i not in hidden]
    seen, edges = "".join(written[i] for i in places), [-1, *places, len(written)]
    for first, last in sentence_spans(seen):
        for a, b in _short(seen[first:last], first):
            if said := " ".join(seen[a:b].split()):
                yield (start + edges[a] + 1, start + edges[b + 1]), said


def _code(text: str, start: int, end: int, info: str) -> Iterator[tuple[Span, str]]:
    indent = len(re.split("[`~]", text[start:end], maxsplit=1)[0])
    for a, b in _short(text[start:end], start):
        rows = [re.sub(rf"^[ >]{{0,{indent}}}", "", row) for row in text[a:b].split("\n")]
        if code := "\n".join(row for row in rows if not is_code(row.strip())).strip("\n"):
            language = "".join(info.split()[:1])
            yield (a, b), f"```{language}\n{code}\n```"


def _rows(table: SyntaxTreeNode) -> Iterator[tuple[SyntaxTreeNode, str]]:
    """Each row under the header, and its text with the headers."""
    rows = [row for part in table.children for row in part.children]
    header, *body = ([visible(cell.children[0].content) for cell in row.children] for row in rows)
    for row, cells in zip(rows[1:], body):
        if any(cells):
            yield row, f"| {row_as_text(header, cells)} |"


def _short(text: str, start: int) -> list[Span]:
    return merge_pieces(recursive_split(text, _LONGEST, ["\n\n", "\n", " "]), _LONGEST, start)
