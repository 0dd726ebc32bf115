"""The colours that a party may wear. Each is dark enough to carry white lettering."""

from zlib import crc32

from desktop_app.core.sheet import Word


class Colour(Word):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    PURPLE = "purple"
    OCHRE = "ochre"
    TEAL = "teal"
    BROWN = "brown"
    SLATE = "slate"

    @property
    def rgb(self) -> tuple[int, int, int]:
        return _RGB[self]

    @classmethod
    def of(cls, party: str) -> "Colour":
        """That of a party which has not chosen one. It is the same on every machine."""
        return list(cls)[crc32(party.encode(errors="replace")) % len(cls)]


_RGB = {
    Colour.RED: (150, 36, 38),
    Colour.BLUE: (33, 76, 132),
    Colour.GREEN: (45, 99, 56),
    Colour.PURPLE: (98, 52, 116),
    Colour.OCHRE: (160, 94, 12),
    Colour.TEAL: (16, 101, 108),
    Colour.BROWN: (104, 66, 42),
    Colour.SLATE: (58, 66, 78),
}
