"""An Excel workbook: each sheet under its name, with the values as their cells show them."""

import datetime
import re
import warnings
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path
from typing import Any

from course._errors import InputError
from course._status import notice
from course.loading.html import html_text
from course.loading.markdown import heading, joined
from course.loading.office import packed, paragraph_html
from course.loading.sheets import sheet_lines
from course.loading.tables import Cell, Row

MAX_MERGED_CELLS = 1_000_000  # openpyxl makes an object for each
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^>]*\bref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_DIGITS = re.compile(r"(?i)general|\.?[0#](?:[.,]?[0#?])*")
_TOKEN = re.compile(rf'{_DIGITS.pattern}|"[^"]*"|[\\_*].|\[[^\]]*\]|AM/PM|y+|m+|d+|h+|s+|.')
_STRFTIME = {"y": "y", "m": "m", "d": "d", "h": "H", "s": "S"}
_SPELT_OUT = {"yyy": "%Y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy h:mm")  # Excel shows these in each reader's own order


def workbook_text(parts: dict[str, bytes], path: Path) -> str:
    """A notice says what was left out."""
    import openpyxl

    if b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b""):  # its writer put 0 for unknown
        parts = {name: xml.replace(b"</f><v>0</v>", b"</f>") for name, xml in parts.items()}
    xml = b"".join(content for name, content in parts.items() if name.startswith("xl/worksheets/"))
    ranges = (openpyxl.utils.range_boundaries(found.decode()) for found in _RANGE.findall(xml))
    if sum((c - a + 1) * (d - b + 1) for a, b, c, d in ranges) > MAX_MERGED_CELLS:
        raise InputError(f"is over the limit of {MAX_MERGED_CELLS:,} merged or linked cells.")
    with warnings.catch_warnings(action="ignore"):  # it names each feature that it passes over
        book = openpyxl.load_workbook(
            packed(parts), data_only=True, rich_text=True, keep_links=False
        )
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    sections = [(sheet.title, joined(sheet_lines(_rows(sheet))[0])) for sheet in shown]
    sections.append(("Text boxes", "".join(_text_boxes(sheet, parts) for sheet in shown)))
    sizes = [size for s in shown for size in (s.row_dimensions | s.column_dimensions).values()]
    if shown != book.worksheets or any(size.hidden for size in sizes):
        notice(f"{path}: its hidden sheets, rows or columns were left out.")
    if _UNCALCULATED.search(xml):
        notice(f"{path}: some formulas have no saved value. Open it in a spreadsheet, and save it.")
    return "".join(joined([heading(title, 2)]) + text for title, text in sections if text)


def _text_boxes(sheet: Any, parts: dict[str, bytes]) -> str:
    from openpyxl.xml.functions import fromstring

    drawings = [fromstring(parts[r.target]) for r in sheet._rels if r.Type.endswith("/drawing")]
    return html_text("".join(f"<p>{paragraph_html(p)}" for d in drawings for p in d.iter("{*}p")))


def _rows(sheet: Any) -> list[Row]:
    """The rows that hold something, with an empty one for each gap."""
    sizes = sheet.column_dimensions.values()
    hidden = {n for size in sizes if size.hidden for n in range(size.min, size.max + 1)}
    found: dict[int, dict[int, Cell]] = defaultdict(dict)
    for (row, column), cell in sheet._cells.items():  # `iter_rows` would make every empty one too
        if column not in hidden and (text := _cell_text(cell)):
            found[row][column] = Cell(text, column, column + 1)
    for merged in sheet.merged_cells.ranges:
        if first := found[merged.min_row].get(merged.min_col):
            for row in range(merged.min_row, merged.max_row + 1):
                found[row][merged.min_col] = first._replace(right=merged.max_col + 1)
    edge = max((cell.right for cells in found.values() for cell in cells.values()), default=0)
    rows: list[Row] = []
    for number, cells in sorted(found.items()):
        if cells and not sheet.row_dimensions[number].hidden:
            line = [cells[column] for column in sorted(cells)]
            if (len(cells) > 1 or min(cells) > 1) and line[-1].right < edge:
                line.append(Cell("", edge - 1, edge))  # so that no row is wider than another
            rows += [line] if found.get(number - 1) else [[], line]
    return rows


