"""The site as a reader meets it: built by its command, served under a sub-path, in Chromium.

It is built from a copy of the repository with a lesson and a page added, which must appear.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urldefrag

import lxml.html
import nbformat
import pytest
from filelock import FileLock
from markdown_it import MarkdownIt
from PIL import Image, ImageStat
from playwright.sync_api import expect, sync_playwright

from authoring.lessons import ROOT
from authoring.site.recorded import chosen_questions, read_recording
from authoring.site.static_server import served
from course.classroom.exercises import all_exercises
from course.classroom.quiz_bank import load_interview
from course.classroom.syllabus import lessons
from course.views import bars, table
from course.views.widgets import PLOTLY, bundle_of
from tests.browsing import BROWSER, PATIENCE, needs_a_browser

pytestmark = pytest.mark.slow
AWKWARD = "</script><img src=x onerror=alert(1)> *a* $b$ [1](c) {{ d }} <!--sealed:ZQ==-->"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Whatever of a figure is still in black or dark grey, which the dark theme would hide.
UNLIT = """() => [...document.querySelectorAll(".main-svg :is(path, line, text)")].flatMap(part => {
  const style = getComputedStyle(part), { width, height } = part.getBoundingClientRect();
  const stroke = (width || height) && parseFloat(style.strokeWidth);
  const seen = { fill: width && height && part.style.fill, stroke };
  return ["fill", "stroke"].filter(paint => {
    const [red, green, blue, alpha = 1] = style[paint].match(/[\\d.]+/g)?.map(Number) ?? [];
    const dark = red < 128 && red === green && red === blue;
    return seen[paint] && dark && alpha * style[`${paint}Opacity`] > 0;
  }).map(paint => `${paint} of ${part.outerHTML.slice(0, 200)}`);
})"""
# Each formula or table that the screen, or anything around it, cuts off. A fitted one is quick
# to settle, so this waits only some frames.
CUT_OFF = """async () => {
  const isCut = part => {
    const { left, right, width } = part.getBoundingClientRect();
    for (let around = part; (around = around.parentElement); ) {
      const box = around.getBoundingClientRect();
      const clips = around.tagName === "HTML" || getComputedStyle(around).overflowX !== "visible";
      if (width && clips && (left < box.left - 1 || right > box.right + 1)) return true;
    }
    return part.tagName === "math" && parseFloat(getComputedStyle(part).fontSize) < 11;
  };
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  const parts = [...document.querySelectorAll("article :is(math, table, td)")];
  for (let frame = 0; frame < 60 && parts.some(isCut); frame++) {
    await new Promise(requestAnimationFrame);
  }
  return parts.filter(isCut).map(part => part.textContent.slice(0, 80));
}"""
MODEL_LIBRARIES = {"torch", "transformers", "sentence_transformers", "tokenizers", "litellm"}


def add_a_lesson_and_a_page(clone):
    new = nbformat.v4
    shown = [table([[AWKWARD]], ["reply"]), bars({AWKWARD: 1}, title=AWKWARD, axis="")]
    outputs = [new.new_output("display_data", bundle_of(thing)) for thing in shown]
    cells = [
        new.new_markdown_cell("# 99 · Brand new\n\n*About 5 minutes*"),
        new.new_code_cell("show()", outputs=[new.new_output("stream", text=AWKWARD), *outputs]),
        new.new_code_cell('quiz("bm25")'),
    ]
    for folder in "notebooks", "solutions":
        nbformat.write(new.new_notebook(cells=cells), clone / folder / "99-new.ipynb")
    quiz = "format: 1\nquestions: [{id: new, type: number, question: One, answer: 1, why: It is.}]"
    (clone / "data/quizzes/new.yaml").write_text(quiz, encoding="utf-8")
    links = "[a](../solutions/99-new.ipynb) [b](../course/rag/hybrid.py) [c](../course/rag/)"
    (clone / "docs/unheard-of.md").write_text(f"# Unheard of\n\n{links}\n", encoding="utf-8")


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """One folder for the whole run, so that its workers and test files share one build."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "the-site"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="module")
def address(top):
    with served(top / "served") as root:
        yield f"{root}/open-book/"


