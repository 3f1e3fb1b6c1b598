"""The block of metadata between two `---` lines at the top of a document."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from course._errors import InputError

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# These keys decide who sees a document, so one that cannot be read must not be ignored.
_GUARDS = re.compile(r"(?im)^\s*((allowed[ _-])?groups|superseded[ _-]on)\s*:|: *superseded\s*$")


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    r"""The `Document` fields that the front matter sets, and the text after it.

    >>> split_front_matter("---\nversion: 3.10\ngroups: staff, finance\n---\nHello")
    ({'version': '3.10', 'groups': ('staff', 'finance')}, 'Hello')
    """
    block = _BLOCK.match(text)
    if block is None:
        if text.lstrip().startswith("---") and _GUARDS.search(text.lstrip().split("\n\n")[0]):
            raise InputError("its front matter has no closing '---' line.")
        return {}, text
    try:
        values = _read_yaml(block[1].replace("\xa0", " ").expandtabs())
    except yaml.YAMLError:
        values = None
    if len(re.findall(r"(?im)^(?:allowed[ _-])?groups\s*:", block[1])) > 1:
        raise InputError("its front matter names its groups twice.")
    if isinstance(values, dict):
        return _fields(values), text[block.end() :]
    if _GUARDS.search(block[1]):
        raise InputError("its front matter is not valid YAML. Quote any value that has a colon.")
    return {}, text


def _read_yaml(text: str) -> Any:
    """Every value stays text: version 3.10 must not become the number 3.1."""
    # The loader in C is ten times as quick, but a long text can nest deeply enough to crash it.
    if len(text) <= 500 and yaml.__with_libyaml__:
        with suppress(yaml.YAMLError):  # it is also a little stricter
            return yaml.load(text, yaml.CBaseLoader)
    return yaml.load(text, yaml.BaseLoader)


def _fields(values: dict[str, Any]) -> dict[str, Any]:
    values = {re.sub("[ -]", "_", key.lower()): value for key, value in values.items()}
    plain = {k: v.strip() for k, v in values.items() if isinstance(v, str) and _is_set(v)}
    fields: dict[str, Any] = {key: plain[key] for key in ("title", "version") if key in plain}
    if "status" in plain:
        fields["status"] = plain["status"].lower()
    if "date" in plain and (day := read_day(plain["date"])):
        fields["date"] = day
    if "superseded_on" in plain:
        fields["status"], fields["superseded_on"] = "superseded", read_day(plain["superseded_on"])
        if fields["superseded_on"] is None:
            raise InputError(f"superseded_on is {plain['superseded_on']!r}. Write YYYY-MM-DD.")
    groups = values.get("groups") or values.get("allowed_groups") or []
    if not isinstance(groups, str | list) or not all(isinstance(g, str) for g in groups):
        raise InputError("its groups must be a list of names, such as [staff, finance].")
    if _is_set(str(groups)) and (names := read_groups(groups)):
        fields["groups"] = names
    return fields


def _is_set(value: str) -> bool:
    return value.strip() not in ("", "~", "null")


def read_day(text: str) -> str | None:
    """The day as YYYY-MM-DD, or None if it is no day or is ambiguous, as 01/02/2026 is.

    >>> read_day("2026-03-01T09:30:00Z"), read_day("1 March 2026"), read_day("01/02/2026")
    ('2026-03-01', '2026-03-01', None)
    """
    text = re.sub(r"[T ]\d\d?:\d\d.*", "", text.strip())
    for form in ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"):
        try:
            return datetime.datetime.strptime(text, form).date().isoformat()
        except ValueError:
            continue
    return None


def read_groups(groups: str | Sequence[str]) -> tuple[str, ...]:
    """Group names in lower case, from a list or from one text with commas."""
    names = groups.split(",") if isinstance(groups, str) else groups
    return tuple(name.strip().lower() for name in names if name.strip())
