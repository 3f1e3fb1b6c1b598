"""What a check, a hint and a change to `my_rag.py` look like."""

import difflib
from collections.abc import Callable, Sequence

from course.views.cards import BLUE, GREEN, GREY, MONO, RED, Card, box, escape, prose, tint
from course.views.widgets import Live, Screen, button, safely

_STATUS = {
    "passed": ("✓ {} passes.", GREEN),
    "failed": ("✗ {} is not right yet.", RED),
    "not started": ("○ {} is not started.", GREY),
    "undecided": ("? {} may be right.", BLUE),
    "missing": ("– {} is missing.", GREY),
}
_BUTTONS = ["Give me a nudge", "Give me a stronger hint", "Show the solution"]


def mark_card(name: str, status: str, message: str, details: Sequence[tuple[str, str]]) -> Card:
    template, colour = _STATUS[status]
    headline = template.format(name)
    rows = "".join(
        '<div style="display:flex;margin-top:3px">'
        f'<span style="min-width:7em">{escape(label)}</span>'
        f'<span style="{MONO}">{escape(text)}</span></div>'
        for label, text in details
    )
    lines = [f"{headline} {message}", *(f"  {label}: {text}" for label, text in details)]
    return Card(box(f"<b>{escape(headline)}</b> {prose(message)}{rows}", colour), "\n".join(lines))


def hint_card(title: str, text: str, code: str = "") -> Card:
    markup = f'<b>{escape(title)}.</b> {prose(text)}<div style="{MONO}">{escape(code)}</div>'
    return Card(box(markup, BLUE), f"{title}. {text}\n{code}".strip())


def change_card(lines: Sequence[str], before: str, after: str) -> Card:
    """Some lines of text, then a diff: "+" marks a line that is new, and "-" one that has gone."""
    diff = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=2, lineterm=""))[2:]
    diff = ["…" if line.startswith("@@") else line for line in diff[1:]]
    fills = {"+": tint(GREEN, 0.2), "-": tint(RED, 0.15)}
    rows = "".join(
        f'<div style="background-color:{fills.get(line[0], "transparent")}">{escape(line)}</div>'
        for line in diff
    )
    said = "<br>".join(map(prose, lines))
    return Card(
        box(f'{said}<div style="{MONO};font-size:0.85em">{rows}</div>'), "\n".join([*lines, *diff])
    )


def hint_button(name: str, earlier: list[Card], next_hint: Callable[[], Card]) -> Live:
    """A button that reveals the next step of help under those already taken."""
    shown = Screen()

    def show(*cards: Card) -> None:
        shown.show(*cards)
        if len(cards) < len(_BUTTONS):
            more.description = _BUTTONS[len(cards)]
        else:
            more.layout.display = "none"

    more = button("", lambda: show(*shown.cards, safely(next_hint)), layout={"width": "15em"})
    show(*earlier)
    return Live([shown, more]).with_still(f"For help, run hint({name}).")
