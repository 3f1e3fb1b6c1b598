"""The two models that read a pair of texts together: the reranker and the judge."""

from collections.abc import Sequence
from typing import Any

from course._errors import ModelError
from course.models.adapters import adapter_digest, use_adapter
from course.models.hub import is_default, model_name
from course.models.runtime import loaded, run_model
from course.models.tokens import as_batch


def relevance(question: str, passages: Sequence[str]) -> list[float]:
    """The reranker's score for how well each passage answers the question. Higher is better."""
    name = model_name("reranker")

    def compute(pairs: list[tuple[str, str]]) -> list[float]:
        logits, _ = _classify(name, pairs)
        return [round(score, 3) for score in logits[:, -1].tolist()]

    pairs = [(question, passage) for passage in passages]
    return run_model(name, ["relevance"], pairs, compute, label="Reranking", batch=8)


def entailment(claim: str, sources: Sequence[str]) -> list[float]:
    """The judge's probability, from 0 to 1, that the claim follows from each source."""
    name, adapter = model_name("judge"), "judge" if is_default("judge") else ""

    def compute(pairs: list[tuple[str, str]]) -> list[float]:
        logits, labels = _classify(name, pairs, adapter)
        if "entailment" not in labels:
            raise ModelError(f"{name} cannot be the judge: it has no 'entailment' label.")
        chances = logits.softmax(dim=1)[:, labels.index("entailment")]
        return [round(chance, 5) for chance in chances.tolist()]

    pairs = [(source, claim) for source in sources]
    job = ["entailment", *([adapter_digest(adapter)] if adapter else [])]
    return run_model(name, job, pairs, compute, label="Judging", batch=8)


def _classify(name: str, pairs: list[tuple[str, str]], adapter: str = "") -> tuple[Any, list[str]]:
    model = loaded(name, "AutoModelForSequenceClassification")
    use_adapter(model, adapter)
    firsts, seconds = map(list, zip(*pairs))
    labels = [label.lower() for _, label in sorted(model.config.id2label.items())]
    return model(**as_batch(name, model, firsts, seconds)).logits.float(), labels
