"""List what `course serve` was asked, or save chosen entries as questions for `course eval`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from course._errors import InputError
from course._status import notice, say, say_json
from course.cli.shared import add_log, log_path, path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("ids", nargs="*", type=int, metavar="ID", help="only these entries")
    add("--thumb", choices=["up", "down"], help="only those with this feedback")
    add("--abstained", action="store_true", help="only those that it declined to answer")
    add("--export", type=path, metavar="FILE.jsonl", help="add their questions to this file")
    add("--json", action="store_true", help="print each entry whole, one a line, with its trace")
    add_log(parser)


def run(options: Namespace) -> None:
    from course.serving.log import Log, export_questions

    if not (log := log_path(options)).is_file():
        raise InputError(f"{log}: there is no log here. `course serve` makes one.")
    entries = Log(log).entries()
    if missing := set(options.ids) - {entry["id"] for entry in entries}:
        raise InputError(f"{log}: has no entry {min(missing)}.")
    chosen = [
        entry
        for entry in entries
        if (not options.ids or entry["id"] in options.ids)
        and options.thumb in (None, entry["thumb"])
        and (not options.abstained or (entry["result"] or {}).get("abstained"))
    ]
    if options.export:
        added = export_questions(chosen, options.export)
        (notice if options.json else say)(
            f"Added {added} of {len(chosen)} to {options.export}. It keeps each question once.\n"
            'Fill in "must_say", and "evidence" if you can. Leave both empty if it should decline.'
        )
        return
    for entry in chosen:
        say_json(entry) if options.json else _show(entry)


def _show(entry: dict[str, Any]) -> None:
    say(f"{entry['id']}. {entry['time']}  {entry['user']}")
    say(entry["question"], "  ? ")
    if (result := entry["result"]) and result["understood"] != entry["question"]:
        say(result["understood"], "  = ")
    say(result["answer"] if result else entry["error"] or "It was never answered.", "  | ")
    if entry["thumb"]:
        say(f"Thumb {entry['thumb']}. {entry['comment']}", "  ! ")
    say()
