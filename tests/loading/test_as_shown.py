"""What loads from Word, HTML, PDF and CSV is what a reader of the file sees."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFString
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from course import InputError
from course.loading.pdf.page import _as_read
from course.pipeline.verify import judge_text
from course.rag.chunking import chunk_document
from course.rag.units import together, units
from tests.loading.files import blocks, load, saved

W = nsdecls("w", "m", "w14")


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, numbering=(), document=None):
    document = document or docx.Document()
    for inside in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {W}>{inside}</w:p>"))
    for rule in numbering:
        document.part.numbering_part.element.append(parse_xml(rule.replace(" ", f" {W} ", 1)))
    return saved(document)


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    "look",
    [
        "<w:strike/>",
        "<w:dstrike/>",
        "<w:vanish/>",
        '<w:color w:val="FFFFFF"/>',
        '<w:rStyle w:val="Gone"/>',
    ],
)
def test_word_leaves_out_struck_and_hidden_text(tmp_path, look):
    document = docx.Document()
    document.styles.add_style("Base", 2).font.hidden = True
    document.styles.add_style("Gone", 2).base_style = document.styles["Base"]
    price = run("It costs $") + run("18", look) + run("24.", '<w:strike w:val="0"/>')
    assert blocks(
        tmp_path, "a.docx", word(price, run("Dogs may come.", look), document=document)
    ) == ["It costs $24."]


@pytest.mark.parametrize(
    ("inside", "shown"),
    [
        (f"<m:oMath>{maths('12%')}</m:oMath>", "12%"),
        (
            f"<m:oMath><m:f><m:num>{maths('a+1')}</m:num><m:den>{maths(2)}</m:den></m:f></m:oMath>",
            "(a+1)/2",
        ),
        (
            f"<m:oMath><m:sSup><m:e>{maths(10)}</m:e><m:sup>{maths(3)}</m:sup></m:sSup></m:oMath>",
            "10^3",
        ),
        (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "μg"),
        (f'<w:fldSimple w:instr="DOCPROPERTY Fee">{run("$9")}</w:fldSimple>', "$9"),
        (
            '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/>'
            '<w:listEntry w:val="red"/><w:listEntry w:val="blue"/></w:ddList></w:ffData>'
            "</w:fldChar>"
            '</w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>',
            "blue",
        ),
        *(
            (
                f'<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="{on}"/></w14:checkbox>'
                f"</w:sdtPr><w:sdtContent>{run('?')}</w:sdtContent></w:sdt>",
                box,
            )
            for on, box in enumerate("☐☒")
        ),
    ],
)
def test_word_keeps_equations_fields_and_boxes(tmp_path, inside, shown):
    assert blocks(tmp_path, "a.docx", word(run("It is ") + inside)) == [f"It is {shown}"]


def test_word_numbers_its_lists_as_word_does(tmp_path):
    level = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/>'
    level += "</w:lvl>"
    levels = level.format(0, "decimal", "%1.") + level.format(1, "lowerLetter", "%1(%2)")
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    rules = [
        f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>',
        '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
        f'<w:num w:numId="91"><w:abstractNumId w:val="90"/>{again}</w:num>',
    ]
    item = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr></w:pPr>'
    steps = [item.format(*place) + run("Go.") for place in [(0, 90), (1, 90), (0, 90), (0, 91)]]
    content = word(run("Steps", "<w:b/>"), *steps[:2], run("Mind it."), *steps[2:], numbering=rules)
    assert blocks(tmp_path, "a.docx", content) == [
        "###### Steps",
        "1. Go.",
        "   - 1(a) Go.",
        "Mind it.",
        "2. Go.",
        "7. Go.",
    ]


def test_a_footnote_in_word_is_selected_with_its_sentence(tmp_path):
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    file = io.BytesIO(
        word(run("A locker") + mark + run(" costs $12. Hooks are free."), run("Parking."))
    )
    with zipfile.ZipFile(file, "a") as archive:
        note = f'<w:footnote w:id="2"><w:p>{run("Not for students.")}</w:p></w:footnote>'
        archive.writestr("word/footnotes.xml", f"<w:footnotes {W}>{note}</w:footnotes>")
    found = units(load(tmp_path, "a.docx", file.getvalue()).text)
    family = [unit for unit in found if unit.family == found[0].family]
    assert together(family) == "A locker costs $12. Footnote: Not for students."
    assert found[-1].text == "Parking."


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>$<s>1</s><del>2</del><b style='text-decoration:line-through'>3</b>4", ["$4"]),
        (
            "<style>.was{text-decoration:line-through} p.x{display:none} #y{display:block}"
            "@media print{p{display:none}}</style><p>$<i class=was>1</i>2<p class=x>No."
            "<p class=x id=y>Yes.",
            ["$2", "Yes."],
        ),
        (
            "<p><input type=checkbox checked>Fire<p><input type=checkbox>Flood",
            ["☒ Fire", "☐ Flood"],
        ),
        (
            "<p>Size: <input value=7><input type=hidden value=x> <select><option>a"
            "<option selected>b</select>",
            ["Size: 7 b"],
        ),
        (
            "<table><tr><th>Plan<th>Export<th>Help<tr><td>Basic<td><i class='fa fa-times'></i>"
            "<td><img src='img/tick.png'><tr><td>Pro<td><svg aria-label=Included></svg>"
            "<td><img alt='Not included'></table>",
            ["| Plan: Basic | Export: ✗ | Help: ✓ |", "| Plan: Pro | Export: ✓ | Help: ✗ |"],
        ),
        (
            "<p>It is $9.<sup><a href=#fn:1>1</a></sup><h2>Other</h2><ol>"
            "<li id=fn:1>Not on Sundays. <a href=#fnref:1>↩</a></ol>",
            ["It is $9. Footnote: Not on Sundays.", "## Other"],
        ),
        (
            "<ol reversed><li>A<li>B</ol><ol type=a start=2><li>C<li value=5>D</ol>",
            ["2. A", "1. B", "- b. C", "- e. D"],
        ),
        ("<p style='display:flex'><b>Qty 1</b><b>20 dollars</b>", ["Qty 1 20 dollars"]),
        ("<p>$9<sup>99</sup><p>2<sup>1</sup>/<sub>2</sub>", ["$9.99", "2 1/2"]),
        ("<p>10<sup>3</sup>/mL at 2 m<sup>2</sup>/s", ["10^3/mL at 2 m^2/s"]),
        (
            "<style>p{display:none}@media(min-width:9em){p{display:block}}</style><p>Wide.",
            ["Wide."],
        ),
        ("<p>Seen.<p style='color:#fff;background:#fff'>No.", ["Seen."]),
        ("<p><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup", ["1/2 cup"]),
        (
            "<h3><button aria-controls=a>Guests?</button></h3><div id=a hidden>One.</div>"
            "<div class=faq><b>Parking?</b><div style='display:none'>Six.</div></div>"
            "<details><summary>Dogs?</summary>Never.</details><div hidden>Draft.</div>",
            ["### Guests?", "One.", "Parking?", "Six.", "Dogs?", "Never."],
        ),
    ],
)
def test_a_web_page_as_a_browser_draws_it(tmp_path, page, expected):
    assert blocks(tmp_path, "a.html", page) == expected


def test_the_models_read_marks_as_words():
    assert [unit.text for unit in units("☐ Flood.\n\n| Help: ✓ |")] == [
        "(not ticked) Flood.",
        "| Help: (yes) |",
    ]


@pytest.fixture
def canvas():
    return Canvas(io.BytesIO(), pagesize=(600, 800))


def test_a_pdf_loses_all_text_that_cannot_be_seen(tmp_path, canvas):
    canvas.setCropBox((0, 100, 600, 800))
    canvas.drawString(50, 700, "A pass costs $18 $24 a day.")
    left, right = (50 + canvas.stringWidth(f"A pass costs {end}") for end in ("", "$18"))
    canvas.line(left, 703.5, right, 703.5)
    canvas.line(50, 698, left, 698)  # an underline
    for x, y in (700, 600), (50, 50), (50, 500):
        canvas.drawString(x, y, "Secret words.")
    canvas.rect(45, 495, 200, 18, fill=1)
    canvas.rect(45, 295, 200, 18, fill=1)
    canvas.setFillGray(1)
    canvas.drawString(50, 400, "Secret words.")
    canvas.drawString(50, 300, "White on black.")
    canvas.setFillGray(0)
    canvas.drawString(50, 200, "Secret words.", mode=3)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == [
        "A pass costs $24 a day.",
        "White on black.",
    ]


@pytest.mark.parametrize(
    ("font", "text"),
    [("Times-Roman", "Don’t pay €9."), ("Vera", "Take Ω ≠ π."), ("ZapfDingbats", "✓")],
)
def test_hidden_text_in_a_font_of_its_own_is_lost_too(tmp_path, canvas, font, text):
    registerFont(TTFont("Vera", "Vera.ttf"))
    canvas.drawString(50, 700, "Seen.")
    canvas.setFillGray(1)
    canvas.setFont(font, 10)
    canvas.drawString(50, 400, text)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == ["Seen."]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("corner", [0, 300, -300])
def test_no_text_is_lost_wherever_the_page_lies(tmp_path, corner, turn):
    """Its size is inherited from the list of pages, and it may not start at zero."""
    drawing = f"BT /F 9 Tf {corner + 700} {corner + 1000} Td (Far corner.) Tj "
    drawing += "-650 -500 Td (Near side.) Tj ET"
    size = f"/MediaBox[{corner} {corner} {corner + 842} {corner + 1191}]"
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count 1/Kids[3 0 R]{size}>>",
        f"<</Type/Page/Parent 2 0 R/Rotate {turn}/Contents 4 0 R/Resources<</Font<</F {font}>>>>>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, start=1))
    content = f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"
    assert blocks(tmp_path, "a.pdf", content) == ["Far corner.", "Near side."]


def test_radio_buttons_and_what_a_reviewer_types_or_strikes(tmp_path, canvas):
    for y, label in (700, "Small"), (670, "Large"):
        canvas.drawString(50, y, label)
        canvas.acroForm.radio(name="size", value=label, selected=y == 670, x=200, y=y - 5)
    canvas.drawString(50, 400, "Dogs may come.")
    for kind, box in ("/FreeText", [50, 500, 200, 520]), ("/StrikeOut", [50, 397, 140, 410]):
        mark = {"Subtype": kind, "Rect": PDFArray(box), "Contents": PDFString("Café shut.")}
        canvas._addAnnotation(PDFDictionary(mark))
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == ["Small ☐", "Large ☒", "Café shut."]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_filled_form(tmp_path, turn):
    canvas = Canvas(io.BytesIO(), pagesize=(800, 800), cropBox=(20, 40, 780, 790))
    canvas.setPageRotation(turn)
    for y, label in (700, "Heat:"), (670, "Glaze:"), (640, "Deposit paid"), (610, "Keys given"):
        canvas.drawString(50, y, label)
    canvas.acroForm.textfield(value="1240 degrees", x=200, y=695, height=20)
    canvas.acroForm.choice(
        value="c", options=[("Celadon", "c"), ("Ash", "a")], x=200, y=665, height=20
    )
    canvas.acroForm.checkbox(x=200, y=635)
    canvas.acroForm.checkbox(x=200, y=605, checked=True)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == [
        "Heat: 1240 degrees",
        "Glaze: Celadon",
        "Deposit paid ☐",
        "Keys given ☒",
    ]


@pytest.mark.parametrize("shown_turned", [0, 90])
@pytest.mark.parametrize("drawn_turned", [0, 90, 180, 270])
def test_a_table_is_read_whichever_way_it_is_turned(tmp_path, drawn_turned, shown_turned):
    canvas = Canvas(io.BytesIO(), pagesize=(700, 700))
    canvas.setPageRotation(shown_turned)
    canvas.drawString(50, 600, "These are the fees for firing, as the committee has set them.")
    canvas.translate(300, 300)
    canvas.rotate(drawn_turned)
    table = Table(
        [["Kiln", "Size", "Fee"], ["Small", "40", "$12"]],
        style=[("GRID", (0, 0), (-1, -1), 1, "black")],
    )
    table.wrapOn(canvas, 0, 0)
    table.drawOn(canvas, 0, 0)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata())[1:] == [
        "| Kiln: Small | Size: 40 | Fee: $12 |"
    ]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_marks_and_headers_on_end_turn_with_their_page(tmp_path, turn):
    def write(x, y, text, degrees=0):
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(degrees)
        canvas.drawString(0, 0, text)
        canvas.restoreState()

    canvas = Canvas(io.BytesIO(), pagesize=(700, 700))
    canvas.translate(350, 350)
    canvas.rotate(turn)
    canvas.rect(0, 250, 9, 9)
    write(15, 250, "Flood is covered.")
    write(0, 200, "Dogs may come.")
    x, y = canvas.absolutePosition(0, 197)
    far_x, far_y = canvas.absolutePosition(90, 210)
    mark = {"Subtype": "/StrikeOut", "Rect": PDFArray([x, y, far_x, far_y])}
    canvas._addAnnotation(PDFDictionary(mark))
    canvas.grid([0, 80, 110, 140], [100, 20, 0])
    write(3, 25, "Room")
    write(99, 23, "Hot water", 90)
    write(120, 97, "Cold air", 270)
    for x, text in (3, "Attic"), (83, "2"), (113, "4"):
        write(x, 5, text)
    write(-200, -200, "DRAFT", 45)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == [
        "☐ Flood is covered.",
        "| Room: Attic | Hot water: 2 | Cold air: 4 |",
        "DRAFT",
    ]


def test_a_footnote_in_a_pdf_goes_to_its_mark(tmp_path, canvas):
    canvas.drawString(50, 600, "Parking costs $30 a month, and is paid in advance.")
    canvas.drawString(50, 700, "A locker costs $12.")
    end = 50 + canvas.stringWidth("A locker costs $12.")
    canvas.setFontSize(8)
    canvas.drawString(end, 704, "1")
    canvas.drawString(50, 200, "1 Students pay")
    canvas.drawString(50, 190, "nothing.")
    assert (
        blocks(tmp_path, "a.pdf", canvas.getpdfdata())[0]
        == "A locker costs $12. Footnote: Students pay nothing."
    )


def test_two_columns_under_a_bold_header_are_a_table(tmp_path, canvas):
    for y, *cells in (700, "Part", "Price"), (685, "Peg", "$9"), (670, "Pole", "$20"):
        canvas.setFont("Helvetica-Bold" if y == 700 else "Helvetica", 10)
        canvas.drawString(50, y, cells[0])
        canvas.drawString(200, y, cells[1])
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == [
        "| Part: Peg | Price: $9 |",
        "| Part: Pole | Price: $20 |",
    ]


def test_a_line_of_hebrew_is_read_from_the_right_and_its_number_from_the_left():
    assert _as_read("םילקש 1,250 ריחמה") == "המחיר 1,250 שקלים"


@pytest.mark.parametrize(
    "text",
    [
        "Report,Spares\nPart,Price,Stock\nPeg,9,4\nPole,20,5\n",
        "Report,Spares,\n,,\nPart,Price,Stock\nPeg,9,4\nPole,20,5\n",
        "Part,Price,,\nPeg,9,sale,ends Friday\nPole,20,,\nZip,3,,\n",
        "Part,Price,,\nPeg,9,sale,ends Friday\nPole,20,new,today\n",
        'Part,Price,Size\nPeg,9,6" long\nPole,20,"two\nlines"\n',
        "Room,Seats\nHall,90\n\nPart,Price\nPole,20\n",
    ],
)
def test_a_row_of_csv_is_under_its_own_header(tmp_path, text):
    assert "| Part: Pole | Price: 20 |" in load(tmp_path, "a.csv", text).text


@pytest.mark.parametrize("rest", ['Pole,12" long,20\n', 'Pole,12",20\n', "Pole,long,20\n"])
def test_a_stray_quote_is_named_by_its_line(tmp_path, rest):
    with pytest.raises(InputError, match="line 3 has a"):
        load(tmp_path, "a.csv", f'Part,Size,Price\nZip,small,3\nPeg,"6 inch,9\n{rest}')


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Tea,3\nMilk,5\n", "| Milk | 5 |"),
        ("Size,8,10\nTea,3,4\n", "| Size: Tea | 8: 3 | 10: 4 |"),
        (
            ",Q1,,Q2,\nItem,Qty,Sum,Qty,Sum\nTea,1,2,3,4\n",
            "| Item: Tea | Q1 Qty: 1 | Q1 Sum: 2 | Q2 Qty: 3 | Q2 Sum: 4 |",
        ),
        ("To,Ann,From,Bo\n\nItem,Qty\nTea,1\n", "| Item: Tea | Qty: 1 |"),
    ],
)
def test_sheets_with_no_plain_header(tmp_path, text, last):
    assert blocks(tmp_path, "a.csv", text)[-1] == last


def test_drawn_tick_boxes_and_subscripts_in_a_pdf(tmp_path, canvas):
    canvas.setFontSize(10)
    for y, label in (700, "Vegan"), (680, "Meat"):
        canvas.rect(50, y, 9, 9)
        canvas.drawString(65, y, label)
    canvas.line(50, 700, 59, 709)
    formula = Paragraph("Keep CO<sub>2</sub> low.")
    formula.wrapOn(canvas, 200, 20)
    formula.drawOn(canvas, 50, 600)
    assert blocks(tmp_path, "a.pdf", canvas.getpdfdata()) == ["☒ Vegan", "☐ Meat", "Keep CO2 low."]


def test_a_row_of_units_joins_the_header(tmp_path):
    text = "```csv\nPart,Weight,Stock\n,kg,-\nPeg,9,4\n```\n"
    assert blocks(tmp_path, "a.csv", text) == ["| Part: Peg | Weight kg: 9 | Stock: 4 |"]


def test_a_row_with_an_unquoted_comma_gets_no_wrong_header(tmp_path, capsys):
    found = blocks(tmp_path, "a.csv", "Part,Price\nZip,3\nPeg, steel,9\nPole,20\n")
    assert found[1:] == ["| Peg | steel | 9 |", "| Part: Pole | Price: 20 |"]
    assert "read without it: 3." in capsys.readouterr().err


def test_every_chunk_of_a_markdown_table_has_its_headers(tmp_path):
    rows = "".join(f"| Glaze {n} | ${n} |\n" for n in range(99))
    *table, after = chunk_document(
        load(tmp_path, "a.md", f"| Name | Fee |\n|-|-|\n{rows}\n# End\nBye.")
    )
    assert len(table) > 2 and all("| Name | Fee |" in chunk.search_text for chunk in table)
    assert "Fee" not in after.search_text


@pytest.mark.models
@pytest.mark.parametrize(
    ("page", "claim"),
    [
        ("{} Flood damage is covered.", "Flood damage is covered."),
        ("Deposit paid {}", "The deposit has been paid."),
        ("| Plan: Basic | Export: {} |", "The Basic plan includes export."),
    ],
)
def test_only_a_tick_supports_a_claim(page, claim):
    verdicts = [judge_text(claim, page.format(mark)).verdict for mark in "☒✓☐✗"]
    assert verdicts == ["supported", "supported", "unsupported", "unsupported"]