@pytest.fixture(scope="module")
def built(top, address):
    """The site's folder, and the packages that its command imported."""
    with FileLock(top / "lock"):
        if not (top / "imported").exists():
            shutil.rmtree(top / "a clöne", ignore_errors=True)  # from a build that failed
            (top / "imported").write_text(" ".join(build(top, address)[1]), encoding="utf-8")
    return top / "served/open-book", set((top / "imported").read_text(encoding="utf-8").split())


def build(top, address):
    def ignored(folder, names):
        big = {".git", ".venv", "site", "my-course", "dist"} if folder == str(ROOT) else set()
        return [name for name in names if name in big or name.endswith(("_cache", "__pycache__"))]

    clone = shutil.copytree(ROOT, top / "a clöne", ignore=ignored)
    add_a_lesson_and_a_page(clone)
    settings = {"HF_HUB_CACHE": str(top / "hub"), "COURSE_CACHE": str(top / "cache")}  # both empty
    settings |= {"PYTHONPATH": str(clone), "SITE_URL": address}
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "authoring", "site"],
        cwd=clone,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    lines = done.stderr.splitlines()
    assert done.returncode == 0, [line for line in lines if not line.startswith("import time:")]
    (top / "served").mkdir()
    site = (clone / "site").rename(top / "served/open-book")
    return site, {line.split("|")[-1].strip().split(".")[0] for line in lines}


@pytest.fixture(scope="module")
def site(built):
    return built[0]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # With no graphics card, the 3-D map needs WebGL in software.
        yield playwright.chromium.launch(
            executable_path=BROWSER, args=["--enable-unsafe-swiftshader"]
        )


