"""Marks on paper, in points, with y running down the page."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop_app.fight.map import Picture
from desktop_app.printing.fonts import Face, shaped

INCH = 72
BLACK, MUTED, FAINT, TINT, WHITE = 0.0, 0.3, 0.68, 0.93, 1.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
SMALLEST = 7  # pt; anything less cannot be read across a table

Spot = tuple[float, float]
Ink = float | tuple[float, float, float]  # a grey from 0 (black) to 1 (white); or red, green and blue


class Type(NamedTuple):
    size: float
    face: Face = Face.PLAIN
    ink: Ink = BLACK

    @property
    def leading(self) -> float:
        return self.size * 1.22

    @property
    def bold(self) -> "Type":
        return Type(self.size, Face.BOLD)

    @property
    def muted(self) -> "Type":
        return Type(self.size, self.face, MUTED)

    def width(self, text: str) -> float:
        return shaped(text, self.face).width * self.size


class Pen(NamedTuple):
    width: float = 0.5  # 0 draws no outline
    ink: Ink = BLACK
    fill: Ink | None = None
    dash: tuple[float, ...] = ()
    radius: float = 0  # of the corners of a box


SMALL = Type(SMALLEST)
RULE, HAIRLINE, SHADE = Pen(0.8), Pen(0.35, FAINT), Pen(0, fill=TINT)


class Backdrop(NamedTuple):
    """The part of a map's picture that lies under some of its squares."""

    picture: Picture
    feet: tuple[float, float, float, float]  # west, north, east and south
    scale: float  # points to a foot


class Portrait(NamedTuple):
    """It is cropped to a circle."""

    image: bytes
    side: float
    grey: bool = False


class Drawing:
    """On a page, backdrops lie lowest; then bands, boxes, paths, portraits, signs and lettering."""

    def __init__(self, height: float = 0) -> None:
        self.height = height
        self.texts: list[tuple[float, float, str, Type]] = []
        self.boxes: list[tuple[float, float, float, float, Pen]] = []
        self.paths: list[tuple[Sequence[Spot], bool, Pen]] = []
        self.portraits: list[tuple[float, float, Portrait]] = []
        self.signs: list[tuple[float, float, float, str, Ink]] = []
        self.backdrops: list[tuple[float, float, Backdrop]] = []
        self.parts: list[tuple[float, float, Drawing]] = []
        self.bands: list[tuple[Sequence[Spot], Pen]] = []
        self.turned: list[tuple[float, float, Drawing]] = []

    def text(self, x: float, middle: float, text: str, style: Type, align: float = LEFT) -> None:
        """One line, with its capitals centred on the height `middle`."""
        if text:
            left = x - align * style.width(text) if align else x
            self.texts.append((left, middle + style.size * 0.34, text, style))

    def box(self, x: float, y: float, width: float, height: float, pen: Pen) -> None:
        self.boxes.append((x, y, width, height, pen))

    def line(self, x: float, y: float, to_x: float, to_y: float, pen: Pen) -> None:
        self.paths.append((((x, y), (to_x, to_y)), False, pen))

    def path(self, spots: Sequence[Spot], pen: Pen, closed: bool = True) -> None:
        self.paths.append((spots, closed, pen))

    def circle(self, x: float, y: float, side: float, pen: Pen) -> None:
        self.boxes.append((x, y, side, side, pen._replace(radius=side / 2)))

    def sign(self, x: float, y: float, side: float, name: str, ink: Ink) -> None:
        """An emblem or an icon."""
        self.signs.append((x, y, side, name, ink))

    def place_turned(self, part: "Drawing", x: float, y: float, width: float) -> None:
        """Upside down, where `place` would have put it."""
        self.turned.append((x + width, y + part.height, part))

    def place(self, part: "Drawing", x: float = 0, y: float = 0) -> None:
        self.parts.append((x, y, part))

    def stack(self, parts: Sequence["Drawing"], x: float = 0, y: float = 0) -> float:
        """Place each under the one before, and return where the last one ends."""
        for part in parts:
            self.parts.append((x, y, part))
            y += part.height
        return y
