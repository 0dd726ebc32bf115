"""Universal VTT, in which map makers export a picture with its walls and doors."""

from base64 import b64decode
from functools import partial
from itertools import pairwise
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from desktop_app.core import limits
from desktop_app.core.checking import checked
from desktop_app.core.errors import BadInput
from desktop_app.core.words import counted
from desktop_app.fight.map import MOST_FT, Door, Ground, Line, Map, Picture, clipped
from desktop_app.grid.board import tidied
from desktop_app.library.files.picture import check_picture
from desktop_app.library.files.reading import as_text, parse_json

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
USUAL_SQUARE_FT = 5
_LARGEST_SQUARE_FT = 100
_MOST_TRACED = 10 * limits.MAP_WALLS  # with those outside the picture
_Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Spot(Struct):
    x: _Squares
    y: _Squares


class _Resolution(Struct):
    map_size: _Spot
    map_origin: _Spot | None = None


class _Portal(Struct):
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _File(Struct):
    """Its lights, and whatever else a maker adds, are passed over."""

    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def is_vtt(name: str, data: bytes) -> bool:
    """By its name; or by a key, since some are saved as .json."""
    return name.lower().endswith(SUFFIXES) or (b'"pixels_per_grid"' in data and b'"map_size"' in data)


def read_map(data: bytes, square_ft: float = USUAL_SQUARE_FT) -> tuple[Map, list[str]]:
    """The map, and remarks on what was left out. [0, 0] is the picture's top left corner."""
    if not 1 <= square_ft <= _LARGEST_SQUARE_FT:
        raise BadInput(f"a square is from 1' to {_LARGEST_SQUARE_FT}'")
    plain = parse_json(as_text(data))
    if not (isinstance(plain, dict) and "resolution" in plain):
        raise BadInput("it is not a Universal VTT map: “resolution” is missing")
    file = checked(plain, _File)
    size = file.resolution.map_size
    width, height = size.x * square_ft, size.y * square_ft
    if min(width, height) < 1 or max(width, height) > MOST_FT:
        raise BadInput(
            f"at {square_ft:g}' a square it is {width:,.0f}' by {height:,.0f}', "
            f"and a map is 1' to {MOST_FT:,}' each way"
        )
    place = partial(_placed, file.resolution.map_origin or _Spot(0, 0), square_ft, (width, height))
    traced = [
        pair
        for each in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ()))
        for pair in pairwise(each)
    ]
    if len(traced) > _MOST_TRACED:
        raise BadInput(f"it has {len(traced):,} walls, and a map may have {limits.MAP_WALLS:,}")
    walls = tuple(dict.fromkeys(line for pair in traced if (line := place(*pair))))
    doors = tuple(Door(line, not each.closed) for each in file.portals or () if (line := place(*each.bounds)))
    for what, count, most in (
        ("walls", len(walls), limits.MAP_WALLS),
        ("doors", len(doors), limits.MAP_DOORS),
    ):
        if count > most:
            raise BadInput(f"it has {count:,} {what}, and a map may have {most:,}")
    is_even = not (ceil(width / 5) % 2 or ceil(height / 5) % 2)
    cell_ft: Literal[5, 10] = 10 if is_even else 5
    rows = (Ground.FLOOR * ceil(width / cell_ft),) * ceil(height / cell_ft)
    map = tidied(Map(rows, cell_ft, walls, doors=doors, picture=_picture(file.image, width)))
    remarks = [
        f"The map is {width:g}' by {height:g}', at {square_ft:g}' a square, "
        f"with {counted(len(walls), 'wall')} and {counted(len(doors), 'door')}."
    ]
    if len(walls) + len(doors) < len(traced) + len(file.portals or ()):
        remarks.append("Walls and doors that lie outside the picture are left out.")
    return map, remarks


def _placed(
    origin: _Spot, square_ft: float, size: tuple[float, float], start: _Spot, end: _Spot
) -> Line | None:
    """In feet, and cut off at the picture's edge."""
    x0, y0, x1, y1 = (each * square_ft for p in (start, end) for each in (p.x - origin.x, p.y - origin.y))
    if not (line := clipped((x0, y0, x1, y1), (0, 0, *size))):
        return None
    x0, y0, x1, y1 = (abs(round(each, 1)) for each in line)
    return (x0, y0, x1, y1) if (x0, y0) != (x1, y1) else None


def _picture(text: str | None, feet: float) -> Picture | None:
    if not text:
        return None
    try:
        image = b64decode(text.rpartition(",")[2])  # some makers write it as a data: address
    except ValueError:
        raise BadInput("it is not base64 text", "image") from None
    check_picture(image)
    return Picture(image, feet)
