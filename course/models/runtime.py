"""Running a local model: on which device, in what precision, and only while it is needed."""

import gc
import os
import platform
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from course._errors import InputError, ModelError, gist
from course._settings import setting
from course._status import notice, working
from course.models.cache import cached, key_of
from course.models.cpu import give_back, keep_few_plans, pack_linear_layers
from course.models.hub import DEFAULTS, MULTILINGUAL_EMBEDDER, fingerprint, model_folder
from course.models.meter import count_calls, off_the_clock
from course.models.shipped import shipped_or
from course.models.tokens import tokenizer

_IDLE_SECONDS = 300
_WHOSE_JOB = {
    "relevance": "reranker",
    "entailment": "judge",
    "embed": "embedder",
    "tokens": "embedder",
}
_WHOSE_JOB |= dict.fromkeys(["reply", "next", "choose"], "llm")
_loaded: dict[tuple, Any] = {}
_last_used: dict[tuple, float] = {}
_failed: set[str] = set()  # devices


def run_model(
    name: str,
    job: Sequence[Any],
    inputs: Sequence[Any],
    compute: Callable[[list[Any]], list[Any]],
    *,
    label: str,
    batch: int,
    ships: bool = True,
    length: Callable[[str], int] = len,
) -> list[Any]:
    """One output for each input: shipped, cached or computed. `job` names the work's settings."""
    identity = [fingerprint(name), *job]
    count_calls(_WHOSE_JOB.get(job[0], job[0]), (key_of(identity, item) for item in inputs))

    def run(items: list[Any]) -> list[Any]:
        give_back(unless_within=5)  # fetching it again takes time
        with predicting():
            return compute(items)

    def from_cache(items: Sequence[Any]) -> list[Any]:
        look_up = partial(cached, label=label, batch=batch, timed=True, length=length)
        return or_on_the_cpu(lambda: look_up([identity, hardware()], items, run))

    return shipped_or(identity, inputs, from_cache) if ships else from_cache(inputs)


def or_on_the_cpu(work: Callable[[], Any]) -> Any:
    """Do some work with a model. If a GPU fails at it, this and all later work goes to the CPU."""
    device = hardware()[0]
    try:
        return work()
    except (RuntimeError, MemoryError, AssertionError, ModelError) as error:
        cause = gist(error)
        if device == "cpu" and "memory" in cause.lower() and not isinstance(error, ModelError):
            raise ModelError(
                f"The model ran out of memory ({cause}). Close other programs."
            ) from None
        if device == "cpu":
            raise
    notice(f"The GPU ({device}) failed, so the models now run on the CPU: {cause}")
    _failed.add(device)
    _loaded.clear()
    gc.collect()
    return or_on_the_cpu(work)


def predicting() -> Any:
    """A block in which torch keeps none of what training would need."""
    with off_the_clock():
        return _import_torch().no_grad()


def hardware() -> tuple[str, str]:
    """The device and the precision that models run in."""
    device, dtype = _probed()
    if (device := setting("COURSE_DEVICE", device)) in _failed:
        device, dtype = "cpu", "float32"
    dtype = setting("COURSE_DTYPE", dtype)
    if dtype not in ("float32", "bfloat16"):
        raise InputError(f"COURSE_DTYPE must be float32 or bfloat16, not {dtype!r}.")
    return device, dtype


@cache
def _probed() -> list[str]:
    """Asking torch takes seconds, so its answer is cached like any other."""
    machine = [platform.node(), platform.machine(), version("torch")]
    machine.append(os.environ.get("CUDA_VISIBLE_DEVICES", "any"))
    return cached("hardware", [machine], lambda _: [_probe()], label="Starting", batch=1)[0]


def _probe() -> list[str]:
    torch = _import_torch()
    if torch.cuda.is_available():
        return ["cuda", "bfloat16" if torch.cuda.is_bf16_supported(False) else "float32"]
    if torch.backends.mps.is_available():
        return ["mps", "float32"]
    # Without instructions for it, bfloat16 is far slower than float32.
    return ["cpu", "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"]


def _import_torch() -> Any:
    keep_few_plans()
    try:
        import torch
    except (ImportError, OSError) as error:
        raise ModelError(f"PyTorch does not start ({error}). Run `python start.py`.") from None
    return torch


def loaded(name: str, kind: str) -> Any:
    """What `load` gives, made ready for predicting, and kept until it has been idle a while."""
    device, dtype = hardware()
    key = (name, kind, device, dtype)
    _last_used[key] = time.monotonic()
    model = _loaded.get(key)
    if model is None:
        if name == DEFAULTS["llm"] and dtype == "float32":
            tokenizer.cache_clear()  # the peak of memory comes now, and these are soon reread
        # Other models may read a layer's weights directly, and in bfloat16 packing gains nothing.
        known = name in (*DEFAULTS.values(), MULTILINGUAL_EMBEDDER)
        pack = known and (device, dtype) == ("cpu", "float32")
        model = _loaded[key] = load(name, kind, device, dtype, pack=pack)
        _release_when_idle(key)
    return model


def load(name: str, kind: str, device: str, dtype: str, *, pack: bool = False) -> Any:
    """A fresh copy of a model. `kind` is "SentenceTransformer", or a class of transformers.

    A model that reads only text has its tokeniser as `.tokenizer`.
    """
    folder = str(model_folder(name))
    with working(f"Loading {Path(name).name}"), off_the_clock():
        precision = {"dtype": getattr(_import_torch(), dtype)}
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        give_back()
        try:
            if kind == "SentenceTransformer":
                from sentence_transformers import SentenceTransformer

                model = SentenceTransformer(folder, device=device, model_kwargs=precision)
            else:
                model = getattr(transformers, kind).from_pretrained(folder, **precision).to(device)
            if kind.startswith("AutoModel"):
                model.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        except Exception as error:  # each model family fails in its own way
            raise ModelError(f"Could not load {name} from {folder}: {gist(error)}") from error
        if pack:
            pack_linear_layers(model)
    return model


def _release_when_idle(key: tuple) -> None:
    """Learners leave several kernels open, and each would otherwise hold a gigabyte or two."""
    wait = _last_used[key] + _IDLE_SECONDS - time.monotonic()
    if wait > 0:
        timer = threading.Timer(wait, _release_when_idle, [key])
        timer.daemon = True
        timer.start()
        return
    _loaded.pop(key, None)
    tokenizer.cache_clear()  # a multilingual one is as large as a small model
    gc.collect()
    sys.modules["torch"].cuda.empty_cache()
    give_back()
