"""Judge whether each claim in a file is supported by its source."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course._errors import InputError
from course._status import progress, say, say_json
from course.cli.shared import path

_MAX_CHARACTERS = {"claim": 5_000, "source": 2_000_000}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=path, metavar="FILE", help='JSON lines of {"claim": ..., "source": ...}')
    add("--json", action="store_true", help="print one JSON object a line")


def run(options: Namespace) -> None:
    from course.pipeline.verify import judge_text
    from course.rag.records import VERDICT_LABELS

    for text, source in progress(_read_pairs(options.file), "Claim"):
        claim = judge_text(text, source)
        quote = "\n".join(found.quote for found in claim.sources)
        record = {"claim": text, "verdict": claim.verdict, "score": claim.score, "quote": quote}
        if options.json:
            say_json(record)
            continue
        score = "" if claim.score is None else f" ({claim.score:.2f})"
        say(f"{text}\n  {VERDICT_LABELS[claim.verdict]}{score}")
        if quote:
            say(quote, "    | ")
        say()


def _read_pairs(file: Path) -> list[tuple[str, str]]:
    """Every line is checked first, so that a long run cannot fail midway."""
    from course.loading.text import read_objects

    pairs = []
    for where, row in read_objects(file):
        fields = {key.strip().lower(): value for key, value in row.items()}
        for name, most in _MAX_CHARACTERS.items():
            if not isinstance(fields.get(name), str):
                raise InputError(f'{file}, {where}: needs a "{name}" that is a piece of text.')
            if len(fields[name]) > most:
                raise InputError(f"{file}, {where}: the {name} is over {most:,} characters.")
            fields[name] = fields[name].replace("\r\n", "\n").encode(errors="replace").decode()
        if not fields["claim"].strip():
            raise InputError(f"{file}, {where}: the claim is empty.")
        pairs.append((fields["claim"], fields["source"]))
    if not pairs:
        raise InputError(f"{file}: holds no claims.")
    return pairs
