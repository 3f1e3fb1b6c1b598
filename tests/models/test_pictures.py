"""Pictures and scans. Most tests stand a small function in for OCR, and two run the real one."""

import json
import math

import numpy as np
import pytest
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from authoring.images.pen import Pen
from course import IMAGES, Index, InputError, ModelError, _extras, load_documents
from course.advanced import boxes_to_lines
from course.loading import pdf
from course.loading.pdf import scan as pdf_scan
from course.loading.pdf import text as pdf_text
from course.models import (
    images,
    ocr,
    open_picture,
    read_picture,
    readable_pictures,
    shipped_outputs,
)
from course.views import gallery

needs_ocr = pytest.mark.skipif(bool(_extras.missing_extra("ocr")), reason="needs the ocr extra")
BLANK = Image.new("L", (9, 9), "white")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setattr(_extras, "_is_installed", lambda _: False)


@pytest.fixture
def calls(monkeypatch):
    """OCR that reads "Scanned sheet N." on the Nth page that it is shown."""
    seen = []

    def recognise(image):
        seen.append(image)
        return [reading(f"Scanned sheet {len(seen)}.", 100, 900)]

    monkeypatch.setattr(_extras, "_is_installed", lambda _: True)
    monkeypatch.setattr(ocr, "ocr_version", lambda: "stand-in")
    monkeypatch.setattr(pdf_scan, "recognise", recognise)
    monkeypatch.setattr(pdf_scan, "_PIXELS", 100)
    return seen


