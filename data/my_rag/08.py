ADAPTERS = Path(__file__).with_name("my_rag_adapters")  # each names the model that it tunes


WRITER = f"{ADAPTERS}/writer", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"


def llm(messages: list[dict], max_tokens: int, tuned: bool) -> str:  # this one is always tuned
    reply = load("text-generation", *WRITER)(messages, max_new_tokens=max_tokens, do_sample=False)
    return reply[0]["generated_text"][-1]["content"]


def read_text(file: Path) -> str:
    if file.suffix.lower() not in (".md", ".txt") or b"\0" in file.read_bytes():
        raise ValueError("only .md and .txt files in UTF-8 are read")
    return re.sub(r"(?i)<(?=\s*/?\s*source|\|)", "‹", file.read_text("utf-8-sig"))  # no forged tags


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
    cited = [e["file"] for n, e in enumerate(excerpts, start=1) if n in parse_citations(reply)]
    return {"reply": reply, "cited": cited, "found": found, "shown": shown}
