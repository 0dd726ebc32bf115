"""Marks on paper, in points, with y running down the page. Greys run from 0 (black) to 1 (white)."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop_app.fight.map import Picture
from desktop_app.printing.fonts import Face, shaped

INCH = 72
BLACK, MUTED, FAINT, TINT, WHITE = 0.0, 0.3, 0.68, 0.93, 1.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
SMALLEST = 7  # pt; anything less cannot be read across a table

Spot = tuple[float, float]


class Type(NamedTuple):
    size: float
    face: Face = Face.PLAIN
    grey: float = BLACK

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
    grey: float = BLACK
    fill: float | None = None
    dash: tuple[float, ...] = ()


SMALL = Type(SMALLEST)
RULE, HAIRLINE, SHADE = Pen(0.8), Pen(0.35, FAINT), Pen(0, fill=TINT)


class Backdrop(NamedTuple):
    """The part of a map's picture that lies under some of its squares."""

    picture: Picture
    feet: tuple[float, float, float, float]  # west, north, east and south
    scale: float  # points to a foot


class Drawing:
    """On a page, pictures lie lowest, then boxes, then paths, and lettering over all."""

    def __init__(self, height: float = 0) -> None:
        self.height = height
        self.texts: list[tuple[float, float, str, Type]] = []
        self.boxes: list[tuple[float, float, float, float, Pen]] = []
        self.paths: list[tuple[Sequence[Spot], bool, Pen]] = []
        self.pictures: list[tuple[float, float, float, bytes]] = []
        self.backdrops: list[tuple[float, float, Backdrop]] = []
        self.parts: list[tuple[float, float, Drawing]] = []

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

    def portrait(self, x: float, y: float, side: float, image: bytes) -> None:
        self.pictures.append((x, y, side, image))

    def place(self, part: "Drawing", x: float = 0, y: float = 0) -> None:
        self.parts.append((x, y, part))

    def stack(self, parts: Sequence["Drawing"], x: float = 0, y: float = 0) -> float:
        """Place each under the one before, and return where the last one ends."""
        for part in parts:
            self.parts.append((x, y, part))
            y += part.height
        return y
