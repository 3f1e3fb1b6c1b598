"""Pictures: opened as a person sees them, and embedded with text by SigLIP, a CLIP-style model."""

import base64
import hashlib
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from course._errors import InputError
from course._status import notice
from course.models.hub import IMAGE_TEXT_MODEL
from course.models.runtime import loaded, run_model
from course.models.tokens import token_limit, tokenizer
from course.rag.vectors import normalize

PicturePath = str | os.PathLike[str]
MAX_PIXELS = 80_000_000
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]
_SIDE = 224  # every picture is squeezed into a square of this many pixels
_DIMENSIONS = 768


def picture_key(path: PicturePath) -> str:
    """What the cache knows a picture by: its content, so that an edit is noticed."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None


def open_picture(path: PicturePath) -> Any:
    """A Pillow image in RGB. Of a file with several frames, the first."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with (
            warnings.catch_warnings(action="ignore"),  # our limit is lower than Pillow's
            Image.open(Path(path).expanduser(), formats=_FORMATS) as stored,
        ):
            if stored.width * stored.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(stored)  # a phone saves a photograph on its side
    except Image.DecompressionBombError:
        limit = f"{MAX_PIXELS // 10**6} million pixels"
        raise InputError(f"{path}: is over the limit of {limit}. Shrink it.") from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture.") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}).") from None
    if image.mode.startswith("I;16"):  # a scanner's fine greys, which Pillow would turn white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:  # or black letters would stand on black
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def readable_pictures(paths: Iterable[PicturePath]) -> list[PicturePath]:
    """Those of `paths` that open as pictures. Each of the others is named in a notice."""
    readable = []
    for path in paths:
        try:
            open_picture(path)
        except InputError as error:
            notice(f"Skipped {error}")
        else:
            readable.append(path)
    return readable


def embed_pictures(paths: Sequence[PicturePath]) -> np.ndarray:
    """A row of length 1 for each picture, to compare with those of `embed_captions`."""
    if isinstance(paths, str | Path):
        return embed_pictures([paths])[0]
    keys = [picture_key(path) for path in paths]
    path_of = dict(zip(keys, paths))

    def compute(batch: list[str]) -> list[str]:
        import torch

        squares = np.stack([open_picture(path_of[key]).resize((_SIDE, _SIDE)) for key in batch])
        pixels = torch.from_numpy(squares).permute(0, 3, 1, 2) / 127.5 - 1  # from -1 to 1
        model = loaded(IMAGE_TEXT_MODEL, "SiglipModel")
        return _packed(model.vision_model(pixel_values=pixels.to(model.device, model.dtype)))

    return _vectors("pictures embedded", keys, compute)


def embed_captions(texts: str | Sequence[str]) -> np.ndarray:
    """A vector for one text, or a row for each in a list, in the space of `embed_pictures`.

    They cannot be compared with the vectors of `embed`.
    """
    if isinstance(texts, str):
        return embed_captions([texts])[0]
    limit = token_limit(IMAGE_TEXT_MODEL)
    tokens = {text: tokenizer(IMAGE_TEXT_MODEL).encode(text).ids for text in texts}
    if cut := sum(len(tokens[text]) > limit for text in texts):
        notice(f"{cut} of {len(texts)} texts run past the {limit} tokens that SigLIP reads.")

    def compute(batch: list[str]) -> list[str]:
        import torch

        # It was trained on texts filled out to its limit with the end marker, and needs them so.
        rows = [(tokens[text][: limit - 1] + tokens[text][-1:] * limit)[:limit] for text in batch]
        model = loaded(IMAGE_TEXT_MODEL, "SiglipModel")
        return _packed(model.text_model(input_ids=torch.tensor(rows, device=model.device)))

    return _vectors("captions embedded", texts, compute)


def _vectors(job: str, inputs: Sequence[str], compute: Any) -> np.ndarray:
    if not inputs:  # so that the model is not fetched for nothing
        return np.zeros((0, _DIMENSIONS), dtype=np.float32)
    rows = run_model(IMAGE_TEXT_MODEL, [job], inputs, compute, label="Embedding", batch=8)
    halves = np.frombuffer(b"".join(map(base64.b64decode, rows)), "<f2")
    return halves.astype(np.float32).reshape(-1, _DIMENSIONS)


def _packed(output: Any) -> list[str]:
    """As text, at two bytes a number, so that the vectors can ship with the course."""
    vectors = normalize(output.pooler_output.float().cpu().numpy())
    return [base64.b64encode(row.astype("<f2").tobytes()).decode() for row in vectors]
