"""Reading the marks, such as [2], by which an answer names its sources."""

import re

_CODE = r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`"
_NUMBERS = r"\d{1,3}(?: *[-–] *\d{1,3})?"
_NAMED = rf"(?i:sources?|doc(?:ument)?s?)(?: id)?:? ?#?{_NUMBERS}"
_LIST = rf"(?: *(?:[,，;&]|,? and) *(?:{_NAMED}|{_NUMBERS}))*"
_MARK = rf"(?:[\[【]\^?(?:{_NAMED}|{_NUMBERS}){_LIST}[\]】]|\((?:see )?{_NAMED}{_LIST}\))"
# A bracket straight after a name is an index, as in items[0], unless it ends the sentence.
_FOUND = re.compile(
    rf"(?P<code>{_CODE}|[A-Za-z0-9_)](?:\[\d+\])++(?![,;]|[.!?]?\s*\Z)|\w\[0\])"
    rf"|(?P<marks>[ \t]*{_MARK}(?:,? ?{_MARK})*"
    rf"|\ASource \d{{1,3}}(?::| (?:states|says|notes) that)"
    rf"|,? (?:as \w+ in|according to|per) [Ss]ources? {_NUMBERS}{_LIST})(?!\()",
    re.DOTALL,
)


def parse_citations(text: str) -> list[int]:
    """The source numbers that a text cites, in order of first mention and without repeats.

    A citation is square brackets around one or more whole numbers, with a comma (and perhaps
    a space) between them. Brackets that hold anything else are not citations.

    >>> parse_citations("Tents last [2]. So do stoves [1, 12][2] [see above].")
    [2, 1, 12]
    """
    cited = []
    for inside in re.findall(r"\[(\d+(?:, ?\d+)*)\]", text):
        for number in map(int, inside.split(",")):
            if number not in cited:
                cited.append(number)
    return cited


def take_citations(sentence: str) -> tuple[str, list[int]]:
    """A sentence without its marks, and the numbers that they cite.

    Models also write [1-3], 【1】, [Sources 1, 2] and (Source 1). Each is put as [1, 2] for
    `parse_citations`, and code is left alone.

    >>> take_citations("Use items[0] or `x [4]`. [1-3]")
    ('Use items[0] or `x [4]`.', [1, 2, 3])
    """
    marks: list[str] = []

    def take(found: re.Match) -> str:
        if found["code"]:
            return found[0]
        for first, last in re.findall(r"(\d+)(?: *[-–] *(\d+))?", found["marks"]):
            low, high = sorted([int(first), int(last or first)])
            marks.append(str(list(range(low, high + 1))))
        return ""

    return _FOUND.sub(take, sentence).strip(), parse_citations("".join(marks))
