"""What a learner sees from `check`, `hint` and `use`, and the progress that they save."""

import json
import linecache
import subprocess
import sys

import pytest

from course import InputError, check, hint, use
from course.classroom import checks
from course.classroom.differences import difference
from course.classroom.name_errors import is_defined_above
from course.rag import recall_at_k

pytestmark = pytest.mark.usefixtures("workspace")
RIGHT = "return len(set(retrieved[:k]) & set(relevant)) / len(relevant)"


def cell(source):
    """Run source as a notebook would, so that its lines can be looked up."""
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    namespace = {}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace


def attempt(body):
    return cell(f"def recall_at_k(retrieved, relevant, k):\n    {body}\n")["recall_at_k"]


def saved(workspace):
    return json.loads((workspace / "progress.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (RIGHT, ["passes"]),
        (
            "return sum(r in retrieved[:k] for r in relevant) / k",
            ["precision", "retrieved=['a', 'x'], relevant=['a'], k=2", "Expected: 1.0", "0.5"],
        ),
        ("return retrieved[9]", ["IndexError", "line 2: return retrieved[9]"]),
        ("while True: pass", ["still running"]),
        ("while True:\n        try: print(1)\n        except Exception: pass", ["still running"]),
        ("return recall_at_k(retrieved, relevant, k)", ["calls itself for ever"]),
        ("return hits", ["does not know `hits`. Check its spelling, or run the cells above."]),
        ("print(1.0)", ["prints its result"]),
        ("return '1.0'", ["returns a string, and should return a number"]),
        ("raise SystemExit", ["SystemExit"]),
        ("raise NotImplementedError", ["not started"]),
    ],
)
def test_feedback(body, expected, capsys):
    check(attempt(body))
    said = capsys.readouterr().out
    assert all(words in said for words in expected), said


@pytest.mark.parametrize("thing", ["recall_at_k", 0.5, lambda: None])
def test_checking_something_else_is_explained(thing):
    with pytest.raises(InputError):
        check(thing)


def test_use_hands_over_the_learners_function_only_once_it_passes(capsys):
    assert use(attempt("return 0")) is recall_at_k
    mine = attempt(RIGHT)
    assert use(mine).__code__ is mine.__code__
    assert capsys.readouterr().out.splitlines() == [
        "Using the course's recall_at_k until yours passes.",
        "Using your recall_at_k.",
    ]


def test_a_broken_earlier_exercise_costs_only_itself(capsys):
    notebook = cell(
        "def word_overlap(question, passage): return 0\n"
        "def helper(question): return lambda passage: -word_overlap(question, passage)\n"
        "def best_passages(question, passages, k):\n"
        "    return sorted(passages, key=helper(question))[:k]\n"
    )
    check(notebook["best_passages"])
    assert "passes" in capsys.readouterr().out
    assert use(notebook["best_passages"])("tent", ["map", "tent"], 1) == ["tent"]
    assert notebook["best_passages"]("tent", ["map", "tent"], 1) == ["map"]


def test_help_comes_in_steps_and_progress_remembers(workspace, capsys, monkeypatch):
    monkeypatch.setattr(checks, "_steps_taken", {})
    for title, revealed in [("A nudge", False), ("A stronger hint", False), ("One solution", True)]:
        hint(attempt("return 0"))
        assert capsys.readouterr().out.startswith(title)
        assert ("revealed" in saved(workspace)["exercises"]["recall_at_k"]) == revealed
    check(attempt(RIGHT))
    check(attempt("return 0"))
    assert saved(workspace)["exercises"]["recall_at_k"]["passed"]


def test_progress_in_format_1_is_kept_whole(workspace):
    old = {"format": 1, "exercises": {"idf": {"passed": True}}, "quiz": {"q": {"passed": True}}}
    (workspace / "progress.json").write_text(json.dumps(old), encoding="utf-8")
    check(attempt(RIGHT))
    old["exercises"]["recall_at_k"] = {"passed": True}
    assert saved(workspace) == old


@pytest.mark.parametrize("content", ['{"format": 1, "exer', "[]", '{"format": 99}'])
def test_progress_that_cannot_be_read_is_never_overwritten(workspace, capsys, content):
    (workspace / "progress.json").write_text(content, encoding="utf-8")
    check(attempt(RIGHT))
    assert content in [path.read_text(encoding="utf-8") for path in workspace.glob("progress*")]
    assert "progress.json" in capsys.readouterr().err


def test_two_kernels_lose_none_of_each_others_progress(workspace):
    script = (
        "import sys; from course.classroom.progress import record\n"
        "for n in range(30): record('quiz', f'{sys.argv[1]}{n}', passed=True)"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert len(saved(workspace)["quiz"]) == 60


def test_a_body_that_calls_the_reference_is_not_solved(workspace, capsys):
    check(attempt("import course.rag\n    return course.rag.recall_at_k(retrieved, relevant, k)"))
    assert "course's own solution" in capsys.readouterr().out
    assert saved(workspace)["exercises"]["recall_at_k"] == {"tried": True}


def test_a_slip_that_only_resembles_a_known_mistake_is_described_and_not_named(capsys):
    check(attempt(RIGHT.replace("[:k]", "[: k + 2]").replace("return", "return 0.5 *")))
    said = capsys.readouterr().out
    assert "is too low" in said and "This tests: The share of the relevant ids" in said


@pytest.mark.parametrize(
    ("expected", "actual", "said"),
    [
        ([1, 2, 3], [1, 3], "`2` is missing."),
        (["a"], ["a", "a"], "`'a'` is there too often."),
        ([1, 2, 3], [2, 1, 3], "The items are right, but in the wrong order."),
        ([(0, 4)], [(0, 5)], "At position 0: at position 1: the number is off by one"),
        ("a b", "a  b", "The text differs only in its spaces"),
        ({"a": 1}, {"a": 1, "b": 0}, "The key `'b'` should not be there."),
        (0.5, float("nan"), "You give `nan`"),
    ],
)
def test_a_difference_is_put_in_words(expected, actual, said):
    assert difference(expected, actual).startswith(said)


@pytest.mark.parametrize(
    ("name", "above"),
    [("np", True), ("top", True), ("os", True), ("timed", True), ("row", False), ("x", False)],
)
def test_only_a_name_from_an_earlier_cell_is_blamed_on_running_too_early(name, above):
    sources = [
        "import numpy as np",
        "top = [row for row in np.eye(2)]",
        "%time 1",
        "import os.path",
    ]
    sources += ["%time timed = 1", "here", "x = 1"]
    cells = [{"id": source, "cell_type": "code", "source": source} for source in sources]
    assert is_defined_above(name, cells, "here") == above
