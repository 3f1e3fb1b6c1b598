"""Who may see a page, and when. What looks like a restriction is honoured, or else is an error."""

import datetime
import difflib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from course._errors import InputError
from course.loading.text import read_text

OWN_KEYS = ("groups", "allowed_groups", "status", "superseded_on")
# Other tools have their own words for the same things.
_GROUPS = (
    r"((allow|allowed|access|user|required|security|read|only)_?)?(groups?|roles|readers|viewers)"
    r"(_allowed|_only)?|(allowed|required)_\w+|visible_to|restrict(ed)?_to|shared_with|acl"
)
_ENDS = (
    r"(superseded|withdrawn|archived|retired|unpublish|expire[sd]?|expiry|expiration)_?(on|at|date)"
)
_LAST_DAY = r"expires|expiry|(valid|effective)_(to|until|through)"
_STARTS = r"effective(_date|_from|_on)?|valid_from|pub(lish)?_?date|embargo(ed)?(_until)?"
_OLD = (
    r"super[sc]e+ded|withdrawn|archived?|obsolete|depreci?ated|retired|expired|replaced|outdated"
    r"|revoked|rescinded|inactive|cancell?ed|rejected|old"
)
_CLOSED = r"private|internal|confidential|restricted|secret|protected|hidden|unpublished|sensitive"
_GUARDS = (  # an error, unless the value is one of `_OPEN`
    rf"(is_)?({_CLOSED}|drafts?|headless|unlisted|hide_from|hidden_from|password)|(\w+_)?only"
    r"|(deny|denied|excluded?|blocked)_(groups?|roles|users)|(login|auth)(_required)?"
    r"|requires?_(login|auth)|access(_level|_control)?|visibility|privacy|permissions?|clearance"
    r"|classification|confidentiality|sensitivity|authenticated|tlp|embargo(ed)?(_until)?"
)
_PUBLISHES = r"(is_|dg_)?(public|publish(ed)?|visible|active|enabled|render)"
_NO = r"|false|no|off|0|none"
_OPEN = rf"{_NO}|public|open|all|any(one)?|every(one|body)|external|unclassified|visible|clear"
_GROUPS_FILE = re.compile(r"(?i)[._]+gr[ou]+ps?(\.(txt|text|md|ya?ml|rtf))*")


def restriction(key: str, value: Any) -> dict[str, Any]:
    """The `Document` fields by which one entry of the front matter limits its page.

    >>> restriction("gruops", ["Staff"]), restriction("tags", ["pay"])
    ({'groups': ('staff',)}, {})
    """
    said = " ".join(map(str, value) if isinstance(value, list) else [str(value)]).strip().lower()
    if re.fullmatch(rf"(is_)?({_OLD})(_by)?", key):
        return {} if re.fullmatch(_NO, said) else _ended(read_day(said))
    if key != "supersedes":  # which is no slip for superseded_on
        key = _meant(key, *OWN_KEYS) or key
    if re.fullmatch(_GROUPS, key):
        if isinstance(value, dict) or not all(isinstance(name, str) and name for name in value):
            raise InputError(f"its {key} must be a list of names, such as [staff, finance].")
        return {"groups": read_groups(value)}
    if re.fullmatch(_STARTS, key) and (day := start_day(key, said)):
        return {"date": day}
    if re.fullmatch(f"{_ENDS}|{_LAST_DAY}", key) and said not in ("", "never"):
        if not (day := read_day(said)):
            raise InputError(f"{key} is {value!r}. Write YYYY-MM-DD.")
        if key.startswith(("valid", "effective")) and day < "9999":  # it still applies that day
            day = str(datetime.date.fromisoformat(day) + datetime.timedelta(days=1))
        return _ended(day)
    is_status = re.fullmatch(r"(\w+_)?status|state|lifecycle", key)
    misspelt = _meant(said, "superseded", "withdrawn")
    if is_status and (misspelt or re.search(rf"\b({_OLD})\b", said)):
        return _ended(None)
    if (
        (re.fullmatch(_GUARDS, key) and not re.fullmatch(_OPEN, said))
        or (re.fullmatch(_PUBLISHES, key) and said in ("false", "no", "off", "0", "never"))
        or (
            (is_status or key in ("audience", "scope", "security", "distribution", "for"))
            and re.search(f"{_CLOSED}|staff|employee|only", said)
        )
    ):
        raise InputError(
            f"its front matter has `{key}`, which may mean that it is not for everyone. "
            "Put `groups: [NAMES]` in its place, or remove it."
        )
    return {}


