"""Open Book: build retrieval-augmented generation from scratch.

    from course import Index

    answer = Index("my-notes").ask("How long is the warranty?")

The public names are those in the `__all__` of this package, `course.rag`, `course.advanced`,
`course.models`, `course.stores`, `course.pipeline`, `course.views` and `course.serving`. The rest
is there to be read, and may change.
"""

import ast
import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course._errors import InputError, ModelError
    from course._extras import has_extra
    from course._settings import IMAGES, ORDERS, SAMPLES
    from course.classroom.checks import check, hint, use
    from course.classroom.home import show_progress, write_record
    from course.classroom.my_rag import write_my_rag
    from course.classroom.mysteries import mystery_pipelines
    from course.classroom.question_writer import write_questions
    from course.classroom.quizzes import quiz
    from course.classroom.setup.colab import set_up_colab
    from course.evaluation.questions import (
        add_question,
        general_pairs,
        load_conversations,
        load_facts,
        load_questions,
    )
    from course.evaluation.ragas import ragas_scores
    from course.evaluation.starlette import starlette_docs, starlette_source
    from course.loading.documents import load_documents
    from course.pipeline.index import Index
    from course.rag.records import Answer, Chunk, Claim, Document, Hit, Question, Source

# Editors and mypy read the block above. Python skips it, so that `import course` needs no other
# package, and imports each name when it is first used, from the module that the block gives.
_HOMES = {
    alias.name: node.module
    for node in ast.walk(ast.parse(Path(__file__).read_bytes()))
    if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("course.")
    for alias in node.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'course' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
