"""Mark each learner's folder, zip or notebook. It runs their code, and is no sandbox."""

from argparse import ArgumentParser, Namespace

from course._errors import InputError
from course._status import notice, say, say_json
from course.cli.shared import given, path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=path, metavar="DIR", help="a folder, zip or notebook for each learner")
    add(
        "--only",
        metavar="LIST",
        help="what counts, such as 00-04,bm25,idf or core (default: the lessons handed in)",
    )
    add("--deeper", action="store_true", help="count the optional Deeper exercises too")
    add("--private", type=path, metavar="FOLDER", help="mark your own FOLDER/exercises.py")
    add("--class-list", type=path, metavar="FILE", help="a name on each line, or a platform's CSV")
    add("--out", type=path, metavar="FOLDER", help="a new folder for the results (grades)")
    add("--seconds", type=float, default=10, metavar="N", help="the limit for an exercise (10)")
    add("--json", action="store_true", help="print one JSON object a line")


def run(options: Namespace) -> None:
    from course.classroom.grading.gradebook import choose_folder, write_results
    from course.classroom.grading.marks import grade_class

    if not 0 < options.seconds <= 3600:
        raise InputError("--seconds must be above 0, and at most 3600.")
    out = choose_folder(options.out)
    flags = given(options, "only", "deeper", "private", "class_list", "seconds")
    records = grade_class(options.folder, out=out, **flags)
    write_results(out, options.folder.resolve().name, records)
    width = max(len(record["learner"]) for record in records)
    for record in records:
        if options.json:
            say_json(record)
            continue
        say(f"{record['learner']:<{width}}  {record['passed']:>2} of {record['total']}")
        for note in record["notes"]:
            say(note, indent="    ")
    notice(f"The results are in {out}: gradebook.csv, class.html and feedback.")
