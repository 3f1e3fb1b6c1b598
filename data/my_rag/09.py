JUDGE = f"{ADAPTERS}/judge", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"


FLOOR, THRESHOLD = -9.0, 0.5  # for this reranker and this judge


def entailment(claim: str, sources: list[str]) -> list[float]:
    pairs = [{"text": source, "text_pair": claim} for source in sources]
    found = load("text-classification", *JUDGE)(pairs, truncation=True, top_k=None)
    return [one["score"] for labels in found for one in labels if one["label"] == "entailment"]


MODELS = SimpleNamespace(llm=llm, embed=embed, relevance=relevance, entailment=entailment)


def cut_sentences(text: str) -> list[str]:
    return [sentence for line in text.split("\n") for sentence in split_claims(line)]


def judge(entailment: Callable, claim: str, passages: list[dict]) -> list[float]:
    if claim in ("Yes.", "No.", "I don't know."):  # none of these says anything that can be checked
        return [0.0] * len(passages)
    return entailment(claim, [f"{passage['title']}\n{passage['text']}" for passage in passages])


def answer(question: str, folder: str, groups=(), models=MODELS) -> dict:
    chunks, retrievers = build_index(folder, models.embed)
    visible = [name for name, chunk in chunks.items() if is_visible(chunk, groups, None)]
    rankings = [retriever(question, visible) for retriever in retrievers]
    fused = best_first(reciprocal_rank_fusion(rankings))
    best = rerank(question, [chunks[n]["search_text"] for n in fused], models.relevance, 20, 6)
    found = [fused[position] for position, _ in best]
    excerpts = select(question, [chunks[name] for name in found], models.relevance)
    shown = [excerpt["text"] for excerpt in excerpts]
    reply = models.llm(chat(RULES, cited_prompt(question, excerpts)), max_tokens=300, tuned=True)
    claims, check = [], partial(judge, models.entailment)
    for sentence in split_claims(reply):
        claim = re.sub(r" ?\[[\d, ]+\]", "", sentence)
        if n := supporting_source(claim, excerpts, parse_citations(sentence), check, THRESHOLD):
            claims.append({"text": claim, "file": excerpts[n - 1]["file"], "quote": shown[n - 1]})
    reason = reason_to_abstain([score for _, score in best], ["supported"] * len(claims), FLOOR)
    return {"claims": [] if reason else claims, "reason": reason, "found": found, "shown": shown}
