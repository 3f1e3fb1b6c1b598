"""A labelled set with its documents: your own, or a public one in the BEIR or SQuAD layout."""

import json
import os
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course._errors import InputError
from course._settings import DATA
from course._status import notice
from course.evaluation.question_files import read_rows
from course.evaluation.quotes import place_evidence
from course.loading.documents import load_documents
from course.loading.json_lines import load_corpus
from course.loading.text import read_data, read_objects
from course.rag.records import Document, Evidence, Question

AnyPath = str | os.PathLike[str]
_QUESTION_WORD = re.compile(r"\b(what|which|who|when|where|why|how)", re.IGNORECASE)


@dataclass(frozen=True)
class LabelledSet:
    """`exact` says that a right answer holds the reference answer in its very words."""

    name: str
    documents: list[Document]
    questions: list[Question]
    exact: bool = False

    def only(
        self, *, split: str | None = None, slice: str | None = None, sample: int | None = None
    ) -> "LabelledSet":
        """The questions of one split or slice, or a random sample that is the same every time."""
        questions = self.questions
        for field, wanted in ("split", split), ("slice", slice):
            present = sorted({getattr(question, field) for question in questions} - {""})
            if wanted is not None and wanted.lower() not in present:
                has = f"It has {', '.join(present)}." if present else "It has none."
                raise InputError(f"{self.name} has no {field} {wanted!r}. {has}")
            if wanted and (blank := sum(not getattr(q, field) for q in questions)):
                notice(f"Left out for having no {field}: {blank} of the questions.")
            questions = [q for q in questions if not wanted or getattr(q, field) == wanted.lower()]
        if sample is not None and sample < 1:
            raise InputError(f"A sample needs 1 question or more, not {sample}.")
        if sample and sample < len(questions):
            rows = sorted(random.Random(0).sample(range(len(questions)), sample))
            questions = [questions[row] for row in rows]
        return replace(self, questions=questions)


def load_labelled(
    data: AnyPath | None = None, docs: AnyPath | None = None, *, split: str | None = None
) -> LabelledSet:
    """The handbook's set, a BEIR folder, a SQuAD file, or a file of questions about `docs`."""
    if data is None and docs is not None:
        raise InputError("Your own documents need your own questions. Name their file (--data).")
    path = DATA / "questions.jsonl" if data is None else Path(data).expanduser()
    if not str(data).strip() or not path.exists():
        raise InputError(f"{data}: there is no such file or folder (looking from {Path.cwd()}).")
    if path.is_dir():
        documents, questions = _load_beir(path, split)
    elif articles := _squad_articles(path):
        documents, questions = _load_squad(path, articles)
    else:
        name = "The handbook" if data is None else path.name
        return LabelledSet(name, *_load_own(path, docs)).only(split=split)
    if docs is not None:
        raise InputError(f"{path} brings its own documents, so leave out --docs.")
    return LabelledSet(path.resolve().name, documents, questions, exact=True).only(split=split)


def _load_own(path: Path, docs: AnyPath | None) -> tuple[list[Document], list[Question]]:
    rows, documents = read_rows(path), load_documents(docs)
    if docs is not None:  # the questions may lie among the documents
        folder = Path(docs).expanduser()
        documents = [d for d in documents if (folder / d.id).resolve() != path.resolve()]
    about = "the handbook (name your own documents with --docs)" if docs is None else str(docs)
    return documents, place_evidence(rows, documents, path, about)


def _squad_articles(path: Path) -> list[Any] | None:
    """The articles, if this is a SQuAD file."""
    if path.suffix.lower() != ".json":
        return None
    try:
        whole = json.loads(read_data(path))
    except (json.JSONDecodeError, RecursionError):
        return None  # it may be JSON Lines. If it is broken, their reader says where
    articles = whole.get("data") if isinstance(whole, dict) else None
    return articles if isinstance(articles, list) else None


def _load_squad(path: Path, articles: list[Any]) -> tuple[list[Document], list[Question]]:
    documents: dict[str, Document] = {}  # by text, since a repeated paragraph is one document
    questions: list[Question] = []
    for number, article in enumerate(articles, start=1):
        try:
            title = str(article.get("title") or "").replace("_", " ")
            for place, paragraph in enumerate(article["paragraphs"], start=1):
                text, name = paragraph["context"], f"{number}.{place} {title}".strip()
                if text.strip():
                    document = documents.setdefault(text, Document(name, title, text))
                    questions += [_squad_question(qa, document) for qa in paragraph["qas"]]
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            lacking = isinstance(error, KeyError)
            cause = f"it has no {error}" if lacking else "a field is of the wrong kind"
            raise InputError(f"{path}, article {number}: is not SQuAD ({cause}).") from None
    if lost := [q.id for q in questions if q.answer and not q.evidence[0].quote]:
        notice(
            f"{path}: {len(lost)} answers are not in their paragraphs, so there the whole "
            f"paragraph is the evidence. The first is that of question {lost[0]}."
        )
    if not questions:
        raise InputError(f"{path}: holds no questions.")
    return list(documents.values()), questions


