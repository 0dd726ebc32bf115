"""How much room a body takes."""

from desktop_app.core.sheet import Word


class Size(Word):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"


SIZE_POINTS = {size: points for points, size in enumerate(Size, 1)}
WIDTH_FT = dict(zip(Size, (1, 2, 3, 5, 8), strict=True))
