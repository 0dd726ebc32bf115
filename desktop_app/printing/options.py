"""What can be chosen about a printout. Importing this does not load ReportLab."""

import locale
import os
import re
from enum import Enum

from msgspec import Struct

from desktop_app.core.sheet import Word
from desktop_app.core.units import Units

_LETTER_LANDS = re.compile(r"[_-](US|CA|MX|BZ|CL|CO|CR|GT|NI|PA|PH|PR|SV|VE|United States|Canada|Mexico)\b")


class Layout(Enum):
    CARD = "Cards"
    SHEET = "Full sheets"
    PACK = "Pack for tonight"
    ENCOUNTER = "Encounter sheet"
    MAP = "Battle map"
    COUNTERS = "Counters"
    STANDEES = "Standees"
    REPORT = "Battle report"
    LOG = "Log"
    REFERENCE = "Rules reference"
    BLANK = "Blank sheet"

    @property
    def by_fighter(self) -> bool:
        return self in (Layout.CARD, Layout.SHEET)

    @property
    def to_scale(self) -> bool:
        return self in (Layout.MAP, Layout.COUNTERS, Layout.STANDEES, Layout.PACK)

    @property
    def has_cards(self) -> bool:
        return self in (Layout.CARD, Layout.PACK)

    @property
    def has_colour(self) -> bool:
        return self.by_fighter or self in (Layout.STANDEES, Layout.PACK)


class Paper(Word):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        """Upright, in points."""
        return (595.276, 841.89) if self is Paper.A4 else (612, 792)

    @classmethod
    def usual_in(cls, locale_name: str) -> "Paper":
        return cls.LETTER if _LETTER_LANDS.search(locale_name) else cls.A4

    @classmethod
    def local(cls) -> "Paper":
        named = (os.environ.get(key) for key in ("LC_ALL", "LC_PAPER", "LANG"))
        return cls.usual_in(next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE))


class CardSize(Word):
    INDEX = "5x3"
    LARGE = "6x4"
    A6 = "a6"
    POKER = "poker"

    @property
    def label(self) -> str:
        return _SIZES[self][0]

    @property
    def size(self) -> tuple[float, float]:
        """In points."""
        return _SIZES[self][1]


_SIZES = {
    CardSize.INDEX: ("5 × 3 inches", (360, 216)),
    CardSize.LARGE: ("6 × 4 inches", (432, 288)),
    CardSize.A6: ("A6", (419.53, 297.64)),
    CardSize.POKER: ("Poker, 2½ × 3½ inches", (180, 252)),
}


class Backs(Word):
    """How a card comes by its back."""

    FOLD = "fold"
    LONG_EDGE = "long-edge"
    SHORT_EDGE = "short-edge"
    STOCK = "stock"  # each side is a page of the card's own size

    @property
    def is_duplex(self) -> bool:
        return self in (Backs.LONG_EDGE, Backs.SHORT_EDGE)


class Options(Struct, frozen=True):
    layout: Layout
    paper: Paper
    units: Units = Units.METRIC
    feet_per_inch: int = 5
    line_art: bool = False  # a battle map is printed without its picture
    card_size: CardSize = CardSize.INDEX
    backs: Backs = Backs.FOLD
    save_ink: bool = False
