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
    ENCOUNTER = "Encounter sheet"
    MAP = "Battle map"
    COUNTERS = "Counters"
    REPORT = "Battle report"
    LOG = "Log"
    REFERENCE = "Rules reference"
    BLANK = "Blank sheet"

    @property
    def by_fighter(self) -> bool:
        return self in (Layout.CARD, Layout.SHEET)

    @property
    def to_scale(self) -> bool:
        return self in (Layout.MAP, Layout.COUNTERS)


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


class Options(Struct, frozen=True):
    layout: Layout
    paper: Paper
    units: Units = Units.METRIC
    feet_per_inch: int = 5
    line_art: bool = False  # a battle map is printed without its picture