def _cell_text(cell: Any) -> str:
    value, form = cell.value, cell.number_format
    if value is None or cell.font.strike or form == ";;;":
        return ""
    if isinstance(value, list):  # runs of text, each with its own font
        return "".join(run if isinstance(run, str) else _run_text(run) for run in value)
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else str(value).upper()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in form else "")
    if isinstance(value, datetime.date | datetime.time):
        return _as_date(value, form)
    return as_number(value, form)


def _run_text(run: Any) -> str:
    is_power = run.font.vertAlign == "superscript" and run.text.lstrip("-−").isdigit()
    return "" if run.font.strike else "^" * is_power + run.text


def _as_date(value: Any, form: str) -> str:
    if form in _LOCAL_DATES or re.match(r"\[\$-(F800|x-sysdate)", form):
        form = "yyyy-mm-dd" + (" hh:mm" if "h" in form.lower() else "")
    pieces, text = _TOKEN.findall(form.split(";")[0]), ""
    # The letter by which `strftime` knows each piece. Beside hours or seconds, "m" is minutes.
    letters = "".join(_STRFTIME.get(piece[0].lower(), " ") for piece in pieces)
    letters = re.sub(r"(H *)m|m(?= *S)", r"\1M", letters)
    letters = letters.replace("H", "I") if "AM/PM" in form.upper() else letters
    for piece, letter in zip(pieces, letters):
        if code := _SPELT_OUT.get(piece.lower()[:4]):  # Excel reads a longer run as four
            text += value.strftime(code)
        elif letter != " ":
            text += value.strftime(f"%{letter}").removeprefix("0" if len(piece) == 1 else "")
        else:
            text += value.strftime("%p") if piece.upper() == "AM/PM" else _literal(piece)
    return text


def as_number(value: float, form: str) -> str:
    """Babel's patterns are much like Excel's.

    >>> as_number(0.125, "0%"), as_number(-1234.5, '"$"#,##0.00;[Red]("$"#,##0.00)')
    ('13%', '($1,234.50)')
    """
    from babel.numbers import format_decimal

    forms = (form or "General").split(";")
    place = 1 if value < 0 and len(forms) > 1 else 2 if value == 0 and len(forms) > 2 else 0
    if re.search(r"(?i)@|\?/|0e[+-]|\[[<>=]", forms[0]):
        return f"{value:.15g}"
    pieces = _TOKEN.findall(forms[place])
    runs = [n for n, piece in enumerate(pieces) if _DIGITS.fullmatch(piece)]
    pattern, figures = "".join(pieces[n] for n in runs), f"{abs(value):.15g}"
    if "0" in pattern or "#" in pattern:
        thousands = pieces[runs[-1] :].count(",")
        number = Decimal(figures) * 100 ** pieces.count("%") / 1000**thousands
        with localcontext(rounding=ROUND_HALF_UP, prec=400):
            figures = format_decimal(number, pattern.replace("?", "#"), locale="en")
    sign = "-" if value < 0 and place == 0 and figures.strip("0.") else ""
    texts = ["" if piece == "," else _literal(piece) for piece in pieces]
    for n in reversed(runs):  # a telephone number's 000-0000 is filled from the right
        cut = 0 if n == runs[0] else -len(pieces[n])
        figures, texts[n] = figures[:cut], figures[cut:]
    return sign + "".join(texts).strip()


def _literal(piece: str) -> str:
    if piece[0] == "[":  # a colour, or a currency as in [$€-407]
        return piece[2:-1].partition("-")[0] if piece[1] == "$" else ""
    return "" if piece[0] in "_*?" else piece.strip('"').removeprefix("\\")
