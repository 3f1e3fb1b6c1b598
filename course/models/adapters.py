"""The LoRA adapters of the default language model and judge. `authoring.training` makes them.

An adapter adds a small product, B(Ax), to the output of some linear layers. It is applied here
by hooks, not by peft, so that one copy of the model serves both tuned and untuned, and is packed.
"""

import hashlib
import json
from functools import cache, partial
from typing import Any

from course._errors import InputError
from course._settings import DATA

ADAPTERS = DATA / "adapters"


def adapter_for(tuned: bool | str) -> str:
    """The name of the language model's adapter that `tuned` asks for, or "" for none."""
    name = "writer" if tuned is True else tuned or ""
    if name not in ("", "writer", "rewriter"):
        raise InputError(f"tuned is True, False, 'writer' or 'rewriter', not {tuned!r}.")
    return name


@cache
def adapter_digest(name: str) -> str:
    """Outputs are cached under this, so a retrained adapter never serves old ones."""
    weights = (ADAPTERS / name / "adapter_model.safetensors").read_bytes()
    return hashlib.sha256(weights).hexdigest()[:16]


def use_adapter(model: Any, name: str) -> None:
    """Switch a model to this adapter, or with "" to none. Each is hooked on when first used."""
    model.adapter, attached = name, getattr(model, "attached", {""})
    if name in attached:
        return
    from safetensors.torch import load_file

    def add(down: Any, up: Any, _layer: Any, inputs: tuple, output: Any) -> Any:
        return output + inputs[0] @ down.T @ up.T if model.adapter == name else output

    config = json.loads((ADAPTERS / name / "adapter_config.json").read_bytes())
    weights = load_file(ADAPTERS / name / "adapter_model.safetensors")
    for path, layer in model.named_modules(prefix="base_model.model"):
        if f"{path}.lora_A.weight" in weights:
            down = weights[f"{path}.lora_A.weight"].to(model.device, model.dtype)
            up = weights[f"{path}.lora_B.weight"].to(model.device, model.dtype)
            scale = config["lora_alpha"] / config["r"]
            layer.register_forward_hook(partial(add, down, up * scale))
    model.attached = {name, *attached}
