"""Score a set-up on labelled questions, and name the stage at which each failure happened."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from course._atomic import atomic_write
from course._errors import InputError, ModelError
from course._status import notice
from course.cli.shared import add_pipeline, given, path

if TYPE_CHECKING:
    from course.evaluation.datasets import LabelledSet


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", metavar="PATH", help="your questions, a SQuAD file or a BEIR folder")
    add("--answers", action="store_true", help="also write and mark answers (slow)")
    add("--compare", metavar="KEY=VALUE,...", help="a second set-up, such as retriever=bm25")
    add("--report", type=path, metavar="FILE.html", help="also write one page with everything")
    add("--split", metavar="NAME", help="only this split, such as dev")
    add("--slice", metavar="NAME", help="only this slice")
    add("--sample", type=int, metavar="N", help="only N questions, the same ones every time")
    add_pipeline(parser, k=10, k_help="how many results count, and the most in a prompt")


def run(options: Namespace) -> None:
    from course.evaluation.experiment import Setup, evaluate
    from course.evaluation.results import compare
    from course.views.report_text import say_results, say_results_json

    names = ("chunker", "size", "overlap", "retriever", "fusion", "rerank", "k", "strategy")
    setups = [Setup(**given(options, *names))]
    setups += [setups[0].changed(options.compare)] if options.compare is not None else []
    if options.report:
        _check_report(options.report)
    data = _read_data(options)
    try:
        runs = [evaluate(data, setup, answers=options.answers) for setup in setups]
    except (KeyboardInterrupt, ModelError):
        notice("Stopped. The work so far is saved, and the same command carries on from there.")
        raise
    gains = compare(*runs) if len(runs) == 2 else []
    (say_results_json if options.json else say_results)(data.name, runs, gains)
    if options.report:
        from course.views.report import report_page

        _write(options.report, report_page(data.name, runs, gains))


def _read_data(options: Namespace) -> "LabelledSet":
    """The questions to ask. All are checked first, so that a long run cannot fail midway."""
    from course.evaluation.datasets import load_labelled
    from course.loading.access import read_groups
    from course.pipeline.validation import check_options, check_question

    day = check_options(options.k, options.retriever, options.as_of)
    data = load_labelled(options.data, options.docs, split=options.split)
    data, questions = data.only(slice=options.slice, sample=options.sample), []
    if not options.answers and not any(q.evidence for q in data.questions):
        raise InputError(
            f"{data.name}: none of these questions has a quote or a document, so the search "
            "cannot be scored. Add those fields, or use --answers."
        )
    for q in data.questions:
        try:
            check_question(q.question)
        except InputError as error:
            raise InputError(f"{options.data}, question {q.id}: {error}") from None
        groups = q.groups or read_groups(options.groups)
        questions.append(replace(q, groups=groups, as_of=q.as_of or day))
    return replace(data, questions=questions)


def _check_report(report: Path) -> None:
    from course.loading.answer_keys import is_report

    if report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{report}: a report's name must end in .html.")
    if not report.parent.is_dir() or not os.access(report.parent, os.W_OK):
        raise InputError(f"{report}: its folder does not exist, or cannot be written to.")
    if report.exists() and not is_report(report):
        raise InputError(f"{report}: already exists, and is not a report. Choose another name.")


def _write(report: Path, page: str) -> None:
    try:
        atomic_write(report, page.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{report}: cannot be written ({error.strerror}).") from None
    notice(f"The report is in {report}.")
