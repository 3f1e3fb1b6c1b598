"""Test yourself: by lesson, on what you missed, in an exam, or with interview questions."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    about = "a lesson's number or name, or missed, exam or interview; default: choose from a list"
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help=about)


def run(options: Namespace) -> None:
    from course.classroom.terminal_quiz import take_quiz

    take_quiz(options.lesson)
