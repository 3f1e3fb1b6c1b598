"""PDFs that are drawn here, so that each test shows the layout that it is about."""

import zlib

import numpy as np
import pdfplumber
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from course import SAMPLES, Index, InputError, _extras, load_documents, load_questions
from course.loading import pdf
from course.rag import paragraphs
from course.rag.chunking import CHUNKERS, chunk_document

pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
PICTURE = object()
ROWS = [[f"SP-{n:03}", f"Part number {n}", f"${n}"] for n in range(120)]
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path_factory.mktemp("cache")))


def draw(path, *pages, **options):
    """A page is a list of (x, distance from the top, text), perhaps with a font and a size."""
    canvas = Canvas(str(path), pagesize=(600, 800), **options)
    for page in pages:
        if page is PICTURE:
            canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 600, 800)
        for x, y, text, *font in [] if page is PICTURE else page:
            canvas.setFont(*font or ("Vera", 10))
            canvas.drawString(x, 800 - y, text)
        canvas.showPage()
    canvas.save()
    return path


def column(x, *lines, top=200):
    return [(x, top + 12 * number, line) for number, line in enumerate(lines)]


def blocks(path):
    return load_documents(path)[0].text.strip().split("\n\n")


def test_words_that_printing_broke_are_spelt_plainly(tmp_path):
    lines = ["The ﬂysheet ﬁts and is water-", "proof on the well-known TN-", "204, a well-"]
    path = draw(tmp_path / "a.PDF", column(50, *lines, "known tent."))
    assert blocks(path) == [
        "The flysheet fits and is waterproof on the well-known TN-204, a well-known tent."
    ]


def test_gaps_become_spaces_and_chinese_lines_join_without_one(tmp_path):
    words = [(50, 200, "No"), (67, 200, "spaces"), (105, 200, "drawn.")]
    chinese = [(50, y, t, "STSong-Light", 10) for y, t in [(200, "三十天内可以退"), (212, "货。")]]
    assert blocks(draw(tmp_path / "a.pdf", words, chinese)) == [
        "No spaces drawn.",
        "三十天内可以退货。",
    ]


@pytest.mark.parametrize("white", [(1,), (1, 1, 1), (0, 0, 0, 0)])
def test_text_is_hidden_in_a_font_that_is_not_in_the_file_too(tmp_path, white):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(600, 800))
    canvas.setFont("STSong-Light", 12)
    canvas.drawString(50, 600, "三十天内可以退货。")
    canvas.drawString(50, 550, "TN-204 帐篷")  # its Latin letters can be drawn without the font
    canvas.drawString(700, 500, "页面之外")
    canvas.drawString(50, 200, "盖住的字")
    canvas.saveState()
    canvas.drawString(50, 150, "隐形的字", mode=3)
    canvas.restoreState()
    canvas.drawString(50, 400, "涂黑的字")
    canvas.rect(40, 390, 100, 30, fill=1)
    paint = {1: canvas.setFillGray, 3: canvas.setFillColorRGB, 4: canvas.setFillColorCMYK}
    paint[len(white)](*white)
    canvas.drawString(50, 300, "白色的字")
    canvas.rect(40, 190, 100, 30, fill=1, stroke=0)
    canvas.save()
    assert blocks(tmp_path / "a.pdf") == ["三十天内可以退货。", "TN-204 帐篷"]


@pytest.mark.parametrize("shown", ["Returns: ", "退货 "])
def test_stand_ins_do_not_spill_onto_the_hidden_word_after_them(tmp_path, shown):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(600, 800))
    canvas.setFont("STSong-Light", 12)
    canvas.drawString(50, 600, shown)
    canvas.setFillGray(1)
    canvas.drawString(52 + canvas.stringWidth(shown), 600, "白色的字")
    canvas.save()
    assert blocks(tmp_path / "a.pdf") == [shown.strip()]


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
@pytest.mark.parametrize("in_a_form", [False, True])
def test_a_line_in_a_missing_font_loses_only_its_covered_words(tmp_path, angle, in_a_form):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(600, 600))
    canvas.translate(300, 300)
    canvas.rotate(angle)
    if in_a_form:
        canvas.beginForm("line", -300, -300, 300, 300)
    canvas.setFont("STSong-Light", 10)
    canvas.drawString(0, 0, "密码是 芝麻开门 请勿外传 好")
    if in_a_form:
        canvas.endForm()
        canvas.doForm("line")
    canvas.setFillGray(1)
    canvas.rect(31, -5, 42, 20, fill=1, stroke=0)
    canvas.save()
    assert "".join(load_documents(tmp_path / "a.pdf")[0].text.split()) == "密码是请勿外传好"


@pytest.mark.parametrize("order", [lambda item: item[0], lambda item: item[1], lambda i: -i[0]])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_in_turn_however_they_were_drawn(tmp_path, order, count):
    texts = [[f"column {c} has line {n} of its text" for n in "abcd"] for c in range(count)]
    items = [item for c, lines in enumerate(texts) for item in column(30 + 185 * c, *lines)]
    title = (30, 165, "A title that runs across the columns", "Helvetica-Bold", 20)
    path = draw(tmp_path / "a.pdf", [title, *sorted(items, key=order)])
    assert blocks(path) == [f"# {title[2]}", " ".join(sum(texts, []))]


