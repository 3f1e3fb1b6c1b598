"""Where things are, and the COURSE_* settings."""

import codecs
import io
import os
from functools import lru_cache
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# A wheel carries the data and the notebooks inside the package; a clone keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = _ROOT / "data"
SAMPLES = DATA / "samples"  # pages of the handbook as PDF, HTML and Word files
IMAGES = DATA / "images"  # its labels, charts and drawings, and questions about them
ORDERS = DATA / "orders"  # the shop's database as SQL, and questions about it
NOTEBOOKS = _ROOT / "notebooks"
DEFAULT_WORKSPACE = "my-course"
PLACES = 8  # in the queue of `course serve`


def workspace() -> Path:
    """The folder that holds the learner's notebooks, progress and `.env`."""
    if named := os.environ.get("COURSE_WORKSPACE"):
        return Path(named).expanduser()
    here = Path.cwd()
    return below if (below := here / DEFAULT_WORKSPACE).is_dir() else here


def dotenv() -> dict[str, str]:
    """The workspace's `.env`, read afresh so that an edit needs no restart."""
    path = workspace() / ".env"
    return dict(_parsed(path.read_bytes())) if path.is_file() else {}


@lru_cache(maxsize=1)  # each call to a model asks for several settings
def _parsed(raw: bytes) -> dict[str, str]:
    # Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte-order mark.
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    values = dotenv_values(stream=io.StringIO(text))
    return {name: value for name, value in values.items() if value}


def setting(name: str, default: str = "") -> str:
    """A setting from the environment, else from `.env`, else the default."""
    return os.environ.get(name, "").strip() or dotenv().get(name, default)


def cache_folder() -> Path:
    named = setting("COURSE_CACHE")
    return Path(named).expanduser() if named else user_cache_path("open-book")
