"""The panel for asking your own documents, driven without a browser and with the reply fixed."""

import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from lxml import html

from course import (
    Answer,
    Chunk,
    Claim,
    Document,
    Hit,
    Index,
    InputError,
    ModelError,
    Source,
    load_documents,
    views,
)
from course._status import Listener, listener, listening, notice, working
from course.models import generation
from course.rag.records import Step
from course.views.uploads import save_upload

pytestmark = pytest.mark.usefixtures("written")
GATE, QUESTION = "The gate code changes on Mondays.", "When does the gate code change?"
models = pytest.mark.models


def text(*screens):
    return " ".join(html.fromstring(f"<div>{s.value}</div>").text_content() for s in screens)


def upload(panel, files):
    for number, raw in enumerate(files.values()):
        panel.upload._hear({"number": number, "start": 0}, [raw])
    panel.upload._hear({"files": [{"name": n, "size": len(raw)} for n, raw in files.items()]}, [])


@pytest.fixture
def reply(monkeypatch):
    """Set the language model's reply, or a function that gives it."""

    def fix(said):
        write = said if callable(said) else lambda: said
        monkeypatch.setattr("course.pipeline.answer.llm", lambda prompt, **_: write())

    fix(GATE)
    return fix


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / "gate.md").write_text(f"# Yard\n\n## Gate\n\n{GATE}\n", encoding="utf-8")
    return folder


@pytest.fixture
def panel(notes, workspace, reply):
    panel = views.ask_documents(Index, notes)
    panel.question.value = QUESTION
    return panel


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("../../up.md", "up.md"),
        ("..\\..\\up.md", "up.md"),
        ("/notes/up.md", "up.md"),
        ("C:up.md", "C_up.md"),
        ("..", "upload"),
        ("", "upload"),
        (".env", "env"),
        ("con.txt", "_con.txt"),
        ("a\0b\n\u202e\udc80.md. ", "a_b___.md"),
        ("长" * 300 + ".pdf", "长" * 50 + ".pdf"),
        ("Café menu v1.2.md", "Café menu v1.2.md"),
    ],
    ids=lambda name: ascii(name[:20]),
)
def test_an_upload_stays_in_its_folder_whatever_its_name(tmp_path, sent, kept):
    folder = tmp_path / "a/b/uploads"
    assert save_upload(folder, sent, b"x") == (folder / kept, None)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [folder / kept]


def test_an_upload_takes_the_place_of_its_namesake_which_is_kept(tmp_path):
    saved = [save_upload(tmp_path, "a.md", raw) for raw in (b"1", b"2", b"2", b"3")]
    assert [kept and kept.read_bytes() for _, kept in saved] == [None, b"1", None, b"2"]
    assert [document.text for document in load_documents(tmp_path)] == ["3"]


def test_an_upload_is_not_written_through_a_link(tmp_path):
    (folder := tmp_path / "uploads").mkdir()
    try:
        (folder / "a.md").symlink_to(tmp_path / "outside.md")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(InputError, match="a link or a folder"):
        save_upload(folder, "a.md", b"1")
    assert not (tmp_path / "outside.md").exists()


def test_a_listener_takes_the_notices_and_the_status_line_only_inside_its_block(capsys):
    said, lines = [], []
    with listening(Listener(notice=said.append, status=lines.append)), working("Waiting"):
        notice("twice", once=True)
        notice("twice", once=True)
        while not lines:
            time.sleep(0.05)
    notice("outside")
    assert said == ["twice", "twice"] and lines[0].startswith("Waiting (")
    assert capsys.readouterr().err == "outside\n"


def test_the_model_tells_its_reply_so_far_and_returns_the_same_one(monkeypatch):
    replies = [list(b" caf\xc3\xa9 shut"[:length]) for length in (5, 6, 11)]
    words = SimpleNamespace(decode=lambda ids, **_: bytes(ids).decode(errors="replace"))
    words.eos_token_id = ord("t")
    parts = words, None, {"input_ids": np.array([list(b"prompt")])}
    monkeypatch.setattr(generation, "_prepare", lambda *_: parts)
    monkeypatch.setattr(generation, "growing_reply", lambda *_: iter(replies))
    request = generation.Request([], "The", 50, "")
    told = []
    with listening(Listener(words=told.append)):
        heard = generation.write("any", request)
    assert told == ["The caf", "The café", "The café shut"]
    assert heard == generation.write("any", request) == "café shut"


