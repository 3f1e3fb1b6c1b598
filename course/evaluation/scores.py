"""One question's marks. A mark that has no meaning is None, so that no mean can hide it."""

import re
import unicodedata

from course.models import entailment
from course.pipeline.thresholds import judge_threshold
from course.rag.answer_metrics import faithfulness
from course.rag.bm25 import UNSPACED
from course.rag.claims import by_value, in_digits
from course.rag.language import is_english
from course.rag.metrics import has_phrase, holds_evidence, reciprocal_rank
from course.rag.ranking_metrics import ndcg_at_k, precision_at_k
from course.rag.records import Answer, Chunk, Evidence, Question

Scores = dict[str, float | None]
_RETRIEVAL = ("recall@3", "recall@10", "precision@3", "MRR@10", "nDCG@10", "right document first")
_WORDS_IN_A_SENTENCE = 6  # a reference this long is seldom repeated word for word


def retrieval_scores(ranking: list[Chunk], question: Question) -> Scores:
    if not question.evidence:
        return dict.fromkeys(_RETRIEVAL)
    grades = {str(number): e.grade for number, e in enumerate(question.evidence)}
    relevant, places, seen = list(grades), list[list[str]](), set[str]()
    for chunk in results(ranking, question)[:10]:
        held = {n for n, e in zip(grades, question.evidence) if holds_evidence(chunk, e)}
        places.append(sorted(held - seen, key=lambda n: -grades[n]))  # evidence counts once
        seen |= held
    firsts = [place[0] if place else "" for place in places]
    # A chunk that holds two pieces of evidence fills two ranks, as they do in the ideal ranking.
    spread = [number for place in places for number in place or [""]]
    values = [
        sum(map(len, places[:3])) / len(relevant),
        sum(map(len, places)) / len(relevant),
        precision_at_k(firsts, relevant, 3),
        reciprocal_rank(firsts, relevant),
        ndcg_at_k(spread, grades, 10),
        any(c.document.id == e.document for c in ranking[:1] for e in question.evidence),
    ]
    return dict(zip(_RETRIEVAL, map(float, values)))


def results(ranking: list[Chunk], question: Question) -> list[Chunk]:
    """What is scored: the chunks or, where the labels name whole documents, the best of each."""
    if not question.evidence or any(evidence.quote for evidence in question.evidence):
        return ranking
    best: dict[str, Chunk] = {}
    for chunk in ranking:
        best.setdefault(chunk.document.id, chunk)
    return list(best.values())


def missing_from(chunks: list[Chunk], question: Question) -> list[Evidence]:
    return [e for e in question.evidence if not any(holds_evidence(c, e) for c in chunks)]


def answer_scores(answer: Answer, question: Question, *, exact: bool) -> Scores:
    labelled, answerable = bool(question.evidence), has_answer(question)
    right = None
    if answerable and (question.must_say or question.answer):
        right = not answer.abstained and is_right(answer.text, question, exact=exact)
    sourced = not missing_from(cited(answer), question)
    scores = {
        "evidence in prompt": not missing_from(in_prompt(answer), question) if labelled else None,
        "right": right,
        "right and sourced": right and sourced if labelled else None,
        "faithful": faithfulness([claim.verdict for claim in answer.claims]),
        "abstains wrongly": answer.abstained if answerable else None,
        "abstains rightly": None if answerable else answer.abstained,
    }
    return {name: None if value is None else float(value) for name, value in scores.items()}


def cited(answer: Answer) -> list[Chunk]:
    """The passages that its supported claims rest on."""
    supported = [claim for claim in answer.claims if claim.verdict == "supported"]
    return [answer.hits[source.hit].chunk for claim in supported for source in claim.sources]


def in_prompt(answer: Answer) -> list[Chunk]:
    """The parts of its passages that the model was shown."""
    shown = [step.output for step in answer.trace if step.name == "gate"]
    return shown[0] if shown else [hit.chunk for hit in answer.hits]


def facts_of(question: Question) -> list[str]:
    """What a right answer says, and a document should too: not a yes, a no or a whole sentence."""
    short = all(len(r.split()) < _WORDS_IN_A_SENTENCE for r in question.answer.split("|"))
    facts = question.must_say or ([question.answer] if short and question.answer else [])
    return [fact for fact in facts if not re.fullmatch(r"(?i)(yes|no)\W*(\|.*)?", fact)]


def states(text: str, fact: str) -> bool:
    """Whether the text holds one of a fact's spellings, with numbers compared by value.

    >>> states("It has 40 spaces.", "forty"), states("Until ten in the evening.", "10 pm|late")
    (True, True)
    """
    spellings = [spelling.strip() for spelling in fact.split("|") if spelling.strip()]
    forms = (str, in_digits, by_value)
    return any(has_phrase(form(text), form(spelling)) for form in forms for spelling in spellings)


def says(text: str, fact: str) -> bool:
    """Like `states`, but punctuation too may differ."""
    return states(text, fact) or any(holds_answer(text, spelling) for spelling in fact.split("|"))


def has_answer(question: Question) -> bool:
    labelled = question.evidence or question.must_say or question.answer
    return bool(labelled) and question.slice != "no-answer"


def is_right(text: str, question: Question, *, exact: bool) -> bool:
    """Whether the text states the key facts or, if none are listed, the reference answer.

    Unless it must be `exact`, a reference that is a sentence may be put in other words.
    """
    if question.must_say:
        return all(states(text, fact) for fact in question.must_say)
    if says(text, question.answer):
        return True
    references, threshold = question.answer.split("|"), judge_threshold()
    sentences = [r for r in references if len(r.split()) >= _WORDS_IN_A_SENTENCE and is_english(r)]
    if exact or threshold is None:
        return False
    return any(entailment(sentence, [text])[0] >= threshold for sentence in sentences)


def holds_answer(text: str, reference: str) -> bool:
    """Whether the text holds the reference as whole words, case and punctuation aside.

    >>> holds_answer("It cost $1,200, in the U.S.", "1200 in the US"), holds_answer("1975", "75")
    (True, False)
    """
    # Punctuation may join words or part them, so it is tried both ways.
    pairs = [(_plain(text, gap), _plain(reference, gap)) for gap in ("", " ")]
    return any(phrase and has_phrase(plain, phrase) for plain, phrase in pairs)


def _plain(text: str, gap: str) -> str:
    words = re.sub(r"[^\w\s]", gap, unicodedata.normalize("NFKC", text)).split()
    return re.sub(f" (?=[{UNSPACED}])|(?<=[{UNSPACED}]) ", "", " ".join(words))
