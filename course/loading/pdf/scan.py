"""A scanned page, read by OCR into the same boxes that a page with real text gives."""

import math
from statistics import fmean, median
from typing import Any

import numpy as np

from course.loading.pdf.page import SCANNED, Box
from course.models.ocr import SURE, Reading, recognise

_PIXELS = 2000  # along the longer side: about 170 to the inch on A4
_CLEAR = 0.9  # the mean confidence of a page that is the right way up
_BODY = 10  # every page is scaled until its ordinary type has this size
_TYPE_IN_BOX = 0.75  # OCR leaves a margin round the letters


def read_scan(page: Any) -> tuple[list[Reading], int]:
    """What OCR finds on a pdfplumber page, and the page's height in the same pixels.

    A sheet may have gone through the scanner on its side, or upside down.
    """
    resolution = 72 * _PIXELS / max(page.width, page.height)
    image = page.to_image(resolution=resolution, antialias=True).original
    readings = recognise(image)
    if median([_tall(one) > _wide(one) for one in readings for _ in one.text] or [0]):
        image = image.rotate(90, expand=True)
        readings = recognise(image)
    if readings and _confidence(readings) < _CLEAR:
        readings = max(readings, recognise(image.rotate(180)), key=_confidence)
    return [one for one in readings if one.confidence >= SURE and one.text], image.height


def boxes_from(readings: list[Reading], height: float) -> list[Box]:
    """OCR's boxes tilt and wobble, and the layout rules expect type that was set exactly."""
    if not readings:
        return []
    longest = sorted(readings, key=_wide)[len(readings) // 2 :]
    tilt = median(_tilt(one) for one in longest)
    level = np.array([[math.cos(tilt), -math.sin(tilt)], [math.sin(tilt), math.cos(tilt)]])
    usual = median(_tall(one) for one in readings for _ in one.text)
    scale = _BODY / (_TYPE_IN_BOX * max(usual, 1))
    boxes = []
    for one in readings:
        xs, ys = (scale * np.array(one.corners) @ level).T.tolist()
        # Letters with tails make a box taller, so only much larger type counts as larger.
        size = _BODY * (1 if _tall(one) < 1.3 * usual else 1.4 if _tall(one) < 2 * usual else 2)
        top, spare = sum(ys) / 4 - size / 2, min(0.3 * _BODY, (max(xs) - min(xs)) / 4)
        left, right = min(xs) + spare, max(xs) - spare  # or two columns would touch
        depth = top / (scale * height)
        boxes.append(Box(one.text, left, top, right, top + size, size, SCANNED, depth=depth))
    margin = -math.inf
    for box in sorted(boxes, key=lambda box: box.left):  # lines that nearly share a margin, do
        margin = box.left = margin if box.left - margin < 0.7 * _BODY else box.left
    return boxes


def _wide(reading: Reading) -> float:
    return math.dist(reading.corners[0], reading.corners[1])


def _tall(reading: Reading) -> float:
    return math.dist(reading.corners[0], reading.corners[3])


def _tilt(reading: Reading) -> float:
    (left, start), (right, end) = reading.corners[:2]
    return math.atan2(end - start, right - left)


def _confidence(readings: list[Reading]) -> float:
    return fmean([one.confidence for one in readings for _ in one.text] or [0])
