"""A learner's first minutes, in real JupyterLab as `course start` opens it."""

import json
import os
import re
import sys
import urllib.error

import pytest
from playwright.sync_api import expect

from course.classroom.progress import record
from tests.browsing import DIRECT, needs_a_browser, notebook_at, run_all, serving

pytestmark = [pytest.mark.models, pytest.mark.slow]


@pytest.fixture
def start(workspace, tmp_path):
    """Runs `course start`, for as long as the block lasts."""
    settings = tmp_path / "jupyter/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    # Draw every cell, on screen or not, so that the test can find it.
    (settings / "tracker.jupyterlab-settings").write_bytes(b'{"windowingMode": "none"}')
    careless = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "jupyter/jupyter_server_config.json").write_bytes(json.dumps(careless).encode())
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path / "jupyter")}
    return lambda: serving([sys.executable, "-m", "course", "start", workspace], env=env)


@pytest.fixture
def lab(start):
    """The address that `course start` prints, and its process."""
    with start() as started:
        yield started


def test_it_opens_on_lesson_00_on_loopback_and_wants_its_token(lab):
    address, server = lab
    assert address.startswith("http://127.0.0.1:") and "/00-open-book.ipynb?token=" in address
    contents = address.split("/lab/")[0] + "/api/contents"
    with pytest.raises(urllib.error.HTTPError, match="403"):
        DIRECT.open(contents)
    assert b"07-reranking" in DIRECT.open(f"{contents}?{address.split('?')[1]}").read()
    family = [server, *server.children()]  # on Windows, a launcher starts the real Python
    sockets = [s for process in family for s in process.net_connections() if s.status == "LISTEN"]
    assert {listening.laddr.ip for listening in sockets} == {"127.0.0.1"}


@needs_a_browser
def test_a_learner_fails_takes_a_hint_passes_slides_and_answers_a_quiz(lab, workspace):
    with notebook_at(lab[0].replace("00-open-book", "01-measuring")) as page:
        run_all(page)
        quiz = page.locator(".jp-CodeCell", has_text='quiz("measuring")')
        expect(quiz).to_contain_text("What is recall@4?")
        expect(page.locator(".js-plotly-plot .main-svg").first).to_be_attached()

        exercise = page.locator(".jp-CodeCell", has_text="check(recall_at_k)")
        output = exercise.locator(".jp-OutputArea")
        expect(output).to_contain_text("recall_at_k is not started")

        def attempt(divisor):
            exercise.locator(".cm-content").click()
            page.keyboard.press("ControlOrMeta+A")
            page.keyboard.insert_text(
                "def recall_at_k(retrieved, relevant, k):\n"
                f"    return sum(r in retrieved[:k] for r in relevant) / {divisor}\n"
                "check(recall_at_k)"
            )
            page.keyboard.press("ControlOrMeta+Enter")

        attempt("k")
        expect(output).to_contain_text("You divide by k, which measures precision")
        output.get_by_role("button", name="Give me a nudge").click()
        expect(output).to_contain_text("A nudge. Two steps")
        attempt("len(relevant)")
        expect(output).to_contain_text("recall_at_k passes")

        explorer = page.locator(".jp-CodeCell", has_text="explore(inspect").locator(
            ".jp-Cell-outputArea"
        )
        expect(explorer).to_contain_text("recall@3 =")
        explorer.get_by_role("slider").press("ArrowRight")
        expect(explorer).to_contain_text("recall@4 =")

        quiz.get_by_role("button", name="A", exact=True).first.click()
        expect(quiz).to_contain_text("✗ No. That is one relevant result out of four")
        quiz.get_by_role("button", name="C", exact=True).first.click()
        expect(quiz).to_contain_text("✓ Right. Only a is in the first four")
        expect(quiz).to_contain_text("0 of 1 right at the first try")
        attempt("0")  # the kernel works in order, so this also waits for the quiz to be saved
        expect(output).to_contain_text("line 2: return sum(")

    progress = json.loads((workspace / "progress.json").read_bytes())
    assert progress["exercises"] == {"recall_at_k": {"tried": True, "hinted": True, "passed": True}}
    facts = {"right_first_time": False, "missed": True, "passed": True, "answers": ["A", "C"]}
    assert progress["quiz"] == {"recall-by-hand": facts}


@needs_a_browser
def test_two_saves_at_once_are_not_taken_for_an_edit_on_disk(lab):
    slow_replies = """() => {
        const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
        const pause = (ms) => new Promise((done) => setTimeout(done, ms));
        contents.save = async (...given) => {
            const saved = await save(...given);
            window.second ??= context.save().then(() => (window.saved = true));
            return pause(1500).then(() => saved);
        };
        const context = jupyterapp.shell.currentWidget.context;
        context.model.sharedModel.addCell({ cell_type: "code", source: "1" });
        context.save();
    }"""
    with notebook_at(lab[0]) as page:
        page.evaluate(slow_replies)
        page.wait_for_function("window.saved || document.querySelector('.jp-Dialog')")
        assert page.locator(".jp-Dialog").count() == 0


