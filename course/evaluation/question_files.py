"""A file of your own questions: JSON Lines, YAML or CSV."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from course._errors import InputError
from course._status import notice
from course.loading.access import read_day, read_groups
from course.loading.answer_keys import column_name
from course.loading.sheets import read_csv
from course.loading.text import read_data, read_objects
from course.rag.records import Question

FORMAT = 1
_FIELDS = [*Question.__dataclass_fields__, "document", "quote"]
_KNOWN = "|".join([*_FIELDS, r"(document|quote)_\d+"])
_EVIDENCE = ("document", "quote", "start", "end", "digest")
# A question as its file has it, and each piece of its evidence after where that was written.
Row = tuple[Question, list[tuple[str, dict[str, str]]]]


def read_rows(path: Path) -> list[Row]:
    """Further rows for the same question, or with the question left blank, add evidence to it."""
    rows: list[Row] = []
    ids: dict[str, str] = {}
    ignored: dict[str, None] = {}
    for where, raw in _records(path):
        fields = _named(raw)
        try:
            if is_format_line(fields):
                continue
            question, evidence = _question(fields), [(where, e) for e in _evidence(fields)]
            if not (rows and evidence and _continues(question, rows[-1][0])):
                if not question.question:
                    raise InputError("has no question.")
                if question.id and ids.setdefault(question.id, where) != where:
                    raise InputError(f"the id {question.id!r} is also on {ids[question.id]}.")
                rows.append((question, []))
        except InputError as error:
            raise InputError(f"{path}, {where}: {error}") from None
        rows[-1][1].extend(evidence)
        ignored |= {name: None for name in fields if name and not re.fullmatch(_KNOWN, name)}
    if not rows:
        raise InputError(f"{path}: holds no questions.")
    for name in ignored:
        meant = "".join(f" Did you mean {m}?" for m in difflib.get_close_matches(name, _FIELDS, 1))
        notice(f"{path}: ignored the field {name!r}.{meant}")
    return [(replace(q, id=q.id or f"q{n}"), pieces) for n, (q, pieces) in enumerate(rows, start=1)]


def _records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json"):
        return read_objects(path)
    if suffix in (".yaml", ".yml"):
        return _read_yaml(path)
    if suffix in (".csv", ".tsv", ".txt"):
        return _read_table(path)
    raise InputError(f"{path}: save the questions as .csv, .jsonl or .yaml.")


def _read_yaml(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    # BaseLoader keeps every value as text: the answer "no" must not become False.
    text = re.sub(
        r"(?m)^[ \t]+", lambda m: m[0].expandtabs(2), read_data(path).replace("\xa0", " ")
    )
    loader, items = yaml.BaseLoader(""), []
    try:
        for node in yaml.compose_all(text, yaml.BaseLoader):
            keys = {k.value: v for k, v in node.value} if isinstance(node, yaml.MappingNode) else {}
            if "questions" in keys:
                items += [("line 1", {"format": keys["format"].value})] if "format" in keys else []
                node = keys["questions"]
            listed = node.value if isinstance(node, yaml.SequenceNode) else [node]
            for item in listed if node.value else []:
                items.append((f"line {item.start_mark.line + 1}", loader.construct_document(item)))
    except (yaml.YAMLError, RecursionError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}" if mark else ""
        raise InputError(
            f"{path}{where}: is not YAML. Quote any text with a colon in it."
        ) from None
    for where, item in items:
        if not isinstance(item, dict):
            raise InputError(f"{path}, {where}: should start with '- question:'.")
        yield where, item


def _read_table(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row below the header, after where it stands ("row 3"), with its cells by column name."""

    def is_header(cells: list[str]) -> bool:
        return "question" in map(column_name, cells)

    text = read_data(path)
    try:
        rows = list(read_csv(text, is_header).values())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not (headers := [row for row in rows[:50] if is_header(row)]):
        raise InputError(f"{path}: has no column named 'question'. Name the columns in row 1.")
    # A title above the header may be that same word, alone on its row.
    top = rows.index(max(headers, key=lambda row: sum(map(bool, row))))
    names = [column_name(cell) for cell in rows[top]]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{path}: has two columns named {twice[0]!r}. Number them, or drop one.")
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        if any(cell.strip() for cell in row[len(names) :]):
            raise InputError(
                f"{path}, row {number}: has more cells than the header. "
                "Put double quotes around a cell that holds a comma or semicolon."
            )
        if any(cell.strip() for cell in row) and [column_name(cell) for cell in row] != names:
            yield f"row {number}", dict(zip(names, row))