def _squad_question(qa: dict[str, Any], document: Document) -> Question:
    name, text = str(qa["id"]), qa["question"].strip()
    answers = [] if qa.get("is_impossible") else [a for a in qa["answers"] if a["text"].strip()]
    if not answers:
        return Question(id=name, question=text, slice="no-answer")
    spellings = dict.fromkeys(answer["text"].replace("|", " ").strip() for answer in answers)
    word = _QUESTION_WORD.search(text)
    return Question(
        id=name,
        question=text,
        answer="|".join(spellings),
        evidence=(_squad_evidence(answers[0], document),),
        slice=word[1].lower() if word else "other",
    )


def _squad_evidence(answer: dict[str, Any], document: Document) -> Evidence:
    """Published offsets are often a little out, so take the nearest place that holds the text."""
    quote, stated = answer["text"].strip(), float(answer.get("answer_start") or 0)
    starts = [match.start() for match in re.finditer(re.escape(quote), document.text)]
    if not starts:
        return Evidence(document.id, "")
    return Evidence(document.id, quote, start=min(starts, key=lambda start: abs(start - stated)))


def _load_beir(folder: Path, split: str | None) -> tuple[list[Document], list[Question]]:
    """The corpus, and the queries that one file in qrels/ judges: by default, the test file."""
    files = {path.stem.lower(): path for path in sorted(folder.glob("qrels/*.[tT][sS][vV]"))}
    lacks = [name for name in ("corpus.jsonl", "queries.jsonl") if not (folder / name).is_file()]
    if lacks or not files:
        raise InputError(
            f"{folder}: is not a BEIR folder, as it has no {[*lacks, 'qrels/test.tsv'][0]}. "
            "For your own documents, give the questions with --data and the folder with --docs."
        )
    split = (split or ("test" if "test" in files else next(iter(files)))).lower()
    if split not in files:
        raise InputError(f"{folder} has no split {split!r}. It has {', '.join(files)}.")
    documents, judged = load_corpus(folder / "corpus.jsonl"), _read_qrels(files[split])
    queries = {str(row.get("_id")): row for _, row in read_objects(folder / "queries.jsonl")}
    if unknown := [name for name in judged if not queries.get(name, {}).get("text")]:
        raise InputError(f"{files[split]}: query {unknown[0]!r} has no text in queries.jsonl.")
    present = {document.id for document in documents}
    if absent := {e.document for labels in judged.values() for e in labels} - present:
        notice(f"{len(absent)} relevant documents are not in the corpus, and count as missed.")
    return documents, [_beir_question(queries[name], judged[name], split) for name in judged]


def _read_qrels(path: Path) -> dict[str, list[Evidence]]:
    grades: dict[str, dict[str, float]] = {}
    lines = enumerate(read_data(path).split("\n"), start=1)
    for position, (number, line) in enumerate(pair for pair in lines if pair[1].strip()):
        separator = "\t" if "\t" in line else None
        cells = [cell.strip(' "\xa0') for cell in line.strip().split(separator)]
        if len(cells) in (3, 4) and re.fullmatch(r"-?\d+(\.\d+)?", cells[-1]):
            grades.setdefault(cells[0], {})[cells[-2]] = float(cells[-1])
        elif position > 0:
            raise InputError(f"{path}, line {number}: should be a query, a document and a score.")
    if not grades:
        raise InputError(f"{path}: holds no judgements.")
    return {
        query: [Evidence(name, "", grade=grade) for name, grade in labels.items() if grade > 0]
        for query, labels in grades.items()
    }


def _beir_question(query: dict[str, Any], evidence: list[Evidence], split: str) -> Question:
    extra = query["metadata"] if isinstance(query.get("metadata"), dict) else {}
    return Question(
        id=str(query["_id"]),
        question=str(query["text"]),
        answer=extra["answer"] if isinstance(extra.get("answer"), str) else "",
        evidence=tuple(evidence),
        slice=extra["type"].lower() if isinstance(extra.get("type"), str) else "",
        split=split,
    )
