import json
import os
import shutil

import pytest
from jupyter_server.services.contents.fileio import path_to_intermediate
from jupyter_server.services.contents.filemanager import FileContentsManager

from course import InputError
from course._settings import NOTEBOOKS
from course.classroom import workspace
from course.classroom.home import carry_on
from course.classroom.progress import record
from course.classroom.workspace import choose_workspace, fill_workspace, find_notebook, stamp
from course.cli import main


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def upgrade(notebook):
    notebook["cells"][0]["source"].append("New words.")
    notebook["metadata"]["open_book"] = stamp(notebook["cells"])


def write_in(notebook):
    notebook["cells"][1]["source"].append("# mine")


@pytest.fixture
def opens(tmp_path, monkeypatch):
    """Run `course start` on a folder, short of serving it. Returns the notebook it would open."""
    opened = []
    monkeypatch.setattr(
        "course.classroom.lab.serve", lambda _folder, notebook, **_: opened.append(notebook)
    )
    for name in "PATH", "COURSE_WORKSPACE":  # the command sets these, and they must be put back
        monkeypatch.setenv(name, os.environ[name])

    def run(*flags):
        assert main(["start", str(tmp_path / "mine"), *flags]) == 0
        return opened.pop()

    return run


def test_a_newcomer_lands_in_lesson_00_and_anyone_with_progress_at_home(opens, tmp_path):
    assert opens() == opens() == "00-open-book.ipynb"
    record("exercises", "word_overlap", passed=True)
    assert opens() == "home.ipynb"
    home = tmp_path / "mine/home.ipynb"
    assert b"Still to pass: best_passages, first_prompt, the quiz." in home.read_bytes()

    edit(home, write_in)
    edited = home.read_bytes()
    assert opens() == "home.ipynb" and home.read_bytes() == edited


def test_a_save_that_was_cut_short_still_leads_back_to_the_work(opens, tmp_path, capsys):
    opens()
    edit(lesson := tmp_path / "mine/01-measuring.ipynb", write_in)
    shutil.copy2(lesson, path_to_intermediate(lesson))
    lesson.write_bytes(b"")  # and there the server is killed

    assert opens() == "home.ipynb" and "Kept" not in capsys.readouterr().out
    assert carry_on()[1].startswith("01-measuring.ipynb#")
    jupyter = FileContentsManager(root_dir=str(lesson.parent))
    assert jupyter.get(lesson.name)["content"].cells[1].source.endswith("# mine")


def test_an_edited_notebook_is_named_until_it_has_a_fresh_copy(
    opens, tmp_path, monkeypatch, capsys
):
    originals, mine = shutil.copytree(NOTEBOOKS, tmp_path / "originals"), tmp_path / "mine"
    monkeypatch.setattr(workspace, "NOTEBOOKS", originals)
    opens()
    for name in "05-bm25.ipynb", "02-chunking.ipynb":
        edit(mine / name, write_in)
    work = (mine / "05-bm25.ipynb").read_bytes()
    edit(originals / "05-bm25.ipynb", upgrade)
    assert "Kept" not in capsys.readouterr().out

    opens()
    said = capsys.readouterr().out
    assert "version: 05-bm25.ipynb\n" in said and "--fresh 05-bm25" in said

    assert opens("--fresh", "5") == opens("--fresh", "bm25") == "05-bm25-fresh.ipynb"
    assert "Kept" not in capsys.readouterr().out
    assert b"New words." in (mine / "05-bm25-fresh.ipynb").read_bytes()
    edit(mine / "05-bm25-fresh.ipynb", write_in)
    assert opens("--fresh", "05") == "05-bm25-fresh-2.ipynb"
    assert b"# mine" in (mine / "05-bm25-fresh.ipynb").read_bytes()
    assert (mine / "05-bm25.ipynb").read_bytes() == work


@pytest.mark.parametrize("name", ["0", "00", "open-book", "my-course/00-Open-Book.ipynb"])
def test_ways_to_name_a_notebook(name):
    assert find_notebook(name).name == "00-open-book.ipynb"


@pytest.mark.parametrize("name", ["99", "", "primer"])
def test_a_fresh_copy_of_nothing_is_refused_before_anything_is_written(tmp_path, capsys, name):
    assert main(["start", str(tmp_path / "mine"), "--fresh", name]) == 2
    assert "maths-primer" in capsys.readouterr().err and not (tmp_path / "mine").exists()


def test_an_upgrade_refreshes_untouched_notebooks_and_keeps_everything_else(tmp_path, monkeypatch):
    originals, mine = shutil.copytree(NOTEBOOKS, tmp_path / "originals"), tmp_path / "mön cours"
    monkeypatch.setattr(workspace, "NOTEBOOKS", originals)
    edited, only_run, damaged, deleted, *_ = names = fill_workspace(mine)
    assert len(names) > 10 and fill_workspace(mine) == []

    edit(mine / edited, write_in)
    edit(mine / only_run, lambda notebook: notebook["cells"][1].update(execution_count=1))
    (mine / damaged).write_bytes(b"{")
    (mine / deleted).unlink()
    assert fill_workspace(mine) == [deleted]

    for name in edited, only_run, damaged:
        edit(originals / name, upgrade)
    assert fill_workspace(mine) == [only_run]
    assert b"# mine" in (mine / edited).read_bytes() and (mine / damaged).read_bytes() == b"{"


def test_the_default_workspace_is_the_same_from_outside_and_inside(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_WORKSPACE")
    monkeypatch.chdir(tmp_path)
    folder = choose_workspace(None)
    fill_workspace(folder)
    assert choose_workspace(None) == folder == tmp_path.resolve() / "my-course"
    monkeypatch.chdir(folder)
    assert choose_workspace(None) == folder


def test_places_that_cannot_be_a_workspace(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be used"):
        fill_workspace(tmp_path / "file")
    with pytest.raises(InputError, match="originals"):
        choose_workspace(str(NOTEBOOKS))