def is_format_line(record: dict[str, Any]) -> bool:
    """Whether a record only names the file's format. Any format but ours is an `InputError`."""
    if "format" not in record or "question" in record:
        return False
    if str(version := record["format"]).removesuffix(".0") != str(FORMAT):
        raise InputError(f"is in format {version}, and this release reads {FORMAT}. Upgrade it.")
    return True


def _continues(question: Question, last: Question) -> bool:
    return all(not value or value == getattr(last, name) for name, value in vars(question).items())


def _question(fields: dict[str, Any]) -> Question:
    return Question(
        id=_text(fields, "id"),
        question=" ".join(_text(fields, "question").split()),
        answer="|".join(_texts(fields, "answer", "[|]")),
        must_say=tuple(_texts(fields, "must_say", "[;\n]")),
        slice=_keyword(fields, "slice"),
        split=_keyword(fields, "split"),
        groups=read_groups(_texts(fields, "groups", "[,;\n]")),
        as_of=_day(_text(fields, "as_of")),
    )


def _day(text: str) -> str | None:
    """A spreadsheet rewrites a date in the local order. Take it if only one order makes sense."""
    days = {read_day(text)}
    if parts := re.fullmatch(r"(\d\d?)[./-](\d\d?)[./-](\d{4})", text):
        days = {read_day(parts.expand(order)) for order in (r"\3-\2-\1", r"\3-\1-\2")} - {None}
    if text and (len(days) != 1 or None in days):
        raise InputError(f"as_of is {text!r}. Write the date as YYYY-MM-DD.")
    return days.pop()


def _keyword(fields: dict[str, Any], name: str) -> str:
    word = unicodedata.normalize("NFKC", _text(fields, name)).lower().rstrip(".")
    return "no-answer" if re.fullmatch("no[ _]answer", word) else word


def _evidence(fields: dict[str, Any]) -> list[dict[str, str]]:
    """From a list under `evidence`, and from columns such as `quote` and `document 2`."""
    listed, document = fields.get("evidence") or [], fields.get("document")
    items = [
        _named(item) if isinstance(item, dict) else {"document": document, "quote": item}
        for item in (listed if isinstance(listed, list) else [listed])
    ]
    endings = [m[2] for name in fields if (m := re.fullmatch(r"(document|quote)(|_\d+)", name))]
    for ending in dict.fromkeys(endings):
        if ending or not items or fields.get("quote"):
            items.append({name: fields.get(name + ending) for name in ("document", "quote")})
    pieces = [{name: _text(item, name) for name in _EVIDENCE} for item in items]
    return [piece for piece in pieces if any(piece.values())]


def _named(record: dict[str, Any]) -> dict[str, Any]:
    return {column_name(str(key)): value for key, value in record.items()}


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise InputError(f"{name} should be one piece of text.")
    text = "" if value is None else str(value).replace("\xa0", " ").strip()
    return "" if text in ("~", "null") else text


def _texts(fields: dict[str, Any], name: str, separators: str) -> list[str]:
    value = fields.get(name)
    parts = value if isinstance(value, list) else re.split(separators, _text(fields, name))
    texts = [_text({name: part}, name) for part in parts]
    return [re.sub(r"^(\d+)\.0$", r"\1", text) for text in texts if text]  # 12 saved as 12.0
