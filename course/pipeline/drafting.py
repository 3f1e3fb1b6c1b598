"""One question on its way to an answer, with the notes and the trace that it collects."""

import time
from typing import Any

from course._status import listener
from course.rag.records import Answer, Hit, Step


class Drafting:
    def __init__(self, question: str) -> None:
        self.question = question
        self.wordings = [question]  # a strategy may add its rewrites, for selection to read too
        self.hits: list[Hit] = []  # the passages that the reply may cite, counting from 1
        self.notes: list[str] = []
        self.trace: list[Step] = []
        self._clock = time.perf_counter()

    def step(self, name: str, output: Any) -> None:
        step = Step(name=name, output=output, seconds=time.perf_counter() - self._clock)
        self.trace.append(step)
        if tell := listener().step:
            tell(step)
        self._clock = time.perf_counter()

    def abstain(self, reason: str) -> Answer:
        return self.result(text="I don't know.", abstained=True, reason=reason)

    def result(self, **fields: Any) -> Answer:
        notes, trace = tuple(dict.fromkeys(self.notes)), tuple(self.trace)
        return Answer(
            question=self.question, hits=tuple(self.hits), notes=notes, trace=trace, **fields
        )
