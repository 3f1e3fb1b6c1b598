"""From a document to its chunks: the splitters, made safe for any text and any option."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from markdown_it import MarkdownIt

from course._errors import InputError
from course.rag.chunk_context import Embed, join_alike, sentence_starts
from course.rag.records import Chunk, Document, Span
from course.rag.splitting import fixed_spans, merge_pieces, recursive_split, trimmed

# HTML is off because a stray tag would otherwise swallow the headings that follow it.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
CHUNKERS = ("fixed", "recursive", "heading", "semantic")
DEFAULT_SIZE = 600
_SEPARATORS = ["\n\n", "\n", ". ", "。", "? ", "! ", " "]


@dataclass
class Section:
    """The text under one heading. `cuts` are the places where a new block starts."""

    heading: tuple[str, ...]
    start: int
    end: int
    cuts: list[int] = field(default_factory=list)


def chunk_document(
    document: Document,
    *,
    chunker: str = "heading",
    size: int = DEFAULT_SIZE,
    overlap: int = 0,
    embed: Embed | None = None,
) -> list[Chunk]:
    """Cut a document into chunks of at most `size` characters.

    The heading chunker gives its chunks a `context`: the title and headings above them, and the
    headers of a table that began in an earlier chunk. The others give only a title that is not in
    the text, which search would otherwise never see.
    No chunk runs from one page to the next, so its page is right for all that it says.
    Only the semantic chunker needs `embed`.
    """
    check_chunking(chunker, size, overlap)
    title, text, outline = document.title, document.text, sections(document.text)
    parts = outline if chunker == "heading" else [Section((), 0, len(text))]
    parts = [page for part in parts for page in _on_pages(document, part)]
    if chunker == "fixed":
        spans = [
            (page.start + start, page.start + end)
            for page in parts
            for start, end in fixed_spans(text[page.start : page.end], size, overlap)
        ]
    elif chunker == "semantic":
        if embed is None:
            raise InputError("The semantic chunker needs an embedder: pass `embed`.")
        spans = _split_by_meaning(document, size, overlap, embed)
    else:
        spans = [span for part in parts for span in _split_section(text, part, size, overlap)]
    chunks, section_starts = [], [section.start for section in outline]
    unseen_title = "" if title in text else heading_path(title, ())
    tables = table_headers(text) if chunker == "heading" else []
    for start, end in spans:
        if text[start:end].strip():
            heading = outline[bisect_right(section_starts, start) - 1].heading
            context = heading_path(title, heading) if chunker == "heading" else unseen_title
            context += "".join(f" > {row}" for top, foot, row in tables if top <= start < foot)
            page = page_at(document, start)
            chunks.append(Chunk(document, start, end, heading=heading, page=page, context=context))
    return chunks


def paragraphs(document: Document) -> list[Chunk]:
    """The no-effort chunker: every run of lines between blank lines, headings aside."""
    runs = re.finditer(r"(?m)^(?!#+ ).+(?:\n.+)*", document.text)
    spans = [run.span() for run in runs if run[0].strip()]
    return [Chunk(document, start, end, page=page_at(document, start)) for start, end in spans]


def page_at(document: Document, position: int) -> int | None:
    """The page that a place in the text is on, counting from 1, or None if there are no pages."""
    return bisect_right(document.page_starts, position) or None


def check_chunking(chunker: str, size: int, overlap: int) -> None:
    if chunker not in CHUNKERS:
        raise InputError(f"There is no chunker {chunker!r}. Choose from {', '.join(CHUNKERS)}.")
    if size < 1:
        raise InputError(f"The chunk size must be at least 1 character, not {size}.")
    if not 0 <= overlap < size:
        raise InputError(
            f"The overlap must be 0 or more and smaller than the size ({size}), not {overlap}."
        )


def sections(text: str) -> list[Section]:
    r"""Split at headings as `heading_spans` does, but knowing all of Markdown.

    A heading with nothing under it joins the section that follows. A heading stays with its
    first block, and code stays with the paragraph that introduces it.

    >>> [s.heading for s in sections("Tents\n=====\nHi.\n\n## Poles\nThey bend.")]
    [('Tents',), ('Tents', 'Poles')]
    """
    found, previous, starts = [Section((), 0, len(text))], "heading_open", line_starts(text)
    path: dict[int, str] = {}
    tokens = _MARKDOWN.parse(text)
    for position, token in enumerate(tokens):
        if token.level > 0 or token.map is None:
            continue
        start = starts[token.map[0]]
        if token.type == "heading_open":
            depth = int(token.tag[1])
            path = {level: title for level, title in path.items() if level < depth}
            path[depth] = plain_heading(tokens[position + 1].content)
            if previous != "heading_open":
                found[-1].end = start
                found.append(Section((), start, len(text)))
            found[-1].heading = tuple(title for title in path.values() if title)
        elif previous != "heading_open" and (previous, token.type) != ("paragraph_open", "fence"):
            found[-1].cuts.append(start)
        previous = token.type
    return found


def table_headers(text: str) -> list[tuple[int, int, str]]:
    r"""For each table, where its rows start and end, and its line of headers.

    >>> table_headers("| Part | Price |\n|-|-|\n| Peg | $9 |")
    [(17, 35, '| Part | Price |')]
    """
    starts = line_starts(text)
    tokens = _MARKDOWN.parse(text) if re.search(r"-:?[ \t]*\||\|[ \t]*:?-", text) else []
    lines = [token.map for token in tokens if token.type == "table_open" and token.map]
    return [
        (starts[first + 1], starts[last], " ".join(text[starts[first] : starts[first + 1]].split()))
        for first, last in lines
    ]


def line_starts(text: str) -> list[int]:
    """Where each line begins, and then where the text ends."""
    return [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text)), len(text)]


def heading_path(title: str, heading: Iterable[str]) -> str:
    # In plain text, a whole paragraph above a line of dashes can pass for a heading.
    return " > ".join(name[:200] for name in dict.fromkeys([title, *heading]) if name)


def plain_heading(title: str) -> str:
    """A heading on one line, without a trailing `{#anchor}`."""
    return " ".join(re.sub(r"\{ *#[\w-]+ *\}$", "", title).split())


def title_of(text: str) -> str | None:
    """The top-level heading that a text opens with, if it opens with one."""
    tokens = _MARKDOWN.parse(text[:500])
    return plain_heading(tokens[1].content) if tokens and tokens[0].tag == "h1" else None


def stitch(chunks: list[Chunk]) -> list[Chunk]:
    """Join the chunks that overlap in their document, or have only white space between them."""
    joined: list[Chunk] = []
    for chunk in sorted(chunks, key=lambda chunk: (chunk.document.id, chunk.start)):
        same_document = joined and joined[-1].document.id == chunk.document.id
        if same_document and not chunk.document.text[joined[-1].end : chunk.start].strip():
            joined[-1] = replace(joined[-1], end=max(joined[-1].end, chunk.end))
        else:
            joined.append(chunk)
    return joined


def _on_pages(document: Document, section: Section) -> list[Section]:
    """A section, cut wherever a new page begins."""
    turns = sorted({turn for turn in document.page_starts if section.start < turn < section.end})
    return [
        Section(section.heading, start, end, [cut for cut in section.cuts if start < cut < end])
        for start, end in zip([section.start, *turns], [*turns, section.end])
    ]


def _split_section(text: str, section: Section, size: int, overlap: int) -> list[Span]:
    room = size - overlap if section.end - section.start > size else size
    edges = [section.start, *section.cuts, section.end]
    pieces = [
        piece
        for start, end in zip(edges, edges[1:])
        for piece in recursive_split(text[start:end], room, _SEPARATORS)
    ]
    return _finish(text, merge_pieces(pieces, room, section.start), overlap)


def _split_by_meaning(document: Document, size: int, overlap: int, embed: Embed) -> list[Span]:
    text = document.text
    room = size - overlap if len(text) > size else size
    pages = _on_pages(document, Section((), 0, len(text), sentence_starts(text)))
    pieces: list[Span] = []
    for page in pages:
        edges = [page.start, *page.cuts, page.end]
        for start, end in zip(edges, edges[1:]):  # a sentence is cut only if it cannot fit
            pieces += merge_pieces(recursive_split(text[start:end], room, _SEPARATORS), room, start)
    if len(pieces) > 1:
        vectors = embed([text[start:end].strip() for start, end in pieces])
        pieces = join_alike(pieces, vectors, room, walls={page.start for page in pages})
    by_page = groupby(pieces, key=lambda piece: page_at(document, piece[0]))
    return [span for _, on_page in by_page for span in _finish(text, list(on_page), overlap)]


def _finish(text: str, pieces: list[Span], overlap: int) -> list[Span]:
    """Let each piece reach back into the one before, and trim the space around it."""
    spans: list[Span] = []
    for start, end in pieces:
        if not text[start:end].strip():
            continue
        if spans and overlap:
            start = _next_word(text, max(start - overlap, spans[-1][0] + 1), start)
        spans.append(trimmed(text, start, end))
    return spans


def _next_word(text: str, start: int, limit: int) -> int:
    """Move `start` on to the beginning of a word, if there is one before `limit`."""
    gap = re.search(r"\s", text[start - 1 : limit])
    return start + gap.start() if gap else start
