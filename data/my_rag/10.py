def read_text(file: Path) -> str:
    if file.suffix.lower() not in (".md", ".txt") or b"\0" in file.read_bytes():
        raise ValueError("only .md and .txt files in UTF-8 are read")
    text = re.sub(r"(?m)^\|.*\n\|[-:| ]+(\n\|.*)+", rows_with_headers, file.read_text("utf-8-sig"))
    return re.sub(r"(?i)<(?=\s*/?\s*source|\|)", "‹", re.sub("~~.+?~~", "", text))  # no forged tags


def rows_with_headers(table: re.Match) -> str:
    header, _, *rows = [re.split(r" *\| *", row.strip())[1:] for row in table[0].split("\n")]
    return "\n\n".join(f"| {row_as_text(header, row)} |" for row in rows)


def cut_sentences(text: str) -> list[str]:
    blocks = re.split(r"\n(?= *(?:[-*|]|\d+\.) )", text)  # each list item or row stands alone
    return [sentence for block in blocks for sentence in split_claims(clean_text(block))]
