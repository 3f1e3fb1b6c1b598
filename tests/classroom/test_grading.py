"""`course grade`, from what is handed in to the gradebook and the pages."""

import csv
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from course.classroom.exercises import all_exercises
from course.classroom.grading import submissions
from course.classroom.grading.assignment import handouts, what_counts
from course.classroom.grading.submissions import read_work
from course.classroom.syllabus import lessons
from course.cli import main

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/grading"
TAUGHT = {name for lesson in lessons() for name in lesson.exercises}
HEAD = "def recall_at_k(retrieved, relevant, k):\n"
RIGHT = "return len(set(retrieved[:k]) & set(relevant)) / len(relevant)"
RECALL = f"{HEAD}    {RIGHT}"
PRECISION = RECALL.replace("len(relevant)", "k")
RANK = all_exercises()["reciprocal_rank"].source


def notebook(*cells):
    """As Colab saves it, with none of the course's metadata."""
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": c} for c in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0})


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def zipped(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my cläss").mkdir()
    return tmp_path / "my cläss"


@pytest.fixture
def grade(folder, capfd):
    def run(*options, at=folder):
        assert main(["grade", str(at), "--json", *map(str, options)]) == 0
        return {r["learner"]: r for r in map(json.loads, capfd.readouterr().out.splitlines())}

    return run


@pytest.fixture
def refused(folder, capfd):
    def run(*options, at=folder):
        assert main(["grade", str(at), *map(str, options)]) == 2
        assert not Path("grades").exists()
        return capfd.readouterr().err

    return run


def test_solved_notebooks_earn_every_mark_and_untouched_ones_none(folder, grade):
    shutil.copytree(ROOT / "solutions", folder / "solved")
    shutil.copytree(ROOT / "notebooks", folder / "untouched")
    for path in (ROOT / "solutions").glob("*.ipynb"):  # the passes that they show are kept
        forged = json.loads(path.read_bytes())
        for cell in (c for c in forged["cells"] if "exercise" in c["metadata"]):
            cell["source"] = f"def {cell['metadata']['exercise']}(): raise NotImplementedError"
        write(folder / "forged" / path.name, json.dumps(forged))
    records = grade("--deeper")
    everything = len(TAUGHT)
    marks = {name: (record["passed"], record["total"]) for name, record in records.items()}
    assert marks == {n: (everything * (n == "solved"), everything) for n in marks} != {}
    assert {r["status"] for r in records["untouched"]["exercises"].values()} == {"not started"}


def test_the_order_of_the_cells_does_not_matter(folder, grade):
    for path in (ROOT / "solutions").glob("*.ipynb"):
        cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
        orders = {
            "reversed": cells[::-1],
            "exercises last": sorted(cells, key=lambda cell: "exercise" in cell["metadata"]),
        }
        for name, order in orders.items():
            write(folder / name / path.name, notebook(*(cell["source"] for cell in order)))
    results = [item for r in grade("--deeper").values() for item in r["exercises"].items()]
    assert [item for item in results if item[1]["status"] != "passed"] == []


def test_differently_written_solutions_earn_every_mark(folder, grade):
    for path in (ROOT / "tests/classroom/second_solutions").glob("*.py"):
        write(folder / "ada" / f"{path.stem}.ipynb", notebook(path.read_text(encoding="utf-8")))
    results = grade("--deeper")["ada"]["exercises"]
    assert {n: r["message"] for n, r in results.items() if r["status"] != "passed"} == {}
    assert results.keys() == TAUGHT


def marked_together(folder, grade, submissions, *options):
    """Each list of cells as a notebook of its own, with a right `reciprocal_rank` after it."""
    for name, cells in submissions.items():
        write(folder / f"{name}.ipynb", notebook(*cells, RANK))
    records = grade("--only=01", *options)
    assert all(r["exercises"]["reciprocal_rank"]["status"] == "passed" for r in records.values())
    return {name: records[name]["exercises"]["recall_at_k"] for name in submissions}


def test_untidy_right_answers_pass_and_other_code_never_runs(folder, grade):
    ran = folder.parent / "ran"
    helped = f"{HEAD}    return found(retrieved[:k], relevant) / len(relevant)"
    helper = "def found(a, b):\n    return len(set(a) & set(b))"
    constants = (
        "import re\nWORD = re.compile('\\w+')\nSTOP = set('y z'.split())\nSTOP.add('x')\n"
        "STOP |= {'w'}\nONE, TABLE = 1, {c: 0 for c in STOP}\nTABLE['v'] = ONE"
    )
    results = marked_together(
        folder,
        grade,
        {
            "magics": [
                f"%%bash\n{PRECISION}",
                f"%%time\n!echo it's\nfiles = !ls\nlen?\n{HEAD}    %pwd\n    {RIGHT}",
                f"%%writefile x.py\n{PRECISION}",
            ],
            "slow": [
                "import not_installed, torch\nfrom course import Index\nindex = Index()",
                f"open({str(ran)!r}, 'w')\nfile = open({str(ran)!r}, 'w')\nwhile True: pass",
                f"{RECALL}\ncheck(recall_at_k)\nrecall_at_k = use(recall_at_k)",
            ],
            "constants": [constants, f"{RECALL} * (len(TABLE) == 5) * bool(WORD.match('a'))"],
            "moved": [f"{RECALL} * TWO / 2", "TWO = int(math.sqrt(4))", "import math"],
            "moved helper": [helped, helper],
            "name reused later": [helper, helped, "found = 3"],
            "twice": [PRECISION, RECALL, f"{HEAD}    raise NotImplementedError", f"{HEAD}  ("],
            "broken beside": [
                f'x = (\n{helper}\nT = """\na\n"""\nprint "a"',
                f"{helped} * len(T) / 3",
            ],
            "fallback": [
                "try:\n    from nowhere import fsum\nexcept ImportError:\n    fsum = sum",
                f"from math import *\n{RECALL} * fsum([floor(1.5)])",
            ],
            "stars": [
                "import sys\nfrom os.path import *\nTOP = min(sys.maxsize, 1)",
                f"{RECALL} * TOP",
                "from course.rag import *",
            ],
            "named like an exercise": [
                helper.replace("found", "top_k"),
                helped.replace("found", "top_k"),
            ],
            "prints": [
                f"{HEAD}    import os; os.write(1, b'x\\n'); print('x' * 10**6)\n    {RIGHT}"
            ],
            "pasted": [f"  {HEAD}      {RIGHT}".replace("\n", "\r\n")],
        },
    )
    assert {name: r for name, r in results.items() if r["status"] != "passed"} == {}
    assert not ran.exists()


def test_broken_code_costs_only_its_own_exercise(folder, grade, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "hunter2")
    ran = folder.parent / "ran"
    bodies = {
        "return (": "was never closed",
        "return retrieved[9]": "line 2: return retrieved[9]",
        "while True: print('x' * 10_000)": "still running",
        "import sys; sys.exit()": "SystemExit",
        "import os; os._exit(0)": "ended Python itself",
        "raise KeyboardInterrupt": "KeyboardInterrupt",
        "return input()": "EOFError",
        "import not_installed": "not_installed",
        "import os; return os.environ['OPENAI_API_KEY']": "KeyError",
        "return embed(retrieved)\nfrom course.models import embed": "No model is loaded",
        f"return FILE\nFILE = open({str(ran)!r}, 'w')": "Only imports, constants",
        "return INDEX\nfrom course import Index\nINDEX = Index()": "Only imports, constants",
        "return helper()\ndef helper(:": "code cell 1, line 3",
    }
    if sys.platform == "linux":
        bodies["return bytearray(3 * 1024**3)"] = "far more memory"
    cells = {f"n{n}": [f"{HEAD}    {body}"] for n, body in enumerate(bodies)}
    results = marked_together(folder, grade, cells, "--seconds=120")
    for result, words in zip(results.values(), bodies.values()):
        assert result["status"] == "failed"
        assert words in json.dumps(result)
    assert [label for label, _ in results["n0"]["details"]] == ["Error", "Where"]
    assert not ran.exists()


def test_a_loop_inside_one_c_call_is_stopped(folder, grade):
    results = marked_together(
        folder, grade, {"ada": [f"{HEAD}    sum(range(10**15))"]}, "--seconds=3"
    )
    assert "after 3 seconds" in results["ada"]["message"]


def test_the_reference_earns_nothing_by_any_route(folder, grade):
    call = "(retrieved, relevant, k)"
    routes = {
        "module": ["from course import rag", f"{HEAD}    return rag.recall_at_k{call}"],
        "nickname": ["from course.rag import recall_at_k as r", f"{HEAD}    return r{call}"],
        "inside": [f"{HEAD}    from course.rag import recall_at_k\n    return recall_at_k{call}"],
        "use": ["from course import use", f"{HEAD}    return r{call}", "r = use(recall_at_k)"],
        "decorated": ["from course import use", f"@use\n{HEAD}    return 0"],
        "swallowed": [
            "import course.rag",
            f"{HEAD}    try: return course.rag.recall_at_k{call}\n    except: pass",
        ],
        "alias": [PRECISION, "from course import rag\nrecall_at_k = rag.recall_at_k"],
        "import": ["from course.rag import recall_at_k"],
    }
    results = marked_together(folder, grade, routes)
    assert results.pop("import")["status"] == "missing"
    assert "precision" in results.pop("alias")["message"]
    assert all("own solution" in result["message"] for result in results.values()), results


def test_another_course_function_may_be_called_unless_it_calls_the_reference(folder, grade):
    borrowed = "from course.rag import analyze\ndef tokenize(text):\n    return analyze(text)"
    earlier = "def recall_at_k(retrieved, relevant, k):\n    return 1 / 0"
    later = (
        "def reciprocal_rank(retrieved, relevant):\n"
        "    if not relevant:\n        return 0\n"
        "    ranks = [k for k in range(1, 199) if recall(retrieved, relevant, k)]\n"
        "    return 1 / ranks[0] if recall_at_k(retrieved, relevant, 199) else 0"
    )
    shown = "from course import use\nrecall = use(recall_at_k)"
    write(folder / "ada.ipynb", notebook(borrowed, earlier, shown, later))
    results = grade("--only=tokenize,reciprocal_rank")["ada"]["exercises"]
    assert "own solution" in results["tokenize"]["message"]
    assert results["reciprocal_rank"]["status"] == "passed"


def test_only_a_learners_own_notebooks_are_read(folder):
    clutter = ["__MACOSX/w/._a", "w/.ipynb_checkpoints/a", "w/uploads/a", "w/solutions/a"]
    files = {f"{name}.ipynb": notebook(RECALL) for name in [*clutter, "w/my-course/é"]}
    for name, text in files.items():
        write(folder / "ada" / name, text)
    assert list(read_work([folder / "ada"]).notebooks) == ["w/my-course/é.ipynb"]
    inner = zipped(folder / "inner.zip", files).read_bytes()
    work = read_work([zipped(folder / "bob.zip", {"inner.zip": inner})])
    assert work.notebooks == {"bob.zip/inner.zip/w/my-course/é.ipynb": [RECALL]}


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_to_other_work_is_not_followed(folder):
    (folder / "bob").mkdir()
    (folder / "bob/a.ipynb").symlink_to(write(folder / "ada.ipynb", notebook(RECALL)))
    os.mkfifo(folder / "bob/b.ipynb")
    work = read_work([folder / "bob"])
    assert (work.notebooks, len(work.notes)) == ({}, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_notebook_in_another_encoding(folder, encoding):
    text = notebook("é = 1").replace("\\u00e9", "é")
    work = read_work([write(folder / "a.ipynb", text.encode(encoding))])
    assert (work.notebooks, work.notes) == ({"a.ipynb": ["é = 1"]}, [])


def test_damaged_and_oversized_files_are_named_and_spoil_no_other(folder, grade, monkeypatch):
    monkeypatch.setattr(submissions, "_MAX_FILE", 100_000)
    write(folder / "cut.ipynb", notebook(RECALL, RANK)[:-150])
    write(folder / "empty.ipynb", "")
    write(folder / "list.ipynb", "[1]")
    write(folder / "not a.zip", "text")
    write(folder / "nothing/essay.pdf", "text")
    zipped(folder / "huge.zip", {"a.ipynb": " " * 200_000, "b.ipynb": notebook(RANK)})
    zipped(folder / "leaves.zip", {"../../out.ipynb": notebook(RECALL)})
    zipped(folder / "many.zip", {f"{n}.ipynb": notebook() for n in range(201)})
    expected = {
        "cut": (1, "cut.ipynb: is damaged. The 1 code cells"),
        "empty": (0, "empty.ipynb: is damaged or not a notebook"),
        "huge": (1, "a.ipynb: unpacks to over the limit"),
        "leaves": (1, ""),
        "list": (0, "not a notebook"),
        "many": (0, "past the limit of 200 files"),
        "not a": (0, "not a.zip: cannot be unpacked"),
        "nothing": (0, "No notebook"),
    }
    records = grade()
    for name, (passed, words) in expected.items():
        assert (records[name]["passed"], records[name]["total"]) == (passed, 2)
        assert words in " ".join(records[name]["notes"])
    assert not list(folder.parent.parent.glob("out.ipynb")) + list(folder.parent.rglob("out.ipynb"))


def test_the_best_of_two_copies_counts(folder, grade):
    write(folder / "ada_1_01-measuring.ipynb", notebook(PRECISION, RANK))
    write(folder / "ada_1_01-measuring (1).ipynb", notebook(RECALL))
    record = grade()["ada_1"]
    assert record["passed"] == 2
    assert "the best answer counts" in record["notes"][0]


def test_two_folders_of_one_learner_may_hold_files_of_one_name(folder, grade):
    write(folder / "Ada_7_assignsubmission_file/work.ipynb", notebook(RECALL))
    write(folder / "ada/work.ipynb", notebook(RANK))
    record = grade("--class-list", write(folder / "class.txt", "Ada"))["Ada"]
    assert (record["passed"], len(record["files"])) == (2, 2)


@pytest.mark.parametrize("name", [n for n, handout in handouts().items() if handout])
def test_a_renamed_notebook_is_marked_out_of_its_own_exercises(folder, grade, name):
    shutil.copy(ROOT / "notebooks" / f"{name}.ipynb", folder / "Untitled.ipynb")
    record = grade("--deeper")["Untitled"]
    assert (record["passed"], set(record["exercises"])) == (0, handouts()[name])


def test_choosing_what_counts():
    def chosen(only, *, deeper):
        return list(what_counts(only, [], [], deeper=deeper))

    assert chosen("02", deeper=False) == ["fixed_spans", "heading_spans"]
    assert chosen("chunking", deeper=True)[-1] == "recursive_split"
    assert chosen("pca, 1-2", deeper=False)[::2] == ["recall_at_k", "fixed_spans", "pca"]
    for only, counts in {"07": False, "07,select_sentences": True}.items():
        names = chosen(only, deeper=True)
        assert ("select_sentences" in names) == counts
    assert {"word_overlap", "diagnose"} < set(chosen("core", deeper=False))


def test_names_stay_text_and_nothing_is_overwritten(folder, grade):
    names = ["=1+1", "@SUM(1)", "007", "20261234", "Zoë", "a;=1", "a,=1", "a&lt;b"]
    for name in names:
        write(folder / f"{name}.ipynb", notebook(f"{HEAD}    return ('<script>' +"))
    grade()
    with Path("grades/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    assert head == ["learner", "passed", "total", "notes", "recall_at_k", "reciprocal_rank"]
    assert {row[0] for row in rows} == {"'=1+1", "'@SUM(1)", "'007", *names[3:]}
    assert len(list(Path("grades/feedback").iterdir())) == len(names)
    pages = [path.read_text(encoding="utf-8") for path in Path("grades").rglob("*.html")]
    assert all("&lt;script&gt;" in p and "<script" not in p and "a&lt;b" not in p for p in pages)
    assert "8 ×</b> Python cannot read" in Path("grades/class.html").read_text(encoding="utf-8")

    edited = write(Path("grades/gradebook.csv"), "edited")
    shutil.copytree("grades", folder / "last week")
    assert grade().keys() == set(names)
    assert Path("grades-2/gradebook.csv").exists()
    assert main(["grade", str(folder), "--out=grades"]) == 2
    assert edited.read_bytes() == b"edited"


def test_bad_options_are_explained(folder, refused):
    assert "holds no folders, zips or notebooks" in refused()
    assert "nowhere: cannot be read" in refused(at="nowhere")
    assert "Unpack" in refused(at=zipped(folder / "all.zip", {"a.ipynb": notebook("x = 1")}))
    assert "no exercise that counts" in refused()
    assert "'bm26' names no exercise" in refused("--only=bm26")
    assert "--seconds" in refused("--seconds=nan")
    assert "exercises.py: cannot be read" in refused("--private", folder)


def test_the_worked_example(folder, grade):
    shutil.copytree(EXAMPLE / "submissions", folder, dirs_exist_ok=True)
    shutil.copy(EXAMPLE / "private/homework.ipynb", folder / "untouched_homework.ipynb")
    solutions = (EXAMPLE / "private/exercises.py").read_text(encoding="utf-8")
    write(folder / "solved.ipynb", notebook(solutions, RECALL))
    records = grade("--private", EXAMPLE / "private")
    marks = {name: (record["passed"], record["total"]) for name, record in records.items()}
    assert marks == {"sample": (1, 2), "solved": (2, 2), "untouched": (0, 2)}
    assert "cuts it short" in records["sample"]["exercises"]["merge_spans"]["message"]
    both = grade("--private", EXAMPLE / "private", "--only=01", at=folder / "solved.ipynb")
    assert (both["solved"]["passed"], both["solved"]["total"]) == (3, 4)


PRIVATE = """FORMAT = 1
def both(a):
    return [a, -a]
EXERCISES = [{"solution": both, "cases": [(1,)], "mistakes": {"No.": {"-a": "a"}}}]
"""


def test_a_private_exercise_may_accept_other_answers(folder, grade):
    accept = 'EXERCISES[0]["accept"] = lambda case, right, given: set(right) == set(given)'
    write(folder / "private/exercises.py", f"{PRIVATE}{accept}\nprint('é')".encode("utf-16"))
    write(folder / "ada.ipynb", notebook("def both(a):\n    return [-a, a]"))
    records = grade("--private", folder / "private")
    assert {name: record["passed"] for name, record in records.items()} == {"ada": 1}


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("FORMAT = 1", "FORMAT = 2", "FORMAT = 1"),
        ("FORMAT = 1", "FORMAT = one", "line 1: NameError"),
        ("both(a):", "both(a)", "SyntaxError"),
        ("[(1,)]", "[1]", "list of tuples"),
        ("[(1,)]", "[('a',)]", "raises TypeError"),
        ("[(1,)]", "[(0,)]", "no case of both catches"),
        ('"mistakes"', '"mistake"', "has the key 'mistake'"),
        ('{"-a"', '{"+a"', "does not hold '+a'"),
        ("both", "idf", "already an exercise called idf"),
    ],
)
def test_a_fault_in_the_private_file_stops_the_run(folder, refused, right, wrong, words):
    write(Path("private/exercises.py"), PRIVATE.replace(right, wrong))
    said = refused("--private=private")
    assert "exercises.py" in said
    assert words in said
