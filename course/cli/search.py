"""Find the passages that best match a question."""

from argparse import ArgumentParser, Namespace

from course._status import say, say_json
from course.cli.shared import add_searching, open_index, read_questions, search_options


def add_arguments(parser: ArgumentParser) -> None:
    add_searching(parser, k=5, k_help="how many passages to show")


def run(options: Namespace) -> None:
    from course.pipeline.as_json import hit_record

    flags = search_options(options)
    questions, index = read_questions(options), open_index(options)
    for question in questions:
        hits = index.search(question, **flags)
        if options.json:
            say_json({"question": question, "hits": [hit_record(hit) for hit in hits]})
            continue
        say(f"{question}\n" if hits else f"{question}\n\nNo passage matches.\n")
        for rank, hit in enumerate(hits, start=1):
            say(f"{rank}. {hit.chunk.place}  (score {hit.score:.3g})")
            say(hit.chunk.text, "   | ")
            say()
