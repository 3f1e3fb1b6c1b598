"""Show what you have passed, which solutions you have revealed, and what is next."""

import os
from argparse import ArgumentParser, Namespace

from course._errors import InputError
from course._settings import workspace
from course._status import notice, say, say_json
from course.cli.shared import path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="default: my-course")
    parser.add_argument(
        "--record",
        nargs="?",
        const="",
        metavar="FILE",
        help="write a record of completion to print (record.html, in the workspace)",
    )
    parser.add_argument("--name", default="", help="your name, for the record")
    parser.add_argument("--json", action="store_true", help="print one JSON object a lesson")


def run(options: Namespace) -> None:
    from course.classroom.home import save_record, standings
    from course.views.home import progress_card

    if options.folder is not None:
        if not path(options.folder).is_dir():
            raise InputError(f"{options.folder}: there is no such folder.")
        os.environ["COURSE_WORKSPACE"] = options.folder
    if options.record is not None or options.name:
        page = save_record(options.name, options.record or None)
        notice(f"Your record is in {page}. Open it in a browser to print it.")
        if not options.json:
            return
    records = standings()
    if options.json:
        for record in records:
            say_json(record)
        return
    saved = (workspace() / "progress.json").exists()
    say(f"{'Progress' if saved else 'No progress is saved'} in {workspace().resolve()}\n")
    say(progress_card(records).text)
    _say_routes()


def _say_routes() -> None:
    from course.classroom import syllabus

    afternoon = syllabus.duration(syllabus.minutes(syllabus.WORKSHOP))
    say(f"\nRoutes\n  An afternoon   {syllabus.WORKSHOP} ({afternoon})")
    for position, sitting in enumerate(syllabus.evenings()):
        numbers = ", ".join(f"{lesson.number:02}" for lesson in sitting)
        say(f"  {'' if position else 'Six evenings':<15}{numbers} ({syllabus.time_for(sitting)})")
    for lesson in syllabus.day_long():
        say(f"  {'':<15}and then a day for {lesson.name}")
    say(f"  Everything     every lesson above ({syllabus.time_for(syllabus.lessons())})")
