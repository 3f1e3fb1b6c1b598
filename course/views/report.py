"""An evaluation as one page that needs nothing else: totals, then failures, then each question."""

from collections import Counter
from pathlib import Path

from course.evaluation.results import ALL, FEW_QUESTIONS, STAGES, Outcome, Run, Total
from course.loading.answer_keys import REPORT_MARK
from course.rag.records import Question
from course.views.answers import claims
from course.views.cards import box, escape, faint, fold, marked, passages

_MEANINGS = {
    "recall@3": "the share of the evidence in the first 3 results",
    "recall@10": "the same, in the first 10",
    "precision@3": "the share of the first 3 results that bring new evidence",
    "MRR@10": "1 over the rank of the first evidence",
    "nDCG@10": "how near the first 10 are to the best possible order",
    "right document first": "the top result is from a document with evidence",
    "evidence in prompt": "the model was shown all of the evidence",
    "right": "it states the key facts, or the reference answer",
    "right and sourced": "it is right, and supported claims rest on the evidence",
    "faithful": "the share of its checked claims that are supported",
    "abstains wrongly": "there is an answer, and it gives none (lower is better)",
    "abstains rightly": "there is no answer, and it gives none",
}


def report_page(name: str, runs: list[Run], gains: list[Total]) -> str:
    letters = [f"{letter}: " if gains else "" for letter in "AB"]
    setups = "<br>".join(f"<b>{n}</b>{escape(run.setup)}" for n, run in zip(letters, runs))
    parts = "".join(_part(part, runs, gains) for part in runs[0].outcomes[0].scores)
    questions = "".join(map(_question, zip(*(run.outcomes for run in runs))))
    luck = " By luck alone, one difference in twenty has p below 0.05." if gains else ""
    body = f"""<h1>{escape(name)}</h1><p>{setups}</p>
<p>Questions: {len(runs[0].outcomes)}. Each figure is a mean with its 95% interval.
{FEW_QUESTIONS}{luck}
Choose a slice or a stage to see its questions.</p>{parts}
<h2 id="questions">Questions</h2>
<p id="showing" hidden><span></span> <a href="#questions" data-show="">Show all</a></p>
{questions}"""
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return page(f"Evaluation: {name}", body, head=REPORT_MARK, script=script)


def _part(part: str, runs: list[Run], gains: list[Total]) -> str:
    """Retrieval or answers. A row holds one total for each set-up, and then their difference."""
    columns = [*(run.totals for run in runs), *([gains] if gains else [])]
    rows = [row for row in zip(*columns) if row[0].part == part and any(t.n for t in row)]
    heads = ["A", "B", "B minus A"] if gains else ["Mean"]
    overall = [
        [f"<b>{row[0].metric}</b><br>{faint(_MEANINGS[row[0].metric])}", *map(_figure, row)]
        for row in rows
        if row[0].slice == ALL
    ]
    markup = f"<h2>{part.capitalize()}</h2>{page_table(['Metric', *heads], overall)}"
    for metric in dict.fromkeys(row[0].metric for row in rows if row[0].slice != ALL):
        by_slice = [
            [_link(row[0].slice, f"slice {row[0].slice}"), *map(_figure, row)]
            for row in rows
            if row[0].metric == metric and row[0].slice != ALL
        ]
        table = page_table(["Slice", *heads], by_slice)
        markup += fold(f"{metric}, by slice", table, opened=metric in ("recall@3", "right"))
    return markup + _stages(part, runs)


def _stages(part: str, runs: list[Run]) -> str:
    counts = [Counter(o.failures[part][0] for o in r.outcomes if part in o.failures) for r in runs]
    rows = [
        [_link(stage, f"{part} failed at {stage}"), *(str(c[stage]) for c in counts), advice]
        for stage, advice in STAGES.items()
        if any(count[stage] for count in counts)
    ]
    heads = ["Stage", *(["A", "B"] if len(runs) == 2 else ["Questions"]), "What to try"]
    return f"<h3>Where {part} failed</h3>" + (
        page_table(heads, rows) if rows else "<p>Nowhere.</p>"
    )


