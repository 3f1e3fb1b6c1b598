"""The `course` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version

from course._errors import InputError, ModelError

_NAMES = "start progress chunks search ask serve log verify eval doctor pack assign grade quiz"
# Each has `add_arguments(parser)`, and `run(options)`, which may return an exit status.
_COMMANDS = {name: import_module(f"course.cli.{name}") for name in _NAMES.split()}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="course", description="Open Book: RAG from scratch.")
    parser.add_argument("--version", action="version", version=version("open-book-rag"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        about = module.__doc__
        module.add_arguments(commands.add_parser(name, help=about, description=about))
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped output on Windows would otherwise use a code page that cannot spell every text.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        return _COMMANDS[options.command].run(options) or 0
    except (InputError, ModelError) as error:
        print(f"course {options.command}: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
