"""Show how a file or folder is cut into chunks."""

from argparse import ArgumentParser, Namespace

from course._status import say, say_json
from course.cli.shared import add_chunking, open_index


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("docs", metavar="PATH", help="a file or a folder")
    add_chunking(parser)


def run(options: Namespace) -> None:
    from course.pipeline.as_json import chunk_record

    for chunk in open_index(options).chunks:
        if options.json:
            say_json(chunk_record(chunk))
        else:
            say(f"{chunk.place}  (characters {chunk.start} to {chunk.end})")
            if " > |" in chunk.context:  # the headers of a table that began in an earlier chunk
                say(chunk.context[chunk.context.index(" > |") + 3 :], "  ^ ")
            say(chunk.text, "  | ")
            say()
