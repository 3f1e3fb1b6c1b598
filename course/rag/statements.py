"""Reading a reply as statements to be checked, however its writer formats and cites."""

import re
from dataclasses import dataclass, replace

from course.rag.citations import take_citations
from course.rag.sentences import without_bullet
from course.rag.terms import analyze
from course.rag.units import Unit, units, visible

YES_OR_NO = ("Yes.", "No.")
PRONOUN = re.compile(r"(it|its|they|their|he|his|she|her)\b", re.IGNORECASE)
_LABEL = re.compile(r"\A[\s*#]*(?:answer(?:[*:]+|\n)|\[answer\])(?:\*\*)?\s*", re.IGNORECASE)
_WORD = re.compile(  # "No.", "**No**,", "No -", or the whole of "No, you cannot."
    r"[\s*]*(yes|no)\**(?:, (?:i|you|it|we|they|there) [\w'’]+(?: not)?[.!]|[.,!:;]|\s+[-–—]|[–—]"
    r"|[ \t]*(?=\n|\Z))(?:\*\*)?\s*",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?m)(?P<code>^```(?s:.*?)^```)|^(?:#+ (.+?):?|\*\*([^*.]+?):?\*\*:?) *$")
_FILLER = re.compile(r"Here\b(?!.*(\bnot?\b|n['’]t|never))")
_DECLINED = re.compile(r"\W*(I (don['’]t|do not) know|我不知道)", re.IGNORECASE)
_PREAMBLE = re.compile(r"^(based on|according to) [\w ]*?\b(information|sources?)[\w ]*, ", re.I)


@dataclass(frozen=True)
class Statement:
    text: str  # as the reader will see it, with no citations
    says: str  # as the judge will read it: a list item with its lead-in
    cited: tuple[int, ...] = ()


def read_reply(reply: str) -> list[Statement]:
    r"""A reply's statements. An opening yes or no is one too, and "I don't know" has none.

    >>> [(s.text, s.cited) for s in read_reply("**No**, it is *red* (Source 2).")]
    [('No.', ()), ('It is *red*.', (2,))]
    """
    found, reply = [], _LABEL.sub("", reply).strip()
    if _DECLINED.match(reply):
        return []
    if word := _WORD.match(reply):
        found.append(Statement(f"{word[1].capitalize()}.", ""))
        reply = re.sub(r"\A[a-z](?=[a-z]*[ ,'’])", lambda a: a[0].upper(), reply[word.end() :])
    # A heading, such as "Not allowed", becomes a lead-in, so that it is shown and is judged.
    if "\n" in reply:
        reply = _HEADING.sub(lambda h: h["code"] or f"\n{h[2] or h[3]}:\n", reply)
    else:  # one line in bold is no heading, but the answer
        reply = visible(reply) if reply.endswith("**") else reply
    for unit in units(reply):
        text, cited = take_citations(unit.text)
        if re.search(r"\w", text):
            found.append(Statement(text, as_statement(unit), tuple(cited)))
        elif found:  # a citation on a line of its own, as after a block of code
            found[-1] = replace(found[-1], cited=(*found[-1].cited, *cited))
    return list(dict.fromkeys(found))


def as_statement(unit: Unit) -> str:
    """A unit after the lead-ins that it completes, and the sentence that its "It" refers to."""
    if unit.kind == "code":
        return unit.text
    *leads, own = (without_bullet(take_citations(u.text)[0]) for u in (*unit.leads, unit))
    if unit.kind != "item" and not PRONOUN.match(own):
        leads = [lead for lead in leads if lead.endswith(":")]
    leads = [lead for lead in leads if not _FILLER.match(lead)]
    return _PREAMBLE.sub("", " ".join([*leads, own])) or own


def asserts_nothing(text: str) -> bool:
    """Whether this is only a question, or filler such as "Here is an example:"."""
    return text.endswith("?") or len(analyze(text)) <= (3 if text.endswith(":") else 0)
