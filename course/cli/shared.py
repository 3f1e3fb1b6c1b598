"""What several commands share: their flags, and their questions."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import course
from course._errors import InputError
from course._settings import workspace


def path(text: str) -> Path:
    """The type of a flag that names a file. A shell leaves the `~` in `--out=~/grades` to us."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (never raises)


def add_chunking(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--chunker", default="heading", help="fixed, recursive, semantic or heading (the default)")
    add("--size", type=int, metavar="N", help="characters a chunk (default: fits the embedder)")
    add("--overlap", type=int, default=0, metavar="N", help="characters that neighbours share")
    add("--json", action="store_true", help="print one JSON object a line")


def add_searching(parser: ArgumentParser, *, k: int, k_help: str) -> None:
    add = parser.add_argument
    add("question", nargs="?", metavar="QUESTION")
    add("--questions", type=path, metavar="FILE", help="a text file with one question a line")
    add(
        "--store",
        metavar="URL",
        help="keep the index in sqlite:///FILE, postgresql://USER@HOST/DB, qdrant:///FOLDER, "
        "qdrant://HOST:PORT or memory://. --docs updates it; without, it is searched as it is",
    )
    add(
        "--allow-deletes",
        action="store_true",
        help="let an update delete a folder, or much of the store",
    )
    add_pipeline(parser, k=k, k_help=k_help)


def add_pipeline(parser: ArgumentParser, *, k: int, k_help: str) -> None:
    add = parser.add_argument
    add("--docs", metavar="PATH", help="a file or folder (default: the handbook)")
    add("--groups", default="", metavar="A,B", help="the reader's groups (default: the public)")
    add("--as-of", metavar="DATE", help="use the documents in force on this day, YYYY-MM-DD")
    add("--retriever", default="hybrid", help="bm25, dense or hybrid (the default)")
    add("--fusion", default="scores", help="how hybrid search fuses: scores (the default) or rrf")
    add("--no-rerank", dest="rerank", action="store_false", help="skip the reranker")
    add(
        "--strategy",
        metavar="NAME",
        help="multi-query, hyde or multi-hop; for ask and eval, also agent, corrective or graph",
    )
    add("-k", type=int, default=k, metavar="N", help=f"{k_help} (default: {k})")
    add_chunking(parser)


def add_log(parser: ArgumentParser) -> None:
    about = "default: serve-log.sqlite in the workspace"
    parser.add_argument("--log", type=path, metavar="FILE", help=about)


def log_path(options: Namespace) -> Path:
    return options.log or workspace() / "serve-log.sqlite"


def given(options: Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that the command has, to pass on by name."""
    return {name: value for name, value in vars(options).items() if name in names}


def open_index(options: Namespace) -> "course.Index":
    flags = given(options, "chunker", "size", "overlap", "fusion", "store", "allow_deletes")
    return course.Index(options.docs, **flags)


def search_options(options: Namespace) -> dict[str, Any]:
    """Call this first, so that a bad option is refused before the wait for the index."""
    from course.pipeline.strategies import strategy_named
    from course.pipeline.validation import check_options

    check_options(options.k, options.retriever, options.as_of)
    strategy_named(options.strategy)
    return given(options, "k", "retriever", "rerank", "groups", "as_of", "strategy")


def read_questions(options: Namespace) -> list[str]:
    """The questions to work on. All are checked first, so that a long run cannot fail midway."""
    from course.loading.text import read_text
    from course.pipeline.validation import check_question

    if (options.question is None) == (options.questions is None):
        raise InputError("Give either a question in quotes, or --questions FILE.")
    if options.questions is None:
        return [check_question(options.question)]
    questions = []
    for number, line in enumerate(read_text(options.questions).split("\n"), start=1):
        try:
            questions += [check_question(line)] if line.strip() else []
        except InputError as error:
            raise InputError(f"{options.questions}, line {number}: {error}") from None
    if not questions:
        raise InputError(f"{options.questions}: holds no questions.")
    return questions
