def read_text(file: Path) -> str:
    if file.suffix.lower() not in (".md", ".txt") or b"\0" in file.read_bytes():
        raise ValueError("only .md and .txt files in UTF-8 are read")
    return file.read_text("utf-8-sig")


def read_page(file: Path) -> dict:
    return {"title": file.stem, "text": read_text(file)}


def cut_page(page: dict) -> Iterator[dict]:
    for start, end in heading_spans(page["text"]):
        heading, body = re.match(r"(?:#+ (.*))?((?s:.*))", page["text"][start:end]).groups("")
        title = f"{page['title']} > {heading}".rstrip("> ").replace('"', "'")
        for text in [body[a:b].strip() for a, b in fixed_spans(body.rstrip(), 600, 100)]:
            yield page | {"title": title, "text": text, "search_text": f"{title}\n{text}"}


def read_chunks(folder: str) -> dict:
    chunks, root = {}, Path(folder).expanduser()
    for name in sorted(glob.glob("**/*.*", root_dir=root, recursive=True)):
        try:
            for number, chunk in enumerate(cut_page(read_page(root / name)), start=1):
                chunks[f"{name}#{number}"] = chunk | {"file": name}
        except Exception as error:  # one bad file should not stop the rest
            print(f"Skipped {name}: {error}", file=sys.stderr)
    if not chunks:
        raise ValueError(f"There is no readable .md or .txt file in {folder}.")
    return chunks


def answer(question: str, folder: str, models=MODELS) -> dict:
    texts = [chunk["search_text"] for chunk in read_chunks(folder).values()]
    shown = best_passages(question, texts, 3)
    return {"reply": models.llm(first_prompt(question, shown)), "shown": shown}