@needs_a_browser
def test_half_an_exercise_and_a_quiz_are_there_tomorrow(start, workspace):
    half, notebook = "# the first rank is 1", workspace / "01-measuring.ipynb"

    def cell(page, code):
        return page.locator(".jp-CodeCell", has_text=code)

    def gets_saved(page, code):
        for _ in range(600):  # Jupyter writes in place, so one look may find the file empty
            if code.encode() in notebook.read_bytes():
                return True
            page.wait_for_timeout(100)
        return False

    with (
        start() as (address, _),
        notebook_at(address.replace("00-open-book", notebook.stem)) as page,
    ):
        cell(page, "check(reciprocal_rank)").get_by_text("replace this line").click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(half)
        assert gets_saved(page, half)  # nothing is run, and nothing is saved by hand
    record("quiz", "recall-by-hand", answers=["A", "C"])

    with start() as (address, _), notebook_at(address) as page:
        assert "/home.ipynb?" in address
        page.get_by_role("link", name="reciprocal_rank, in 01").click()
        exercise = cell(page, "check(reciprocal_rank)")
        expect(exercise).to_have_class(re.compile("jp-mod-active"))
        expect(exercise.get_by_text(half)).to_be_in_viewport()
        exercise.get_by_text(half).click()
        page.keyboard.press("End")
        ranks = "(1 / n for n, item in enumerate(retrieved, 1) if item in relevant)"
        page.keyboard.insert_text(f"\n    return next({ranks}, 0)")
        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
        page.keyboard.press("ControlOrMeta+Enter")
        expect(exercise).to_contain_text("This cell needs check, which a cell above it makes")
        expect(exercise).not_to_contain_text("NameError")
        exercise.get_by_role("button", name="Run the cells above").click()
        expect(exercise).to_contain_text("reciprocal_rank passes")

        quiz = cell(page, 'quiz("measuring")')
        quiz.locator(".cm-content").click()
        page.locator("jp-button:visible", has_text="Run all above").click()
        quiz.locator(".cm-content").press("ControlOrMeta+Enter")
        expect(quiz).to_contain_text("✓ Right. Only a is in the first four")
        expect(quiz).to_contain_text("0 of 1 right at the first try")
        expect(cell(page, "evidence_ids(found[q], q)")).to_contain_text(
            "Using your reciprocal_rank"
        )
        assert page.locator("img[src^='data:image/svg']:visible").first.evaluate(
            "i => i.naturalWidth"
        )
        assert gets_saved(page, ranks)


@pytest.fixture
def returning(workspace):
    record("exercises", "word_overlap", passed=True, revealed=True)


@needs_a_browser
def test_a_returning_learner_sees_progress_with_nothing_run_and_follows_a_link(returning, lab):
    with notebook_at(lab[0]) as page:
        card = page.locator(".jp-CodeCell", has_text="show_progress()").locator(".jp-OutputArea")
        expect(card).to_contain_text("✓ word_overlap (seen)")

        record("exercises", "best_passages", passed=True)
        run_all(page)
        expect(card).to_contain_text("Still to pass: first_prompt, the quiz.")
        card.get_by_role("link", name="05 · BM25").click()
        expect(page.get_by_role("heading", name="Rare terms say more")).to_be_attached()
        assert page.get_by_text("official Jupyter news").count() == 0


MARKUP = [
    "<script>window.ran = true</script>",
    '<img class="planted" src="data:," onerror="window.ran = true">',
    '</div></details><b class="planted">bold</b> **stars** $x^2$',
]


@needs_a_browser
def test_an_uploaded_file_is_asked_and_its_markup_stays_text(lab, workspace):
    lines = "\n".join(MARKUP)
    notes = f"# Yard {MARKUP[1]}\n\nThe gate code changes on Mondays.\n\n```\n{lines}\n```\n"
    with notebook_at(lab[0].replace("00-open-book", "ask-your-documents")) as page:
        run_all(page)
        panel, plain = (
            page.locator(".jp-CodeCell", has_text=code).locator(".jp-Cell-outputArea")
            for code in ("ask_documents(Index", "answer_trace(answer)")
        )
        expect(plain).to_contain_text("Stages")

        with page.expect_file_chooser() as choosing:
            panel.get_by_role("button", name="Upload").click()
        files = {"yard.md": notes.encode(), "blank.txt": b"", "film.mov": bytes(12 * 2**20)}
        choosing.value.set_files(
            [{"name": name, "mimeType": "text/plain", "buffer": raw} for name, raw in files.items()]
        )
        expect(panel).to_contain_text("Skipped blank.txt: is empty")
        panel.get_by_text("Loaded 1 document").click()
        expect(panel.get_by_role("cell", name=MARKUP[1])).to_be_visible()
        panel.get_by_label("Question").fill("When does the gate code change?")
        panel.get_by_label("Question").press("Enter")
        expect(panel).to_contain_text("Asked as the public")

        for name in "[1] yard.md", "what the language model was given":
            folded = panel.locator("details", has_text=name).first
            inside = folded.locator("> div")
            expect(inside).to_be_hidden()
            folded.locator("summary").click()
            expect(inside).to_be_visible()
            for markup in MARKUP:
                expect(inside).to_contain_text(markup)
        assert panel.locator("script, img, .planted, mjx-container").count() == 0
        assert page.evaluate("window.ran") is None

        with (huge := workspace / "huge.pdf").open("wb") as file:
            file.truncate(200_000_001)
        with page.expect_file_chooser() as choosing:
            panel.get_by_role("button", name="Upload", exact=True).click()
        choosing.value.set_files(huge)
        expect(panel).to_contain_text("huge.pdf: is over the limit of 200 MB")

    assert (workspace / "uploads/yard.md").read_bytes() == notes.encode()
    # By itself, Jupyter would have dropped the whole upload for being over 10 MB.
    assert (workspace / "uploads/film.mov").stat().st_size == 12 * 2**20
