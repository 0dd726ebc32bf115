"""The inks and the sizes of type of one fighter's card, sheet or standee."""

from typing import NamedTuple

from desktop_app.core.colours import Colour
from desktop_app.printing.drawing import BLACK, FAINT, MUTED, SMALLEST, WHITE, Ink, Pen, Type
from desktop_app.printing.fonts import Face

SMALLEST_SCALE = 0.78  # at which nearly all type is as small as it may be


class Look(NamedTuple):
    strong: Ink = BLACK  # of titles and icons
    line: Ink = FAINT
    tint: Ink | None = None  # behind the numbers that matter most; none, to save ink
    scale: float = 1

    @classmethod
    def of(cls, colour: Colour, save_ink: bool) -> "Look":
        def thinned(share: float) -> Ink:
            red, green, blue = (1 - share * (1 - each / 255) for each in colour.rgb)
            return red, green, blue

        return cls() if save_ink else cls(thinned(1), thinned(0.36), thinned(0.11))

    @property
    def saves_ink(self) -> bool:
        return self.tint is None

    @property
    def band(self) -> Pen:
        return Pen(0.9) if self.saves_ink else Pen(0, fill=self.strong)

    @property
    def on_band(self) -> Ink:
        return BLACK if self.saves_ink else WHITE

    @property
    def hairline(self) -> Pen:
        return Pen(0.35, self.line)

    def at(self, scale: float) -> "Look":
        return self._replace(scale=scale)

    def type(self, size: float, face: Face = Face.PLAIN, ink: Ink = BLACK) -> Type:
        return Type(max(SMALLEST, round(size * self.scale * 4) / 4), face, ink)

    @property
    def label(self) -> Type:
        return self.type(7, ink=MUTED)

    @property
    def title(self) -> Type:
        return Type(max(9, self.type(11.5).size), Face.TITLE, self.strong)
