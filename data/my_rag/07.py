RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"


BELONGS = r"([-*]|\d+\.|It|Its|They|This|These|That|However|But|Otherwise),? "


def relevance(question: str, texts: list[str]) -> list[float]:
    pairs = [{"text": question, "text_pair": text} for text in texts]
    found = load("text-classification", *RERANKER)(pairs, truncation=True, function_to_apply="none")
    return [one["score"] for one in found]


MODELS = SimpleNamespace(llm=llm, embed=embed, relevance=relevance)


def cut_sentences(text: str) -> list[str]:
    return re.split(r"(?<=[a-z][.!?]) +|\n+", text)


def select(question: str, passages: list[dict], scorer: Callable) -> list[dict]:
    said = [(n, s) for n, passage in enumerate(passages) for s in cut_sentences(passage["text"])]
    starts = accumulate(not re.match(BELONGS, sentence) for _, sentence in said)
    families = [(n, start) for (n, _), start in zip(said, starts)]  # a list stays with its lead-in
    texts, kept = [f"{passages[n]['title']}\n{sentence}" for n, sentence in said], {}
    for position in select_sentences(question, texts, families, scorer, 4):
        kept.setdefault(said[position][0], []).append(position)
    return [passages[n] | {"text": " ".join(said[i][1] for i in sorted(kept[n]))} for n in kept]


def cut_page(page: dict) -> Iterator[dict]:
    for start, end in heading_spans(page["text"]):
        heading, body = re.match(r"(?:#+ (.*))?((?s:.*))", page["text"][start:end]).groups("")
        title = f"{page['title']} > {heading}".rstrip("> ").replace('"', "'")
        for text in filter(None, re.split(r"(?<!:)\n\n+", body.strip())):  # whole paragraphs
            yield page | {"title": title, "text": text, "search_text": f"{title}\n{text}"}


def answer(question: str, folder: str, groups=(), models=MODELS) -> dict:
    chunks, retrievers = build_index(folder, models.embed)
    visible = [name for name, chunk in chunks.items() if is_visible(chunk, groups, None)]
    rankings = [retriever(question, visible) for retriever in retrievers]
    fused = best_first(reciprocal_rank_fusion(rankings))
    best = rerank(question, [chunks[n]["search_text"] for n in fused], models.relevance, 20, 6)
    found = [fused[position] for position, _ in best]
    excerpts = select(question, [chunks[name] for name in found], models.relevance)
    shown = [excerpt["text"] for excerpt in excerpts]
    return {"reply": models.llm(first_prompt(question, shown)), "found": found, "shown": shown}
