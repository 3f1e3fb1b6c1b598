"""Widgets in which a reader makes labels: verdicts on claims, and the sentences that answer."""

import random
from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets

from course.rag.records import Chunk, Document
from course.rag.splitting import sentence_spans
from course.views.cards import BLUE, ORANGE, Card, box, closed_up, fold, footnote, marked, stack
from course.views.widgets import Live, Screen, button, error_card

_LABELS = {True: "Supported", False: "Not supported"}
_ROWS = 6
_LONGEST_SHOWN = 500  # characters, since a block of code counts as one sentence


def label_claims(
    sources: Mapping[str, str], labels: Mapping[str, bool], on_label: Callable[[str, bool], None]
) -> Live:
    """Ask of each {claim: source} whether it is supported, starting at the first with no label.

    `on_label(claim, supported)` hears each choice, and should record it in `labels`. The widget
    keeps no labels of its own, so drawing it again loses none.
    """
    claims = list(sources)
    if not claims:
        return Live([ipywidgets.HTML("No claims.")]).with_still(stack("No claims."))
    place = next((n for n, claim in enumerate(claims) if claim not in labels), 0)
    pairs = [_pair(n, len(claims), *pair) for n, pair in enumerate(sources.items(), start=1)]
    screen, problem = Screen(), Screen()

    def go(step: int) -> None:
        nonlocal place
        place = min(max(place + step, 0), len(claims) - 1)
        claim, done = claims[place], sum(claim in labels for claim in claims)
        state = f"Your label: {_LABELS[labels[claim]]}." if claim in labels else "No label yet."
        tally = f"{state} You have labelled {'all ' * (done == len(claims))}{done}."
        screen.show(footnote(tally), pairs[place])

    def choose(supported: bool) -> None:
        problem.show()
        try:
            on_label(claims[place], supported)
        except Exception as error:
            problem.show(error_card(error))
        go(0 if problem.cards else 1)

    # The buttons come first, so that they stay under the pointer as the sources change length.
    buttons = [
        button(_LABELS[True], lambda: choose(True)),
        button(_LABELS[False], lambda: choose(False)),
        button("← Back", lambda: go(-1)),
        button("Next →", lambda: go(1)),
    ]
    go(0)
    first, *rest = pairs
    others = fold("The other claims", stack(*rest).markup) if rest else ""
    still = Card(first.markup + others, "\n".join(claims))
    return Live([ipywidgets.HBox(buttons), problem, screen]).with_still(still)


def _pair(number: int, total: int, claim: str, source: str) -> Card:
    left = box(f"<b>Claim {number} of {total}</b>{marked(claim)}", BLUE)
    right = box(f"<b>Source</b>{marked(closed_up(source))}")
    sides = f'<div style="flex:2 1 14em">{left}</div><div style="flex:3 1 22em">{right}</div>'
    return Card(f'<div style="display:flex;flex-wrap:wrap;gap:0 12px">{sides}</div>', claim)


class SentencePicker(ipywidgets.VBox):
    """Ticks are kept as the window moves, and `on_change` is called after each."""

    def __init__(self, documents: list[Document], on_change: Callable[[], None]) -> None:
        self._all = [Chunk(d, *span) for d in documents for span in sentence_spans(d.text)]
        self._starts = {s.document.id: row for row, s in reversed(list(enumerate(self._all)))}
        self._ticked, self._on_change = set[int](), on_change
        self._top, self._match = 0, -1
        wide = {"width": "auto", "flex": "1"}
        names = sorted(self._starts)
        self.document = ipywidgets.Dropdown(description="Document", options=names, layout=wide)
        self.find = ipywidgets.Text(
            description="Find", placeholder="a word, then Enter", continuous_update=False
        )
        snug = partial(button, layout={"width": "auto"})
        self.back = snug("↑ Earlier", lambda: self._show(self._top - _ROWS))
        self.on = snug("↓ Later", lambda: self._show(self._top + len(self.shown())))
        self.again = snug("Next match", self._next_match)
        # Left to choose, people write about the pages that they know best.
        self.jump = snug("Random place", lambda: self._show(int(random.random() * len(self._all))))
        self.where = Screen()
        small = {"width": "2em", "flex": "none"}
        self.ticks = [ipywidgets.Checkbox(indent=False, layout=small) for _ in range(_ROWS)]
        self.texts = [Screen(layout=wide) for _ in range(_ROWS)]
        buttons = [self.back, self.on, self.again, self.jump, self.where]
        rows = [[self.document, self.find], buttons, *map(list, zip(self.ticks, self.texts))]
        super().__init__([ipywidgets.HBox(row) for row in rows])

        self.document.observe(lambda change: self._open(change.new), names="value")
        self.find.observe(lambda _: self._next_match(), names="value")
        for place, tick in enumerate(self.ticks):
            tick.observe(partial(self._tick, place), names="value")
        self._show(0)

    def shown(self) -> list[Chunk]:
        """The sentences in the window. It stops at the end of a document."""
        window = self._all[self._top : self._top + _ROWS]
        return [sentence for sentence in window if sentence.document is window[0].document]

    def picked(self) -> list[Chunk]:
        """One passage for each unbroken run of ticked sentences."""
        runs: list[Chunk] = []
        for row in sorted(self._ticked):
            this = self._all[row]
            if row - 1 in self._ticked and runs[-1].document is this.document:
                this = Chunk(this.document, runs.pop().start, this.end)
            runs.append(this)
        return runs

    def clear(self) -> None:
        self._ticked.clear()
        self._show(self._top)
        self._on_change()

    def _tick(self, place: int, change: dict) -> None:
        (self._ticked.add if change["new"] else self._ticked.discard)(self._top + place)
        self._on_change()

    def _open(self, name: str) -> None:
        if name != self._all[self._top].document.id:  # or else `_show` has just set the menu
            self._show(self._starts[name])

    def _next_match(self) -> None:
        wanted = _plain(self.find.value)
        rows = [row for row, s in enumerate(self._all) if wanted and wanted in _plain(s.text)]
        if not rows:
            self._show(self._top, f"No sentence holds “{wanted}”." if wanted else "")
            return
        self._match = next((row for row in rows if row > self._match), rows[0])
        first = self._starts[self._all[self._match].document.id]
        note = f"Match {rows.index(self._match) + 1} of {len(rows)}"
        self._show(max(self._match - 1, first), note)

    def _show(self, top: int, note: str = "") -> None:
        self._top = max(0, min(top, len(self._all) - 1))
        shown = self.shown()
        self.where.show(footnote(note))
        self.document.value = shown[0].document.id if shown else None
        for place, (tick, text) in enumerate(zip(self.ticks, self.texts)):
            words = shown[place].text if place < len(shown) else ""
            tick.layout.display = None if words else "none"
            tick.value = self._top + place in self._ticked
            words = words[:_LONGEST_SHOWN] + " …" * (len(words) > _LONGEST_SHOWN)
            text.show(Card(marked(words, [self.find.value], ORANGE), words))


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