def test_running_lines_go_and_numbered_headings_stay(tmp_path):
    pages = [
        [
            (50, 30, "Tarnwick manual"),
            (50, 80, f"Chapter {n}", "Helvetica-Bold", 16),
            (50, 120, f"All about {subject}, at some length."),
            (50, 770, f"Printed in 2026, sheet {n + 10}"),
        ]
        for n, subject in enumerate(["tents", "stoves", "packs"], start=1)
    ]
    (document,) = load_documents(draw(tmp_path / "a.pdf", *pages))
    assert "manual" not in document.text and "sheet" not in document.text
    assert [chunk.place for chunk in chunk_document(document)] == [
        f"a.pdf, page {n} > Chapter {n}" for n in (1, 2, 3)
    ]


def test_a_sentence_stays_whole_on_the_page_where_it_begins(tmp_path):
    pages = column(50, "The tent is water-"), column(50, "proof. It is green."), []
    (document,) = load_documents(draw(tmp_path / "a.pdf", *pages, column(50, "The end.")))
    found = [(chunk.page, chunk.text) for chunk in chunk_document(document)]
    assert found == [(1, "The tent is waterproof."), (2, "It is green."), (4, "The end.")]


def long_table(path, **options):
    table = Table([["Code", "Part", "Price"], *ROWS], rowHeights=17, **options)
    SimpleDocTemplate(str(path)).build([table])
    return path


@pytest.mark.parametrize("repeat", [0, 1])
@pytest.mark.parametrize("style", [GRID, [], [("FONT", (0, 0), (-1, 0), "Helvetica-Bold"), *GRID]])
@pytest.mark.slow
def test_every_row_of_a_long_table_has_its_headers(tmp_path, style, repeat):
    path = long_table(tmp_path / "a.pdf", style=style, repeatRows=repeat)
    assert blocks(path) == ["| Code: {} | Part: {} | Price: {} |".format(*row) for row in ROWS]


def test_every_chunker_gives_a_row_the_page_that_it_is_printed_on(tmp_path):

    path = long_table(tmp_path / "a.pdf", style=GRID)
    with pdfplumber.open(path) as opened:
        printed = [page.extract_text() for page in opened.pages]
    (document,) = load_documents(path)
    alike = {"embed": lambda texts: np.ones((len(texts), 1))}
    ways = [chunk_document(document, chunker=name, overlap=80, **alike) for name in CHUNKERS]
    for chunks in [*ways, paragraphs(document)]:
        for code, *_ in ROWS:
            (page,) = {chunk.page for chunk in chunks if code in chunk.text}
            assert code in printed[page - 1]


def test_a_search_cites_the_page_of_a_row_with_and_without_the_cache(tmp_path, monkeypatch):
    path = long_table(tmp_path / "a.pdf", style=GRID)
    for _ in range(2):
        (hit,) = Index(path, size=300).search("SP-100", k=1, retriever="bm25", rerank=False)
        assert "Price: $100" in hit.chunk.text and hit.chunk.place == "a.pdf, page 3"
        monkeypatch.setattr(pdf, "_parse", None)  # the second round must not need it


def test_a_changed_file_is_parsed_again(tmp_path):
    for text in "First.", "Second.":
        assert blocks(draw(tmp_path / "a.pdf", column(50, text))) == [text]


def test_each_bad_pdf_is_skipped_with_its_own_cause(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(_extras, "_is_installed", lambda _: False)  # test_pictures.py has OCR
    good = draw(tmp_path / "good.pdf", column(50, "Fine."), PICTURE).read_bytes()
    draw(tmp_path / "scan.pdf", PICTURE)
    draw(tmp_path / "blank.pdf", [])
    draw(tmp_path / "locked.pdf", column(50, "Secret."), encrypt="password")
    (tmp_path / "half.pdf").write_bytes(good[: len(good) // 2])
    (tmp_path / "nothing.pdf").write_bytes(b"")
    (tmp_path / "page.pdf").write_bytes(b"<html>Not found</html>")
    (tmp_path / "noise.pdf").write_bytes(b"%PDF-1.4\nnoise\n%%EOF")
    assert [document.id for document in load_documents(tmp_path)] == ["good.pdf"]
    said = capsys.readouterr().err
    for cause in [
        "scan.pdf: is a scan",
        "blank.pdf: is empty",
        "locked.pdf: is locked with a password",
        "half.pdf: is cut off",
        "nothing.pdf: is empty",
        "page.pdf: is not a PDF",
        "noise.pdf: could not be parsed",
        "good.pdf: these pages have no text that can be read without OCR: 2.",
    ]:
        assert cause in said


def test_too_many_pages_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 2)
    with pytest.raises(InputError, match="over the limit of 2 pages"):
        load_documents(draw(tmp_path / "a.pdf", [], [], []))


@pytest.mark.parametrize("times", [1, 2])
def test_a_small_pdf_that_unpacks_huge_is_refused(tmp_path, times):
    data = b" " * (pdf.MAX_STREAM_BYTES + 1)
    for _ in range(times):
        data = zlib.compress(data, 1)
    head = b"%PDF-1.4\n1 0 obj <</Filter [" + b"/FlateDecode" * times + b"]>>\nstream\n"
    (tmp_path / "a.pdf").write_bytes(head + data + b"\nendstream endobj\n%%EOF")
    with pytest.raises(InputError, match="unpacks to over the limit"):
        load_documents(tmp_path / "a.pdf")


@pytest.mark.slow
def test_the_printed_help_centre_gives_back_the_handbooks_evidence():
    text = load_documents(SAMPLES / "help-centre.pdf")[0].text
    evidence = [e for question in load_questions() for e in question.evidence]
    quotes = [e.quote for e in evidence if e.document.startswith("help/")]
    cells = [cell.strip() for quote in quotes for cell in quote.split("|")]
    assert len(cells) > 100 and [cell for cell in cells if cell not in text] == []
    # This table runs from the foot of one column to the head of the next.
    assert "| Code: E-741 | What has happened: An address line" in text
