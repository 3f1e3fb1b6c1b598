"""Labelled questions: loading the handbook's or your own, and adding to your own."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from course._atomic import atomic_path
from course._errors import InputError
from course._settings import DATA
from course.evaluation.datasets import AnyPath, load_labelled
from course.evaluation.question_files import FORMAT, is_format_line
from course.evaluation.quotes import place
from course.loading.documents import load_documents
from course.loading.text import read_objects
from course.rag.records import Document, Evidence, Question
from course.rag.units import units


def load_questions(
    path: AnyPath | None = None,
    *,
    docs: AnyPath | None = None,
    split: str | None = None,
    answerable: bool | None = None,
) -> list[Question]:
    """The handbook's questions, or those in the file at `path`, which are about `docs`.

    `split` keeps those of one split, such as "dev". `answerable=True` keeps those with evidence,
    and `False` those with none.
    """
    if path is None and docs is None:
        labelled = _handbook_set().only(split=split)
    else:
        labelled = load_labelled(path, docs, split=split)
    return [q for q in labelled.questions if answerable in (None, bool(q.evidence))]


_handbook_set = cache(load_labelled)  # a lesson asks for these questions many times


def add_question(
    path: AnyPath,
    question: str,
    *,
    docs: AnyPath | None = None,
    evidence: Sequence[tuple[str, str]] = (),
    answer: str = "",
    must_say: Sequence[str] = (),
    slice: str = "",
) -> None:
    """Save a question about `docs` in a .jsonl file. One with the same wording is replaced.

    `evidence` holds (document, quote) pairs. With none, and no answer, abstaining is right.
    """
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in evidence):
        raise InputError('Give the evidence as a list of pairs: [("file.md", "the quote")].')
    pieces = [Evidence(*pair) for pair in evidence]
    fields = {"answer": answer, "must_say": must_say, "slice": slice}
    save_question(Path(path).expanduser(), question, pieces, load_documents(docs), fields)


def save_question(
    path: Path, question: str, evidence: list[Evidence], documents: list[Document], fields: dict
) -> None:
    if not (question := " ".join(question.split())):
        raise InputError("Type a question first.")
    typed = [{"document": piece.document, "quote": piece.quote} for piece in evidence]
    placed = [place(piece, documents, "these documents") for piece in typed]
    quotes = [{"document": piece.document, "quote": piece.quote} for piece in placed]
    new = {"question": question, **fields, "evidence": quotes}
    records = saved_questions(path)
    wordings = [record.get("question") for record in records]
    if question in wordings:  # its id and split, which you may have added by hand, are kept
        records[wordings.index(question)] |= new
    else:
        records.append(new)
    write_questions_file(path, records)


def write_questions_file(path: Path, records: list[dict[str, Any]]) -> None:
    lines = [json.dumps(r, ensure_ascii=False) + "\n" for r in [{"format": FORMAT}, *records]]
    try:
        with atomic_path(path) as draft:
            draft.write_text("".join(lines), encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from None


def saved_questions(path: Path) -> list[dict[str, Any]]:
    """The file's records as they stand, if there is a file yet."""
    if path.suffix.lower() != ".jsonl":
        raise InputError(f"{path}: questions are added only to a file that ends in .jsonl.")
    records = []
    for where, record in read_objects(path) if path.exists() else ():
        try:
            if not is_format_line(record):
                records.append(record)
        except InputError as error:
            raise InputError(f"{path}, {where}: {error}") from None
    return records


def general_pairs() -> list[tuple[str, str]]:
    """60 model-written (question, passage) pairs: four on each of 15 subjects."""
    rows = json.loads((DATA / "general-questions.json").read_bytes())["questions"]
    return [(row["question"], row["passage"]) for row in rows]


def load_conversations() -> list[dict[str, Any]]:
    """Model-written chats on the handbook, each with its "turns" as typed, and its "kind".

    The last turn, a "follow-up" or a "new-subject", means the same as the dev "question".
    """
    labelled = {question.id: question for question in load_questions()}
    chats = [row for _, row in read_objects(DATA / "conversations.jsonl") if "turns" in row]
    return [chat | {"question": labelled[chat["id"]]} for chat in chats]


def read_subjects() -> Iterator[tuple[str, list[Document], list[dict[str, Any]]]]:
    """Each invented subject in data/training: its name, its pages and the questions on them."""
    for file in sorted(DATA.glob("training/*/questions.jsonl")):
        questions = [row for _, row in read_objects(file)]
        yield file.parent.name, load_documents(file.parent / "pages"), questions


def load_facts() -> list[dict[str, str]]:
    """Model-written questions on invented subjects, each with the sentence that answers it.

    A fact has a "question", its "sentence", and the "subject" and "page" that hold that.
    """
    facts = []
    for subject, pages, questions in read_subjects():
        sentences = [(p.id, u.text) for p in pages for u in units(p.text) if u.kind == "sentence"]
        facts += [
            {"question": row["question"], "sentence": text, "subject": subject, "page": page}
            for row in questions
            if row["kind"] in ("fact", "paraphrase") and len(row["answer"]) == 1
            for page, text in sentences
            if row["answer"][0]["quote"] in text and text.endswith(".")
        ]
    return facts
