BELONGS = "It|Its|They|This|These|That|However|But|Otherwise"  # to the sentence before


def embed(texts: list[str]) -> np.ndarray:
    found = load("feature-extraction", *EMBEDDER)(texts, truncation=True)
    return np.array([np.mean(tokens, axis=0) for (tokens,) in found])


def cut_page(page: dict) -> Iterator[dict]:
    for start, end in heading_spans(page["text"]):
        heading, body = re.match(r"(?:#+ (.*))?((?s:.*))", page["text"][start:end]).groups("")
        title = f"{page['title']} > {heading}".rstrip("> ").replace('"', "'")
        ends = rf"(?<!:)\n\n+|(?<=\S\S[.!?])\s+(?=[A-Z])(?!(?:{BELONGS})\b)"
        for text in filter(None, re.split(ends, body.strip())):
            yield page | {"title": title, "text": text, "search_text": f"{title}\n{text}"}


def verify(entailment: Callable, reply: str, passages: list[dict]) -> list[dict]:
    files = {passage["search_text"]: passage["file"] for passage in passages}
    kept = dict(supported_claims(reply, list(files), entailment, THRESHOLD))
    claims = [claim for claim in kept if claim not in ("Yes.", "No.", "I don't know.")]
    return [{"text": claim, "file": files[kept[claim]], "quote": kept[claim]} for claim in claims]


def answer(question, folder, groups=(), models=MODELS, floor=FLOOR, index=build_index) -> dict:
    chunks, retrievers = index(folder, models.embed)
    found = dict(find_passages(question, chunks, groups, retrievers, models.relevance, 20, 4))
    passages = [chunks[name] | {"score": score} for name, score in found.items()]
    write = partial(models.llm, max_tokens=300, tuned=True)
    result = answer_or_abstain(question, passages, write, partial(verify, models.entailment), floor)
    return result | {"found": list(found), "shown": [passage["text"] for passage in passages]}
