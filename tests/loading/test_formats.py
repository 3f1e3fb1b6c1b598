"""Word, HTML, reStructuredText, CSV, JSON Lines and notebooks, on files that are made here."""

import io
import json
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from course import SAMPLES, Index, InputError, load_documents
from course.loading.office import MAX_XML_BYTES
from course.rag.chunking import chunk_document
from tests.loading.files import blocks, saved

ROW = "| Part: Café peg | Price: 9,50 € |"
NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 4,
    "metadata": {},
    "cells": [
        {"cell_type": "markdown", "metadata": {}, "source": ["# Café\n", "Sums."]},
        {
            "cell_type": "code",
            "metadata": {},
            "source": "# add up\nprint(1 + 1)",
            "outputs": [
                {"output_type": "stream", "name": "stdout", "text": ["\x1b[1m2\x1b[0m\n"]},
                {"output_type": "display_data", "data": {"image/png": "AA", "text/plain": "<Fig>"}},
            ],
        },
    ],
}
TEXTS = {
    "a.html": ("<h1>Café</h1>\n<p>It’s\nopen.</p>\n", ["# Café", "It’s open."]),
    "a.rst": ("Café\n====\n\nIt’s *open*.\n", ["# Café", "It’s open."]),
    "a.csv": ('Part,Price\nCafé peg,"9,50 €"\n', [ROW]),
    "a.jsonl": ('{"Part": "Café peg", "Price": "9,50 €", "Note": null}\n', [ROW]),
    "a.ipynb": (
        json.dumps(NOTEBOOK, indent=1, ensure_ascii=False),
        ["# Café\nSums.", "```\n# add up\nprint(1 + 1)\n```", "```\n2\n```"],
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", TEXTS)
def test_each_format_however_it_is_saved(tmp_path, name, encoding):
    text, expected = TEXTS[name]
    assert blocks(tmp_path, name.upper(), text.replace("\n", "\r\n").encode(encoding)) == expected


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("gb2312", "gb18030", "退货政策"),
        ("iso-8859-2", "iso-8859-2", "Zwrot w ciągu miesiąca"),
        ("iso-8859-1", "utf-8", "Café"),
    ],
)
def test_a_web_page_is_read_in_the_encoding_that_fits(tmp_path, declared, encoding, text):
    page = f'<meta charset="{declared}"><p>{text}'.encode(encoding)
    assert blocks(tmp_path, "a.htm", page) == [text]


def test_one_page_is_the_same_in_every_format():
    html, pdf, word = (
        load_documents(SAMPLES / "one-page" / f"repairs.{kind}")[0].text
        for kind in ("html", "pdf", "docx")
    )
    assert html == word and pdf.endswith(html) and "| Job code: RJ-552 | Work: Replace" in html


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_ligatures_and_soft_hyphens_are_found_by_plain_spelling(tmp_path, suffix):
    blocks(tmp_path, f"a{suffix}", "The ﬂysheet is water\xadproof.")
    index = Index(tmp_path, size=100)
    for word in "flysheet", "waterproof":
        assert index.search(word, retriever="bm25", rerank=False)


def test_a_web_page_loses_its_furniture_and_keeps_its_content(tmp_path):
    page = """<title>Shop</title><style>p {}</style><header>Welcome</header>
        <div><a href=a>Tents</a> | <a href=b>Packs</a> | <a href=c>Stoves</a></div>
        <form><article><header><h1>Pegs<a class=headerlink href=#>¶</a></h1></header>
        <p>Read <a href=d>this</a>.<!-- no --><script>no()</script> Then 10<sup>3</sup> more.
        <p hidden>No.<div class=menu>Soup of the day</div><aside>Mind the point.</aside>
        <p># of pegs<pre># a comment\n  x = 1</pre></article></form>
        <footer>Privacy</footer></body></html><p>Late."""
    assert blocks(tmp_path, "a.html", page) == [
        "# Pegs",
        "Read this. Then 10^3 more.",
        "Soup of the day",
        "Mind the point.",
        r"\# of pegs",
        "```\n# a comment\n  x = 1\n```",
        "Late.",
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><th rowspan=2>Tent<th colspan=2>Price<tr><th>New<th>Used"
            "<tr><td rowspan=2>Lark<td>9<td>5<tr><td colspan=2>Sold",
            [
                "| Tent: Lark | Price New: 9 | Price Used: 5 |",
                "| Tent: Lark | Price New, Price Used: Sold |",
            ],
        ),
        (
            "<tr><td>Colour<td>Red<tr><td>Size<td>Large",
            ["| Colour | Red |", "| Size | Large |"],
        ),
        ("<tr><td><h1>Pegs</h1><p>Six.<td><p>Aside.", ["# Pegs", "Six.", "Aside."]),
        ("<tr><th>Part<th>Note<tr><td>Peg<td>", ["| Part | Note |", "| Part: Peg |"]),
    ],
)
def test_tables_that_are_not_plain_grids(tmp_path, rows, expected):
    assert blocks(tmp_path, "a.html", f"<table>{rows}</table>") == expected


