def build_index(folder: str, embed: Callable) -> tuple:
    chunks = read_chunks(folder)
    vectors = dict(zip(chunks, normalize(embed([c["search_text"] for c in chunks.values()]))))
    terms = {name: tokenize(chunk["search_text"]) for name, chunk in chunks.items()}

    def by_meaning(question: str, ids: list[str]) -> list[str]:
        query, rows = normalize(embed([question]))[0], np.array([vectors[name] for name in ids])
        return [ids[row] for row, _ in top_k(query, rows, 50)] if ids else []

    def by_keywords(question: str, ids: list[str]) -> list[str]:
        ids = sorted(ids, key=terms.get)  # so that the order of the files breaks no tie
        query, documents = tokenize(question), [terms[name] for name in ids]
        weights, average = idf(documents), sum(map(len, documents)) / max(len(ids), 1) or 1
        scores = {name: bm25_score(query, terms[name], weights, average) for name in ids}
        return [name for name in best_first(scores)[:50] if scores[name] > 0]

    return chunks, [by_keywords, by_meaning]


def answer(question: str, folder: str, models=MODELS) -> dict:
    chunks, retrievers = build_index(folder, models.embed)
    found = [name for retriever in retrievers for name in retriever(question, list(chunks))[:2]]
    shown = [chunks[name]["search_text"] for name in dict.fromkeys(found)]
    return {"reply": models.llm(first_prompt(question, shown)), "found": found, "shown": shown}
