"""Telling a file of test questions from a document. Indexed, it would answer its own questions."""

import re
from contextlib import suppress
from pathlib import Path

from course._errors import InputError
from course.loading.sheets import SAMPLE_ROWS, header_of, read_csv
from course.loading.tables import plain_row
from course.loading.text import read_text

REPORT_MARK = '<meta name="generator" content="Open Book report">'
_ALIASES = {"questions": "question", "query": "question", "reference_answer": "answer"}
_ALIASES |= {"file": "document", "doc": "document"}
_ANSWERS = {"answer", "answers", "expected_answer"}
_LABELS = {"evidence", "must_say", "ground_truth"}  # only a test has these


def is_question_file(path: Path) -> bool:
    """Whether it has questions with evidence, or with answers and "question" in its name.

    Questions and answers alone prove nothing, as a help centre's FAQ has the same columns.
    """
    columns = _columns(path)
    if "question" not in columns:
        return False
    labelled = columns & _LABELS or {"document", "quote"} <= columns
    return bool(labelled or ("question" in path.stem.lower() and columns & {*_ANSWERS, "quote"}))


def is_report(path: Path) -> bool:
    """Whether it is a page that `course eval` wrote."""
    if path.suffix.lower() not in (".html", ".htm") or not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return REPORT_MARK.encode() in file.read(500)
    return False


def has_answers(path: Path) -> bool:
    columns = _columns(path)
    return "question" in columns and bool(columns & _ANSWERS)


def column_name(text: str) -> str:
    """One spelling for a column's or a key's name in a file of questions.

    >>> column_name(" Must say "), column_name("Quote2"), column_name("Questions:")
    ('must_say', 'quote_2', 'question')
    """
    name = "_".join(re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()))
    return _ALIASES.get(name, name)


def _columns(path: Path) -> set[str]:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".yaml", ".yml"):
        return set()
    try:
        text = read_text(path) if path.is_file() else ""
        if suffix in (".csv", ".tsv"):
            rows = [row for row in read_csv(text).values() if any(row)] or [[]]
            names = rows[header_of([plain_row(row) for row in rows[:SAMPLE_ROWS]])]
        elif suffix in (".yaml", ".yml"):
            names = re.findall(r"""(?m)(?:^[ -]*|[{,] *)["']?(\w+)["']? *:""", text[:20_000])
        else:
            names = re.findall(r'"([\w ]+)"\s*:', text[:20_000])
    except InputError:
        return set()  # loading it will name the cause
    return {re.sub(r"(document|quote)_\d+", r"\1", column_name(name)) for name in names}