def reading(text, left, top, width=300, height=20, degrees=0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    right, bottom = left + width, top + height
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return ocr.Reading(text, [[x * cos - y * sin, x * sin + y * cos] for x, y in corners], 0.99)


def write_pdf(path, *pages):
    canvas = Canvas(str(path), pagesize=(600, 800))
    for page in pages:
        if isinstance(page, str):
            canvas.drawString(50, 400, page)
        else:
            canvas.drawImage(ImageReader(page), 0, 0, 600, 800)
        canvas.showPage()
    canvas.save()
    return path


def test_a_partly_scanned_pdf_keeps_its_page_numbers_and_is_read_once(tmp_path, calls, capsys):
    path = write_pdf(tmp_path / "a.pdf", "Typed first.", BLANK, "Typed third.", BLANK)
    for _ in range(2):
        (document,) = load_documents(path)
        pages = [document.text[start:].split("\n")[0] for start in document.page_starts]
        assert pages == ["Typed first.", "Scanned sheet 1.", "Typed third.", "Scanned sheet 2."]
        assert "read by OCR, which can make mistakes: 2, 4." in capsys.readouterr().err
    assert len(calls) == 2


def test_without_the_extra_a_scan_names_it_and_typed_pages_load(tmp_path, no_extra, capsys):
    with pytest.raises(InputError, match=r"a\.pdf: is a scan.*`ocr` extra.*pip install.*rapidocr"):
        load_documents(write_pdf(tmp_path / "a.pdf", BLANK))
    assert load_documents(write_pdf(tmp_path / "b.pdf", "Typed.", BLANK))[0].text == "Typed.\n\n"
    assert "without OCR: 2. This needs the `ocr` extra" in capsys.readouterr().err


@pytest.mark.parametrize("limit", ["MAX_OCR_PAGES", "MAX_SCAN_PIXELS"])
def test_a_scan_past_a_limit_is_refused_before_any_ocr(tmp_path, calls, monkeypatch, limit):
    monkeypatch.setattr(pdf, limit, 1)
    with pytest.raises(InputError, match="over the limit of .* for OCR"):
        load_documents(write_pdf(tmp_path / "a.pdf", BLANK, BLANK))
    assert calls == []


def test_a_scan_of_nothing_says_so(tmp_path, calls, monkeypatch, capsys):
    monkeypatch.setattr(pdf_scan, "recognise", lambda _: [])
    with pytest.raises(InputError, match="is a scan.*OCR found no words"):
        load_documents(write_pdf(tmp_path / "a.pdf", BLANK))
    load_documents(write_pdf(tmp_path / "b.pdf", "Typed.", BLANK))
    assert "b.pdf: OCR found no words on these pages: 2." in capsys.readouterr().err


def test_a_broken_extra_is_not_blamed_on_the_file(tmp_path, calls, monkeypatch):
    def broken(_):
        raise ModelError("It does not start.")

    monkeypatch.setattr(pdf_scan, "recognise", broken)
    with pytest.raises(InputError, match="is a scan, with pictures but no text. It does not start"):
        load_documents(write_pdf(tmp_path / "a.pdf", BLANK))


@pytest.mark.parametrize("degrees", [0, 3, -3])
def test_crooked_columns_that_touch_are_read_one_at_a_time(degrees):
    lines = {100: ["The left one", "runs on", "to here."], 400: ["The right", "comes", "next."]}
    readings = [reading("Big title", 100, 300, height=34, degrees=degrees)] + [
        reading(text, left + n, 400 + 22 * n, height=19 + n, degrees=degrees)
        for left, texts in lines.items()
        for n, text in enumerate(texts)
    ]
    boxes = pdf_scan.boxes_from(readings, 1000)
    assert pdf_text.markdown_pages([boxes]) == [
        "# Big title\n\nThe left one runs on to here.\n\nThe right comes next.\n\n"
    ]


def test_a_table_in_one_column_of_a_scan_is_kept_out_of_the_other():
    readings = [
        reading(text, 100, 400 + 22 * n) for n, text in enumerate(["One", "whole", "line."])
    ]
    readings += [reading("a", 420, 400 + 22 * n, width=40) for n in range(3)]
    readings += [reading("b" * 9, 660, 400 + 22 * n, width=60) for n in range(3)]
    readings += [reading("Note", 420, 466 + 22 * n) for n in range(2)]
    boxes = pdf_scan.boxes_from(readings, 1000)
    assert pdf_text.markdown_pages([boxes])[0].startswith("One whole line.\n\n")


@needs_ocr
@pytest.mark.models
def test_a_scan_that_lies_on_its_side_is_found_on_its_page(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_scan, "_PIXELS", 640)
    pen = Pen(800, 600)
    pen.text("The spare key is kept in locker 47,", 60, 200, 24, "lm")
    pen.text("behind the boiler.", 60, 232, 24, "lm")
    path = write_pdf(tmp_path / "a.pdf", "Typed.", pen.picture().rotate(91, expand=True))
    (hit,) = Index(path, size=300).search("spare key", k=1, retriever="bm25", rerank=False)
    assert hit.chunk.page == 2
    assert "The spare key is kept in locker 47, behind the boiler." in hit.chunk.text


@needs_ocr
@pytest.mark.models
def test_a_label_is_read_and_a_blank_or_a_sliver_is_not(tmp_path):
    assert "Pole length 351 cm" in boxes_to_lines(read_picture(IMAGES / "label-01.png"))
    for size in (1, 1), (64, 64), (3000, 2):
        Image.new("L", size, "white").save(tmp_path / "a.png")
        assert read_picture(tmp_path / "a.png") == []


def test_without_the_extra_only_shipped_readings_can_be_had(no_extra):
    with shipped_outputs("images"):
        assert all(isinstance(read_picture(path), list) for path in IMAGES.glob("*.png"))
    with pytest.raises(InputError, match="`ocr` extra"):
        read_picture(IMAGES / "label-01.png")


def test_a_picture_is_the_same_however_it_was_saved(tmp_path):
    grey = Image.fromarray(np.arange(0, 240, 10, dtype=np.uint8).reshape(4, 6))
    see_through = Image.new("RGBA", grey.size, "black")
    see_through.putalpha(ImageOps.invert(grey))
    exif = Image.Exif()
    exif[0x0112] = 6  # turn it a quarter clockwise to show it
    grey.rotate(90, expand=True).save(tmp_path / "turned.png", exif=exif)
    see_through.save(tmp_path / "clear.png")
    Image.fromarray(np.asarray(grey).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    grey.convert("CMYK").save(tmp_path / "print.tiff")
    grey.save(tmp_path / "misnamed.jpg", "GIF")
    for path in tmp_path.iterdir():
        assert np.array_equal(open_picture(path), grey.convert("RGB")), path.name


def test_each_bad_picture_is_named_with_its_cause(tmp_path, monkeypatch):
    whole = (IMAGES / "label-01.png").read_bytes()
    (tmp_path / "half.png").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "page.png").write_bytes(b"<html>")
    for name, cause in ("half", "cannot be read"), ("page", "is not a PNG"), ("no", "cannot be"):
        with pytest.raises(InputError, match=f"{name}.png: {cause}"):
            open_picture(tmp_path / f"{name}.png")
    monkeypatch.setattr(images, "MAX_PIXELS", 100)
    with pytest.raises(InputError, match="over the limit"):
        open_picture(IMAGES / "label-01.png")


def test_bad_pictures_are_skipped_by_name_and_the_rest_kept_in_order(tmp_path, capsys):
    good = [IMAGES / "label-02.png", IMAGES / "label-01.png"]
    whole = good[0].read_bytes()
    bad = [tmp_path / name for name in ("half.png", "empty.jpg", "folder.png", "gone.webp")]
    bad[0].write_bytes(whole[: len(whole) // 2])
    bad[1].touch()
    bad[2].mkdir()
    assert readable_pictures([bad[0], good[0], *bad[1:], good[1]]) == good
    for path, line in zip(bad, capsys.readouterr().err.splitlines(), strict=True):
        assert line.startswith(f"Skipped {path}: ")


def test_a_caption_stays_text():
    markup = gallery([BLANK], ['"><script>'], boxes=[[("x", 1, 1, 5, 5)]]).markup
    assert "<script" not in markup and markup.count("&quot;&gt;&lt;script&gt;") == 2


def test_every_picture_has_two_questions_in_one_split():
    _, *lines = (IMAGES / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    asked = [(row["picture"], row["split"]) for row in map(json.loads, lines)]
    assert all(asked.count(pair) == 2 for pair in asked)
    assert {name for name, _ in asked} == {path.name for path in IMAGES.glob("*.png")}
