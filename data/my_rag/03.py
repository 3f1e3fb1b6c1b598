LLM = "ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"


EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


@cache
def load(task: str, name: str, commit: str) -> Callable:
    from transformers import pipeline  # here, because importing it takes seconds

    return pipeline(task, name, revision=commit, dtype="float32")


def llm(prompt: str) -> str:
    writer = load("text-generation", *LLM)
    reply = writer([{"role": "user", "content": prompt}], max_new_tokens=200, do_sample=False)
    return reply[0]["generated_text"][-1]["content"]


def embed(texts: list[str]) -> np.ndarray:
    found = load("feature-extraction", *EMBEDDER)(texts, truncation=True)
    return np.array([mean_pool(np.array(tokens), np.ones(len(tokens))) for (tokens,) in found])


MODELS = SimpleNamespace(llm=llm, embed=embed)


def answer(question: str, folder: str, models=MODELS) -> dict:
    texts = [chunk["search_text"] for chunk in read_chunks(folder).values()]
    query, *vectors = models.embed([question, *texts])
    scores = {text: cosine_similarity(query, vector) for text, vector in zip(texts, vectors)}
    shown = sorted(scores, key=scores.get, reverse=True)[:3]
    return {"reply": models.llm(first_prompt(question, shown)), "shown": shown}
