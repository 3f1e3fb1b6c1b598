"""The block of metadata at the top of a document: YAML between `---` lines, or TOML in `+++`."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from course._errors import InputError
from course._status import notice
from course.loading.access import OWN_KEYS, restriction, start_day

_BLOCK = (
    r"(?s)(?:\s|<!--(?:(?!-->).)*-->)*+(---|\+\+\+)[ \t]*\n(.*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_ENTRY = r"[^\w|#]*(\w[\w -]{0,30}?)[\"'* ]*[:=：]\s*(.*)"
_FENCE = r"\s*(([-+;*~—–] ?){2,}\w*|[—–{}]|<!--.*|.*-->)\s*"
_PLAIN_ATTEMPT = (
    r"(?i:\b(groups|superseded_on)[\"']? *[:=] *\[|<meta\s+name=\W?(groups|superseded_on)\b)"
    r"|[#({] ?groups: *\w"
)
# Under another key, `hidden` or `group` is about a menu or a picture, and not about the page.
_ABOUT_THE_PAGE = (
    r"params|extra|meta|metadata|custom|page|doc|document|access|auth|security|cascade|build|<<"
)
_USUAL_KEYS = {"title", "date", "version", "author", "tags", "description", "summary", *OWN_KEYS}


def split_front_matter(text: str, path: Path) -> tuple[dict[str, Any], str]:
    r"""The `Document` fields that the front matter sets, and the text after it.

    >>> split_front_matter("---\nversion: 3.10\ngroups: staff, finance\n---\nHello", Path())
    ({'version': '3.10', 'groups': ('staff', 'finance')}, 'Hello')
    """
    fields: dict[str, Any] = {}
    if block := re.match(_BLOCK, text):
        refuse_stray_restrictions(text[: block.start(1)])
        body = textwrap.dedent(re.sub("[\u200b\ufeff]", "", block[2] or "").replace("\xa0", " "))
        entries = list(_entries(body.expandtabs(), is_toml=block[1] == "+++"))
        fields = _fields(entries, path)
        if fields.get("groups") == () and re.search(r"(?i)(ps?|les)\s*:[\s-]*#", body):
            raise InputError("its groups follow a #, which starts a comment. Remove the #.")
        # Two rules with a warning between them are valid YAML too.
        is_data = entries and not re.search(r"(?m)^(#+ |[A-Z])", body)
        if fields or is_data or not body.strip() or any(key in _USUAL_KEYS for key, _ in entries):
            text = text[block.end() :]
    refuse_stray_restrictions(text)
    return fields, text


def refuse_stray_restrictions(text: str, *, only_plain: bool = False) -> None:
    """A restriction at the top of a page, outside any front matter that could be read.

    Other tools' words count only beside something like a fence: "Access: by lift" is just text.
    """
    head = []
    for number, line in enumerate(filter(str.strip, text[:3000].split("\n"))):
        is_prose = not re.fullmatch(rf"{_ENTRY}|{_FENCE}|\W*|\s*[-#<\[].*", line)
        if number and (is_prose or line.startswith("```")):
            break
        head.append(line.lstrip("\\"))
    fenced = any(re.fullmatch(f"{_FENCE}|```.*", line) for line in head[:1] + head[2:]) or (
        len(head) > 1 and head[1].strip() == "---"
    )
    fenced |= bool(head) and head[0].lower().startswith("title:")  # as Pelican has it
    for line in head:
        entry, attempt = re.fullmatch(_ENTRY, line), bool(re.search(_PLAIN_ATTEMPT, line))
        if entry and not re.search(r"\w[.!?]\s*$", line):
            key, value = _plain_key(entry[1]), re.sub(r"-->|[\"',*]", " ", entry[2]).strip()
            if (fenced and not only_plain) or (
                key in OWN_KEYS and (entry[1].islower() or (key != "status" and " " not in value))
            ):
                attempt = attempt or _may_restrict(key, value)
        if attempt:
            raise InputError(
                f"{line.strip()[:60]!r} looks like a restriction, and is not in front matter that "
                "can be read. That goes at the very top, between two '---' lines."
            )


def _may_restrict(key: str, value: str) -> bool:
    try:
        return bool(restriction(key, value))
    except InputError:
        return True


def _entries(body: str, *, is_toml: bool) -> Iterator[tuple[str, Any]]:
    """Each key and value, repeats included. If the whole is not valid, each is read by itself."""
    with suppress(ValueError):
        body = json.dumps(tomllib.loads(body), default=str, ensure_ascii=False) if is_toml else body
    whole = _mapping(body)
    for part in [body] if whole else re.split(r"\n(?=[^\s#\]-])", body):
        if node := whole or _mapping(re.sub(r"\A([\w -]+?) *[:=：] *", r"\1: ", part)):
            yield from _flattened(node, set(), about_the_page=True)
            continue
        for key, value in re.findall(r"(?m)^[^\w#]*([\w-]+)[\s:=]*(.*)", part):
            if _may_restrict(_plain_key(key), value) or re.search(_PLAIN_ATTEMPT, value):
                raise InputError(f"its front matter is not valid YAML at {part.strip()[:60]!r}.")
        if entry := re.match(_ENTRY, part):  # such as a title with a colon in it
            yield _plain_key(entry[1]), entry[2]


def _mapping(text: str) -> Any:
    # The loader in C is ten times as quick, but a long text can nest deeply enough to crash it.
    quick = len(text) <= 500 and yaml.__with_libyaml__
    with suppress(yaml.YAMLError):
        node = yaml.compose(text, yaml.CBaseLoader if quick else yaml.BaseLoader)
        return node if isinstance(node, yaml.MappingNode) else None
    return None


def _flattened(node: Any, seen: set[int], *, about_the_page: bool) -> Iterator[tuple[str, Any]]:
    """Every value stays text: version 3.10 must not become the number 3.1."""
    if id(node) in seen:  # an alias may repeat a mapping, or loop
        return
    seen.add(id(node))
    for name, value in node.value:
        key = _plain_key(name.value if isinstance(name.value, str) else "")
        counts = about_the_page or key in ("groups", "allowed_groups", "superseded_on")
        if isinstance(value, yaml.MappingNode):
            inner = about_the_page and bool(re.fullmatch(_ABOUT_THE_PAGE, key))
            nested = list(_flattened(value, seen, about_the_page=inner))
            yield from ((k, v) for k, v in nested if k not in ("title", "date", "version"))
            if about_the_page and not any(k in OWN_KEYS for k, _ in nested):
                yield key, {}
        elif counts and isinstance(value, yaml.SequenceNode):
            yield key, [item.value if isinstance(item.value, str) else {} for item in value.value]
        elif counts:
            yield key, "" if value.value in ("~", "null") else value.value.strip()


def _plain_key(key: str) -> str:
    return re.sub(r"[ .-]+|(?<=[a-z])(?=[A-Z])", "_", key.strip(" _:-")).lower()


def _fields(entries: list[tuple[str, Any]], path: Path) -> dict[str, Any]:
    """A restriction that is not in our own spelling is honoured, with a notice."""
    limits: dict[str, Any] = {}
    for key, value in entries:
        found = restriction(key, value)
        for name in found:
            if limits.setdefault(name, found[name]) != found[name]:
                raise InputError(f"its front matter sets {name} twice.")
        ours = str(value).lower() == "superseded" if key == "status" else key in OWN_KEYS
        if found and not ours:
            meant = ", ".join(f"{name}: {limit}" for name, limit in found.items())
            notice(f"{path}: took `{key}` in its front matter for a restriction ({meant}).")
    plain = {k: v for k, v in entries if v and isinstance(v, str) and "{{" not in v}
    fields: dict[str, Any] = {key: plain[key] for key in ("title", "version") if key in plain}
    fields |= {"status": plain["status"].lower()} if "status" in plain else {}
    if day := start_day("date", plain.get("date", "")):
        limits["date"] = max(day, limits.get("date", day))
    return fields | limits