def test_a_citation_opens_the_document_at_its_own_passage():
    passage = f"Ask first. {GATE}"
    before = f"Far above. {GATE} {'word ' * 200}Just above.\n\n"
    document = Document(
        "a/yard.pdf", "Yard", f"{before}{passage}\n\nJust below. {'word ' * 200}End"
    )
    chunk = Chunk(document, len(before), len(before + passage), heading=("Yard", "Gate"), page=3)
    claim = Claim(
        text="Mondays.", verdict="supported", sources=(Source(hit=0, quote=GATE, attached=True),)
    )
    answer = Answer(question=QUESTION, text=claim.text, hits=(Hit(chunk, 1),), claims=(claim,))
    (opened,) = html.fromstring(views.answer_trace(answer).markup).xpath("//details/div")
    where, above, highlighted, below = (part.text_content() for part in opened)
    assert "File: a/yard.pdf · Page: 3 · Heading: Yard > Gate" in where
    assert above.startswith("… word") and above.endswith("Just above.")
    assert below.startswith("Just below.") and below.endswith("word …")
    assert highlighted == passage and opened[2].xpath(".//span/text()") == [GATE]


def test_every_kind_of_stage_unfolds_to_its_output_as_text():
    tag = "<img src=x>"
    chunk = Chunk(Document(tag, tag, tag * 3), len(tag), 2 * len(tag), heading=(tag,))
    claim = Claim(
        text=tag, verdict="unsupported", sources=(Source(hit=0, quote=tag, attached=True),)
    )
    outputs = {
        "query": [tag],
        "retrieve": [Hit(chunk, 1)],
        "closer look": [chunk],
        "second look": chunk,
        "prompt": [{"role": "user", "content": tag}],
        "generate": tag,
        "verify": [claim],
        tag: {tag: tag},
    }
    trace = tuple(Step(name=name, output=made, seconds=1.5) for name, made in outputs.items())
    answer = Answer(question=tag, text=tag, hits=(Hit(chunk, 1),), claims=(claim,), trace=trace)
    page = html.fromstring(views.answer_trace(answer)._repr_html_())
    assert not page.xpath("//img") and "mathjax_ignore" in page.classes
    for name, (summary, inside) in zip(outputs, page.xpath("./details"), strict=True):
        assert summary.text_content().startswith(f"1.50 s{name}") and tag in inside.text_content()


@models
def test_stages_and_a_marked_draft_arrive_before_the_checked_answer(panel, notes, reply):
    seen, drafts = [], []

    def write():
        listener().words("The <b>gate")
        seen.append((text(panel.answer), text(*panel.stages.children), panel.ask_button.disabled))
        return GATE

    reply(write)
    panel.answer.observe(lambda _change: drafts.append(text(panel.answer)), names="value")
    panel.ask_button.click()
    draft, so_far, locked = seen[0]
    assert draft.startswith("Unchecked draft") and draft.endswith("The <b>gate") and locked
    assert "prompt" in so_far and "verify" not in so_far
    assert drafts[1].startswith("Unchecked draft") and drafts[1].endswith(GATE)
    assert "✓ supported" in text(panel.answer) and "draft" not in text(panel.answer)
    assert not panel.ask_button.disabled and not panel.status.value

    reply(GATE)
    plain = Index(notes).ask(QUESTION)
    assert panel.answer.cards[0].text == str(plain)
    assert [s.cards[0].text.split(":")[0] for s in panel.stages.children[1:]] == [
        step.name for step in plain.trace
    ]


@models
def test_a_draft_that_does_not_hold_up_is_withdrawn(panel, reply):
    reply("Penguins cost 40 dollars.")
    panel.ask_button.click()
    assert "I don't know." in text(panel.answer) and "Penguins" not in text(panel.answer)
    assert "Penguins" in text(*panel.stages.children)


