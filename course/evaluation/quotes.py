"""Finding each typed quote in its document, so that a slip in a label is never scored as a miss."""

import difflib
import hashlib
import re
import unicodedata
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from course._errors import InputError
from course._status import notice
from course.evaluation.question_files import Row
from course.rag.naive_rag import word_overlap
from course.rag.records import Document, Evidence, Question
from course.rag.splitting import sentence_spans

_MOST_PROBLEMS_SHOWN = 20
# What typing and copying change: curled quotes, dashes, and Markdown's marks for emphasis and code.
_PLAIN = str.maketrans("‘’“”–—‐‑−", "''\"\"-----", "*`\u00ad\u200b")


def place_evidence(
    rows: list[Row], documents: list[Document], path: Path, about: str
) -> list[Question]:
    """The questions, with each quote spelt as its document spells it. Or else, every problem."""
    questions, problems = [], []
    for question, pieces in rows:
        placed = []
        for where, piece in pieces:
            try:
                placed.append(place(piece, documents, about))
            except InputError as error:
                problems.append(f"{path}, {where}: {error}")
                if len(problems) == _MOST_PROBLEMS_SHOWN:
                    raise InputError("\n".join([*problems, "There may be more below."])) from None
        questions.append(replace(question, evidence=tuple(dict.fromkeys(placed))))
    _simplified.cache_clear()
    if problems:
        raise InputError("\n".join(problems))
    if bare := sum(not (q.evidence or q.answer or q.must_say or q.slice) for q in questions):
        notice(f"{path}: with no answer or evidence, abstaining is right ({bare} of these).")
    return questions


def place(piece: dict[str, str], documents: list[Document], about: str) -> Evidence:
    """The evidence that a "document" and a "quote" point to. Either may be blank."""
    name, typed = piece["document"], piece["quote"]
    named = [_named(name, documents, about)] if name else documents
    if not typed:
        return _without_quote(piece, named[0])
    found = [Evidence(d.id, quote) for d in named if (quote := _as_written(typed, d.text))]
    if len(found) > 1:
        raise InputError(f"the quote is in {found[0].document} and {found[1].document}. Name one.")
    if found:
        return found[0]
    if elsewhere := next((d for d in documents if _as_written(typed, d.text)), None):
        raise InputError(f"the quote is not in {named[0].id}. It is in {elsewhere.id}.")
    document, nearest = _nearest(typed, named)
    raise InputError(
        f"the quote is not in {named[0].id if name else about}.\n"
        f"  The quote:   {' '.join(typed.split())[:400]}\n"
        f"  The nearest: {' '.join(nearest.split())[:400]}" + ("" if name else f" (in {document})")
    )


def _without_quote(piece: dict[str, str], document: Document) -> Evidence:
    """The whole document or, so that a file need hold none of the text, a part by its offsets."""
    offsets = [piece.get(name, "").removesuffix(".0") for name in ("start", "end")]  # 12 as 12.0
    if piece["document"] and not any(offsets):
        return Evidence(document.id, "")
    if not (piece["document"] and re.fullmatch(r"\d{1,12} \d{1,12}", " ".join(offsets))):
        raise InputError("evidence needs a quote, or a document with any start and end in digits.")
    start, end = map(int, offsets)
    quote, where = document.text[start:end], f"characters {start} to {end} of {document.id}"
    if not quote.strip() or end > len(document.text):
        raise InputError(f"there is no text at {where}, which has {len(document.text)}.")
    if not hashlib.sha256(quote.encode()).hexdigest().startswith(piece["digest"].lower()):
        raise InputError(f"{where} do not match their digest. Has the document been edited?")
    return Evidence(document.id, quote, start=start)


def _named(name: str, documents: list[Document], about: str) -> Document:
    """The document at this path, even if the path is longer or shorter, or has no ending."""

    def plain(path: str) -> str:
        return "/" + unicodedata.normalize("NFC", path).replace("\\", "/").casefold()

    wanted = plain(name).replace("/./", "/")
    for matches in (
        lambda d: d.id == name,
        lambda d: plain(d.id) == wanted,
        lambda d: plain(d.id).endswith(wanted) or wanted.endswith(plain(d.id)),
        lambda d: plain(d.id).rpartition(".")[0].endswith(wanted),
    ):
        if len(found := list(filter(matches, documents))) > 1:
            raise InputError(f"{name!r} could be {found[0].id} or {found[1].id}. Give its path.")
        if found:
            return found[0]
    close = difflib.get_close_matches(name, [document.id for document in documents], n=1)
    raise InputError(
        f"there is no document {name!r} in {about}." + "".join(f" Is it {c}?" for c in close)
    )


def _as_written(quote: str, text: str) -> str | None:
    if quote in text:
        return quote
    (plain, offsets), wanted = _simplified(text), _simplified(quote)[0]
    for spelling in wanted, wanted.strip("'\""):
        if spelling and (start := plain.find(spelling)) >= 0:
            return text[offsets[start] : offsets[start + len(spelling) - 1] + 1]
    return None


@cache
def _simplified(text: str) -> tuple[str, list[int]]:
    """The text without spaces, case, accents or typography, and where each character came from."""
    letters, offsets = [], []
    for offset, character in enumerate(text):
        for letter in unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN):
            if not letter.isspace() and not unicodedata.combining(letter):
                letters.append(letter)
                offsets.append(offset)
    return "".join(letters), offsets


def _nearest(quote: str, documents: list[Document]) -> tuple[str, str]:
    """The run of sentences that is most like the quote, after the id of its document."""
    length, runs = max(len(sentence_spans(quote)), 1), []
    for document in documents:
        spans = sentence_spans(document.text) or [(0, len(document.text))]
        for number, (start, _) in enumerate(spans):
            _, end = spans[min(number + length, len(spans)) - 1]
            runs.append((document.id, document.text[start:end]))
    runs.sort(key=lambda run: word_overlap(quote, run[1]), reverse=True)
    likeness = partial(difflib.SequenceMatcher, b=quote[:400], autojunk=False)
    return max(runs[:200], key=lambda run: likeness(a=run[1][:400]).ratio())
