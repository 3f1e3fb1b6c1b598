"""The learner's own copy of the notebooks."""

import hashlib
import itertools
import json
import os
from collections.abc import Sequence
from pathlib import Path

from course._atomic import atomic_write
from course._errors import InputError
from course._settings import DEFAULT_WORKSPACE, NOTEBOOKS, workspace

_FORMAT = 1
# While Jupyter saves a notebook, the whole copy has this prefix. If the save is cut short, opening
# the notebook puts that copy back.
BACKUP = ".~"


def choose_workspace(named: str | None) -> Path:
    """The folder that was named, or the workspace in use, or else a new one below this folder."""
    folder = Path(named).expanduser() if named else workspace()
    if not (named or os.environ.get("COURSE_WORKSPACE") or (folder / first_lesson()).exists()):
        folder = Path(DEFAULT_WORKSPACE)
    if folder.resolve() == NOTEBOOKS.resolve():
        raise InputError(f"{folder} holds the course's originals. Name another folder to work in.")
    return folder.resolve()


def first_lesson() -> str:
    return min(path.name for path in NOTEBOOKS.glob("*.ipynb"))


def fill_workspace(folder: Path) -> list[str]:
    """Copy in the notebooks that are missing, or out of date and untouched. Returns their names."""
    copied = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(NOTEBOOKS.glob("*.ipynb")):
            target = folder / source.name
            if not target.exists() or (is_untouched(target) and _stamps(target) != _stamps(source)):
                atomic_write(target, source.read_bytes())
                copied.append(source.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be used as a workspace ({error.strerror}).") from None
    return copied


def kept_behind(folder: Path) -> list[str]:
    """The edited notebooks that the course has since changed, and that have no fresh copy."""
    behind = []
    for source in sorted(NOTEBOOKS.glob("*.ipynb")):
        copies = [folder / source.name, folder / f"{BACKUP}{source.name}"]
        copies += folder.glob(f"{source.stem}-fresh*.ipynb")
        if _stamps(source)[0] not in [_stamps(copy)[0] for copy in copies]:
            behind.append(source.name)
    return behind


def find_notebook(named: str) -> Path:
    """The original that is meant by "5", "05", "bm25" or "05-bm25.ipynb"."""
    wanted = Path(named.strip()).name.lower().removesuffix(".ipynb")
    sources = sorted(NOTEBOOKS.glob("*.ipynb"))
    for source in sources:
        number, _, slug = source.stem.partition("-")
        short = [number, str(int(number)), slug] if number.isdecimal() else []
        if wanted in [source.stem, *short]:
            return source
    choices = ", ".join(source.stem for source in sources)
    raise InputError(f"There is no notebook called {named!r}. Give a number, or one of: {choices}.")


def fresh_copy(folder: Path, source: Path) -> str:
    """Put a clean copy beside the learner's, unless one is there already. Returns its name."""
    endings = itertools.chain(["fresh"], (f"fresh-{n}" for n in itertools.count(2)))
    paths = (folder / f"{source.stem}-{ending}.ipynb" for ending in endings)
    target = next(p for p in paths if not p.exists() or _stamps(p) == _stamps(source))
    try:
        if not target.exists():
            atomic_write(target, source.read_bytes())
    except OSError as error:
        raise InputError(f"{target}: could not be written ({error.strerror}).") from None
    return target.name


def is_untouched(notebook: Path) -> bool:
    shipped, now = _stamps(notebook)
    return shipped is not None and shipped == now


def stamp(cells: Sequence[dict]) -> dict:
    """The notebook metadata by which an untouched copy is known later. Outputs do not count."""
    sources = ["".join(cell["source"]) for cell in cells]
    digest = hashlib.sha256(json.dumps([text for text in sources if text]).encode())
    return {"format": _FORMAT, "digest": digest.hexdigest()[:16]}


def _stamps(path: Path) -> tuple[dict | None, dict | None]:
    """The stamp that a notebook was shipped with, and the one that its cells would get now."""
    try:
        notebook = json.loads(path.read_bytes())
        return notebook["metadata"]["open_book"], stamp(notebook["cells"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None, None  # whatever it is, it is the learner's
