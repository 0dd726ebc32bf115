"""Laying a map over the user's own picture, and lining the picture's squares up with the grid."""

from math import ceil, isclose

from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import MOST_FT, SQUARE_FT, Door, Ground, Line, Map, Picture
from desktop_app.rulesets.staging import drawing, lines
from desktop_app.rulesets.staging.drawing import STEP_FT
from desktop_app.rulesets.staging.lines import Spot

_PIXELS_TO_A_FOOT, _LEAST_GUESS_FT = 20, 100  # until it is lined up
_CROPPED_FT = 1  # so much of a picture may be lost, to save a row of cells that would be nearly empty
_SLIP, _SLIP_SQUARES = 0.04, 0.12  # how far a drag may be out: in its length, and at each end


def over_picture(image: bytes, pixels: tuple[int, int]) -> Map:
    """An empty map of the picture's shape, at a scale that is a guess."""
    longer = min(
        MOST_FT, max(_LEAST_GUESS_FT, SQUARE_FT * round(max(pixels) / _PIXELS_TO_A_FOOT / SQUARE_FT))
    )
    picture = Picture(image, max(1, longer * pixels[0] / max(pixels)))
    columns, rows = _cells(picture, pixels[1] / pixels[0])
    return drawing.by_ten(Map((Ground.FLOOR * columns,) * rows, 5, picture=picture))


def lined_up(map: Map, pixels: tuple[int, int], across: Line, squares: float, square_ft: float) -> Map:
    """`across` runs from a corner of one of the picture's squares, over so many of them the longer way.

    The map takes the picture's size, and whatever has been traced keeps its place on the picture.
    """
    old = map.picture
    span = max(abs(across[2] - across[0]), abs(across[3] - across[1]))
    if not (old and span):
        raise BadInput("drag across a few of the picture's squares first")
    if squares <= 0 or square_ft <= 0:
        raise BadInput("the number of squares and their size must be more than 0")
    tall = pixels[1] / pixels[0]
    corner = (across[0] - old.at[0]) / old.feet, (across[1] - old.at[1]) / old.feet  # in picture widths
    wide = squares * old.feet / span
    if whole := _whole_squares(wide, tall, corner):
        wide, corner = whole, (0, 0)
    feet = wide * square_ft
    if not (min(feet, feet * tall) >= STEP_FT and max(feet, feet * tall) <= MOST_FT):
        raise BadInput(
            f"the map would be {feet:,.0f}' by {feet * tall:,.0f}', "
            f"and it may be {STEP_FT}' to {MOST_FT:,}' each way"
        )
    step = SQUARE_FT if square_ft % SQUARE_FT == 0 else STEP_FT
    x, y = (round((_CROPPED_FT - each * feet) % step - _CROPPED_FT, 2) for each in corner)
    return _carried(map, old, Picture(old.image, round(feet, 2), (x, y)), tall)


def _whole_squares(wide: float, tall: float, corner: Spot) -> int | None:
    """Most pictures are cut along their grid, which tells their scale better than a drag can."""
    for count in sorted(range(max(1, int(wide) - 3), int(wide) + 5), key=lambda each: abs(each - wide)):
        is_cut_true = abs(count * tall - round(count * tall)) < 0.03
        is_on_grid = all(abs(count * each - round(count * each)) < _SLIP_SQUARES for each in corner)
        if is_cut_true and is_on_grid and isclose(count, wide, rel_tol=_SLIP):
            return count
    return None


def _cells(picture: Picture, tall: float) -> tuple[int, int]:
    """The columns and rows of 5' that hold it."""
    far = picture.at[0] + picture.feet, picture.at[1] + picture.feet * tall
    columns, rows = (max(1, min(MOST_FT // STEP_FT, ceil((each - _CROPPED_FT) / STEP_FT))) for each in far)
    return columns, rows


def _carried(map: Map, old: Picture, new: Picture, tall: float) -> Map:
    def moved(spot: Spot, start: Picture = old, end: Picture = new) -> Spot:
        scale = end.feet / start.feet
        return end.at[0] + (spot[0] - start.at[0]) * scale, end.at[1] + (spot[1] - start.at[1]) * scale

    def placed(*walls: Line) -> tuple[Line, ...]:
        return drawing.on_map(
            ground, ((*moved(start), *moved(end)) for start, end in (lines.ends(w) for w in walls))
        )

    columns, rows = _cells(new, tall)
    marks = (
        "".join(
            drawing.ground_at(map, moved(((x + 0.5) * STEP_FT, (y + 0.5) * STEP_FT), new, old))
            or Ground.FLOOR
            for x in range(columns)
        )
        for y in range(rows)
    )
    ground = drawing.by_ten(Map(tuple(marks), 5, picture=new))
    for each in map.pillars:
        ground = drawing.pillar(ground, moved(each.at), round(each.width * new.feet / old.feet, 1))
    doors = tuple(Door(line, each.open) for each in map.doors for line in placed(each.line))
    return replace(ground, walls=placed(*map.walls), low_walls=placed(*map.low_walls), doors=doors)
