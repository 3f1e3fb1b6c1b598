"""OCR: the letters in a picture. RapidOCR does the work, with weights that are in its package."""

import os
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from course._errors import ModelError
from course._extras import require_extra
from course.models.cache import cached, key_of
from course.models.images import PicturePath, open_picture, picture_key
from course.models.meter import count_calls, off_the_clock
from course.models.shipped import shipped_or

SURE = 0.5  # under this, a reading is more often a smudge or a logo than a word
_JOB = ["ocr", 1]  # raise the number when a change here alters what is read


class Reading(NamedTuple):
    """A stretch of text. Its (x, y) corners, in pixels, run clockwise from the top left."""

    text: str
    corners: list[list[float]]
    confidence: float


def read_picture(path: PicturePath) -> list[tuple[str, int, int, int, int]]:
    """A (text, left, top, right, bottom) box for each stretch of text, in pixels from the top left.

    It needs the `ocr` extra, unless the result ships with the course.
    """

    def read(_: list[str]) -> list[list]:
        found = [one for one in recognise(open_picture(path)) if one.confidence >= SURE]
        return [[[one.text, *_bounds(one.corners)] for one in found]]

    def from_cache(keys: list[str]) -> list[Any]:
        require_extra("ocr")
        return cached([_JOB, ocr_version()], keys, read, label="OCR", batch=1, timed=True)

    key = picture_key(path)
    count_calls("pictures read", [key_of(_JOB, key)])
    return [tuple(box) for box in shipped_or(_JOB, [key], from_cache)[0]]


def recognise(image: Any) -> list[Reading]:
    """All that looks like text in a Pillow image, however doubtful."""
    if max(image.size) > 40 * min(image.size):  # a rule or a spacer, which the detector rejects
        return []
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return []
    rows = zip(found.txts, found.boxes.tolist(), found.scores)
    return [Reading(text.strip(), corners, float(score)) for text, corners, score in rows]


def ocr_version() -> str:
    return version("rapidocr")


def _bounds(corners: list[list[float]]) -> list[int]:
    xs, ys = zip(*corners)
    return [round(edge) for edge in (min(xs), min(ys), max(xs), max(ys))]


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # nothing leaves the machine unasked
    asked = os.environ.get("OMP_NUM_THREADS", "")
    threads = int(asked) if asked.isdigit() else -1
    with off_the_clock():
        try:
            import onnxruntime
            from rapidocr import RapidOCR
        except (ImportError, OSError) as error:
            raise ModelError(
                f"The `ocr` extra is installed, but does not start ({error}). Install it again."
            ) from None
        onnxruntime.disable_telemetry_events()
        settings = {
            "Global.log_level": "error",
            "Global.text_score": 0.0,
            "Global.use_cls": False,  # it turns single lines over, and leaves their order wrong
            "Det.limit_type": "max",  # by default, a small picture is enlarged at great cost
            "Det.limit_side_len": 1600,
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        }
        return RapidOCR(params=settings)
