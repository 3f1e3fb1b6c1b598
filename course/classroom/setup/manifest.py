"""pack.json: what a pack holds, and whether this copy of it is whole and fits this machine."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from course._atomic import atomic_write
from course._errors import InputError
from course.classroom.setup.machine import Machine

MANIFEST, SOURCE = "pack.json", "open-book.zip"
FORMAT = 1
PLATFORMS = {
    "linux": ("linux", "x86_64"),
    "linux-arm": ("linux", "aarch64"),
    "macos": ("darwin", "arm64"),
    "windows": ("win32", "amd64"),
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
COPY_AGAIN = "Copy the pack again, or run `course pack` on it to mend it."
_SAVED = ("recipe", "targets", "models", "files")
_PART = r"[\w+-][\w.+! -]*"  # of a path: never `..`, a drive or a backslash


@dataclass(kw_only=True)
class Pack:
    """Every path is relative to `folder`, with forward slashes."""

    folder: Path
    recipe: str = ""  # the `recipe` of the course that it was made from; empty until it is finished
    targets: dict[str, list[str]] = field(default_factory=dict)  # "macos 3.13": its wheels
    models: dict[str, str] = field(default_factory=dict)  # name: its revision on the hub
    files: dict[str, dict] = field(default_factory=dict)  # path: its size and sha256

    def wheels_for(self, machine: Machine, root: Path) -> list[str]:
        """The wheels that this machine needs to install the course that lies in `root`."""
        target = f"{platform_of(machine)} 3.{machine.python[1]}"
        if target not in self.targets:
            raise InputError(
                f"{self.folder} has no packages for this machine ({target}), only for "
                f"{', '.join(self.targets)}. Use a Python that it has, or ask for a pack made with "
                f"`--platform {target.replace(' ', ' --python ')}`."
            )
        if self.recipe != recipe(root):
            raise InputError(
                f"{self.folder} was made for another version of the course. Unzip its {SOURCE} "
                "onto this machine, and run the start.py in that."
            )
        return self.targets[target]

    def files_of(self, model: str) -> list[str]:
        return [path for path in self.files if path.startswith(f"models/{model}/")]

    def is_intact(self, path: str) -> bool:
        return (self.folder / path).is_file() and describe(self.folder / path) == self.files[path]

    def verify(self, paths: Iterable[str]) -> None:
        for path in paths:
            if not self.is_intact(path):
                raise InputError(f"{self.folder / path} is missing or damaged. {COPY_AGAIN}")

    def save(self) -> None:
        record = {"format": FORMAT} | {name: getattr(self, name) for name in _SAVED}
        atomic_write(self.folder / MANIFEST, f"{json.dumps(record, indent=1)}\n".encode())


def platform_of(machine: Machine) -> str:
    names = {kind: name for name, kind in PLATFORMS.items()}
    return names.get((machine.system, machine.chip), f"{machine.system}-{machine.chip}")


def describe(path: Path) -> dict:
    with path.open("rb") as file:
        return {"sha256": hashlib.file_digest(file, "sha256").hexdigest(), "size": file.tell()}


def pins(root: Path) -> list[str]:
    lines = map(str.strip, (root / "constraints.txt").read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def requirements(root: Path) -> list[str]:
    """What pip needs to build the course and to run it. hatchling asks for `editables` late."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    return [*project["build-system"]["requires"], "editables", *project["project"]["dependencies"]]


def recipe(root: Path) -> str:
    """A digest of all that decides the wheels, so that a pack outlives edits to the lessons."""
    return hashlib.sha256(json.dumps([pins(root), requirements(root)]).encode()).hexdigest()[:16]


def read_manifest(folder: Path) -> Pack:
    path = folder / MANIFEST
    try:
        record = json.loads(path.read_bytes())
        if record["format"] <= FORMAT:
            return _checked(Pack(folder=folder, **{name: record[name] for name in _SAVED}))
    except OSError as error:
        raise InputError(
            f"{folder} is not a pack: its {MANIFEST} cannot be read ({error.strerror})."
        ) from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} is cut short or damaged. Delete it. {COPY_AGAIN}") from None
    raise InputError(f"{path} is from a newer course. Unzip its {SOURCE}, and use that.")


def _checked(pack: Pack) -> Pack:
    """Names in the manifest become paths, and none may lead out of its folder."""
    for name in [*pack.files, *pack.models, *pack.models.values()]:
        if not re.fullmatch(f"{_PART}(/{_PART})*", name):
            raise ValueError(name)
    if not pack.targets.keys() <= {f"{name} {python}" for name in PLATFORMS for python in PYTHONS}:
        raise ValueError
    wheels = {path for paths in pack.targets.values() for path in paths}
    if not (wheels <= pack.files.keys() and all(f["size"] >= 0 for f in pack.files.values())):
        raise ValueError
    return pack


def open_pack(folder: Path) -> Pack:
    """A pack to set up from. Its models are measured now, and read in full when they are copied."""
    pack = read_manifest(folder.expanduser().resolve())
    if not pack.recipe:
        raise InputError(f"{pack.folder} is unfinished. Run `course pack` on it again to carry on.")
    for name in (name for model in pack.models for name in pack.files_of(model)):
        path = pack.folder / name
        if not path.is_file() or path.stat().st_size != pack.files[name]["size"]:
            raise InputError(f"{path} is missing or cut short. {COPY_AGAIN}")
    return pack
