"""Reading data/training: invented pages, with questions and claims that quote them."""

from dataclasses import dataclass
from typing import Any

from course import Chunk, Document
from course._settings import DATA
from course.evaluation.questions import read_subjects
from course.loading.text import read_objects
from course.rag.units import Unit, units

TRAINING = DATA / "training"
HELD_OUT = ("backup-tool", "composers", "flying-club")  # never trained on: they are dev data


@dataclass(frozen=True)
class Subject:
    name: str
    pages: list[Document]
    questions: list[dict[str, Any]]
    claims: list[dict[str, Any]]

    def find(self, quote: str) -> tuple[Chunk, Unit] | None:
        """The whole page and the unit in which a quote stands. A heading is in no unit."""
        (page,) = [page for page in self.pages if quote in page.text]
        middle = page.text.index(quote) + len(quote) // 2
        unit = next((u for u in units(page.text) if u.start <= middle < u.end), None)
        return (Chunk(page, 0, len(page.text)), unit) if unit else None


def load_subjects(*, held_out: bool = False) -> list[Subject]:
    return [
        Subject(name, pages, questions, _claims(name))
        for name, pages, questions in read_subjects()
        if (name in HELD_OUT) == held_out
    ]


def _claims(subject: str) -> list[dict[str, Any]]:
    path = TRAINING / subject / "claims.jsonl"
    return [row for _, row in read_objects(path)] if path.exists() else []
