"""Which model fills each role, and getting its files onto the disk."""

import hashlib
import json
from functools import cache
from pathlib import Path

from course._errors import ModelError
from course._settings import setting
from course._status import notice, working
from course.models.cache import remembered

DEFAULTS = {
    "embedder": "sentence-transformers/all-MiniLM-L6-v2",
    "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2",
    "judge": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "llm": "ibm-granite/granite-4.0-350m",
}
# Thresholds belong to these exact models, so a copy of one in a folder has to be recognised.
_DEFAULT_FINGERPRINTS = {
    "embedder": "ff2d209a8262c97f",
    "reranker": "89a821655fc9dc41",
    "judge": "6c2ef6d109aec981",
    "llm": "5edc63c41fbcece1",
}
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
IMAGE_TEXT_MODEL = "google/siglip-base-patch16-224"
# A repository often holds the same weights in several formats. One is enough.
_WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_UNWANTED = ["onnx/*", "openvino/*"]


def model_name(role: str) -> str:
    return setting(f"COURSE_{role.upper()}", DEFAULTS[role])


def is_default(role: str) -> bool:
    """Whether the role's model is the default one, by name or as a copy in a folder."""
    name = model_name(role)
    if is_folder(name):
        return fingerprint(name) == _DEFAULT_FINGERPRINTS[role]
    return name == DEFAULTS[role]


def is_folder(name: str) -> bool:
    """Whether a model's name is a path, even a mistyped one."""
    path = Path(name)
    return name.startswith((".", "~")) or path.is_absolute() or (path / "config.json").is_file()


@cache
def model_folder(name: str) -> Path:
    """The folder that holds a model, downloading it only if it is not already here."""
    folder = Path(name).expanduser() if is_folder(name) else _snapshot(name)
    if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
        raise ModelError(f"{name} is not a model: it needs config.json and .safetensors weights.")
    return folder


def fault_in(name: str) -> str:
    """Why a model on this machine cannot be used, or "" if it can. Downloads nothing."""
    from safetensors import SafetensorError, safe_open

    try:
        folder = Path(name).expanduser() if is_folder(name) else _fetch(name, local=True)
    except (OSError, ValueError):
        return "is not downloaded"
    weights = list(folder.glob("*.safetensors"))
    if not (weights and all((folder / f).is_file() for f in ("config.json", "tokenizer.json"))):
        return "lacks config.json, tokenizer.json or .safetensors weights"
    try:
        for path in weights:
            safe_open(path, "numpy")  # reads only the header, which gives the file's full length
        for path in folder.glob("*.json"):
            json.loads(path.read_bytes())
    except (OSError, ValueError, SafetensorError):
        return "is cut short or damaged"
    return ""


def _fetch(name: str, *, local: bool) -> Path:
    from huggingface_hub import snapshot_download

    return Path(
        snapshot_download(
            name, allow_patterns=_WANTED, ignore_patterns=_UNWANTED, local_files_only=local
        )
    )


def _downloaded(name: str) -> Path:
    """The hub's library is slow to import, so its answer is kept until the model's files change."""
    from huggingface_hub import constants

    home = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    files = sorted(str(path) for path in home.glob("snapshots/**/*") if path.exists())
    state = [(home / "refs" / "main").read_text(encoding="utf-8"), files]

    def ask(_: list) -> list[str]:
        return [str(_fetch(name, local=True))]

    return Path(remembered("snapshot", [state], ask, label="Starting", batch=1)[0])


def _snapshot(name: str) -> Path:
    try:
        return _downloaded(name)
    except (OSError, ValueError):
        notice(f"Downloading {name} from Hugging Face. This happens once.")
    try:
        with working(f"Downloading {name}"):
            return _fetch(name, local=False)
    except Exception as error:  # the hub, the network and the disk each raise their own kinds
        cause = str(error).strip().split("\n")[0][:200]
        raise ModelError(
            f"Could not download {name} ({cause}). Check the name and your connection, then "
            "try again: files that have arrived are kept."
        ) from None


@cache
def fingerprint(name: str) -> str:
    """A short digest of a model's weights and configuration, wherever they are kept."""
    folder, digest = model_folder(name), hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), folder / "config.json"], key=str):
        size = path.stat().st_size
        digest.update(str(size).encode())
        with path.open("rb") as file:
            for sample in range(256):  # reading it all would take seconds on every run
                file.seek(size * sample // 256)
                digest.update(file.read(4096))
    return digest.hexdigest()[:16]
