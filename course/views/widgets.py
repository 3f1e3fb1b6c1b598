"""Controls that redraw a figure or a card. Each carries a still picture for plain viewers."""

import inspect
import json
import sys
from collections.abc import Callable
from typing import Any, Self

import ipywidgets

from course._errors import InputError, ModelError
from course.views.cards import RED, Card, box, escape, stack

PLOTLY = "application/vnd.plotly.v1+json"
STILL_FIGURE = "application/x-open-book-figure+json"


class Live(ipywidgets.VBox):
    """A column of widgets, and the `still` that is saved in its place for readers."""

    still: dict[str, Any] = {}

    def with_still(self, thing: Any) -> Self:
        self.still = bundle_of(thing)
        return self

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options) | self.still
        # Jupyter would prefer a plotly figure to the widget, so the figure is tucked away.
        if PLOTLY in bundle:
            bundle[STILL_FIGURE] = bundle.pop(PLOTLY)
        return bundle


class Screen(ipywidgets.HTML):
    """A place for cards. Unlike a `Label`, it never typesets what it shows as mathematics."""

    cards: tuple[Card, ...] = ()

    def show(self, *cards: Card) -> Self:
        self.cards = cards
        self.value = stack(*cards)._repr_html_() if cards else ""
        return self

    def add(self, card: Card) -> None:
        if card not in self.cards:
            self.show(*self.cards, card)


def bundle_of(thing: Any) -> dict[str, Any]:
    """A card, a figure or any other value in the forms that Jupyter can show."""
    if isinstance(thing, Card):
        return {"text/html": thing._repr_html_(), "text/plain": repr(thing)}
    if not hasattr(thing, "to_plotly_json"):
        return {"text/plain": str(thing)}
    title = {"text/plain": thing.layout.title.text or ""}
    if "google.colab" not in sys.modules:
        return {PLOTLY: json.loads(thing.to_json())} | title
    # Colab draws a figure only as HTML, and inside a widget it does not wait for plotly's script.
    page, height = thing.to_html(include_plotlyjs="cdn"), (thing.layout.height or 450) + 30
    look = f"width:100%;height:{height}px;border:0"
    return {"text/html": f'<iframe style="{look}" srcdoc="{escape(page)}"></iframe>'} | title


def safely(draw: Callable[[], Any]) -> Any:
    """What `draw` returns, or its error as a card: in a callback it would show nowhere."""
    try:
        return draw()
    except Exception as error:
        return error_card(error)


def error_card(error: Exception) -> Card:
    explained = isinstance(error, InputError | ModelError)
    message = str(error) if explained else f"{type(error).__name__}: {error}"
    return Card(box(f"<b>That did not work.</b> {escape(message)}", RED), message)


def button(label: str, press: Callable[..., None], **look: Any) -> ipywidgets.Button:
    """A button that calls `press` with no arguments."""
    made = ipywidgets.Button(description=label, **look)
    made.on_click(lambda _: press())
    return made


def focus(control: ipywidgets.DOMWidget) -> None:
    """Move the keyboard there, unless this is ipywidgets 7, as on Colab, which cannot."""
    if hasattr(control, "focus"):
        control.focus()


def explore(draw: Callable, **controls: Any) -> Live:
    """Call `draw` again whenever a control moves, and show the figure or card that it returns.

    (low, high, step) makes a slider, a list makes a menu, a string makes a text box, and True
    or False makes a tick box. A slider or menu starts at the default that `draw` gives it.
    Where widgets do not work, call `draw` yourself for the same picture.
    """
    defaults = {name: p.default for name, p in inspect.signature(draw).parameters.items()}
    inputs = {name: _control(name, spec, defaults.get(name)) for name, spec in controls.items()}
    screen, busy = ipywidgets.Output(), ipywidgets.Label()
    live = Live([*inputs.values(), busy, screen])

    def drawn() -> Any:
        return draw(**{name: control.value for name, control in inputs.items()})

    def put(thing: Any) -> None:
        live.still = bundle_of(thing)
        screen.outputs = ({"output_type": "display_data", "data": live.still, "metadata": {}},)

    def redraw(_change: Any) -> None:
        busy.value = "Working…"
        put(safely(drawn))
        busy.value = ""

    put(drawn())
    for control in inputs.values():
        control.observe(redraw, names="value")
    return live


def _control(name: str, spec: Any, default: Any) -> Any:
    look = {
        "description": name.replace("_", " "),
        "style": {"description_width": "7em"},
        "layout": {"width": "56em" if isinstance(spec, str | list) else "32em", "max_width": "98%"},
    }
    if isinstance(spec, bool):
        return ipywidgets.Checkbox(spec, **look)
    if isinstance(spec, str):
        return ipywidgets.Text(spec, continuous_update=False, **look)
    if isinstance(spec, list):
        chosen = default if default in spec else spec[0]
        return ipywidgets.Dropdown(options=spec, value=chosen, **look)
    low, high, step = spec
    slider = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    start = default if isinstance(default, int | float) else low
    return slider(start, min=low, max=high, step=step, continuous_update=False, **look)
