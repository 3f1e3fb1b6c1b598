UNSET = {"status": "current", "groups": [], "version": None, "date": None, "superseded_on": None}


KNOWN = r"(groups|version|date|superseded_on): |status: (current|superseded)$|draft: false$"


HARMLESS = {"title", "author", "description", "tags", "categories", "layout", "slug", "weight"}


MISPLACED = r"(?i)\b(?:gr[ou]+ps?|status|private|draft|roles)\W?\s*(?:[:=]|content=)|\A\s*[-+]{2}"


def read_page(file: Path) -> dict:
    front, text = re.match(r"(?s)(?:---\n(.*?)\n---\n)?(.*)", read_text(file)).groups("")
    meta = dict(yaml.load(front, yaml.BaseLoader) or {})
    doubts = [key for key in meta.keys() - HARMLESS if not re.match(KNOWN, f"{key}: {meta[key]}")]
    doubts += [k for k in UNSET if len(re.findall(rf"(?m)^\W*{k}\W*:", front)) > (k in meta)]
    if doubts := doubts + re.findall(MISPLACED, text[:200]):  # fail closed
        raise ValueError(f"{doubts[0]!r} may limit who reads it. If not, add it to HARMLESS")
    page = UNSET | {"title": file.stem} | meta
    groups = [name.strip().lower() for line in np.ravel(page["groups"]) for name in line.split(",")]
    for rule in [f for up in file.resolve().parents for f in up.glob("[._][gG][rR][oOuU][oOuU]*")]:
        named = re.split(r"\s*[,\n]\s*", rule.read_text("utf-8-sig").strip().lower())
        groups = [name for name in groups or named if name in named] or ["(nobody)"]
    start = date.fromisoformat((page["date"] or "0001-01-01")[:10])
    end = date.fromisoformat(page["superseded_on"] or "9999-12-31")
    live = start <= date.today() < end and (page["status"] != "superseded" or page["superseded_on"])
    return page | {"groups": groups, "status": "current" if live else "superseded", "text": text}


def answer(question: str, folder: str, groups=(), models=MODELS) -> dict:
    chunks, retrievers = build_index(folder, models.embed)
    visible = [name for name, chunk in chunks.items() if is_visible(chunk, groups, None)]
    rankings = [retriever(question, visible) for retriever in retrievers]
    found = best_first(reciprocal_rank_fusion(rankings))[:3]
    shown = [chunks[name]["search_text"] for name in found]
    return {"reply": models.llm(first_prompt(question, shown)), "found": found, "shown": shown}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("question")
    parser.add_argument("--groups", nargs="+", type=str.lower, default=[], help="who is asking")
    try:
        print(json.dumps(answer(**vars(parser.parse_args())), indent=2))
    except ValueError as error:
        parser.error(str(error))
