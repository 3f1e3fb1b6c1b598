"""Cutting text into pieces or sentences, as (start, end) spans that say where each came from."""

import re

from course.rag.records import Span

_FENCE = r"^[ \t]*(?P<fence>`{3,}|~{3,}).*?(?:\n[ \t]*(?P=fence)[ \t]*$|\Z)"
_ITEM = r"(?:[-*+•]|\d+[.)])[ \t]+"
_MARKS = r"(?:[ \t]*(?:[\[【]\^?\d|[\[(](?i:source))[\w,，;: –-]*[\]】)](?![(\w]))*"
_BREAKS = re.compile(
    rf"(?P<block>{_FENCE})"
    r"|^\|[^\n]*"  # a table row is one piece, whatever full stops it holds
    rf"|(?P<skip>`[^`\n]+`|^[ \t]*{_ITEM}"
    r"|\b(?i:e\.g|i\.e|vs|cf|approx|mrs?|ms|dr|prof|a\.k\.a)\."
    r"|\bNo\.(?= (?:[Oo]f |\d))|\b(?:[A-Z]\.)+(?= [A-Z][a-z.]))"
    rf"|[.!?]+[\"'”’)*]*{_MARKS}(?=\s*$|\s+[^\sa-z])"
    rf"|[。！？]+[”’）」]*{_MARKS}"
    # A line break ends a sentence only before a blank line, list item, table row or heading.
    rf"|\n(?=[ \t]*(?:\n|{_ITEM}|\||#+ ))|^#+ [^\n]*",
    re.MULTILINE | re.DOTALL,
)


def fixed_spans(text: str, size: int, overlap: int) -> list[tuple[int, int]]:
    """Cut `text` into (start, end) spans of `size` characters, starting at 0.

    Each span begins `overlap` characters before the last one ended; 0 <= overlap < size.
    Stop at the first span that reaches the end of the text. It may be short, and it never
    runs past the end. An empty text has no spans.

    >>> fixed_spans("abcdefghij", size=4, overlap=1)
    [(0, 4), (3, 7), (6, 10)]
    """
    spans = []
    for start in range(0, len(text), size - overlap):
        end = min(start + size, len(text))
        spans.append((start, end))
        if end == len(text):
            break
    return spans


def heading_spans(text: str) -> list[tuple[int, int]]:
    r"""Cut Markdown into (start, end) spans, starting a new one at each heading line.

    A heading line starts with one or more `#` and then a space. Lines inside a code block
    are not headings: a line that starts with ``` opens a block, and the next one closes it.
    The spans cover the whole text, and none is empty.

    >>> heading_spans("Hi\n# One\ntext\n## Two\n")
    [(0, 3), (3, 14), (14, 21)]
    """
    cuts, position, in_code = [0], 0, False
    for line in text.splitlines(keepends=True):
        if line.startswith("```"):
            in_code = not in_code
        elif not in_code and re.match(r"#+ ", line):
            cuts.append(position)
        position += len(line)
    cuts.append(len(text))
    return [(start, end) for start, end in zip(cuts, cuts[1:]) if start < end]


def split_after(text: str, separator: str) -> list[str]:
    """Split a text after each separator, losing nothing.

    >>> split_after("One. Two. Three", ". ")
    ['One. ', 'Two. ', 'Three']
    """
    return [piece for piece in re.split(f"(?<={re.escape(separator)})", text) if piece]


def recursive_split(text: str, size: int, separators: list[str]) -> list[str]:
    """Cut a non-empty text into pieces of at most `size`, at the best separator that works.

    A text that fits is one piece. Otherwise cut it with `split_after` at the first separator,
    and treat each part in the same way with the remaining separators. When none remain, cut
    every `size` characters. Do not join short pieces together, or change `separators`.

    >>> recursive_split("Hi. A long one.", size=6, separators=[". ", " "])
    ['Hi. ', 'A ', 'long ', 'one.']
    """
    if len(text) <= size:
        return [text]
    if not separators:
        return [text[start : start + size] for start in range(0, len(text), size)]
    pieces = []
    for part in split_after(text, separators[0]):
        pieces += recursive_split(part, size, separators[1:])
    return pieces


def merge_pieces(pieces: list[str], size: int, start: int = 0) -> list[Span]:
    """Join neighbouring pieces while they fit in `size`. The first piece begins at `start`.

    >>> merge_pieces(["Hi. ", "A ", "long ", "one."], size=6)
    [(0, 6), (6, 11), (11, 15)]
    """
    spans: list[Span] = []
    for piece in pieces:
        end = start + len(piece)
        if spans and end - spans[-1][0] <= size:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
        start = end
    return spans


def split_claims(answer: str) -> list[str]:
    """Cut an answer into sentences, each with no space around it. Leave out empty ones.

    A sentence ends at ".", "!" or "?" when white space and then a capital from A to Z follow.
    The last sentence needs no full stop.

    >>> split_claims("It weighs 3.5 kg. Bring proof, e.g. a photo")
    ['It weighs 3.5 kg.', 'Bring proof, e.g. a photo']
    """
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])", answer.strip())
    return [sentence for sentence in sentences if sentence]


def sentence_spans(text: str) -> list[Span]:
    """The pipeline's twin of `split_claims`. It also knows lists, tables, Chinese and code.

    A block of code is one piece, and a citation mark stays with the sentence before it.
    """
    cuts = [0]
    for match in _BREAKS.finditer(text):
        if match["block"]:
            cuts.append(match.start())
        if not match["skip"]:
            cuts.append(match.end())
    spans = zip(cuts, [*cuts[1:], len(text)])
    return [trimmed(text, start, end) for start, end in spans if re.search(r"\w", text[start:end])]


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its two ends."""
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def sentences(text: str) -> list[str]:
    r"""The sentences and blocks of code in a text.

    >>> sentences("Use `a. B`. [1] Like so:\n```\nx = 1. Y\n```\n好。对")
    ['Use `a. B`. [1]', 'Like so:', '```\nx = 1. Y\n```', '好。', '对']
    """
    return [text[start:end] for start, end in sentence_spans(text)]


def is_code(piece: str) -> bool:
    return piece.startswith(("```", "~~~"))


def join_sentences(pieces: list[str]) -> str:
    r"""Put sentences back together. Code, list items and table rows start their own lines.

    >>> join_sentences(["Do this:", "- pack.", "- go.", "Then rest."])
    'Do this:\n- pack.\n- go. Then rest.'
    """
    text = "".join(pieces[:1])
    for before, piece in zip(pieces, pieces[1:]):
        own_line = before.endswith(("```", "~~~", "|")) or re.match(rf"{_ITEM}|\||```|~~~", piece)
        text += ("\n" if own_line else " ") + piece
    return text


def without_bullet(piece: str) -> str:
    return re.sub(rf"\A{_ITEM}", "", piece)
