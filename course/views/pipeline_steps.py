"""The clickable map of the nine steps, each showing its real output for one question."""

from functools import partial
from typing import Any

import ipywidgets

from course.views.answers import claims, prompt_parts
from course.views.cards import BLUE, Card, box, escape, faint, fold, passages, stack, table
from course.views.widgets import Live, Screen, button, safely

ROWS = {
    "Offline: once, and again when a document changes": ["ingest", "chunk", "embed", "index"],
    "Online: for every question": ["query", "retrieve", "rerank", "generate", "evaluate"],
}
ABOUT = {
    "ingest": "Read each file, and note its date, its version and who may see it.",
    "chunk": "Cut each document into passages small enough to be about one thing. (Lesson 02)",
    "embed": "Turn each passage into a list of numbers that stands for its meaning. (Lesson 03)",
    "index": "Store the passages so that they can be searched fast. (Lessons 04 and 05)",
    "query": "Prepare the question in the same way as the passages. (Lessons 04 and 05)",
    "retrieve": "Quickly find passages that may be relevant, and that you may see. (Lesson 06)",
    "rerank": "Read the best few more carefully, and put them in a better order. (Lesson 07)",
    "generate": "Put the passages in a prompt, and let the language model reply. (Lesson 08)",
    "evaluate": "Check each claim against its source, and keep score. (Lessons 01 and 09)",
}


def pipeline_map(index: Any, question: str) -> Live:
    """Nine buttons, and under them what the chosen step of this `Index` made of the question."""
    asked = ipywidgets.Text(question, description="question", continuous_update=False)
    asked.layout.width = "46em"
    screen, cards, chosen = Screen(), step_cards(index, question), "ingest"

    def choose(name: str) -> None:
        nonlocal chosen
        chosen = name
        for other in buttons:
            buttons[other].button_style = "primary" if other == name else ""
        title = box(f"<b>{name.capitalize()}.</b> {escape(ABOUT[name])}", BLUE)
        screen.show(Card(title, ABOUT[name]), cards[name])

    def ask(_change: Any) -> None:
        screen.value = "Working…"
        fresh = safely(lambda: step_cards(index, asked.value))
        cards.update(dict.fromkeys(ABOUT, fresh) if isinstance(fresh, Card) else fresh)
        choose(chosen)

    buttons = {
        name: button(f"{number} {name}", partial(choose, name), layout={"width": "8.5em"})
        for number, name in enumerate(ABOUT, start=1)
    }
    rows = []
    for caption, names in ROWS.items():
        linked = [part for name in names for part in (ipywidgets.Label("→"), buttons[name])]
        rows += [ipywidgets.HTML(faint(caption)), ipywidgets.HBox(linked[1:])]
    asked.observe(ask, names="value")
    choose(chosen)
    return Live([asked, *rows, screen]).with_still(_folded(cards))


def _folded(cards: dict[str, Card]) -> Card:
    markup = "".join(
        fold(f"<b>{number} {name}.</b> {escape(ABOUT[name])}", card.markup)
        for number, (name, card) in enumerate(cards.items(), start=1)
    )
    return Card(markup, "\n".join(f"{name}: {card.text}" for name, card in cards.items()))


def step_cards(index: Any, question: str) -> dict[str, Card]:
    answer = index.ask(question)
    trace = {step.name: step.output for step in reversed(answer.trace)}
    found = trace.get("rerank", trace["retrieve"])
    best = found[0].chunk if found else index.chunks[0]
    document, vector = best.document, index.vectors[index.chunks.index(best)]
    siblings = [chunk for chunk in index.chunks if chunk.document is document]
    facts = [document.id, document.title, document.date, document.version]
    return {
        "ingest": stack(
            f"{len(index.documents)} documents were read. This one will turn out to matter:",
            table([facts], ["file", "title", "date", "version"]),
        ),
        "chunk": stack(f"It became {len(siblings)} chunks, starting with:", passages(siblings[:3])),
        "embed": stack(
            passages([best]),
            f"This chunk became {len(vector)} numbers, starting with:",
            ", ".join(f"{number:.3f}" for number in vector[:8]) + ", …",
        ),
        "index": stack(
            f"All the numbers go in a table of {len(index.vectors)} rows, one for each chunk. "
            "Beside it goes a list of which words are in which chunks, like a book's index."
        ),
        "query": stack(
            f"The question is turned into {len(vector)} numbers too, and into these search terms:",
            " · ".join(trace["query"]),
        ),
        "retrieve": stack("The first three that it found:", passages(trace["retrieve"][:3])),
        "rerank": stack("The best three after a closer reading:", passages(found[:3])),
        "generate": _conversation(answer),
        "evaluate": claims(answer),
    }


def _conversation(answer: Any) -> Card:
    """Every request and reply. A prompt is long, so it is folded."""
    parts: list[Card | str] = []
    for step in answer.trace:
        if step.name == "prompt":
            parts.append(Card(fold("A prompt", prompt_parts(step.output).markup), ""))
        elif step.name == "generate":
            said = step.output or "(No yes or no, and no refusal. The best sentences are quoted.)"
            parts.append(Card(box(f"<b>Reply:</b> {escape(said)}"), said))
    return stack(*parts or ["Nothing looked relevant, so the model was not asked."])
