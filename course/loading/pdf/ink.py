"""Whether a PDF's letters show when their page is drawn."""

import ctypes
import math
import re
from typing import Any

import numpy as np
from pypdfium2 import PdfMatrix
from pypdfium2 import raw as pdfium

from course.loading.pdf.page import Box, grouped, merged, touches, turned

_PIXELS = 1600  # along the longer side
_FAINTEST = 12  # of 255 shades, between a word's lightest point and its darkest
_RARE = re.compile("[^\0-\u036f\u2000-\u2122\ufb00-\ufb04]")  # not Latin, nor its punctuation
_STAND_INS = b"H8" + bytes(range(48, 127))  # a font may give any of these codes a rare letter
_MOST_STAND_INS = 2000  # in a row


class Picture:
    """A page of pypdfium2's, drawn in shades of grey."""

    def __init__(self, page: Any) -> None:
        self.scale = _PIXELS / max(page.get_size())
        self.shades = page.render(scale=self.scale, grayscale=True, may_draw_forms=False).to_numpy()

    def has_ink(self, box: Box) -> bool:
        """Whether this part of the picture has two shades."""
        # The rim may hold a neighbour's ink, or a black bar's edge. A dash or a comma needs it all.
        rim = 0 if re.fullmatch(r"[\W_]+", box.text) else min(box.width, box.height) / 4
        box, scale = turned(box, 0), self.scale
        top, left = (max(int((edge + rim) * scale), 0) for edge in (box.top, box.left))
        bottom, right = (max(math.ceil((end - rim) * scale), 0) for end in (box.bottom, box.right))
        patch = self.shades[top:bottom, left:right]
        return bool(patch.size) and np.ptp(patch) > _FAINTEST


def inked(letters: list[Box], page: Any, picture: Picture) -> list[Box]:
    """Text can be white, covered, clipped or off the page. All such text leaves no ink.

    Nor does a script for which this machine has no font, so that is drawn again with stand-ins.
    """
    words = grouped([letter for letter in letters if letter.text.strip()], touches)
    blank = [word for word in words if not picture.has_ink(merged(word))]
    if doubtful := [word for word in blank if any(map(_may_lack_its_font, word))]:
        for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
            if not pdfium.FPDFFont_GetIsEmbedded(text.get_font()):
                _stand_in(text)
        picture = Picture(page)
    shown = {letter for word in doubtful if picture.has_ink(merged(word)) for letter in word}
    hidden = {letter for word in blank for letter in word} - shown
    return [letter for letter in letters if letter not in hidden]


def _may_lack_its_font(letter: Box) -> bool:
    """A "+" marks a font that is in the file."""
    return letter.font == "unknown" or ("+" not in letter.font and bool(_RARE.search(letter.text)))


def _stand_in(text: Any) -> None:
    """Make a run of text into as long a row of a letter that can be drawn.

    It keeps its place, its colour and whatever hides it.
    """

    def sides() -> tuple[float, float]:
        left, bottom, right, top = text.get_bounds()
        return right - left, top - bottom

    matrix = text.get_matrix()
    em = abs(text.get_font_size()) * math.hypot(matrix.a, matrix.b) or 1
    length = max(sides()) + em / 2  # a last letter that cannot be drawn adds nothing to the bounds
    count = min(math.ceil(2 * length / em), _MOST_STAND_INS)
    for code in _STAND_INS:
        pdfium.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * count)(*[code] * count), count)
        if min(sides()) > 0:
            fit = length / max(sides())  # the row may run across the page or down it
            text.set_matrix(PdfMatrix().scale(fit, min(fit, 1)).multiply(matrix))
            return
