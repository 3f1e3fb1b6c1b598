"""Text as a model sees it: tokens. Counting them needs no torch."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from course._errors import ModelError
from course.models.hub import model_folder, read_config


@cache
def tokenizer(name: str) -> Any:
    from tokenizers import Tokenizer

    path = model_folder(name) / "tokenizer.json"
    try:
        loaded = Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises nothing narrower
        raise ModelError(f"Could not read the tokeniser of {name} at {path}: {error}") from None
    loaded.no_truncation()
    loaded.no_padding()
    return loaded


@cache
def token_limit(name: str) -> int:
    """The most tokens that a model reads."""
    folder = model_folder(name)
    limits = [
        read_config(folder / "sentence_bert_config.json").get("max_seq_length"),
        read_config(folder / "tokenizer_config.json").get("model_max_length"),
        read_config(folder / "config.json").get("max_position_embeddings"),
    ]
    return int(min(filter(None, limits), default=512))


def as_batch(name: str, model: Any, *texts: Sequence[str]) -> Any:
    """Texts, or two lists of them to be paired, cut or padded to one length for an encoder."""
    return model.tokenizer(
        *texts, padding=True, truncation=True, max_length=token_limit(name), return_tensors="pt"
    ).to(model.device)
