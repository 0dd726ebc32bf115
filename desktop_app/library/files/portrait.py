"""Portraits in a file: each is written once, and must be fit to show and print."""

import warnings
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.library.files.upgrades import Plain, sheets_in

SAME = "same_portrait"  # stands for `portrait`, with the digest of a picture that another sheet has


def share_portraits(document: Plain) -> None:
    """Leave each picture on the first sheet that has it, and give later sheets its digest.

    Other programs read the roster's `portrait`, so the roster keeps its repeats while there is room for them.
    """
    roster = document.get("fighters", [])
    has_room = sum(len(sheet.get("portrait", b"")) for sheet in roster) < limits.FILE_BYTES // 2
    digests: dict[bytes, str] = {}
    for index, sheet in enumerate(sheets_in(document)):
        picture = sheet.get("portrait")
        if picture is None:
            continue
        if picture not in digests:
            digests[picture] = _digest(picture)
        elif index >= len(roster) or not has_room:
            del sheet["portrait"]
            sheet[SAME] = digests[picture]


def restore_portraits(document: Plain) -> None:
    """The reverse. Where somebody has taken a picture out of the file, no sheet has it."""
    sharing = [sheet for sheet in sheets_in(document) if isinstance(sheet.get(SAME), str)]
    if not sharing:
        return
    pictures = {}
    for sheet in sheets_in(document):
        with suppress(KeyError, TypeError, ValueError):  # a bad one is named when its sheet is checked
            picture = b64decode(sheet["portrait"])
            pictures[_digest(picture)] = picture
    for sheet in sharing:
        sheet.setdefault("portrait", pictures.get(sheet.pop(SAME)))


def _digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


@lru_cache(maxsize=16)  # each keystroke in a form saves the same portrait again
def check_portrait(data: bytes) -> None:
    from PIL import Image

    if len(data) > limits.PORTRAIT_BYTES:
        raise BadInput(f"a portrait may have at most {limits.PORTRAIT_BYTES // 10**6} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image,
        ):
            too_large = image.width * image.height > limits.PORTRAIT_PIXELS
            if not too_large:
                image.load()
    except Image.DecompressionBombError:
        too_large = True
    except (OSError, ValueError, SyntaxError):
        raise BadInput("a portrait must be a whole PNG or JPEG picture") from None
    if too_large:
        raise BadInput(f"a portrait may have at most {limits.PORTRAIT_PIXELS // 10**6} million pixels")
