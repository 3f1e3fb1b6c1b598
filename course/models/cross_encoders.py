"""The two models that read a pair of texts together: the reranker and the judge."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from course._errors import ModelError
from course.models.adapters import adapter_digest, attach_adapter
from course.models.hub import is_default, model_name
from course.models.runtime import loaded, run_model
from course.models.tokens import token_limit


def relevance(question: str, passages: Sequence[str]) -> list[float]:
    """The reranker's score for how well each passage answers the question. Higher is better."""
    name = model_name("reranker")

    def compute(pairs: list[tuple[str, str]]) -> list[float]:
        logits, _ = _classify(name, pairs, _load)
        return [round(score, 3) for score in logits[:, -1].tolist()]

    pairs = [(question, passage) for passage in passages]
    return run_model(name, ["relevance"], pairs, compute, label="Reranking", batch=8)


def entailment(claim: str, sources: Sequence[str]) -> list[float]:
    """The judge's probability, from 0 to 1, that the claim follows from each source."""
    name, tuned = model_name("judge"), is_default("judge")

    def compute(pairs: list[tuple[str, str]]) -> list[float]:
        logits, labels = _classify(name, pairs, _load_tuned_judge if tuned else _load)
        if "entailment" not in labels:
            raise ModelError(f"{name} cannot be the judge: it has no 'entailment' label.")
        chances = logits.softmax(dim=1)[:, labels.index("entailment")]
        return [round(chance, 5) for chance in chances.tolist()]

    pairs = [(source, claim) for source in sources]
    job = ["entailment", *([adapter_digest("judge")] if tuned else [])]
    return run_model(name, job, pairs, compute, label="Judging", batch=8)


def _classify(name: str, pairs: list[tuple[str, str]], load: Callable) -> tuple[Any, list[str]]:
    tokenizer, model = loaded(name, load)
    firsts, seconds = map(list, zip(*pairs))
    inputs = tokenizer(
        firsts,
        seconds,
        padding=True,
        truncation=True,
        max_length=token_limit(name),
        return_tensors="pt",
    )
    labels = [label.lower() for _, label in sorted(model.config.id2label.items())]
    return model(**inputs.to(model.device)).logits.float(), labels


def _load(folder: Path, device: str, dtype: Any) -> tuple[Any, Any]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=dtype)
    return AutoTokenizer.from_pretrained(folder), model.to(device)


def _load_tuned_judge(folder: Path, device: str, dtype: Any) -> tuple[Any, Any]:
    tokenizer, model = _load(folder, device, dtype)
    attach_adapter(model, "judge")
    return tokenizer, model
