"""The panel in which you choose documents, ask, and watch the answer arrive."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets

from course._errors import InputError
from course._settings import workspace
from course._status import Listener, listening
from course.rag.records import Answer, Document, Step
from course.views.answers import STAGES_TITLE, answer_card, scrolling, stage, stages
from course.views.cards import ORANGE, Card, box, counted, faint, footnote, marked, stack, table
from course.views.uploads import Upload, UploadButton, remove_upload, save_upload, uploads_in
from course.views.widgets import Live, Screen, button, error_card

_UPLOADS = "uploads"  # in the workspace
_STILL = footnote("A still picture of the panel. Run the cell to choose documents and ask.")
_WIDE = {"layout": {"flex": "1 1 0", "width": "auto"}, "style": {"description_width": "5em"}}
_MOST_LISTED = 500  # documents. A longer table would stall the browser


def ask_documents(
    make_index: Callable, docs: str | os.PathLike[str] | None = None, question: str = ""
) -> Live:
    """A panel to choose a folder or upload files, ask, and open each citation and stage.

    `make_index` is `Index`, or any function from a path to one. `docs` is the file or folder to
    start with (default: the handbook), and a `question` is asked at once. A question may follow
    on from those before it. Where widgets do not work, `answer_trace(Index(docs).ask(question))`
    draws the same answer.
    """
    return _Panel(make_index, "" if docs is None else str(docs), question)


class _Panel(Live):
    def __init__(self, make_index: Callable, docs: str, question: str) -> None:
        super().__init__(layout={"max_width": "52.3em"})
        self._make_index = make_index
        self._index: Any = None
        self._read_from, self._on_screen = "", False
        self._reader, self._history = ("", ""), list[Answer]()
        self.folder = _text("Folder", docs, "a folder or a file; empty for the handbook")
        self.question = _text("Question", question, "What do you want to know?")
        self.groups = _text("Groups", "", "none, or such as: staff, finance")
        self.day = _text("Day", "", "today, or YYYY-MM-DD")
        small = {"width": "8em", "flex": "none"}
        self.load_button = button("Load", self.load, layout=small)
        self.ask_button = button("Ask", self.ask, button_style="primary", layout=small)
        self.new_button = button("Start over", self._forget, layout=small)
        self.upload = UploadButton(self._receive, layout={**small, "margin": "2px"})
        self.uploaded = ipywidgets.Dropdown(description="Uploaded", **_WIDE)
        self.remove_button = button("Remove", self._remove, layout=small)
        self.loaded, self.earlier, self.status = Screen(), Screen(), Screen()
        self.notices, self.answer = Screen(), Screen()
        self.stages = ipywidgets.VBox()
        rows = [
            [self.folder, self.load_button, self.upload],
            [self.uploaded, self.remove_button],
            [self.groups, self.day],
            [self.question, self.ask_button, self.new_button],
        ]
        self._controls = [control for row in rows for control in row]
        choosing, self._removing, options, asking = map(ipywidgets.HBox, rows)
        self._list_uploads()
        self.children = [choosing, self._removing, self.loaded, options, self.earlier, asking]
        self.children += (self.status, self.notices, self.answer, self.stages)

        _on_enter(self.folder, self.load)
        for field in self.question, self.groups, self.day:
            _on_enter(field, self.ask)
        self.with_still(stack(_STILL))
        if question:
            self.ask()
        self._on_screen = True  # so the panel, and not the cell, shows progress and interrupts

    def load(self) -> None:
        with self._busy("Reading…"):
            self._read()

    def ask(self) -> None:
        answer = None
        with self._busy("Working…"):
            if not self.question.value.strip():
                raise InputError("Type a question first.")
            if self._index is None or self._read_from != self._path():
                self._read()
            answer = self._answer()
        shown = [answer_card(answer, unfolded=True), *stages(answer)] if answer else []
        self.with_still(stack(_STILL, *self.loaded.cards, *self.notices.cards, *shown))

    def _answer(self) -> Answer:
        groups, day = self.groups.value.strip(), self.day.value.strip()
        if (groups, day) != self._reader:  # what one reader was told is not for the next
            self._reader, self._history = (groups, day), []
        self.earlier.show(*(footnote(f"Earlier: {turn.question}") for turn in self._history))
        told = Listener(
            notice=lambda message: self.notices.add(_notice(message)),
            status=self._say if self._on_screen else None,
            step=self._add_stage,
            words=self._draft,
        )
        try:
            with listening(told):
                answer = self._index.ask(
                    self.question.value, history=self._history, groups=groups, as_of=day or None
                )
        finally:
            self.answer.show()  # a draft must not outlive a failure
        seen = f"the documents in force on {day}" if day else "the current documents"
        asked = f"Asked as {groups or 'the public'}, of {seen}."
        self.answer.show(answer_card(answer), footnote(asked))
        self._history = [*self._history, answer]
        return answer

    def _forget(self) -> None:
        with self._busy("Starting over…"):
            self._history, self.question.value = [], ""
            self.earlier.show()

    def _read(self, *, saved: Sequence[Card] = ()) -> None:
        # If this fails, the next question must not be answered from the folder before.
        self._index, path, said = None, self._path(), list[str]()
        self._history = []
        self.earlier.show()
        self.loaded.show(*saved)
        try:
            status = self._say if self._on_screen else None
            with listening(Listener(notice=said.append, status=status)):
                index = self._make_index(path or None)
                len(index.vectors)  # embed now, or the first search would be charged for it
            self._index, self._read_from = index, path
            self.loaded.add(_contents(index.documents, len(index.chunks)))
        finally:
            inside = f"{Path(path).expanduser()}{os.sep}" if path and said else ""
            if lines := [message.replace(inside, "", 1) for message in dict.fromkeys(said)]:
                self.loaded.add(_notice(*lines))

    def _receive(self, files: Sequence[Upload]) -> None:
        if files:
            with self._busy("Saving…"):
                self._read_uploads(_save(workspace() / _UPLOADS, files))

    def _remove(self) -> None:
        with self._busy("Removing…"):
            kept = remove_upload(workspace() / _UPLOADS, self.uploaded.value)
            self._read_uploads([footnote(f"Removed {self.uploaded.value}. {_kept_as(kept)}")])

    def _read_uploads(self, news: list[Card]) -> None:
        folder = workspace() / _UPLOADS
        self._list_uploads()
        self.folder.value = _UPLOADS if folder.parent.samefile(".") else str(folder)
        self._index = None
        self.loaded.show(*news)
        if self.uploaded.options:
            self._read(saved=news)

    def _list_uploads(self) -> None:
        names = uploads_in(workspace() / _UPLOADS)
        self.uploaded.options, self.uploaded.index = names, 0 if names else None
        self._removing.layout.display = None if names else "none"

    def _path(self) -> str:
        return self.folder.value.strip().strip('"')  # Windows copies a path with its quotes

    @contextmanager
    def _busy(self, doing: str) -> Iterator[None]:
        """Clear the last answer, lock the controls, and show whatever goes wrong."""
        self.notices.show()
        self.answer.show()
        old, self.stages.children = self.stages.children, ()
        for screen in old:
            for widget in screen.layout, screen.style, screen:
                widget.close()
        for control in self._controls:
            control.disabled = True
        self._say(doing)
        try:
            yield
        except KeyboardInterrupt:
            if not self._on_screen:
                raise
            self.notices.add(_notice("Stopped."))
        except Exception as error:
            self.notices.add(error_card(error))
        finally:
            self.status.show()
            for control in self._controls:
                control.disabled = False

    def _say(self, doing: str) -> None:
        self.status.show(footnote(doing or "Working…"))

    def _add_stage(self, step: Step) -> None:
        # Each has a widget of its own, so that one stays open while the next ones arrive.
        cards = [stage(step)] if self.stages.children else [STAGES_TITLE, stage(step)]
        self.stages.children += tuple(Screen(layout={"margin": "0 2px"}).show(c) for c in cards)
        if step.name == "generate":  # a cached or remote reply arrives only here, whole
            self._draft(step.output)

    def _draft(self, text: str) -> None:
        warning = faint("It may be wrong, and may be changed or withdrawn.")
        markup = box(f"<b>Unchecked draft</b> {warning}<i>{marked(text)}</i>", ORANGE)
        self.answer.show(Card(markup, f"Unchecked draft: {text}"))


def _text(label: str, value: str, placeholder: str) -> Any:
    return ipywidgets.Text(value, description=label, placeholder=placeholder, **_WIDE)


def _on_enter(field: Any, act: Callable[[], None]) -> None:
    """Watching the value would also act when you merely move on to another box."""
    field.on_msg(lambda _field, sent, _buffers: act() if sent.get("event") == "submit" else None)


def _save(folder: Path, files: Sequence[Upload]) -> list[Card]:
    """Keep the files. Returns how many were kept, and a card for each that needs a word."""
    kept, cards = 0, []
    for name, content in files:
        try:
            if isinstance(content, str):
                raise InputError(f"{name}: {content}")
            path, earlier = save_upload(folder, name, content)
        except InputError as error:
            cards.append(error_card(error))
            continue
        kept += 1
        if path.name != name:
            cards.append(_notice(f"Saved {name} as {path.name}: its name was unusable."))
        if earlier:
            replaces = f"{path.name} replaces the file of that name."
            cards.append(_notice(f"{replaces} {_kept_as(earlier)}"))
    saved = footnote(f"Saved {counted(kept, 'file')} in your workspace's {_UPLOADS} folder.")
    return [saved, *cards]


def _kept_as(copy: Path) -> str:
    return f"The old file is kept as {copy.relative_to(workspace()).as_posix()}."


def _contents(documents: Sequence[Document], chunks: int) -> Card:
    rows = [
        (d.id, d.title, len(d.page_starts) or "", ", ".join(d.groups) or "anyone", _in_force(d))
        for d in documents[:_MOST_LISTED]
    ]
    listing = table(rows, ["file", "title", "pages", "readers", "in force"]).markup
    if more := len(documents) - len(rows):
        listing += faint(f"And {more:,} more.")
    total = f"Loaded {counted(len(documents), 'document')} in {counted(chunks, 'passage')}."
    summary = f'<summary style="cursor:pointer">{total}</summary>'
    return Card(f'<details style="margin:4px 0">{summary}{scrolling(listing)}</details>', total)


def _in_force(document: Document) -> str:
    parts = [f"from {document.date}"] if document.date else []
    if document.superseded_on:
        parts.append(f"superseded on {document.superseded_on}")
    elif document.status == "superseded":
        parts.append("superseded")
    return ", ".join(parts) or "always"


def _notice(*lines: str) -> Card:
    return Card(box(scrolling(stack(*lines).markup), ORANGE), "\n".join(lines))
