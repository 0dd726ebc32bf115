"""Which font draws each character. ReportLab has no fallback of its own, and neither joins nor reorders."""

import re
import unicodedata
from enum import Enum
from functools import cache, lru_cache
from itertools import groupby

from msgspec import Struct
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from resources import FOLDER

_SANS, _BOLD = "DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf"
_TEXT, _STRONG = "FiraSansCondensed-Regular.ttf", "FiraSansCondensed-SemiBold.ttf"
_NAMES = "Grenze-Bold.ttf"
_SERIF, _CJK = "DejaVuSerifCondensed-Bold.ttf", "wqy-microhei.ttc"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]")
_DESCENT = 210  # thousandths of the size
STAND_IN = "\ufffd"


class Face(Enum):
    """Font files in the order in which they are tried. Each is loaded only when a character needs it."""

    __hash__ = object.__hash__  # an enum's own is slow, and every measured word is looked up by its face

    PLAIN = (_TEXT, _SANS, _CJK)
    BOLD = (_STRONG, _BOLD, _SANS, _CJK)
    TITLE = (_NAMES, _SERIF, _BOLD, _SANS, _CJK)


class Shaped(Struct, frozen=True):
    """One line as it is drawn, from left to right."""

    runs: tuple[tuple[str, str], ...]  # a font, and its stretch of the text
    width: float  # at a size of 1 pt
    missing: str  # the characters that no font has


@cache
def font(file: str) -> TTFont:
    loaded = TTFont(file, FOLDER / "fonts" / file, shapable=False)
    # Some fonts count their line spacing as descent, and a reader would take lines for overlapping.
    loaded.face.descent = max(loaded.face.descent, -_DESCENT)
    pdfmetrics.registerFont(loaded)
    return loaded


@lru_cache(maxsize=8192)
def shaped(text: str, face: Face) -> Shaped:
    if text.isascii() and text.isprintable():
        return Shaped(((face.value[0], text),), font(face.value[0]).stringWidth(text, 1), "")
    text = re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    # They go before the reordering, which fails on a character that is newer than Python's Unicode.
    missing = "".join(char for char in _INVISIBLE.sub("", text) if not _file_with(char, face))
    shown = _in_drawing_order("".join(STAND_IN if char in missing else char for char in text))
    shown = "".join(char if _file_with(char, face) else STAND_IN for char in shown)
    runs = tuple((file, "".join(chars)) for file, chars in groupby(shown, lambda c: _file_with(c, face)))
    return Shaped(runs, sum(font(file).stringWidth(run, 1) for file, run in runs), missing)


@cache
def _file_with(char: str, face: Face) -> str:
    if ord(char) > 0xFFFF or not char.isprintable():  # ReportLab spoils a font's text map past 16 bits
        return ""
    return next((file for file in face.value if ord(char) in font(file).face.charToGlyph), "")


def _in_drawing_order(text: str) -> str:
    if not _RIGHT_TO_LEFT.search(text):
        return _INVISIBLE.sub("", text)
    from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]
    from bidi.algorithm import get_display  # type: ignore[import-untyped]

    joining = {"delete_harakat": False, "shift_harakat_position": True, "ARABIC LIGATURE ALLAH": False}
    joined = _INVISIBLE.sub("", ArabicReshaper(joining).reshape(text))
    joined = re.sub(r"\d+[¼-¾⅐-⅞]", "\u202a\\g<0>\u202c", joined)  # or the ½ of 17½ would stray from its 17
    # Unlike `bidi.get_display`, this one mirrors brackets.
    # An English sentence reads from the left even when it begins with an Arabic name.
    return str(get_display(joined, base_dir="L" if re.search("[A-Za-z]", text) else None))
