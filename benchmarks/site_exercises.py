"""What a check on the site costs in Chromium: the first download, and each later check.

python -m authoring site && python benchmarks/site_exercises.py
"""

import json
import os
import shutil
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html
from playwright.sync_api import Page, sync_playwright

from authoring.site.static_server import Quiet, served
from course.classroom.exercises import all_exercises
from course.classroom.syllabus import lessons

ROOT = Path(__file__).parent.parent
TIMED = """async (request) => {
  const python = await import(new URL("../assets/python.js", location));
  const start = performance.now();
  const { status } = await python.check(request);
  return [status, (performance.now() - start) / 1000];
}"""
sent: list[int] = []


class Counting(Quiet):
    """It compresses nothing, so a real host sends no more than this."""

    def send_header(self, keyword: str, value: str) -> None:
        sent.extend([int(value)] if keyword == "Content-Length" else [])
        super().send_header(keyword, value)


def requests(*, mistaken: bool) -> Iterator[dict]:
    """Each exercise as its page sends it, solved or with its first known mistake."""
    for lesson in (lesson for lesson in lessons() if lesson.exercises):
        page = ROOT / "site/lessons" / lesson.file.replace(".ipynb", ".html")
        tree = lxml.html.fromstring(page.read_text(encoding="utf-8"))
        data = json.loads(tree.get_element_by_id("site-exercises").text_content())
        for name, shipped in data["exercises"].items():
            exercise = all_exercises()[name]
            head, quotes, body = exercise.source.rpartition('"""')
            for right, wrong in exercise.mistakes[0].edits.items() if mistaken else ():
                body = body.replace(right, wrong)
            above = data["above"][: shipped["above"]]
            yield {"name": name, "code": head + quotes + body, "above": above}


def clicked_check(page: Page) -> float:
    start = time.perf_counter()
    page.locator(".site-exercise").first.get_by_role("button", name="Check").click()
    page.locator(".site-mark").wait_for()
    return time.perf_counter() - start


def measure(page: Page, address: str) -> None:
    lesson = f"{address}/lessons/{Path(lessons()[0].file).stem}.html"
    page.goto(lesson, wait_until="networkidle")
    read = sum(sent)
    print(f"Lesson 00, only read: {read / 1e6:.1f} MB")
    page.get_by_role("button", name="Write your answer").first.click()
    seconds, more = clicked_check(page), sum(sent) - read
    print(f"The editor and the first check: {more / 1e6:.1f} MB more, {seconds:.1f} s")
    print(f"The second check, from the click: {clicked_check(page):.2f} s")
    for label, expected in ("solutions", "passed"), ("first mistakes", "failed"):
        times = {}
        for request in requests(mistaken=expected == "failed"):
            status, times[request["name"]] = page.evaluate(TIMED, request)
            assert status == expected, request["name"]
        slowest = sorted(times, key=times.__getitem__, reverse=True)
        print(
            f"{len(times)} {label}: median {statistics.median(times.values()):.2f} s,",
            f"{sum(seconds >= 2 for seconds in times.values())} take 2 s or more. Slowest:",
            ", ".join(f"{name} {times[name]:.2f}" for name in slowest[:5]),
        )
    page.goto(lesson, wait_until="networkidle")
    before = sum(sent)
    page.get_by_role("button", name="Write your answer").first.click()
    seconds, more = clicked_check(page), sum(sent) - before
    print(f"A new page's first check: {more / 1e6:.1f} MB, {seconds:.1f} s")


def main() -> None:
    program = shutil.which(os.environ.get("COURSE_BROWSER", "chromium"))
    site = served(ROOT / "site", Counting)
    with site as address, TemporaryDirectory() as profile, sync_playwright() as playwright:
        # A new profile on disk: a private window's cache is too small to keep Python.
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=["--disable-background-networking"]
        )
        browser.set_default_timeout(120_000)
        measure(browser.new_page(), address)
        browser.close()


if __name__ == "__main__":
    main()
