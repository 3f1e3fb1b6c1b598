"""Text from a document, a question or a model stays text wherever it is drawn."""

import numpy as np
import pytest

from course import Answer, Chunk, Claim, Document, Hit, Source, views
from course.rag import bootstrap_interval
from course.rag.records import Evidence, Question
from course.views.graphs import clear_sides
from course.views.widgets import bundle_of

EVIL = "<img src=x onerror=alert(1)> $5 and $6"
CHUNK = Chunk(Document(EVIL, EVIL, EVIL), 0, len(EVIL), heading=(EVIL,))
CLAIM = Claim(text=EVIL, verdict="supported", sources=(Source(hit=0, quote=EVIL, attached=True),))
DRAWINGS = {
    "passages": lambda: views.passages([CHUNK]),
    "table": lambda: views.table([[EVIL]], [EVIL]),
    "stack": lambda: views.stack(EVIL),
    "boundaries": lambda: views.boundaries(EVIL, [(0, len(EVIL))]),
    "prompt_parts": lambda: views.prompt_parts([{"role": EVIL, "content": EVIL}]),
    "claims": lambda: views.claims(
        Answer(question=EVIL, text=EVIL, hits=(Hit(CHUNK, 1),), claims=(CLAIM,), notes=(EVIL,))
    ),
    "bars": lambda: views.bars({EVIL: 1}, title=EVIL, axis=EVIL),
    "curves": lambda: views.curves({EVIL: {EVIL: 1}}, title=EVIL, x=EVIL, y=EVIL),
    "intervals": lambda: views.intervals({EVIL: bootstrap_interval([1])}, title=EVIL, axis=EVIL),
    "heat_map": lambda: views.heat_map(np.eye(1), [EVIL], [EVIL], title=EVIL),
    "space_map": lambda: views.space_map(np.eye(2), [CHUNK, CHUNK], title=EVIL),
    "term_shares": lambda: views.term_shares({CHUNK: {EVIL: 1}}, {CHUNK: [EVIL]}, title=EVIL),
    "rank_flow": lambda: views.rank_flow({"a": {CHUNK: 1}, "b": {CHUNK: 1}}, [CHUNK], title=EVIL),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_markup_is_escaped(name):
    bundle = bundle_of(DRAWINGS[name]())
    drawn = str({kind: value for kind, value in bundle.items() if kind != "text/plain"})
    assert "&lt;img" in drawn and "<img" not in drawn
    assert "mathjax_ignore" in drawn or "$" not in drawn


def test_evidence_is_highlighted_across_a_blank_line():
    text = "Before. The gate is red.\n\nIts code is 12. After."
    evidence = Evidence("gate.md", "The gate is red.\n\nIts code is 12.")
    question = Question(id="gate", question="Which code?", evidence=(evidence,))
    card = views.passages([Chunk(Document("gate.md", "Gate", text), 0, len(text))], question)
    assert ">The gate is red.\nIts code is 12.</span>" in card.markup


def test_a_name_that_is_not_unicode_is_shown_in_every_form():
    for form in bundle_of(views.table([["caf\udce9.md"]], ["file"])).values():
        assert "caf?.md" in form


def test_an_error_behind_a_slider_is_shown():
    widget = views.explore(lambda n=1: views.stack(f"got {1 / n}"), n=(0, 2, 1))
    slider, _, screen = widget.children
    slider.value = 2
    assert "got 0.5" in screen.outputs[0]["data"]["text/html"]
    slider.value = 0
    assert "ZeroDivisionError" in screen.outputs[0]["data"]["text/html"]


def test_a_name_moves_to_the_side_where_it_hides_nothing():
    places = {"a": np.array([0.0, 0.0]), "b": np.array([-1.0, -1.0]), "c": np.array([1.0, 1.0])}
    names = dict.fromkeys(places, "a long name")
    assert clear_sides(places, names, [])["a"] == "top center"
    above = [(np.array([0.0, 0.08]), "words that are in the way")]
    assert clear_sides(places, names, above)["a"] == "bottom center"
    assert clear_sides({}, {}, []) == {}