@pytest.fixture
def page(browser, address, site):
    """A phone's page. Any error, failed request or request that leaves the site fails the test."""
    context = browser.new_context(base_url=address, viewport=PHONE)
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=60_000)
    page, problems = context.new_page(), []

    def note(problem):
        problems.append(f"{page.url}: {problem}")

    def refuse(route):
        note(f"asked for {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith(address), refuse)
    page.on("console", lambda message: message.type == "error" and note(message.text))
    page.on("pageerror", note)
    page.on("response", lambda reply: reply.status >= 400 and note(f"{reply.status} {reply.url}"))
    yield page
    context.close()
    assert not problems


@cache
def parsed(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


def figures_in(name):
    solution = ROOT / "solutions" / f"{name}.ipynb"
    if not solution.exists():
        return int(name == "99-new")
    cells = json.loads(solution.read_bytes())["cells"]
    return sum(PLOTLY in out.get("data", {}) for cell in cells for out in cell.get("outputs", []))


def test_building_loads_no_model(built):
    assert "mkdocs" in built[1] and not built[1] & MODEL_LIBRARIES


def test_a_new_lesson_appears_in_its_part_and_a_new_page_in_the_menu(site):
    front = parsed(site / "index.html")
    (tile,) = front.xpath('//nav[@class="site-lessons"]/a[@href="lessons/99-new.html"]')
    assert tile.xpath("preceding::h3[1]/text()") == ["Run it for real"]
    menu = front.xpath('//a[@class="md-nav__link"]/@href')
    assert {"lessons/99-new.html", "unheard-of.html", "quiz.html"} <= set(menu)


def test_the_explorer_takes_its_widgets_place_and_a_still_picture_is_explained_once(site):
    lesson = parsed(site / "lessons/03-embeddings.html")
    assert len(lesson.find_class("site-space")) == 1
    assert lesson.text_content().count("They need Python") == 1


def test_each_deck_is_linked_from_its_lesson_and_from_the_list_of_slides(site):
    names = {lesson.file.replace(".ipynb", ".html") for lesson in lessons() if lesson.core}
    for name in names | {"workshop.html"}:
        assert f"slides/{name}" in parsed(site / "slides.html").xpath("//article//a/@href")
        assert f"../slides/{name}" in parsed(site / "lessons" / name).xpath("//article//a/@href")


def test_no_link_or_anchor_is_broken(site):
    broken, seen = [], 0
    for path in sorted(site.rglob("*.html")):
        for link in set(parsed(path).xpath("//a/@href")):
            if link.startswith(("https://", "http://", "mailto:")):
                continue
            file, anchor = map(unquote, urldefrag(link))
            start = site.parent if file.startswith("/") else path.parent
            target, seen = (start / file.lstrip("/")).resolve() if file else path, seen + 1
            target = target / "index.html" if target.is_dir() else target
            if not (target.is_file() and target.is_relative_to(site.resolve())):
                broken.append((path.name, link))
            elif anchor and target.name != "quiz.html":  # whose anchors are its script's routes
                found = parsed(target).xpath("//*[@id=$anchor]", anchor=anchor)
                broken += [] if found else [(path.name, link)]
    assert seen > 1000 and not broken


def test_lists_tables_and_code_come_out_as_they_do_on_github(site):
    """MkDocs's Markdown is fussier: a list needs a blank line above it, and four-space indents."""
    for doc in (ROOT / "docs").rglob("*.md"):
        rendered = MarkdownIt().enable("table").render(doc.read_text(encoding="utf-8"))
        ours = parsed(site / doc.relative_to(ROOT / "docs").with_suffix(".html"))
        for tag in "li", "li//li", "tr", "pre":
            theirs = lxml.html.fromstring(rendered).xpath(f"//{tag}")
            assert len(ours.xpath(f"//article//{tag}")) == len(theirs), (doc.name, tag)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
def test_a_lesson_has_its_maths_and_keeps_its_solutions_folded(site, lesson):
    (article,) = parsed(site / "lessons" / lesson.file.replace(".ipynb", ".html")).xpath(
        "//article"
    )
    cells = nbformat.read(ROOT / "solutions" / lesson.file, 4).cells
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(article.xpath('.//div[@class="site-maths"][.//math]')) == prose.count("$$") // 2
    assert not any("\\" in maths.text_content() for maths in article.xpath(".//math"))
    assert "What the text says of these results" not in article.text_content()
    for name in lesson.exercises:
        exercise = article.get_element_by_id(f"exercise-{name}")
        assert "raise NotImplementedError" in exercise.xpath("./div")[0].text_content()
        *hints, solution = exercise.xpath(".//aside/details[not(@open)]")
        assert len(hints) == 2 and all_exercises()[name].source.strip() in solution.text_content()


@needs_a_browser
def test_every_page_fits_a_phone_draws_its_figures_and_marks_its_quiz(site, page):
    with_a_quiz = {lesson.file.replace(".ipynb", ".html") for lesson in lessons()}
    page.emulate_media(color_scheme="dark")
    for path in sorted({*site.rglob("*.html")} - {*site.glob("slides/*")}):  # see test_slides.py
        page.goto(path.relative_to(site).as_posix())
        explorers = page.locator(".site-space").count()
        in_a_lesson = path.parent == site / "lessons"
        figures = figures_in(path.stem) - explorers if in_a_lesson else 0
        expect(page.locator(".site-figure[data-drawn]")).to_have_count(figures)
        expect(page.locator(".site-panel:not([data-showing])")).to_have_count(0)
        drawn = page.locator(".js-plotly-plot:has(.trace path, .hm image, .annotation)")
        assert drawn.count() == figures + explorers, path.name
        assert page.evaluate("'Plotly' in window") == bool(figures + explorers), path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path.name
        edges = drawn.evaluate_all("all => all.map(plot => plot.getBoundingClientRect().right)")
        assert all(edge <= PHONE["width"] for edge in edges), path.name
        assert page.evaluate(UNLIT) == [], path.name
        if in_a_lesson and path.name in with_a_quiz:
            question = page.locator("form.ob-question:has([type=radio])").first
            question.locator("input").first.check()
            question.get_by_role("button", name="Check").click()
            expect(question.locator(".ob-why").first).to_be_visible()
            expect(page.locator(".ob-tally")).to_contain_text("of 1 right at the first try")


def without_figures_or_search(page):
    """They take most of the time that a page needs to load."""
    nothing = {
        "config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}},
        "docs": [],
    }
    page.route("**/search_index.json", lambda route: route.fulfill(json=nothing))
    idle = "var Plotly = new Proxy({}, { get: () => async () => {} })"
    page.route("**/plotly.min.js", lambda route: route.fulfill(body=idle))


@needs_a_browser
def test_no_page_cuts_off_a_formula_or_a_table_at_390_pixels(site, page):
    page.set_viewport_size({"width": 390, "height": 844})
    without_figures_or_search(page)
    formulas = 0
    for path in sorted({*site.rglob("*.html")} - {*site.glob("slides/*")}):  # made for a projector
        if parsed(path).xpath("//math | //table"):
            page.goto(path.relative_to(site).as_posix())
            assert page.evaluate(CUT_OFF) == [], path.name
            formulas += page.locator("div.site-maths").count()
    assert formulas > 30


@needs_a_browser
def test_a_wide_table_is_stacked_under_its_headings_only_while_it_must_be(page):
    without_figures_or_search(page)
    page.goto("benchmarks.html")
    widest = page.locator("table:has(th:nth-child(7))").first
    expect(widest).to_have_attribute("data-fit", "stacked")
    labels = "cells => cells.map(cell => JSON.parse(getComputedStyle(cell, '::before').content))"
    cells = widest.locator("tbody tr").last.locator("td")
    assert cells.evaluate_all(labels) == widest.locator("th").all_text_contents()
    page.set_viewport_size(LAPTOP)
    expect(cells.first).to_have_css("display", "table-cell")


@needs_a_browser
@pytest.mark.parametrize("system, other", [("light", "dark"), ("dark", "light")])
def test_diagrams_and_the_quiz_page_follow_the_sites_switch(page, system, other):
    def theme_of(locator):
        picture = Image.open(io.BytesIO(locator.screenshot())).convert("L")
        return "dark" if ImageStat.Stat(picture).median[0] < 128 else "light"

    without_figures_or_search(page)
    page.emulate_media(color_scheme=system)
    page.goto("lessons/00-open-book.html")
    diagram = page.locator("article img[src^='data:image/svg']").first
    assert theme_of(diagram) == system
    page.get_by_title(f"Switch to {other}").click()
    assert theme_of(diagram) == other
    page.goto("quiz.html#exam")
    assert theme_of(page.locator("body")) == other


@needs_a_browser
def test_the_quiz_page_leads_to_the_lessons_and_back_again(page):
    without_figures_or_search(page)
    page.goto("quiz.html#exam")
    exam = {"ids": ["recall-by-hand", "bm25-of-a-long-chunk"], "answers": ["", ""]}
    page.evaluate("(exam) => OpenBookQuiz.update((saved) => (saved.exam = exam))", exam)
    page.reload()
    row = page.locator("details", has_text="05 · BM25")
    row.locator("summary").click()
    row.get_by_role("link", name="05 · BM25").click()
    expect(page).to_have_url(re.compile("/open-book/lessons/05-bm25.html$"))
    page.go_back()
    expect(row).to_have_attribute("open", "")
    question = load_interview()[0]
    page.goto(f"quiz.html#interview/{question['id']}")
    page.get_by_text("Compare with a worked answer").click()
    lesson = next(lesson for lesson in lessons() if lesson.slug == question["lessons"][0])
    page.get_by_role("link", name=lesson.name).click()
    expect(page.locator("h1")).to_contain_text(lesson.title)
    page.go_back()
    page.get_by_role("link", name="Open Book").click()
    expect(page).to_have_url(re.compile("/open-book/index.html$"))


def test_no_lesson_tells_a_web_reader_to_work_jupyter_or_shows_nobodys_progress(site):
    for path in (site / "lessons").glob("*.html"):
        prose = parsed(path).xpath("//article/*[not(@class='site-cell')]")
        text = " ".join(part.text_content() for part in prose)
        assert not re.search(r"Shift\s*[+-]\s*Enter|Run all above|toolbar", text), path.name
        assert "Lessons done:" not in parsed(path).text_content(), path.name
    assert "Three routes" in parsed(site / "lessons/home.html").text_content()


@needs_a_browser
def test_a_models_text_stays_text_and_a_figure_follows_the_theme(page):
    page.goto("lessons/99-new.html")
    for place in ".site-printed", ".site-card td", "figcaption":
        expect(page.locator(place)).to_have_text(AWKWARD)

    def ink(theme):
        expect(page.locator(".site-figure")).to_have_attribute("data-drawn", theme)
        fill = page.locator(".xtick text").first.evaluate("text => text.style.fill")
        return int(fill.removeprefix("rgb(").split(",")[0])

    assert ink("light") < 80 and page.locator("article img").count() == 0
    page.get_by_title("Switch to dark").click()
    assert ink("dark") > 180


@needs_a_browser
def test_the_map_shows_each_steps_recorded_output(page):
    runs = read_recording()["runs"]
    wrong = [q for q in chosen_questions() if runs[q.id]["outcome"] == "wrong or incomplete"]
    page.goto("lessons/00-open-book.html")
    panel = page.locator(".site-map")
    panel.get_by_label("Result").select_option("wrong or incomplete")
    expect(panel.locator("[name=question] option")).to_have_text([q.question for q in wrong])
    panel.get_by_label("Filter").fill(wrong[-1].question.upper())
    assert len(runs[wrong[-1].id]["steps"]) == 9
    for step, markup in runs[wrong[-1].id]["steps"].items():
        panel.get_by_role("button", name=step).click()
        expect(panel).to_have_attribute("data-showing", f"{wrong[-1].id} {step}")
        text = lxml.html.fromstring(markup).text_content()
        expect(panel.locator(".site-card")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(panel).to_contain_text(f"Reference answer: {wrong[-1].answer}")
    panel.get_by_label("Filter").fill("<b>zzz")
    panel.get_by_role("link", name="search the handbook for it").click()
    expect(page.locator(".site-live .site-asked b")).to_have_text("<b>zzz")


@needs_a_browser
def test_the_explorer_rings_the_real_neighbours_on_each_map(page):
    recording = read_recording()
    rows = [row for row, *_ in recording["runs"]["cooker"]["neighbours"]]
    page.set_viewport_size(LAPTOP)
    page.goto("space.html")
    panel, plot = page.locator(".site-space"), page.locator(".site-plot")
    panel.get_by_label("Or pick one").select_option("My cooker won't light")
    for method, dimensions in ("t-SNE", 3), ("PCA", 3), ("PCA", 2), ("t-SNE", 2):
        panel.get_by_role("button", name=method).click()
        panel.get_by_role("button", name=f"{dimensions}-D").click()
        expect(panel).to_have_attribute("data-showing", f"cooker {method}-{dimensions}")
        rings = plot.evaluate("plot => plot.data.find(trace => trace.name == 'real neighbours')")
        points = recording["maps"][f"{method} {dimensions}"]
        assert [[*at] for at in zip(*map(rings.get, "xyz"[:dimensions]))] == [
            points[r] for r in rows
        ]
        expect(plot.locator(".scene canvas, .gl-container canvas")).to_have_count(dimensions - 2)
    expect(panel.locator("summary")).to_contain_text([recording["chunks"][r][0] for r in rows])
    plot.locator(".scatterlayer .point").first.hover(force=True)
    expect(plot.locator(".hovertext")).to_contain_text(".md")


@needs_a_browser
def test_search_leads_to_the_lesson(page):
    page.set_viewport_size(LAPTOP)
    page.goto("index.html")
    page.get_by_role("textbox", name="Search").press_sequentially("reciprocal rank fusion")
    page.locator('.md-search-result a[href*="lessons/06-hybrid-search.html"]').first.click()
    expect(page.locator("h1")).to_contain_text("Hybrid search")


@needs_a_browser
def test_search_knows_other_spellings_and_other_names(page):
    page.set_viewport_size(LAPTOP)
    page.goto("faq.html")
    box = page.get_by_role("textbox", name="Search")
    for typed, place in {
        "quantization": "24-vector-indexes",
        "getting started": "setup",
        "nearest neighbors": "04-cosine-search",
        "setup": "setup",
        "finetuning": "28-fine-tuning",
        "re-ranking": "07-reranking",
        "troubleshooting": "symptoms",
    }.items():
        box.fill(typed)
        box.press("End")  # the theme searches when a key comes up
        first = page.locator(".md-search-result__link").first
        expect(first).to_have_attribute("href", re.compile(f"/{place}.html"))
