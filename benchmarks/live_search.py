"""The site's live search beside Python's, on the handbook's test questions.

python -m authoring site
python benchmarks/live_search.py [--site site] [--browser chromium]

Each question is typed into the page, as its own reader on its own day. The site is served under a
sub-path, and a request to anywhere else is refused and fails the run.
"""

import argparse
import json
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Route, sync_playwright

from authoring.site.static_server import served
from course import Index, load_questions
from course.models.runtime import hardware
from course.rag import evidence_recall, gain
from course.rag.records import Question

K = 3
SEARCHES = [("bm25", "scores"), ("dense", "scores"), ("hybrid", "scores"), ("hybrid", "rrf")]
_SUBMIT = """(form, values) => {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.querySelector("button").click();
}"""
_SHOWING = "wanted => document.querySelector('.site-live').dataset.showing === wanted"
_LISTS = """columns => columns.map(column => [
  column.dataset.retriever, [...column.querySelectorAll("details")].map(row => row.dataset.chunk),
])"""


def in_the_browser(page: Page, question: Question, fusion: str) -> dict[str, list[str]]:
    """The ids of the chunks that the page lists, for each retriever. The embedder is loaded."""
    values = {"query": question.question, "groups": " ".join(sorted(question.groups))}
    values |= {"day": question.as_of or "", "fusion": fusion}
    page.locator(".site-live form").evaluate(_SUBMIT, values)
    wanted = json.dumps([*values.values(), True], separators=(",", ":"), ensure_ascii=False)
    page.wait_for_function(_SHOWING, arg=wanted)
    return dict(page.locator("[data-retriever]").evaluate_all(_LISTS))


def in_python(index: Index, question: Question, retriever: str) -> list[str]:
    reader: dict = {"groups": question.groups, "as_of": question.as_of}
    hits = index.search(question.question, k=K, retriever=retriever, rerank=False, **reader)
    return [hit.chunk.id for hit in hits]


@contextmanager
def live_page(site: Path, browser: str) -> Iterator[Page]:
    outside: list[str] = []

    def refuse(route: Route) -> None:
        outside.append(route.request.url)
        route.abort()

    with served(site.parent) as root, sync_playwright() as playwright:
        address = f"{root}/{site.name}/"
        context = playwright.chromium.launch(executable_path=shutil.which(browser)).new_context()
        context.set_default_timeout(240_000)
        context.route(lambda url: not url.startswith(address), refuse)
        page = context.new_page()
        page.goto(f"{address}live-search.html")
        yield page
    if outside:
        raise SystemExit(f"The page asked for {outside[0]}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path("site"))
    parser.add_argument("--browser", default="chromium", help="Chromium's or Chrome's command")
    options = parser.parse_args()
    if not (options.site / "live-search.html").is_file():
        parser.error(f"{options.site} holds no site. Run `python -m authoring site`.")
    questions = load_questions(split="test", answerable=True)
    listed, seconds = defaultdict(list), []
    with live_page(options.site.resolve(), options.browser) as page:
        offer = page.get_by_role("button", name="Load the embedder")
        print(offer.inner_text())
        offer.click()
        offer.wait_for(state="hidden")
        for question in questions:
            for fusion in "scores", "rrf":
                started = time.perf_counter()
                for retriever, ids in in_the_browser(page, question, fusion).items():
                    listed[retriever, fusion].append(ids[:K])
                seconds.append(time.perf_counter() - started)
    print(f"A search took {statistics.median(seconds):.2f} s (median). Python: {hardware()}")
    print(f"| Recall@{K} | Python | Browser | Difference | Same top {K}, of {len(questions)} |")
    for retriever, fusion in SEARCHES:
        index = Index(fusion=fusion)
        chunks = {chunk.id: chunk for chunk in index.chunks}
        found = [in_python(index, q, retriever) for q in questions], listed[retriever, fusion]
        python, browser = (
            [evidence_recall([chunks[n] for n in ids], q) for ids, q in zip(lists, questions)]
            for lists in found
        )
        name = f"hybrid, {fusion}" if retriever == "hybrid" else retriever
        means = " | ".join(f"{statistics.mean(recalls):.3f}" for recalls in (python, browser))
        difference = "{:+.3f} ({:+.2f} to {:+.2f})".format(*gain(browser, python))
        same = sum(set(ours) == set(theirs) for ours, theirs in zip(*found))
        print(f"| {name} | {means} | {difference} | {same} |")


if __name__ == "__main__":
    main()