def _figure(total: Total) -> str:
    if total.interval is None:
        return faint("does not apply")
    mean, low, high = total.interval
    detail = f"{low:z.2f} to {high:z.2f} · n = {total.n}"
    if total.p is not None:
        verdict = f"B is {total.verdict}" if total.p < 0.05 else total.verdict
        return f"<b>{mean:+z.2f}, {verdict}</b><br>{faint(f'{detail} · p {total.p_text}')}"
    detail += f", leaving out {total.excluded}" if total.excluded else ""
    bar = f'<i style="left:{low:.1%};right:{1 - high:.1%}"></i><u style="left:{mean:.1%}"></u>'
    return f'<b>{mean:.2f}</b> {faint(detail)}<div class="bar">{bar}</div>'


def _question(outcomes: tuple[Outcome, ...]) -> str:
    question = outcomes[0].question
    tags, badges, sides = [f"slice {question.slice or 'no slice'}"], "", ""
    for letter, outcome in zip("AB", outcomes):
        side = f"{letter}: " if len(outcomes) == 2 else ""
        tags += [f"{part} failed at {stage}" for part, (stage, _) in outcome.failures.items()]
        stages = ", ".join(dict.fromkeys(stage for stage, _ in outcome.failures.values()))
        kind, words = ("failed", f"✗ {stages}") if stages else ("passed", "✓")
        badges += f'<span class="{kind}">{side}{words}</span> '
        sides += f"<div>{f'<h3>{letter}</h3>' if side else ''}{_outcome(outcome)}</div>"
    tagged = escape("\n".join(tags))
    return (
        f'<details class="question" data-tags="{tagged}"><summary>{badges}'
        f"{escape(question.question)} {faint(question.id)}</summary>"
        f'{_labels(question)}<div class="sides">{sides}</div></details>'
    )


def _labels(question: Question) -> str:
    labels = [
        ("Slice", question.slice),
        ("Reader", ", ".join(question.groups)),
        ("As of", question.as_of),
        ("Reference", question.answer),
        ("Must say", "; ".join(question.must_say)),
        *(("Evidence", f"{e.document}: {e.quote or 'any part'}") for e in question.evidence),
    ]
    return "".join(f"<p><b>{name}:</b> {escape(text)}</p>" for name, text in labels if text)


def _outcome(outcome: Outcome) -> str:
    markup = "".join(
        f'<p><span class="failed">{part} failed at {stage}</span> {escape(reason)}</p>'
        for part, (stage, reason) in outcome.failures.items()
    )
    if answer := outcome.answer:
        drafts = [step.output for step in answer.trace if step.name == "generate"]
        wrote = "".join(box(marked(draft)) for draft in drafts)
        markup += f"<h4>Answer</h4>{claims(answer).markup}"
        markup += fold("What the model wrote", wrote) if wrote else ""
        offered = passages(answer.hits, outcome.question).markup
        markup += fold(f"Passages in the prompt ({len(answer.hits)})", offered)
    found = passages(outcome.hits, outcome.question).markup
    return markup + fold(f"Search results ({len(outcome.hits)})", found, opened=True)


def _link(text: str, tag: str) -> str:
    return f'<a href="#questions" data-show="{escape(tag)}">{escape(text)}</a>'


def page(title: str, body: str, *, head: str = "", style: str = "", script: str = "") -> str:
    """A page that can fetch nothing. Unless it is given a `script`, it can run none either."""
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8") + style
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    if script:
        policy, body = f"{policy}; script-src 'unsafe-inline'", f"{body}<script>{script}</script>"
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8">{head}
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><style>{style}</style></head><body>
{body}</body></html>
"""


def page_table(heads: list[str], rows: list[list[str]]) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in heads)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="scrolls"><table><tr>{head}</tr>{body}</table></div>'
