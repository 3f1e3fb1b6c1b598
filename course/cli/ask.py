"""Answer a question from the documents, with a source and a verdict for each claim."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import course
from course._errors import InputError, ModelError
from course._status import notice, say, say_json
from course.cli.shared import add_searching, open_index, read_questions, search_options


def add_arguments(parser: ArgumentParser) -> None:
    add_searching(parser, k=10, k_help="the most passages to select sentences from")
    parser.add_argument(
        "--conversation",
        action="store_true",
        help="let each question follow on from the last, as typed here or in --questions",
    )


def run(options: Namespace) -> None:
    from course.pipeline.as_json import answer_record

    flags = search_options(options)
    typing = options.conversation and options.questions is None
    questions = _typed(options.question) if typing else read_questions(options)
    index, history = open_index(options), list[course.Answer]()
    for question in questions:
        try:
            answer = index.ask(question, history=history, **flags)
        except (InputError, ModelError) as error:
            if not (typing and sys.stdin.isatty()):
                raise
            notice(str(error))  # one bad turn should not end a person's conversation
            continue
        history += [answer] if options.conversation else []
        say_json(answer_record(answer)) if options.json else say(f"{answer}\n")


def _typed(first: str | None) -> Iterator[str]:
    """Each line from the terminal. The prompts go to stderr, so that stdout holds only answers."""
    yield from [first] if first else []
    if person := sys.stdin.isatty():
        notice("Ask a question, and then follow it up. An empty line ends the conversation.")
    while True:
        print("> " * person, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if line.strip():
            yield line.lstrip("\ufeff")
        elif person or not line:
            return
