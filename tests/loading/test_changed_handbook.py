"""A handbook that is not the one that the lessons quote."""

import shutil

import pytest

from course import Index, InputError, load_documents
from course.cli import main
from course.loading import documents
from course.serving import library

PAGE = "help/sending-a-return.md"


@pytest.fixture
def handbook(tmp_path, monkeypatch):
    shutil.copy(documents.HANDBOOK.with_suffix(".sha256"), tmp_path)
    copy = shutil.copytree(documents.HANDBOOK, tmp_path / "handbook")
    monkeypatch.setattr(documents, "HANDBOOK", copy)
    return copy


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda root: (root / PAGE).write_text("# Returns"), f"{PAGE} is edited"),
        (lambda root: (root / PAGE).unlink(), f"{PAGE} is missing"),
        (lambda root: (root / "help/_groups.txt").write_text("staff"), "_groups.txt was added"),
        (shutil.rmtree, "is missing, and 69 more"),
    ],
)
def test_the_cause_is_named_wherever_it_is_read(handbook, change, words, capsys):
    change(handbook)
    for read in load_documents, Index:
        with pytest.raises(InputError, match=f"has been changed .*{words}"):
            read()
    for command in ["search", "tents"], ["eval"], ["serve", "--port=0"]:
        assert main(command) == 2
        assert words in capsys.readouterr().err


def test_a_page_that_is_edited_while_it_is_served(handbook, monkeypatch, capsys):
    monkeypatch.setattr(library, "HANDBOOK", handbook)
    monkeypatch.setattr(library, "Index", list)
    served = library.Library(None)
    (handbook / PAGE).write_text("# Returns", encoding="utf-8")
    with pytest.raises(InputError, match="cannot read its documents"):
        served.documents()
    assert f"{PAGE} is edited" in capsys.readouterr().err


def test_saving_a_page_another_way_is_no_change(handbook, capsys):
    before, page = load_documents(), handbook / PAGE
    page.write_text(page.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    (handbook / ".DS_Store").touch()
    assert [d.text for d in load_documents()] == [d.text for d in before]
    assert str(handbook) not in capsys.readouterr().err


def test_an_added_page_is_pointed_out(handbook, capsys):
    (handbook / "mine.md").write_text("Mine.", encoding="utf-8")
    assert len(load_documents()) == 73
    assert "mine.md were added" in capsys.readouterr().err
