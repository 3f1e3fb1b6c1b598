"""Cutting an answer into claims, and a passage into the sentences that might back them."""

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


def split_claims(answer: str) -> list[str]:
    """Cut an answer into sentences, each with no space around it. Leave out empty ones.

    A sentence ends at ".", "!" or "?" when white space and then a capital letter follow.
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
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)]):
        piece = text[start:end]
        if re.search(r"\w", piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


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
