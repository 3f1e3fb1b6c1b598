def build_index(folder: str, embed: Callable) -> tuple:
    chunks = read_chunks(folder)
    vectors = dict(zip(chunks, normalize(embed([c["search_text"] for c in chunks.values()]))))

    def by_meaning(question: str, ids: list[str]) -> list[str]:
        query, rows = normalize(embed([question]))[0], np.array([vectors[name] for name in ids])
        return [ids[row] for row, _ in top_k(query, rows, 50)] if ids else []

    return chunks, [by_meaning]


def answer(question: str, folder: str, models=MODELS) -> dict:
    chunks, (by_meaning,) = build_index(folder, models.embed)
    found = by_meaning(question, list(chunks))[:3]
    shown = [chunks[name]["search_text"] for name in found]
    return {"reply": models.llm(first_prompt(question, shown)), "found": found, "shown": shown}
