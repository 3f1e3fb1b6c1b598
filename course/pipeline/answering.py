"""From passages to a verified answer: select sentences, gate, write once, verify each claim."""

import math
from collections.abc import Callable, Sequence

from course._errors import InputError
from course._settings import setting
from course.advanced.rewriting import best_of_wordings
from course.models import count_tokens, llm, relevance
from course.models.hub import is_default
from course.pipeline.drafting import Drafting
from course.pipeline.judging import check_reply
from course.pipeline.quoting import first_word, quoted_claims
from course.pipeline.thresholds import reranker_floor
from course.rag.assembling import answer_or_abstain
from course.rag.language import in_english
from course.rag.prompting import ANSWER_FIRST, WAY_OUT, language_request, pack_passages
from course.rag.reading import stitch
from course.rag.records import Answer, Claim, Hit
from course.rag.selecting import Excerpt, select_excerpts
from course.rag.sentences import join_sentences
from course.rag.statements import YES_OR_NO, asserts_nothing

PASSAGES, SENTENCES = 6, 4  # the default model sees this many sentences of this many passages
_SENTENCES_FOR_OTHERS = 30  # a larger model chooses for itself, from all `k` passages
_UNRANKED_PASSAGES = 4  # with no reranker nothing is selected, and more would swamp a small model
_TOKEN_BUDGET = 2000
_LONGEST_REPLY = 300  # tokens


def answer_from(work: Drafting, hits: list[Hit], *, reranked: bool, gate: bool = True) -> Answer:
    """Answer from these hits, best first. If `reranked`, their scores are the reranker's."""

    def scorer(_: str, texts: list[str]) -> list[float]:
        return best_of_wordings(work.wordings, texts, relevance)

    excerpts = _select(work, hits, scorer if reranked else None)
    if not excerpts:
        return work.abstain("No passage that you may see matches the question.")
    texts = [f"{excerpt.source['title']}\n{excerpt.source['text']}" for excerpt in excerpts]
    excerpts = [excerpts[n] for n in pack_passages(texts, _TOKEN_BUDGET, count_tokens)]
    if not excerpts:
        return work.abstain(f"No passage fits in {_TOKEN_BUDGET} tokens. Use smaller chunks.")

    english = in_english(excerpts[0].hit.chunk.text, work.question)
    quotes = _quotes() and english and bool(excerpts[0].units)

    def write(messages: list[dict[str, str]]) -> str:
        work.hits = [excerpt.hit for excerpt in excerpts]
        work.step("gate", stitch([piece for excerpt in excerpts for piece in excerpt.pieces]))
        work.step("prompt", prompt := _prompt(work.question, *messages))
        reply = (
            first_word(prompt) if quotes else llm(prompt, max_tokens=_LONGEST_REPLY, tuned=english)
        )
        work.step("generate", reply)
        return reply

    def verify(reply: str, _: list[dict]) -> list[Claim]:
        return quoted_claims(work, reply, excerpts, scorer) if quotes else check_reply(work, reply)

    floor = reranker_floor() if reranked and gate else None
    sources = [excerpt.source for excerpt in excerpts]
    result = answer_or_abstain(
        work.question, sources, write, verify, -math.inf if floor is None else floor
    )
    if result["reason"] == "nothing relevant":
        return work.abstain("No passage looks relevant enough to answer from.")
    if not result["claims"]:
        return work.abstain("The language model found no answer in the passages.")
    return _conclude(work, result["claims"])


def answer_by_quoting(work: Drafting, quotes: Sequence[tuple[Hit, str]]) -> Answer:
    """An answer that no model wrote: each quotation, from its hit."""
    work.hits = list(dict.fromkeys(hit for hit, _ in quotes))
    work.step("offer", work.hits)
    return _conclude(work, check_reply(work, "\n\n".join(quote for _, quote in quotes)))


def _select(work: Drafting, hits: list[Hit], scorer: Callable | None) -> list[Excerpt]:
    most, k = (PASSAGES, SENTENCES) if is_default("llm") else (len(hits), _SENTENCES_FOR_OTHERS)
    hits = hits[: most if scorer else _UNRANKED_PASSAGES]
    work.step("offer", hits)
    excerpts = select_excerpts(work.question, hits, scorer, k) if scorer else []
    excerpts = excerpts or [Excerpt(hit) for hit in hits]
    work.step("select", stitch([piece for excerpt in excerpts for piece in excerpt.pieces]))
    return excerpts


def _quotes() -> bool:
    """Whether the answer is the selected sentences, which only the default model needs."""
    choice = setting("COURSE_ANSWERS", "quoted")
    if choice not in ("quoted", "written"):
        raise InputError(f"COURSE_ANSWERS must be quoted or written, not {choice!r}.")
    return choice == "quoted" and is_default("llm")


def _prompt(question: str, rules: dict[str, str], request: dict[str, str]) -> list[dict[str, str]]:
    """The default model has learned how to answer. Any other is told."""
    if not is_default("llm"):
        rules = rules | {"content": f"{rules['content']} {ANSWER_FIRST} {WAY_OUT}"}
    return [rules, request | {"content": request["content"] + language_request(question)}]


def _conclude(work: Drafting, claims: list[Claim]) -> Answer:
    """A reply stands if something in it is supported, or if none of it could be checked."""
    stated = [c for c in claims if not (asserts_nothing(c.text) or c.text in YES_OR_NO)]
    verdicts = {c.verdict for c in stated or claims if not asserts_nothing(c.text)}
    if "supported" not in verdicts and verdicts != {"unchecked"}:
        return work.abstain("The passages support nothing that the language model wrote.")
    if claims[0].text in YES_OR_NO and claims[0].verdict == "unsupported":
        # Readers act on that one word, and stop before they reach its verdict.
        work.notes.append("The judge could not confirm the model's yes or no, so it is left out.")
        claims = claims[1:]
    texts = [claim.text for claim in claims]  # after a list, a sentence would join its last item
    text = "\n".join(texts) if any("\n" in one for one in texts) else join_sentences(texts)
    return work.result(text=text, claims=tuple(claims))
