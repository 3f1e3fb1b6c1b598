"""The quick ways of running the language model give what the plain way gives, and are metered."""

import time

import pytest

from course import InputError
from course._status import Listener, listening
from course.models import (
    batching,
    choose,
    generation,
    hub,
    in_batches,
    llm,
    meter,
    metered,
    next_tokens,
    runtime,
    shipped,
)
from course.pipeline import costs
from course.views import cost_table

pytestmark = pytest.mark.models
NAME = hub.DEFAULTS["llm"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def shouting(monkeypatch):
    """A stand-in model that takes 100 seconds a step, and the size of each batch that it got."""
    sizes = []

    def write_all(_name, requests):
        sizes.append(len(requests))
        meter.move_clock(100)
        return [request.messages[0]["content"].upper() for request in requests]

    monkeypatch.setattr(generation, "write_all", write_all)
    monkeypatch.setattr(generation, "write", lambda name, request: write_all(name, [request])[0])
    return sizes


def test_alone_or_side_by_side_the_reply_is_the_librarys_own(monkeypatch):
    monkeypatch.setenv("COURSE_DTYPE", "float32")  # in bfloat16, near ties fall either way
    opening = "Copy this line: the red boat passed the red barn and then the "
    requests = [
        generation.Request([{"role": "user", "content": opening + ending}], start, most, "")
        for ending, start, most in [("mill", "", 16), ("old bridge at dusk", "The red", 7)]
    ]
    expected = []
    with runtime.predicting():
        for request in requests:
            words, model, inputs = generation._prepare(NAME, request.messages, request.start)
            output = model.generate(**inputs, max_new_tokens=request.max_tokens, do_sample=False)
            reply = output[0, inputs["input_ids"].shape[1] :].tolist()
            expected.append(generation._finished(words, reply, request))
        assert [generation.write(NAME, request) for request in requests] == expected
        assert generation.write_all(NAME, requests) == expected
        monkeypatch.setattr(generation, "is_default", lambda _: False)  # as any other model writes
        told = []
        with listening(Listener(words=told.append)):
            assert [generation.write(NAME, request) for request in requests] == expected
    assert "barn" in expected[0] and expected[1].endswith("…")
    assert expected[0].rstrip("…") in told and len(told) > 10


def test_an_opening_is_read_once_and_a_copy_takes_fewer_steps_than_tokens():
    line = "the red boat passed the old barn and then the mill at dusk"
    llm(f"Copy this line: {line}.", max_tokens=1)
    model, steps = runtime.loaded(NAME, generation.KIND), []
    with model.register_forward_pre_hook(lambda _, inputs: steps.append(inputs[0].shape[1])):
        reply = llm(f"Copy this line: {line}!", start="the red", max_tokens=10)
    assert "barn and then" in reply
    assert steps[0] < 10 and len(steps) < 6


def test_a_reply_ends_before_its_stop():
    assert llm("Count to ten.", start="1, 2,", stop=", 5") == "3, 4"


def test_a_choice_is_the_next_tokens_chances_among_the_options():
    prompt, start = "What is the capital of France?", "It is"
    chances, tokens = (
        choose(prompt, ["Paris", "the"], start=start),
        next_tokens(prompt, start=start),
    )
    share = tokens[" Paris"] / (tokens[" Paris"] + tokens[" the"])
    assert chances == pytest.approx({"Paris": share, "the": 1 - share}, abs=0.05)


@pytest.mark.parametrize("options", [["no way", "no idea"], [], "yes", ["yes", " "]])
def test_options_that_cannot_be_told_apart_are_refused(options):
    with pytest.raises(InputError, match="options"):
        choose("Is it?", options)


def test_each_step_of_an_experiment_is_one_batch(shouting):
    def twice(word):
        try:
            return llm(llm(word) + "!" + word)
        except Exception:
            return "swallowed"

    assert in_batches(twice, ["b", "a", "b", "c"]) == ["B!B", "A!A", "B!B", "C!C"]
    assert twice("a") == "A!A" and shouting == [3, 3]


def test_a_batch_is_kept_within_its_limits(shouting, monkeypatch):
    monkeypatch.setattr(batching, "_MOST_REPLIES", 3)
    in_batches(llm, [*"abcde", "long " * 6000, "longer " * 6000])
    assert shouting == [3, 2, 1, 1]


def test_batches_end_even_with_no_cache(shouting, tmp_path):
    (tmp_path / "cache").touch()
    assert in_batches(llm, "ab") == ["A", "B"]


def test_a_cost_is_the_same_when_it_comes_from_the_cache(shouting):
    systems = {"one": llm, "two": lambda word: (llm(word), llm(word), llm(word + "?"))}
    first = costs(systems, ["a", "b"])
    assert first == costs(systems, ["a", "b"]) and shouting == [1] * 4
    assert [(row["llm"], row["seconds"] // 100) for row in first.values()] == [(1, 1), (2, 2)]
    assert "language model calls" in cost_table(first)._repr_html_()


def test_a_batch_shares_out_its_seconds(shouting):
    in_batches(llm, "abcd")
    with metered() as cost:
        llm("a")
    assert cost.seconds // 25 == 1


def test_loading_is_off_the_clock():
    started = meter.clock()
    with meter.off_the_clock():
        time.sleep(0.01)
        meter.move_clock(100)
    assert meter.clock() - started < 100


def test_a_shipped_output_is_counted_and_has_no_time(shouting, monkeypatch):
    monkeypatch.setattr(shipped, "_open", [shelf := shipped._Shelf({})])
    llm("a")
    shelf.outputs |= shelf.used
    (row,) = costs({"shipped": llm}, ["a"]).values()
    assert row == {"llm": 1, "seconds": None}
    assert "not timed" in cost_table({"shipped": row})._repr_html_()
