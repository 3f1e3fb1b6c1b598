"""Write the course, its models and its packages to a folder, for setting up with no network."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path

from course._errors import InputError
from course._status import say
from course.cli.shared import path


def add_arguments(parser: ArgumentParser) -> None:
    def add(flag: str, metavar: str, about: str) -> None:
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=about)

    about = "a new folder, or a pack to mend or add to"
    parser.add_argument("folder", type=path, metavar="DIR", help=about)
    add("--platform", "A,B", "linux, linux-arm, macos or windows (default: this machine's)")
    add("--python", "A,B", "versions from 3.11 to 3.14 (default: this one)")
    add("--model", "NAME", "a Hugging Face model to add to the course's six")


def run(options: Namespace) -> None:
    from course.classroom.setup.machine import this_machine
    from course.classroom.setup.manifest import PLATFORMS, PYTHONS, platform_of
    from course.classroom.setup.packing import write_pack
    from course.models.hub import DEFAULTS, IMAGE_TEXT_MODEL, MULTILINGUAL_EMBEDDER

    platforms = _chosen("--platform", options.platform or [platform_of(this_machine())], PLATFORMS)
    pythons = _chosen("--python", options.python or [f"3.{sys.version_info.minor}"], PYTHONS)
    for name in options.model:
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) or Path(name).exists():
            raise InputError(f"--model takes a name on Hugging Face, as OWNER/MODEL, not {name!r}.")
    folder = options.folder.resolve()
    try:
        pack = write_pack(
            folder,
            [f"{platform} {python}" for platform in platforms for python in pythons],
            [*DEFAULTS.values(), MULTILINGUAL_EMBEDDER, IMAGE_TEXT_MODEL, *options.model],
        )
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}). Mend that, and run this again."
        ) from None
    size = sum(file["size"] for file in pack.files.values()) / 1e9
    say(f"{folder} holds {size:.1f} GB: the course, {len(pack.models)} models, and packages for")
    say(f"{', '.join(pack.targets)}. START-HERE.txt there says how to set up from it.")


def _chosen(flag: str, values: list[str], known: Collection[str]) -> list[str]:
    names = [name.strip() for value in values for name in value.lower().split(",")]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"{flag} takes {', '.join(known)}, not {unknown[0]!r}.")
    return names