def test_word_keeps_headings_lists_and_columns(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Spares", 0)
    document.add_heading("Pegs", 2)
    document.add_paragraph("Push.", "List Number")
    table = document.add_table(3, 3)
    for row, texts in zip(table.rows, ["Part Size Price", "Peg 16 $9", "x 24 $17"]):
        for cell, text in zip(row.cells, texts.split()):
            cell.text = text
    late = table.rows[2]._tr
    late.remove(late.tc_lst[0])
    late.insert(0, parse_xml(f'<w:trPr {nsdecls("w")}><w:gridBefore w:val="1"/></w:trPr>'))
    assert blocks(tmp_path, "a.docx", saved(document)) == [
        "# Spares",
        "## Pegs",
        "1. Push.",
        "| Part: Peg | Size: 16 | Price: $9 |",
        "| Size: 24 | Price: $17 |",
    ]


def test_restructured_text_keeps_sphinx_text_and_opens_no_other_file(tmp_path):
    (tmp_path / "other.txt").write_text("Elsewhere.", encoding="utf-8")
    text = (
        f"Pay\n===\n\n.. include:: {tmp_path / 'other.txt'}\n\nCards\n-----\n\n"
        ".. deprecated:: 2.0\n   Use :func:`~shop.pay`.\n\n"
        ".. code-block:: python\n   :linenos:\n\n   # pay\n\n"
        "==== =====\nPart Price\n==== =====\nPeg  $9\n==== =====\n"
    )
    assert blocks(tmp_path, "a.rst", text) == [
        "# Pay",
        "## Cards",
        "deprecated: 2.0",
        "Use shop.pay.",
        "```\n# pay\n```",
        "| Part: Peg | Price: $9 |",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Part;Price\nCafé peg;9,50 €",
        "sep=;\nPart;Price\n;\n\nCafé peg;9,50 €\n",
        "Part\tPrice\t\nCafé peg\t9,50 €\t\n",
        'Spares,\n\nPart, Price\n"Café\npeg", "9,50 €"\n',
    ],
)
def test_a_sheet_as_spreadsheets_save_it(tmp_path, text):
    assert [block for block in blocks(tmp_path, "a.csv", text) if block != "Spares"] == [ROW]


def test_notes_above_a_sheet_and_a_blank_corner_do_not_hide_its_header(tmp_path):
    text = "Exported,2026-05-01\n,New,Used\nPeg,9,5\n"
    assert blocks(tmp_path, "a.csv", text) == ["Exported 2026-05-01", "| Peg | New: 9 | Used: 5 |"]


def test_every_chunk_of_a_long_record_knows_whose_it_is(tmp_path):
    records = [{"title": name, "text": f"{name} is good. " * 90} for name in ("Peg", "Pole")]
    blocks(tmp_path, "a.jsonl", "\n".join(map(json.dumps, records)))
    chunks = chunk_document(load_documents(tmp_path)[0])
    assert len(chunks) > 4 and all(chunk.heading[0] in chunk.text for chunk in chunks)


def archive(name, content):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as packed:
        packed.writestr(name, content)
    return file.getvalue()


def test_each_bad_file_is_skipped_with_its_own_cause(tmp_path, capsys):
    old = b"\xd0\xcf\x11\xe0"
    bad = {
        "half.docx": (saved(docx.Document())[:900], "is cut off"),
        "blank.docx": (saved(docx.Document()), "is empty"),
        "locked.docx": (old + "EncryptedPackage".encode("utf-16-le"), "is locked"),
        "renamed.docx": (old, "is in Word's old .doc format"),
        "other.docx": (archive("a.txt", "x"), "is an archive, but not a Word file"),
        "broken.docx": (archive("word/document.xml", "<w:"), "could not be parsed"),
        "huge.docx": (archive("word/document.xml", b" " * (MAX_XML_BYTES + 1)), "unpacks to over"),
        "app.html": (b"<div id=app></div><script>go()</script>", "has no text until its scripts"),
        "deep.html": (b"<div>" * 5000 + b"Deep.", "is too deeply nested"),
        "quote.csv": (b'a,b\n1,"2\n3,4\n', 'has a " that is never closed'),
        "half.jsonl": (b'{"a": 1}\n{"a": ', "line 2: is not JSON"),
        "half.ipynb": (b'{"cells": [', "is not valid JSON"),
        "list.ipynb": (b"[1]", "is JSON, but not a notebook"),
        "sheet.xls": (b"PK", "Save it as .xlsx"),
    }
    for name, (content, _) in bad.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "~$lock.docx").write_bytes(b"x")
    (tmp_path / "good.txt").write_bytes(b"Fine.")
    assert [document.id for document in load_documents(tmp_path)] == ["good.txt"]
    said = [line for line in capsys.readouterr().err.splitlines() if line.startswith("Skipped")]
    assert len(said) == len(bad)
    for name, (_, cause) in bad.items():
        assert any(name in line and cause in line for line in said), name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("questions.csv", "My test;\nQuestion;Answer\nWhy?;So.\n"),
        ("questions.jsonl", '{"format": 1}\n{"question": "Why?", "answer": "So."}'),
        ("questions.yaml", "- question: Why?\n  answer: So.\n"),
        ("exam.csv", "Query,File,Quote 1\nWhy?,a.md,So.\n"),
        ("exam.jsonl", '{"question": "Why?", "mustSay": ["So"]}'),
        ("exam.jsonl", '{"question": "Why?", "evidence": []}'),
    ],
)
def test_a_question_file_is_not_indexed_with_its_folder(tmp_path, capsys, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "faq.csv").write_text("question,answer\nOpen?,Yes.", encoding="utf-8")
    assert [document.id for document in load_documents(tmp_path)] == ["faq.csv"]
    said = capsys.readouterr().err
    assert f"{name}: holds test questions" in said and "faq.csv: was read as a document" in said


@pytest.mark.parametrize(
    "name", ["a.pdf", "a.docx", "a.xlsx", "a.pptx", "a.ipynb", "a.csv", "a.jsonl", "a.html"]
)
def test_a_file_over_its_limit_is_refused_unread(tmp_path, monkeypatch, name):
    monkeypatch.setattr("course.loading.formats.MAX_BYTES_WITH_PICTURES", 20_000_000)
    with (tmp_path / name).open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(InputError, match="over the limit of 20 MB"):
        load_documents(tmp_path / name)
