"""The users file, the log, and the command that reads it."""

import argparse
import inspect
import json
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from course import InputError, add_question, load_questions
from course.cli import main, serve
from course.serving import Log, add_user, create_app
from course.serving.users import read_users

TOKEN, OTHER = "a" * 16, "b" * 16
ADA = f"- name: ada\n  token: {TOKEN}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("groups", ["[Staff, pay]", "staff, pay", "\n    - staff\n    - pay"])
def test_a_users_file_as_people_save_it(tmp_path, encoding, groups):
    text = f"# Équipe café\n{ADA}  groups: {groups}".replace("\n", "\r\n")
    (path := tmp_path / "users.yaml").write_bytes(text.encode(encoding))
    token = add_user(path, "no")
    assert read_users(path) == [
        {"name": "ada", "token": TOKEN, "groups": ["staff", "pay"]},
        {"name": "no", "token": token, "groups": []},
    ]
    assert path.read_text(encoding="utf-8").startswith("# Équipe café")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ADA}  gruops: [staff]", "line 1: .*no 'gruops'"),
        (f"{ADA}  name: bo\n  groups: [staff]", "stands twice"),
        (f"{ADA}- name: bo\n  token: {TOKEN}", "line 3: bo has the same token"),
        (f"{ADA}- name: ada\n  token: {OTHER}", "same name"),
        ("- name: ada\n  token: short", "16 or more"),
        ("- name: ada", "needs a token"),
        (f"{ADA}  groups: {{staff: no}}", "list of names"),
        (f"{ADA}  groups: [staff", "is not YAML"),
        (f"ada: {TOKEN}", "should be a list"),
        ("- format: 2", "format 2"),
    ],
)
def test_a_faulty_users_file_is_named_and_left_alone(tmp_path, text, cause):
    (path := tmp_path / "users.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause) as error:
        add_user(path, "cy")
    assert TOKEN not in str(error.value) and path.read_text(encoding="utf-8") == text


def test_a_users_file_cannot_be_taken_for_a_document(tmp_path):
    with pytest.raises(InputError, match="must end in .yaml"):
        add_user(tmp_path / "users.txt", "ada")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_new_files_are_for_their_owner_alone(workspace, tokens):
    for path in workspace / "users.yaml", Log(workspace / "log.sqlite").path:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("change", "cause"), [("user_version = 2", "format 2"), ("application_id = 0", "not a log")]
)
def test_a_database_that_is_not_this_kind_of_log_is_left_alone(tmp_path, change, cause):
    path = Log(tmp_path / "log.sqlite").path
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {change}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        Log(path)
    assert path.read_bytes() == before


@pytest.fixture
def log(workspace):
    log = Log(workspace / "serve-log.sqlite")
    for user, groups, typed, understood, thumb in [
        ("bo", [], "When is the ferry?", "When is the ferry?", "up"),
        ("ada", ["staff"], "and the office?", "What is the office door code?", "down"),
        ("bo", [], "\x1b[2J=1+1", "\x1b[2J=1+1", "down"),
    ]:
        result = {"understood": understood, "answer": "I don't know.", "abstained": thumb == "down"}
        log.update(log.add(user, groups, "c", typed), user, result=result, thumb=thumb, comment="")
    log.add("bo", [], "c", "Cut off by a kill?")
    return log


@pytest.mark.parametrize(
    ("flags", "ids"),
    [([], [1, 2, 3, 4]), (["--thumb=down"], [2, 3]), (["1", "3", "--abstained"], [3])],
)
def test_choosing_entries(log, capsys, flags, ids):
    assert main(["log", *flags, "--json"]) == 0
    assert [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()] == ids


def test_the_listing_is_only_text(log, capsys):
    assert main(["log"]) == 0
    shown = capsys.readouterr().out
    assert "= What is the office door code?" in shown and "never answered" in shown
    assert "\x1b" not in shown


def test_an_export_prints_nothing_but_json_when_that_is_asked_for(log, workspace, capsys):
    assert main(["log", "--json", f"--export={workspace / 'failures.jsonl'}"]) == 0
    out, err = capsys.readouterr()
    assert out == "" and "Added 4 of 4" in err


def test_exported_questions_keep_their_groups_and_any_labels_added_since(log, docs, workspace):
    file, question = workspace / "failures.jsonl", "What is the office door code?"
    assert main(["log", "2", "--export", str(file)]) == 0
    add_question(file, question, docs=docs, must_say=["4821"])
    assert main(["log", "1", "2", "--export", str(file)]) == 0
    saved = [(q.question, q.groups, q.must_say) for q in load_questions(file, docs=docs)]
    assert saved == [(question, ("staff",), ("4821",)), ("When is the ferry?", (), ())]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["log", "9"], "no entry 9"),
        (["log", "--log=nowhere.sqlite"], "no log here"),
        (["log", "--export=out.csv"], "ends in .jsonl"),
        (["log", "1", "--thumb=down", "--export=out.jsonl"], "nothing was saved"),
        (["serve", "--groups=staff"], "only from the users file"),
        (["serve", "--port=70000"], "Try --port"),
        (["serve", "--port=0", "--users=nobody.yaml"], "cannot be read"),
        (["serve", "--port=0", "--docs=nowhere"], "no such file"),
        (["serve", "--port=0", "--docs="], "path to the documents is empty"),
        (["serve", "--port=0", "--queue=0", "--docs=nowhere"], "1 place or more"),
    ],
)
def test_bad_input(log, capsys, arguments, cause):
    assert main(arguments) == 2 and cause in capsys.readouterr().err


def test_the_command_and_the_app_have_one_default_queue(monkeypatch):
    assert inspect.signature(create_app).parameters["places"].default == serve.PLACES
    monkeypatch.setattr(serve, "PLACES", 73)
    serve.add_arguments(parser := argparse.ArgumentParser())
    assert parser.parse_args([]).queue == 73 and "73)" in parser.format_help()
