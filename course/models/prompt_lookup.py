"""Prompt lookup decoding: the default model's likeliest reply, in fewer steps.

Answers copy from their sources. So the next few tokens are guessed from what followed the same
words before, and the model checks the whole guess in one step.
"""

from collections.abc import Iterator
from typing import Any

from course.models.kv_cache import read

_GUESSED = 8


def growing_reply(model: Any, prompt: list[int]) -> Iterator[list[int]]:
    """The reply so far, one token longer each time, for as long as it is asked for."""
    import torch
    from transformers import DynamicCache

    layers, scores = read(model, prompt)
    cache, reply, new = DynamicCache(layers), list[int](), [int(scores.argmax())]
    while True:
        for token in new:
            yield (reply := [*reply, token])
        # In float32 a guess from one token does not pay for itself. In bfloat16 it is nearly free.
        guess = _guess(prompt + reply, shortest=1 if model.dtype == torch.bfloat16 else 2)
        unread = torch.tensor([reply[-1:] + guess], device=model.device)
        chosen = model(unread, cache=cache).logits[0].argmax(dim=1).tolist()
        right = next((n for n, token in enumerate(guess) if token != chosen[n]), len(guess))
        cache.crop(right - len(guess))  # forget the wrong guesses
        new = chosen[: right + 1]


def _guess(tokens: list[int], shortest: int) -> list[int]:
    """What came after the last three tokens, or fewer, when they were last seen.

    >>> _guess([1, 2, 3, 9, 2], shortest=1), _guess([1, 2, 3, 9, 2], shortest=2)
    ([3, 9, 2], [])
    """
    for length in range(3, shortest - 1, -1):
        for end in range(len(tokens) - 1, length - 1, -1):
            if tokens[end - length : end] == tokens[-length:]:
                return tokens[end : end + _GUESSED]
    return []
