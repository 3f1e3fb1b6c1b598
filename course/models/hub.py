"""Which model fills each role, and getting its files onto the disk."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from course._atomic import atomic_write
from course._errors import ModelError, gist
from course._settings import setting
from course._status import notice, working
from course.models.cache import cached, key_of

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
# An owner can replace a model's weights under the same name, so ours are fetched by their commits.
REVISIONS = {
    DEFAULTS["embedder"]: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    DEFAULTS["reranker"]: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    DEFAULTS["judge"]: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    DEFAULTS["llm"]: "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
    MULTILINGUAL_EMBEDDER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    IMAGE_TEXT_MODEL: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
}
ON_THE_HUB = "hf://"  # before a name, where its owner is also the name of a hosted service
# A repository often holds the same weights in several formats. One is enough.
_WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_UNWANTED = ["onnx/*", "openvino/*"]


def model_name(role: str) -> str:
    name = setting(f"COURSE_{role.upper()}", DEFAULTS[role])
    return DEFAULTS[role] if name == ON_THE_HUB + DEFAULTS[role] else name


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
            name.removeprefix(ON_THE_HUB),
            revision=REVISIONS.get(name),
            allow_patterns=_WANTED,
            ignore_patterns=_UNWANTED,
            local_files_only=local,
        )
    )


def _downloaded(name: str) -> Path:
    """The hub's library is slow to import, so its answer is kept until the model's files change."""
    from huggingface_hub.constants import HF_HUB_CACHE

    home = Path(HF_HUB_CACHE, f"models--{name.removeprefix(ON_THE_HUB).replace('/', '--')}")
    files = sorted(str(path) for path in home.glob("snapshots/**/*") if path.exists())
    commit = REVISIONS.get(name) or (home / "refs" / "main").read_text(encoding="utf-8")

    def ask(_: list) -> list[str]:
        return [str(_fetch(name, local=True))]

    return Path(cached("snapshot", [[commit, files, name]], ask, label="Starting", batch=1)[0])


def _snapshot(name: str) -> Path:
    try:
        return _downloaded(name)
    except (OSError, ValueError):
        notice(f"Downloading {name} from Hugging Face. This happens once.")
    try:
        with working(f"Downloading {name}"):
            folder = _fetch(name, local=False)
        # The lessons also load these with other libraries, by name and offline, which need this.
        if not (main := folder.parent.parent / "refs" / "main").exists():
            main.parent.mkdir(exist_ok=True)
            atomic_write(main, folder.name.encode())
        return folder
    except Exception as error:  # the hub, the network and the disk each raise their own kinds
        raise ModelError(
            f"Could not download {name} ({gist(error)}). Check the name and your connection, "
            "then try again: files that have arrived are kept."
        ) from None


@cache
def fingerprint(name: str) -> str:
    """A short digest of a model's weights and configuration, wherever they are kept.

    After a "+" comes a digest of an embedder's recipe, if it is not the usual one.
    """
    folder, digest = model_folder(name), hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), folder / "config.json"], key=str):
        size = path.stat().st_size
        digest.update(str(size).encode())
        with path.open("rb") as file:
            for sample in range(256):  # reading it all would take seconds on every run
                file.seek(size * sample // 256)
                digest.update(file.read(4096))
    recipe = embedding_recipe(name)
    return digest.hexdigest()[:16] + (f"+{key_of(recipe)[:8]}" if recipe else "")


@cache
def embedding_recipe(name: str) -> dict[str, Any]:
    """How an embedder departs from taking the mean of its tokens, with no prompt in front."""
    folder, steps = model_folder(name), []
    settings = read_config(folder / "config_sentence_transformers.json")
    for module in read_config(folder / "modules.json"):
        kind = module["type"].rpartition(".")[2]
        config = read_config(folder / module["path"] / "config.json")
        if kind == "Pooling":
            steps += [key for key, on in config.items() if on is True and key.startswith("pooling")]
            steps += [str(config.get("pooling_mode", "mean"))]
            steps += [] if config.get("include_prompt", True) else ["without the prompt"]
        elif kind not in ("Transformer", "Normalize"):
            weights = sorted((folder / module["path"]).glob("*.safetensors"))
            steps += [[kind, config, [hashlib.sha256(w.read_bytes()).hexdigest() for w in weights]]]
    recipe = {
        "steps": [step for step in steps if step not in ("mean", "pooling_mode_mean_tokens")],
        "prompts": {key: text for key, text in (settings.get("prompts") or {}).items() if text},
        "default prompt": settings.get("default_prompt_name"),
    }
    return {key: value for key, value in recipe.items() if value}


def read_config(file: Path) -> Any:
    """One of a model's JSON files, which is empty if the model does without it."""
    try:
        return json.loads(file.read_bytes()) if file.is_file() else {}
    except ValueError:
        raise ModelError(f"{file} is cut short or damaged.") from None
