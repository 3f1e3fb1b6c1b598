"""Writing a pack, and taking its models out again. It holds plain files: FAT has no links."""

import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path

from course._atomic import atomic_path, atomic_write
from course._errors import InputError, ModelError
from course._settings import cache_folder
from course._status import notice, progress, working
from course.classroom.setup.manifest import MANIFEST, SOURCE, Pack, describe, read_manifest, recipe
from course.classroom.setup.wheels import fetch_wheels
from course.evaluation.starlette import ARCHIVE, archive
from course.models.hub import fault_in, model_folder

CLONE = Path(__file__).parents[3]
# Named one by one, so that the instructor's own work, keys and private exercises stay behind.
_COURSE = ["start.py", "pyproject.toml", "constraints.txt", "README.md", "LICENSE", "quiz.html"]
_COURSE += ["course/**/*", "data/**/*", "docs/**/*", "notebooks/*.ipynb", "solutions/*.ipynb"]
_INSTRUCTIONS = """\
Open Book, with no network

This pack has the packages for: {targets}.
Each is a system and a version of Python. `python --version` tells you which Python you have.

1. Unzip {source} onto your own disk. On Windows, choose a short path such as C:\\rag.
2. Open a terminal in the folder that holds start.py, and run this, with the path of this pack:

       python start.py --pack PATH

   The command may be python3 on macOS and Linux, or py on Windows.

When the course opens, you no longer need the pack. From then on, run: python start.py
"""


def write_pack(folder: Path, targets: Iterable[str], models: Iterable[str]) -> Pack:
    """Make a pack, or finish, mend, update and add to the one that is there."""
    if not (CLONE / "start.py").is_file():
        raise InputError(
            "A pack is made from a clone of the course, not from the installed package."
        )
    old = _begin(folder)
    intact = {path for path in progress(old.files, "Checking the pack") if old.is_intact(path)}
    for wheel in (folder / "wheels").glob("*.whl"):  # pip would take a damaged one for a whole one
        path = f"wheels/{wheel.name}"
        if not (path in intact if path in old.files else zipfile.is_zipfile(wheel)):
            wheel.unlink()

    pack = Pack(folder=folder, recipe=recipe(CLONE))
    for target in sorted({*old.targets, *targets}):
        with working(f"Fetching the packages for {target}"):
            wheels = fetch_wheels(CLONE, folder / "wheels", *target.split())
        pack.targets[target] = [f"wheels/{wheel.name}" for wheel in wheels]
    paths = {path for wheel_paths in pack.targets.values() for path in wheel_paths}
    for name in sorted({*old.models, *models}):
        source = model_folder(name)
        if fault := fault_in(name):
            raise InputError(f"{name} {fault}, so it cannot be packed. It is in {source}.")
        pack.models[name] = source.name
        for file in _visible_files(source, "**/*"):
            path = f"models/{name}/{file.relative_to(source).as_posix()}"
            paths.add(path)
            if path not in intact or old.models.get(name) != source.name:
                intact.discard(path)
                with working(f"Copying {name}"):
                    _copy(file, folder / path)
    _zip_course(folder / SOURCE)
    try:
        atomic_write(folder / ARCHIVE, archive())
    except ModelError as error:
        notice(f"The pack lacks the capstone's documents, and is otherwise whole. {error}")
    instructions = _INSTRUCTIONS.format(targets=", ".join(pack.targets), source=SOURCE)
    atomic_write(folder / "START-HERE.txt", instructions.encode())

    for path in progress(sorted(paths), "Listing the files"):
        pack.files[path] = old.files[path] if path in intact else describe(folder / path)
    pack.save()
    for path in old.files.keys() - paths:  # those of an earlier version
        (folder / path).unlink(missing_ok=True)
    return pack


def _begin(folder: Path) -> Pack:
    if (folder / MANIFEST).exists():
        return read_manifest(folder)
    folder.mkdir(parents=True, exist_ok=True)
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if names and not {SOURCE, "wheels"} <= names:  # with those, it is a pack that lost its manifest
        raise InputError(
            f"{folder} holds other files. Name a new folder, such as {folder / 'pack'}."
        )
    pack = Pack(folder=folder)
    pack.save()  # unfinished, but ours to carry on with
    return pack


def _visible_files(root: Path, pattern: str) -> list[Path]:
    paths = (path.relative_to(root) for path in sorted(root.glob(pattern)) if path.is_file())
    hidden = (".", "__pycache__")
    return [root / path for path in paths if not any(p.startswith(hidden) for p in path.parts)]


def _zip_course(target: Path) -> None:
    """The course itself, since a machine with no network cannot clone it."""
    with (
        atomic_path(target) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
    ):
        for path in (path for pattern in _COURSE for path in _visible_files(CLONE, pattern)):
            zipped.write(path, Path("open-book") / path.relative_to(CLONE))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(target) as draft:
        shutil.copyfile(source, draft)


def unpack(pack: Pack) -> None:
    """Copy the models that this machine lacks into Hugging Face's cache, where libraries look."""
    from huggingface_hub.constants import HF_HUB_CACHE

    for name, revision in pack.models.items():
        if not fault_in(name):
            continue
        notice(f"Copying {name} from the pack.")
        pack.verify(pack.files_of(name))
        home = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
        # The weights come last, so that half a model is never taken for a whole one.
        for path in sorted(pack.files_of(name), key=lambda path: path.endswith(".safetensors")):
            inside = path.removeprefix(f"models/{name}/")
            _copy(pack.folder / path, home / "snapshots" / revision / inside)
        (home / "refs").mkdir(exist_ok=True)
        atomic_write(home / "refs" / "main", revision.encode())
    # The capstone's documents. Their checksum is tested on opening, so the manifest omits them.
    if (pack.folder / ARCHIVE).is_file():
        _copy(pack.folder / ARCHIVE, cache_folder() / ARCHIVE)
