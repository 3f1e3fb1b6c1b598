"""The embedder: text in, a vector of length 1 out."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from course._errors import InputError
from course._status import notice
from course.models.cache import cached
from course.models.hub import DEFAULTS, embedding_recipe, fingerprint, model_name
from course.models.runtime import load, loaded, run_model
from course.models.tokens import as_batch, token_limit, tokenizer
from course.rag.vectors import mean_pool, normalize

_PROMPT_NAMES = {None: [], "query": ["query"], "document": ["document", "passage", "corpus"]}


def embed(
    texts: str | Sequence[str], *, model: str | None = None, role: str | None = None
) -> np.ndarray:
    """A vector for one text, or a matrix with a row for each text in a list.

    Some embedders were trained with words in front of each "query" or "document", and `role` puts
    those there. Says so when a text is longer than the model reads.
    """
    if isinstance(texts, str):
        return embed([texts], model=model, role=role)[0]
    if len(texts) == 0:
        return np.zeros((0, 0), dtype=np.float32)
    name = model or model_name("embedder")
    prompt = prompt_for(name, role)
    if cut := _count_too_long([f"{prompt or ''}{text}" for text in texts], name):
        notice(
            f"{cut} of {len(texts)} texts run past the {token_limit(name)} tokens that the "
            "embedder reads. It ignores the rest of each."
        )

    def compute(batch: list[str]) -> list[bytes]:
        if name == DEFAULTS["embedder"]:
            vectors = _mean_pooled(name, batch)
        else:
            vectors = _encode(name, batch, prompt=prompt)
        return [row.tobytes() for row in normalize(vectors.astype(np.float32))]

    def tokens(text: str) -> int:  # batches sorted by characters would be a sixth padding
        return len(tokenizer(name).encode(text))

    job = ["embed"] if prompt is None else ["embed", prompt]
    rows = run_model(
        name, job, texts, compute, label="Embedding", batch=16, ships=False, length=tokens
    )
    return np.stack([np.frombuffer(row, dtype=np.float32) for row in rows])


def prompt_for(name: str, role: str | None) -> str | None:
    """The embedder's own prompt for a role, by the names that sentence-transformers looks for."""
    if role not in _PROMPT_NAMES:
        raise InputError(f'A text\'s role is "query" or "document", not {role!r}.')
    prompts = embedding_recipe(name).get("prompts", {})
    return next((prompts[key] for key in _PROMPT_NAMES[role] if key in prompts), None)


def embed_tokens(texts: Sequence[str]) -> list[tuple[list[str], np.ndarray]]:
    """For each text, its tokens and a matrix with one vector a token, before any pooling."""
    name = model_name("embedder")

    def compute(batch: list[str]) -> list[bytes]:
        matrices = _encode(name, batch, output_value="token_embeddings")
        return [matrix.float().cpu().numpy().tobytes() for matrix in matrices]

    blobs = run_model(name, ["tokens"], texts, compute, label="Embedding", batch=16, ships=False)
    limit, results = token_limit(name), []
    for text, blob in zip(texts, blobs):
        tokens = embedder_tokens(text)
        if len(tokens) > limit:
            notice(f"A text runs past the {limit} tokens that the embedder reads.")
            tokens = [*tokens[: limit - 1], tokens[-1]]
        results.append((tokens, np.frombuffer(blob, np.float32).reshape(len(tokens), -1).copy()))
    return results


def embedder_tokens(text: str) -> list[str]:
    """The tokens that the embedder cuts a text into, with its start and end markers."""
    return tokenizer(model_name("embedder")).encode(text).tokens


def embedder_limit() -> int:
    """The most tokens that the embedder reads."""
    return token_limit(model_name("embedder"))


def too_long(texts: Sequence[str], name: str) -> list[bool]:
    return [len(tokens) > token_limit(name) for tokens in tokenizer(name).encode_batch(list(texts))]


def _count_too_long(texts: Sequence[str], name: str) -> int:
    """Tokenising texts again would take longer than fetching their vectors from the cache."""
    limit = token_limit(name)
    doubtful = [text for text in texts if not text.isascii() or len(text) > limit - 8]
    if not doubtful:  # no token is shorter than a letter
        return 0
    identity, count = ["too long", fingerprint(name), limit], partial(too_long, name=name)
    return sum(cached(identity, doubtful, count, label="Counting tokens", batch=500))


def _mean_pooled(name: str, texts: list[str]) -> np.ndarray:
    """What sentence-transformers does for this model, without the seconds that it takes to load."""
    model = loaded(name, "AutoModel")
    inputs = as_batch(name, model, texts)
    tokens = model(**inputs).last_hidden_state.float().cpu().numpy()
    return np.stack(list(map(mean_pool, tokens, inputs["attention_mask"].cpu().numpy())))


def _encode(name: str, texts: list[str], **options: Any) -> Any:
    return loaded(name, "SentenceTransformer").encode(texts, show_progress_bar=False, **options)


def trainable_embedder(*, layers: int = 2) -> Any:
    """A fresh `SentenceTransformer` on the CPU, in which only the top `layers` can learn.

    It is in float32, since bfloat16 would round small steps away. Dropout is off, so the same
    batches give the same model.
    """
    model = load(model_name("embedder"), "SentenceTransformer", "cpu", "float32")
    from torch.nn import ModuleList

    # Each family of models has its own name for its stack of layers.
    stacks = [part for part in model.modules() if isinstance(part, ModuleList)]
    stack: Any = max(stacks, key=len, default=[])
    if not 1 <= layers <= len(stack):
        raise InputError(f"The embedder has {len(stack)} layers, so {layers} cannot be trained.")
    model.requires_grad_(False)
    stack[-layers:].requires_grad_(True)
    return model.eval()
