def evaluate(result: dict, quote: str) -> dict:
    """Score what `answer` showed the model, given a quotation that answers the question."""
    ids = [quote if quote in text else text for text in result["shown"]]
    return {"recall@3": recall_at_k(ids, [quote], 3), "rr": reciprocal_rank(ids, [quote])}
