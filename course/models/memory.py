"""Keeping a kernel small: learners leave several open, on laptops with 8 GB."""

import ctypes
import os
import platform
import time
from functools import cache
from typing import Any

_given_back_at = 0.0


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
    if (glibc := _glibc()) and time.monotonic() >= _given_back_at + unless_within:
        glibc.malloc_trim(0)
        _given_back_at = time.monotonic()


@cache
def _glibc() -> Any:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
