"""What Word, Excel and PowerPoint files share: each is a zip archive of XML."""

import io
import zipfile
from html import escape
from typing import Any

from course._errors import InputError
from course.loading.equations import equation_text

MAX_XML_BYTES = 50_000_000  # a thousand pages or more
MAX_UNPACKED_BYTES = 500_000_000
_KINDS = {".docx": ("Word", "word/"), ".xlsx": ("Excel", "xl/"), ".pptx": ("PowerPoint", "ppt/")}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def unpack(raw: bytes, suffix: str) -> dict[str, bytes]:
    """Each part by name, with pictures and the like left empty. A bad file is an `InputError`."""
    program, folder = _KINDS[suffix]
    kind = f"{'an' if program == 'Excel' else 'a'} {program} file"
    if raw.startswith(_OLD_OFFICE):  # Office also uses its old container to hold a locked file
        if "EncryptedPackage".encode("utf-16-le") in raw:
            raise InputError("is locked with a password. Save a copy without one.")
        raise InputError(f"is in {program}'s old {suffix[:-1]} format. Save it again as {suffix}.")
    if not raw.startswith(b"PK"):
        raise InputError(f"is not {kind}, whatever its name says.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except zipfile.BadZipFile:
        raise InputError("is cut off or damaged.") from None
    # The sizes can be trusted, because zipfile stops unpacking a part at the size that it states.
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    if not any(name.startswith(folder) for name in sizes):
        raise InputError(f"is an archive, but not {kind}.")
    pictures = tuple(f"{folder}{name}/" for name in ("media", "embeddings", "fonts"))
    xml = {name: size for name, size in sizes.items() if not name.startswith(pictures)}
    if sum(xml.values()) > MAX_XML_BYTES or sum(sizes.values()) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to over the limit of {MAX_XML_BYTES // 10**6} MB of text, or "
            f"{MAX_UNPACKED_BYTES // 10**6} MB with its pictures. Split it."
        )
    return {name: archive.open(name).read(xml.get(name, 0)) for name in sizes}


def packed(parts: dict[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file


def paragraph_html(paragraph: Any) -> str:
    """A paragraph of a shape, on a slide or a sheet, without what is struck out."""
    html = ""
    for run in paragraph:
        name, font = run.tag.rpartition("}")[2], run.find("{*}rPr")
        font = {} if font is None else font.attrib
        words = equation_text(run) if name == "m" else run.findtext("{*}t", " " * (name == "br"))
        if font.get("strike", "noStrike") == "noStrike":
            raised = font.get("baseline", "0")[0] in "123456789"
            html += f"<sup>{escape(words)}</sup>" if raised else escape(words)
    return html.strip()
