"""The pages of `course grade`: one about the class, and one for each learner."""

from collections import Counter, defaultdict
from itertools import groupby
from statistics import median
from typing import Any
from urllib.parse import quote

from course.views.cards import BLUE, GREEN, GREY, RED, box, escape, faint, fold, prose, tint
from course.views.feedback import mark_card
from course.views.report import page, page_table

Record = dict[str, Any]  # a learner's line of `course grade --json`
_STATUSES = {"passed": GREEN, "failed": RED, "not started": GREY, "missing": BLUE}
_MOST_TROUBLE = 8
_STYLE = """
.shares { display: flex; width: 10em; height: 1em; margin-top: 0.25em; }
h3 span { font-weight: normal; }
td:first-child { width: auto; overflow-wrap: anywhere; min-width: 9em; }
.mistake summary { padding: 0.1em 0; }
.mistake > div { margin: 0 0 0.6em 1.1em; }
"""


def class_page(title: str, records: list[Record], links: dict[str, str]) -> str:
    """Names are folded away, so that the page can be shown to the room."""
    first = records[0]["exercises"]
    counts = {name: Counter(r["exercises"][name]["status"] for r in records) for name in first}
    troubled = sorted((n for n in first if counts[n]["failed"]), key=lambda n: -counts[n]["failed"])
    trouble = "".join(_trouble(name, records, links) for name in troubled[:_MOST_TROUBLE])
    if rest := "".join(_trouble(name, records, links) for name in troubled[_MOST_TROUBLE:]):
        trouble += fold("The rest, with fewer mistakes", rest)
    exercises = [
        [f"<code>{escape(name)}</code>", escape(first[name]["lesson"]), *_shares(counts[name])]
        for name in first
    ]
    learners = [
        [_link(r["learner"], links), str(r["passed"]), "<br>".join(map(prose, r["notes"]))]
        for r in records
    ]
    key = [
        f'<div style="border-bottom:4px solid {tint(colour, 0.7)}">{status.capitalize()}</div>'
        for status, colour in _STATUSES.items()
    ]
    marks, noted = [r["passed"] for r in records], sum(bool(r["notes"]) for r in records)
    listed = page_table(["Learner", "Passed", "Notes"], learners)
    return _page(
        f"How the class did: {title}",
        f"<p>Learners: {len(records)}. Exercises: {len(first)}. Marks run from {min(marks)} to "
        f"{max(marks)}, with a median of {median(marks):g}. "
        "No name shows until you open a row.</p>"
        f"<h2>What troubled the class</h2>{trouble or '<p>No attempt failed.</p>'}"
        f"<h2>Every exercise</h2>{page_table(['Exercise', 'Lesson', 'Learners', *key], exercises)}"
        f"<h2>Learners</h2>{fold(f'Marks and feedback. Submissions with a note: {noted}', listed)}",
    )


def feedback_page(record: Record) -> str:
    markup = f"<p>You passed <b>{record['passed']} of {record['total']}</b> exercises.</p>"
    markup += "".join(box(prose(note), BLUE) for note in record["notes"])
    for lesson, results in groupby(record["exercises"].items(), lambda item: item[1]["lesson"]):
        markup += f"<h2>{escape(lesson)}</h2>"
        for name, result in results:
            where = [("File", result["file"])] if result["status"] == "failed" else []
            details = [*result["details"], *where]
            markup += mark_card(name, result["status"], result["message"], details).markup
    return _page(f"Feedback for {record['learner']}", markup)


def _trouble(name: str, records: list[Record], links: dict[str, str]) -> str:
    """An exercise's mistakes, the commonest first. Each opens on one example and who made it."""
    makers = defaultdict(list)
    for record in records:
        if record["exercises"][name]["status"] == "failed":
            makers[record["exercises"][name]["message"]].append(record)
    mistakes = ""
    for message, made in sorted(makers.items(), key=lambda item: -len(item[1])):
        details = made[0]["exercises"][name]["details"]
        example = mark_card(name, "failed", "One example:", details).markup if details else ""
        names = ", ".join(_link(record["learner"], links) for record in made)
        mistakes += (
            f'<details class="mistake"><summary><b>{len(made)} ×</b> {prose(message)}</summary>'
            f"<div>{example}{names}</div></details>"
        )
    lesson, failed = records[0]["exercises"][name]["lesson"], sum(map(len, makers.values()))
    about = faint(f"{failed} of {len(records)} failed · {lesson}")
    return f"<h3><code>{escape(name)}</code> {about}</h3>{mistakes}"


def _shares(counts: Counter) -> list[str]:
    """A bar in proportion, and then the numbers, which a thin part of it could not hold."""
    bar = "".join(
        f'<span style="flex:{counts[status]};background:{tint(colour, 0.7)}"></span>'
        for status, colour in _STATUSES.items()
    )
    return [f'<div class="shares">{bar}</div>', *(str(counts[s] or "") for s in _STATUSES)]


def _link(learner: str, links: dict[str, str]) -> str:
    return f'<a href="{quote(links[learner])}">{escape(learner)}</a>'


def _page(title: str, body: str) -> str:
    return page(title, f"<h1>{escape(title)}</h1>{body}", style=_STYLE)
