"""The command contract."""

import json
import os
import socket
import subprocess
import sys

import pytest

from course.cli import main

pytestmark = pytest.mark.models
PAGE = "# Ferries\n\nWe sail daily.\n\n## Night ferry\n\nThe night ferry leaves from pier 47.\n"
CHUNK_FIELDS = {"document", "start", "end", "text", "heading", "page", "context"}


@pytest.fixture
def docs(tmp_path):
    folder = tmp_path / "mes döcs"
    (folder / "sub").mkdir(parents=True)
    (folder / "sub" / "ferry.md").write_text(PAGE, encoding="utf-8")
    (folder / "café.txt").write_text("The café sells soup \x1b[2J🙂.", encoding="utf-8")
    return folder


@pytest.fixture
def lines(capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def command(*arguments, **settings):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@pytest.mark.parametrize("chunker", ["fixed", "recursive", "heading"])
def test_chunks(docs, lines, chunker):
    chunks = lines("chunks", docs, "--chunker", chunker, "--size", 40, "--overlap", 5)
    ferry = [chunk for chunk in chunks if chunk["document"] == "sub/ferry.md"]
    assert all(chunk.keys() == CHUNK_FIELDS for chunk in chunks)
    assert all(PAGE[chunk["start"] : chunk["end"]] == chunk["text"] for chunk in ferry)
    assert ferry[-1]["heading"] == "Ferries > Night ferry"


def test_search_gives_one_line_for_each_question_in_order(docs, lines, tmp_path):
    (tmp_path / "q.txt").write_text("soup\r\n\r\nwhich pier?\r\n", encoding="utf-16")
    results = lines("search", "--questions", tmp_path / "q.txt", "--docs", docs, "-k", 5)
    assert [result["question"] for result in results] == ["soup", "which pier?"]
    assert [result["hits"][0]["document"] for result in results] == ["café.txt", "sub/ferry.md"]
    assert [hit.keys() for hit in results[0]["hits"]] == [CHUNK_FIELDS | {"score"}] * 3


def test_ask(docs, lines, capsys):
    question = "Which pier does the night ferry leave from?"
    (result,) = lines("ask", question, "--docs", docs)
    assert "47" in result["answer"] and (result["abstained"], result["reason"]) == (False, None)
    claim = result["claims"][0]
    assert (claim["verdict"], claim["sources"][0]["attached"] in (True, False)) == (
        "supported",
        True,
    )
    assert "pier 47" in result["hits"][claim["sources"][0]["hit"]]["text"]
    assert main(["ask", question, "--docs", str(docs)]) == 0
    shown = capsys.readouterr().out
    assert "sub/ferry.md > Night ferry (quoted)" in shown and "The night ferry leaves from" in shown


def test_an_abstention_is_no_error(docs, lines):
    (result,) = lines("ask", "How hot should the oven be for scones?", "--docs", docs)
    assert result["abstained"] and result["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "  "], "question is empty"),
        (["ask"], "either a question"),
        (["ask", "x" * 5000], "over the limit"),
        (["ask", "Why?", "--docs", "{tmp}/missing"], "missing: there is no such file"),
        (["ask", "Why?", "--docs", "{tmp}"], "holds no readable"),
        (["ask", "Why?", "--docs", ""], "path to the documents is empty"),
        (["search", "--questions", "{tmp}/q.txt"], "q.txt: cannot be read"),
        (["search", "Why?", "--as-of", "01/02/2026"], "YYYY-MM-DD"),
        (["search", "Why?", "-k", "0"], "k must be"),
        (["search", "Why?", "--retriever", "magic"], "no retriever"),
        (["chunks", "{tmp}", "--size", "0"], "at least 1"),
        (["chunks", "{tmp}", "--size", "9", "--overlap", "9"], "smaller than the size"),
        (["start", "{tmp}", "--port", "70000"], "port"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause, tmp_path, capsys):
    assert main([argument.format(tmp=tmp_path) for argument in arguments]) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


@pytest.mark.parametrize("flags", ["search --questions=", "verify ", "log --log=", "grade "])
def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(flags, tmp_path, monkeypatch, capsys):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    for typed, named in {"~/lost": str(tmp_path / "lost"), "~lost": "lost"}.items():
        assert main(f"{flags}{typed}".split()) == 2
        assert named in capsys.readouterr().err


def test_a_model_that_cannot_be_downloaded(docs, tmp_path):
    with socket.socket() as refusing:  # bound but not listening, so every connection fails
        refusing.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        settings = {"HF_ENDPOINT": hub, "HF_HUB_CACHE": str(tmp_path / "hub")}
        done = command("-m", "course", "ask", "Why?", "--docs", docs, **settings)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Could not download sentence-transformers/" in done.stderr
    assert "Traceback" not in done.stderr
    assert (docs / "sub" / "ferry.md").read_text(encoding="utf-8") == PAGE


def test_a_second_run_needs_no_network_no_torch_and_no_utf8_locale(docs):
    arguments = ["search", "soup", "--docs", str(docs)]
    assert main(arguments) == 0
    script = (
        "import socket, sys; socket.socket.connect = None; from course.cli import main\n"
        "main(sys.argv[1:]); assert 'torch' not in sys.modules"
    )
    done = command("-c", script, *arguments, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0, done.stderr
    assert "🙂" in done.stdout and "\x1b" not in done.stdout
