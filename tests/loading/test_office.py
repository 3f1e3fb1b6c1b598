"""Excel and PowerPoint, on files that are made here."""

import datetime
import io

import openpyxl
import pptx
import pytest
import xlsxwriter
from openpyxl.styles import Font
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from course import InputError
from course.loading import office
from course.rag.chunking import chunk_document
from tests.loading.files import blocks, load, saved

DAY = datetime.datetime(2026, 1, 12, 14, 5)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (-3, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$(3.00)"),
        (-3, '0.0" kg"', "-3.0 kg"),
        (-3, 'General" kg"', "-3 kg"),
        (-0.2, "0", "0"),
        (123, "00000", "00123"),
        (5551234, "000\\-0000", "555-1234"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (DAY, "d mmmm yyyy", "12 January 2026"),
        (DAY, "ddddd d mmmmmm yyyyy", "Monday 12 January 2026"),
        (DAY, "mm-dd-yy", "2026-01-12"),
        (DAY, "ddd dd/mm/yy hh:mm", "Mon 12/01/26 14:05"),
        (DAY, "DD.MM.YYYY", "12.01.2026"),
        (DAY, 'm"月"d"日"h"时"mm"分"', "1月12日14时05分"),
        (DAY.time(), "h:mm AM/PM", "2:05 PM"),
        (datetime.timedelta(hours=30), "[h]:mm", "30:00"),
        (True, "General", "TRUE"),
    ],
)
def test_a_value_is_read_as_its_cell_shows_it(tmp_path, value, form, shown):
    book, sheet = workbook(["Part", "Value"], ["Peg", value])
    sheet["B2"].number_format = form
    assert blocks(tmp_path, "a.xlsx", saved(book))[1] == f"| Part: Peg | Value: {shown} |"


def test_every_sheet_with_its_titles_and_merged_cells_and_nothing_hidden(tmp_path, capsys):
    book, sheet = workbook(
        ["Spares"],
        [],
        ["Tent", "Part", "Cost", "Price"],
        ["Lark", "Peg", 1, 9],
        [None, "Pole", 2, 20],
        ["Wren", "Secret", 3, 4],
        ["Wren", None, 3, 5],
        ["Kite", "Zip", 3, "=D4*2"],
    )
    sheet.merge_cells("A1:D1")
    sheet.merge_cells("A4:A5")
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["C"].hidden = True
    sheet["D5"].font = sheet["XFD1048576"].font = Font(strike=True)
    book.create_sheet("Hours").append(["We open at nine."])
    (secret := book.create_sheet("Pay")).append(["Secret"])
    secret.sheet_state = "hidden"
    assert blocks(tmp_path, "a.xlsx", saved(book)) == [
        "## Sheet",
        "Spares",
        "| Tent: Lark | Part: Peg | Price: 9 |",
        "| Tent: Lark | Part: Pole |",
        "| Tent: Wren | Price: 5 |",
        "| Tent: Kite | Part: Zip |",
        "## Hours",
        "| We open at nine. |",
    ]
    said = capsys.readouterr().err
    assert "hidden sheets, rows or columns" in said and "formulas have no saved value" in said


def test_a_header_of_two_rows(tmp_path):
    book, sheet = workbook(["Tent", "Price"], [None, "New", "Used"], ["Lark", 9, 5])
    sheet.merge_cells("A1:A2")
    sheet.merge_cells("B1:C1")
    assert blocks(tmp_path, "a.xlsx", saved(book))[1:] == [
        "| Tent: Lark | Price New: 9 | Price Used: 5 |"
    ]


def test_a_formula_that_was_never_worked_out_is_not_read_as_zero(tmp_path):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Part", "Price", "Twice"])
        sheet.write_row(1, 0, ["Peg", 9, "=B2*2"])
        sheet.insert_textbox(4, 0, "Tax & post are extra.")
    found = blocks(tmp_path, "a.xlsx", file.getvalue())
    assert found[-3:] == ["| Part: Peg | Price: 9 |", "## Text boxes", "Tax & post are extra."]


