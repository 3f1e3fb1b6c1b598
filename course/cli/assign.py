"""Write the learners' notebook for your own exercises, with only their visible cases."""

from argparse import ArgumentParser, Namespace

from course._errors import InputError
from course._status import say
from course.cli.shared import path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=path, metavar="FOLDER", help="the private folder with exercises.py")
    add("--out", type=path, metavar="FILE", help="a new notebook (FOLDER/homework.ipynb)")


def run(options: Namespace) -> None:
    from course.classroom.grading.assignment import load_private
    from course.classroom.grading.handout import learners_notebook

    out = options.out or options.folder / "homework.ipynb"
    if out.suffix != ".ipynb":
        raise InputError(f"{out}: a notebook's name must end in .ipynb.")
    notebook = learners_notebook(load_private(options.folder.resolve()).values())
    try:
        with out.open("x", encoding="utf-8") as file:  # an earlier one may have been edited
            file.write(notebook)
    except OSError as error:
        raise InputError(
            f"{out}: cannot be made ({error.strerror}). Give --out a new name."
        ) from None
    say(f"Wrote {out}. Hand out that file, and nothing else from {options.folder}.")
