"""Two uses of the KV cache: reading a shared opening once, and writing several replies at once.

As a language model reads, it keeps two vectors for each token in each layer. They depend only on
the tokens so far, so prompts that open alike can share them. Writing a token means fetching every
weight from memory, which takes longer than the sums, and one fetch can serve many replies.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

Layers = list[tuple[Any, Any]]  # for each layer, keys and values shaped [1, heads, tokens, size]

_MOST_TOKENS = 2500  # about 140 MB
_SAME_KIND = 64  # a prompt that shares this many tokens with an older one takes its place
_recent: WeakKeyDictionary[Any, list[tuple[list[int], Layers]]] = WeakKeyDictionary()


def read(model: Any, tokens: list[int]) -> tuple[Layers, Any]:
    """What the model holds after reading these tokens, and its scores for the next one."""
    import torch
    from transformers import DynamicCache

    recent = _recent.setdefault(model, [])
    # The last token is always read afresh, since its scores were not kept.
    options = [(_in_common(old, tokens[:-1]), layers) for old, layers in recent]
    shared, layers = max(options, key=lambda option: option[0], default=(0, []))
    cache = DynamicCache([(k[:, :, :shared], v[:, :, :shared]) for k, v in layers if shared])
    unread = torch.tensor([tokens[shared:]], device=model.device)
    scores = model(unread, cache=cache, logits_to_keep=1).logits[0, -1]
    layers = [(layer.keys, layer.values) for layer in cache.layers]
    recent[:] = [old for old in recent if _in_common(old[0], tokens) < _SAME_KIND]
    recent.append((tokens, layers))
    while sum(len(old) for old, _ in recent) > _MOST_TOKENS:
        del recent[0]
    return layers, scores


def forget(model: Any) -> None:
    _recent.pop(model, None)


def _in_common(first: list[int], second: list[int]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second))))


def write_together(
    model: Any, prompts: list[list[int]], is_done: Callable[[int, list[int]], bool]
) -> list[list[int]]:
    """The likeliest reply to each prompt. One leaves the batch when `is_done(number, reply)`."""
    import torch
    from transformers import DynamicCache

    width, cache, replies = max(map(len, prompts)), DynamicCache(), []
    mask = torch.zeros(len(prompts), width, dtype=torch.long, device=model.device)
    for row, prompt in enumerate(prompts):
        layers, scores = read(model, prompt)
        replies.append([int(scores.argmax())])
        mask[row, -len(prompt) :] = 1  # prompts are lined up by their ends
        for number, (keys, values) in enumerate(layers):
            if row == 0:
                blank = keys.new_zeros(len(prompts), keys.shape[1], width, keys.shape[3])
                cache.update(blank, blank, number)
            cache.layers[number].keys[row, :, -len(prompt) :] = keys[0]
            cache.layers[number].values[row, :, -len(prompt) :] = values[0]

    writing = list(range(len(prompts)))
    while rows := [row for row, n in enumerate(writing) if not is_done(n, replies[n])]:
        if len(rows) < len(writing):
            writing, mask = [writing[row] for row in rows], mask[rows]
            cache.batch_select_indices(rows)
        mask = torch.nn.functional.pad(mask, (0, 1), value=1)
        scores = model(
            torch.tensor([replies[n][-1:] for n in writing], device=model.device),
            attention_mask=mask,
            position_ids=mask.sum(dim=1, keepdim=True) - 1,
            cache=cache,
        ).logits[:, -1]
        for n, token in zip(writing, scores.argmax(dim=1).tolist()):
            replies[n].append(token)
    return replies