@models
@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (ModelError("No <b>server."), "That did not work. No <b>server."),
        (KeyError("odd"), "KeyError: 'odd'"),
        (KeyboardInterrupt(), "Stopped."),
    ],
)
def test_a_failure_is_shown_and_leaves_no_draft_and_no_locked_button(panel, reply, error, shown):
    def fail():
        listener().words("The gate")
        raise error

    reply(fail)
    panel.ask_button.click()
    assert shown in text(panel.notices) and not panel.answer.value
    assert "retrieve" in text(*panel.stages.children)
    reply(GATE)
    panel.ask_button.click()
    assert "✓ supported" in text(panel.answer) and not panel.notices.value
    assert not panel.ask_button.disabled


@models
@pytest.mark.parametrize(
    ("field", "value", "shown"),
    [
        ("question", " ", "Type a question first."),
        ("day", "soon", "'soon' is not a date."),
        ("folder", "no-such-folder", "there is no such file or folder"),
    ],
)
def test_bad_input_is_explained_and_never_answered_from_before(panel, field, value, shown):
    panel.ask_button.click()
    getattr(panel, field).value = value
    for _ in range(2):
        panel.ask_button.click()
        assert shown in text(panel.notices) and not panel.answer.value + text(
            *panel.stages.children
        )


@models
def test_what_was_loaded_and_skipped_is_in_the_panel(panel, notes, capsys):
    for name, raw in {"blank.md": b"", "old.doc": b"x", "photo.png": b"x"}.items():
        (notes / name).write_bytes(raw)
    panel.folder.value = f'"{notes}"'
    panel.load_button.click()
    for expected in "Loaded 1 document", "gate.md", "Skipped blank.md: is empty", ".docx", "photo":
        assert expected in text(panel.loaded)
    assert "Skipped" not in capsys.readouterr().err

    (notes / "gate.md").unlink()
    panel.load_button.click()
    assert "holds no readable" in text(panel.notices)
    assert "blank.md: is empty" in text(panel.loaded) and "Loaded" not in text(panel.loaded)


@models
def test_groups_and_day_decide_what_is_seen(panel, notes):
    header = "---\ngroups: [staff]\ndate: 2026-01-01\n---\n"
    (notes / "gate.md").write_text(f"{header}# Yard\n\n{GATE}\n", encoding="utf-8")
    for groups, day, visible in (
        ("", "", False),
        ("Staff", "", True),
        ("staff", "2025-01-01", False),
    ):
        panel.groups.value, panel.day.value = groups, day
        panel.ask_button.click()
        assert (GATE in text(panel.answer, panel.loaded, *panel.stages.children)) == visible


@models
def test_uploads_are_kept_in_the_workspace_and_asked(panel, workspace):
    upload(panel, {"../<b>.md": GATE.encode(), "blank.txt": b""})
    assert Path(panel.folder.value) == workspace / "uploads"
    assert "Saved ../<b>.md as _b_.md" in text(panel.loaded)
    assert "Saved 2 files" in text(panel.loaded)
    assert "Skipped blank.txt: is empty" in text(panel.loaded)
    panel.ask_button.click()
    assert "File: _b_.md" in text(panel.answer)


@models
def test_a_corrected_upload_replaces_the_old_one_and_can_be_removed(panel, workspace):
    upload(panel, {"gate.md": b"The gate code changes on Fridays."})
    upload(panel, {"gate.md": GATE.encode()})
    assert "kept as uploads/.earlier/gate (1).md" in text(panel.loaded)
    panel.ask_button.click()
    assert GATE in text(panel.answer) and "Fridays" not in text(*panel.stages.children)
    panel.remove_button.click()
    panel.ask_button.click()
    assert "holds no readable" in text(panel.notices) and not panel.uploaded.options
    assert (workspace / "uploads/.earlier/gate (2).md").read_bytes() == GATE.encode()


def test_an_upload_that_cannot_be_saved_says_so(panel, workspace):
    (workspace / "uploads").write_bytes(b"")
    upload(panel, {"gate.md": GATE.encode()})
    assert "gate.md: could not be saved" in text(panel.loaded)


@models
def test_a_question_given_at_the_start_leaves_a_still_picture_with_no_path(notes, reply):
    still = views.ask_documents(Index, notes, QUESTION)._repr_mimebundle_()["text/html"]
    assert "✓ supported" in still and " open>" in still and "retrieve" in still
    assert str(notes) not in still
