"""Faster and smaller models on a CPU: learners leave several kernels open, on laptops with 8 GB."""

import ctypes
import os
import platform
import time
from contextlib import suppress
from typing import Any

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_given_back_at = 0.0


def pack_linear_layers(model: Any) -> None:
    """Lay the linear layers out for oneDNN, after which the model cannot be trained.

    PyTorch's usual matrix library leaves much of an AMD processor idle.
    """
    import torch

    if platform.machine().lower() not in ("x86_64", "amd64"):
        return
    # These operators are private to PyTorch. Without them the model stays as it is.
    with suppress(AttributeError, RuntimeError, TypeError), torch.no_grad():
        for layer in model.modules():
            if type(layer) is torch.nn.Linear:
                _pack(layer, torch)
                give_back()
        for layer in model.modules():
            # Only the vocabulary: the judge reads its small table of positions directly.
            if type(layer) is torch.nn.Embedding and layer.num_embeddings > 10_000:
                _halve(layer, torch)
    # Any weight that still points into the model's file keeps all of that file in memory.
    for weight in model.parameters():
        weight.data = weight.data.clone()
    give_back()


def _pack(layer: Any, torch: Any) -> None:
    packed, bias = torch.ops.mkldnn._reorder_linear_weight(layer.weight, None), layer.bias

    def forward(inputs: Any) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")

    forward(layer.weight[:1])  # if it fails, it must do so before the swap
    layer.forward, layer.weight = forward, torch.nn.Parameter(torch.empty(0))


def _halve(layer: Any, torch: Any) -> None:
    """A table of token vectors that was saved in 16 bits loses nothing by being kept in them."""
    if layer.weight.dtype != torch.float32:
        return
    sample = layer.weight[::64]  # a table is saved in one precision throughout
    for half in torch.bfloat16, torch.float16:
        if torch.equal(sample.to(half).float(), sample):
            table = layer.weight.to(half)
            layer.forward = lambda tokens, table=table: table[tokens].float()
            layer.weight = torch.nn.Parameter(torch.empty(0))
            return


def keep_few_plans() -> None:
    """oneDNN keeps a plan for each shape of input, 1,024 of them, and never lets them go.

    Texts come in every length, so the plans grow to hundreds of megabytes. Call this before
    torch first runs a model.
    """
    for name in "ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY":
        os.environ.setdefault(name, "128")


def give_back(*, unless_within: float = 0) -> None:
    """Return freed memory to the system, unless that was done within so many seconds.

    On Linux it is otherwise kept for reuse, in pieces that the next input seldom fits.
    """
    global _given_back_at
    if _GLIBC and time.monotonic() >= _given_back_at + unless_within:
        _GLIBC.malloc_trim(0)
        _given_back_at = time.monotonic()