def test_a_text_box_on_a_hidden_sheet_or_struck_out_is_left_out(tmp_path):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        shown, hidden = book.add_worksheet(), book.add_worksheet()
        shown.insert_textbox(0, 0, "Post is extra.")
        shown.insert_textbox(9, 0, "Post is free.", {"font": {"italic": True}})
        hidden.insert_textbox(0, 0, "Secret")
        hidden.hide()
    parts = office.unpack(file.getvalue(), ".xlsx")
    drawing = "xl/drawings/drawing1.xml"  # XlsxWriter cannot strike out a box's text
    parts[drawing] = parts[drawing].replace(b' i="1"', b' strike="sngStrike"')
    found = blocks(tmp_path, "a.xlsx", office.packed(parts).getvalue())
    assert found == ["## Text boxes", "Post is extra."]


def test_a_cell_keeps_its_powers_and_loses_what_is_struck_out(tmp_path):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        struck, raised = (book.add_format({look: 1}) for look in ("font_strikeout", "font_script"))
        book.add_worksheet().write_rich_string(0, 0, struck, "99", "10", raised, "3", " cells")
    assert blocks(tmp_path, "a.xlsx", file.getvalue())[1] == "| 10^3 cells |"


def test_a_vast_merged_range_is_refused_unread(tmp_path):
    book, sheet = workbook(["Title"])
    sheet.merge_cells("A1:B1")
    parts = office.unpack(saved(book), ".xlsx")
    vast = {name: xml.replace(b"A1:B1", b"A1:XFD99999") for name, xml in parts.items()}
    with pytest.raises(InputError, match="over the limit of 1,000,000 merged"):
        load(tmp_path, "a.xlsx", office.packed(vast).getvalue())


def deck():
    slides = pptx.Presentation()
    first, hidden, last = (slides.slides.add_slide(slides.slide_layouts[n]) for n in (1, 1, 5))
    first.shapes.title.text, hidden.shapes.title.text = "Rules <b>", "Secret"
    hidden.element.set("show", "0")
    body = first.placeholders[1].text_frame
    body.text = "Never:\nsmoke\nSecret\nShut the door."
    body.paragraphs[1].level = 1
    body.paragraphs[2].runs[0].font._element.set("strike", "sngStrike")
    first.shapes.add_textbox(-900, 0, 100, 100).text = "Secret"
    first.notes_slide.notes_text_frame.text = "Say it twice."
    table = last.shapes.add_table(2, 2, 0, 10, 99, 99).table
    for cell, text in zip(table.iter_cells(), ["Part", "Price", "Peg", "$9"]):
        cell.text = text
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Grouped."
    (data := CategoryChartData(number_format="0%")).categories = ["May"]
    data.add_series("Sold", [0.25])
    last.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 20, 99, 99, data)
    return saved(slides)


def test_a_deck_has_a_page_for_each_slide(tmp_path):
    assert blocks(tmp_path, "a.pptx", deck()) == [
        "## Rules <b>",
        "- Never:",
        "  - smoke",
        "- Shut the door.",
        "Say it twice.",
        "## Slide 3",
        "| Part: Peg | Price: $9 |",
        "Grouped.",
        "| May | Sold: 25% |",
    ]
    assert [chunk.page for chunk in chunk_document(load(tmp_path, "a.pptx", deck()))] == [1, 3]


@pytest.mark.parametrize("name", ["a.xlsx", "a.pptx"])
def test_they_have_the_limits_and_messages_of_word(tmp_path, monkeypatch, name):
    good = deck() if name == "a.pptx" else saved(workbook(["Fine."])[0])
    for content, cause in (
        (good[:900], "is cut off"),
        (b"\xd0\xcf\x11\xe0", "old"),
        (b"x", "is not"),
    ):
        with pytest.raises(InputError, match=cause):
            load(tmp_path, name, content)
    monkeypatch.setattr(office, "MAX_XML_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over the limit"):
        load(tmp_path, name, good)
