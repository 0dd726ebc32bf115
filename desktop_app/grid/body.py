"""What the grid needs to know of a fighter's body and arms."""

from msgspec import Struct

from desktop_app.core.sheet import Word


class Size(Word):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"


SIZE_POINTS = {size: points for points, size in enumerate(Size, 1)}
WIDTH_FT = dict(zip(Size, (1, 2, 3, 5, 8), strict=True))
WIDEST_FT = max(WIDTH_FT.values())
LEFT, RIGHT = -1, 1  # as in a bearing
_POLE_FT = 6


class Body(Struct, frozen=True):
    size: Size
    length: float  # of the weapon in hand, in feet
    two_handed: bool = False
    spear: bool = False
    shield: int = 0  # LEFT or RIGHT while he is using one

    @property
    def pole_arm(self) -> bool:
        return self.spear or self.length >= _POLE_FT
