def llm(prompt: str) -> str:
    from transformers import pipeline

    writer = pipeline("text-generation", "ibm-granite/granite-4.0-350m", dtype="float32")
    reply = writer([{"role": "user", "content": prompt}], max_new_tokens=200, do_sample=False)
    return reply[0]["generated_text"][-1]["content"]


MODELS = SimpleNamespace(llm=llm)


def answer(question: str, folder: str, models=MODELS) -> dict:
    files = [f for f in sorted(Path(folder).expanduser().rglob("*")) if f.suffix in (".md", ".txt")]
    if not files:
        raise ValueError(f"{folder} holds no .md or .txt file.")
    text = "\n\n".join(file.read_text("utf-8-sig", errors="replace") for file in files)
    shown = best_passages(question, text.split("\n\n"), 3)
    return {"reply": models.llm(first_prompt(question, shown)), "shown": shown}


if __name__ == "__main__":
    print(json.dumps(answer(sys.argv[2], sys.argv[1]), indent=2))
