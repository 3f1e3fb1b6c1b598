"""Scoring answers with the ragas package, which asks the course's own models to be its judges."""

import math
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic import ValidationError

from course._errors import InputError
from course._status import progress, working
from course.models import embed, llm
from course.rag.records import Answer, Question

_INSTALL = 'In a notebook, run: %pip install "ragas>=0.4.3,<0.5" "langchain-community<0.4.2"'
_MOST_TOKENS = 300


def ragas_scores(
    answers: Sequence[Answer], questions: Sequence[Question]
) -> list[dict[str, float | None]]:
    """For each answer, ragas's "recall", "faithfulness" and "relevance". Needs the `ragas` extra.

    A score is None where there is nothing to mark, or where the model's reply could not be read.
    An answer costs four calls to the language model, each with a long prompt.
    """
    if [answer.question for answer in answers] != [question.question for question in questions]:
        raise InputError("Give one answer for each question, in the same order.")
    with working("Importing ragas"):
        metrics = _metrics()
    samples: list[dict[str, Any]] = []
    for answer, question in zip(answers, questions):
        asked = {"user_input": question.question}
        found = {"retrieved_contexts": [hit.chunk.search_text for hit in answer.hits]}
        said = {"response": "" if answer.abstained else answer.text}
        samples.append(
            {
                "recall": asked | found | {"reference": question.answer},
                "faithfulness": asked | found | said,
                "relevance": asked | said,
            }
        )
    # One metric at a time, so that the model reads the long opening of its prompts only once.
    columns = {
        name: [_score(metric, sample[name]) for sample in progress(samples, f"ragas: {name}")]
        for name, metric in metrics.items()
    }
    return [dict(zip(columns, row)) for row in zip(*columns.values())]


def _score(metric: Any, sample: dict[str, Any]) -> float | None:
    if not all(sample.values()):
        return None
    # A notebook already runs an event loop, and a second one needs a thread of its own.
    with ThreadPoolExecutor(1) as thread:
        try:
            value = thread.submit(metric.score, **sample).result().value
        except ValidationError:  # the model's reply was not the JSON that ragas asked for
            return None
    return None if math.isnan(value) else float(value)


def _metrics() -> dict[str, Any]:
    os.environ["RAGAS_DO_NOT_TRACK"] = "true"  # or it would report each use to its makers
    try:
        from ragas.embeddings.base import BaseRagasEmbedding
        from ragas.llms.base import InstructorBaseRagasLLM
        from ragas.metrics.collections import AnswerRelevancy, ContextRecall, Faithfulness
    except ImportError as error:
        raise InputError(f"ragas is not ready ({error}). {_INSTALL}") from None

    class Judge(InstructorBaseRagasLLM):
        def generate(self, prompt: str, response_model: Any) -> Any:
            """The reply as the object that ragas wants. A code fence around it does no harm."""
            found = re.search(r"\{.*\}", llm(prompt, max_tokens=_MOST_TOKENS), re.DOTALL)
            return response_model.model_validate_json(found[0] if found else "")

        async def agenerate(self, prompt: str, response_model: Any) -> Any:
            return self.generate(prompt, response_model)

    class Embedder(BaseRagasEmbedding):
        def embed_text(self, text: str, **_: Any) -> list[float]:
            return embed(text).tolist()

        async def aembed_text(self, text: str, **_: Any) -> list[float]:
            return embed(text).tolist()

    return {
        "recall": ContextRecall(Judge()),
        "faithfulness": Faithfulness(Judge()),
        # The model always gives the same reply, so guessing the question three times adds nothing.
        "relevance": AnswerRelevancy(Judge(), Embedder(), strictness=1),
    }