@lru_cache(maxsize=1000)  # every page has the same few keys
def _meant(typed: str, *words: str) -> str:
    return "".join(difflib.get_close_matches(typed, words, 1, 0.8))


def _ended(day: str | None) -> dict[str, Any]:
    return {"status": "superseded", "superseded_on": day} if day else {"status": "superseded"}


def start_day(key: str, text: str) -> str | None:
    """A first day that cannot be read sets no limit, unless its year is still to come."""
    day, years = read_day(text), re.findall(r"\d{4}", text)
    if not day and any(int(year) > datetime.date.today().year for year in years):
        raise InputError(f"its {key}, {text!r}, is still to come. Write YYYY-MM-DD.")
    return day


@lru_cache(maxsize=1000)  # each form that does not fit is slow to fail
def read_day(text: str) -> str | None:
    """The day as YYYY-MM-DD, or None if it is no day or is ambiguous, as 01/02/2026 is.

    >>> read_day("2026-03-01T09:30:00Z"), read_day("1 March 2026"), read_day("01/02/2026")
    ('2026-03-01', '2026-03-01', None)
    """
    text = re.sub(r"(?i)[T ]\d\d?:\d\d.*", "", text.strip()).replace(",", "")
    for form in ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
        with suppress(ValueError):
            return datetime.datetime.strptime(text, form).date().isoformat()
    return None


def read_groups(groups: str | Sequence[str]) -> tuple[str, ...]:
    """Group names in lower case, from a list or from one text with commas."""
    names = groups.split(",") if isinstance(groups, str) else groups
    return tuple(name.strip().lower() for name in names if name.strip())


def is_groups_file(name: str) -> bool:
    """A slip in its name, such as Windows' second ".txt", must not open the folder."""
    return bool(_GROUPS_FILE.fullmatch(name))


def groups_files(folder: Path, seen: dict[Path, list[Path]]) -> list[Path]:
    """Those in this folder and in all above it, so that naming a subfolder gets round nothing.

    `seen` keeps what each folder held, so that a walk lists none of them twice.
    """
    for above in {folder, *folder.parents} - seen.keys():
        try:
            seen[above] = [above / name for name in os.listdir(above) if is_groups_file(name)]  # noqa: PTH208
        except OSError:  # one may pass through a folder that one may not list
            seen[above] = [path for path in [above / "_groups.txt"] if path.exists()]
    return [file for above in [folder, *folder.parents] for file in seen[above]]


def narrowed(groups: tuple[str, ...], path: Path, seen: dict[Path, list[Path]]) -> tuple[str, ...]:
    """The groups that a file and every folder above it all allow."""
    folders = {path.parent.resolve(), path.resolve().parent}  # it may be a link
    for file in sorted({file for folder in folders for file in groups_files(folder, seen)}):
        text = re.sub(r"(?im)^\s*(#.*|-+|groups\s*[:=])|[\[\]\"']", "", read_text(file))
        allowed = read_groups(re.split("[,;\n]", text))
        if not allowed or not all(re.fullmatch(r"[^:{}=#]+", name) for name in allowed):
            raise InputError(f"{file} must hold the names of groups, one on each line.")
        if not (groups := tuple(name for name in groups or allowed if name in allowed)):
            raise InputError(f"none of its groups is among those in {file}.")
    return groups
