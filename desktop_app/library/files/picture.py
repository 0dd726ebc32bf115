"""Portraits and the pictures of maps in a file: each is written once, and must be fit to show and print."""

import warnings
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.library.files.upgrades import Plain, maps_in, sheets_in

MAP_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
SAME = "same_portrait"  # stands for `portrait`, with the digest of a picture that another sheet has


SAME_IMAGE = "same_image"  # likewise, for the `image` of a map's picture


def share_pictures(document: Plain) -> None:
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
    seen = set()
    for each in _map_pictures(document):
        if each["image"] in seen:
            each[SAME_IMAGE] = _digest(each.pop("image"))
        else:
            seen.add(each["image"])


def restore_pictures(document: Plain) -> None:
    """The reverse. Where somebody has taken a picture out of the file, no sheet has it."""
    _restore_images(document)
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


def _restore_images(document: Plain) -> None:
    sharing = [
        map for map in maps_in(document) if isinstance(p := map.get("picture"), dict) and SAME_IMAGE in p
    ]
    images = {}
    for each in _map_pictures(document) if sharing else ():
        with suppress(KeyError, TypeError, ValueError):
            image = each["image"] = b64decode(each["image"])
            images[_digest(image)] = image
    for map in sharing:
        if same := images.get(str(map["picture"].pop(SAME_IMAGE))):
            map["picture"]["image"] = same
        else:
            del map["picture"]


def _map_pictures(document: Plain) -> list[Plain]:
    return [map["picture"] for map in maps_in(document) if isinstance(map.get("picture"), dict)]


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")


def _digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


@lru_cache(maxsize=16)  # each keystroke in a form saves the same portrait again
def check_portrait(data: bytes) -> None:
    _size(data, "a portrait", ("PNG", "JPEG"), limits.PORTRAIT_BYTES, limits.PORTRAIT_PIXELS)


@lru_cache(maxsize=4)
def check_picture(data: bytes) -> tuple[int, int]:
    """Of a map. Returns its width and its height in pixels."""
    return _size(
        data, "a map's picture", ("PNG", "JPEG", "WebP"), limits.PICTURE_BYTES, limits.PICTURE_PIXELS
    )


def _size(
    data: bytes, what: str, kinds: tuple[str, ...], most_bytes: int, most_pixels: int
) -> tuple[int, int]:
    from PIL import Image

    if len(data) > most_bytes:
        raise BadInput(f"{what} may have at most {most_bytes // 10**6} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=[each.upper() for each in kinds]) as image,
        ):
            if image.width * image.height <= most_pixels:
                image.load()
                return image.size
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        raise BadInput(f"{what} must be a whole {', '.join(kinds[:-1])} or {kinds[-1]} picture") from None
    raise BadInput(f"{what} may have at most {most_pixels // 10**6} million pixels")
