"""Ready-made maps, and sizing and painting one. Whoever is in the way steps aside to free ground."""

from collections.abc import Iterable
from functools import cache

import msgspec

import resources
from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Record
from desktop_app.grid.board import Ground, Square, board_of, middle_of, painted
from desktop_app.rulesets.staging.draft import Draft, amend, board
from desktop_app.rulesets.staging.places import settle


class ReadyMap(Record, frozen=True):
    name: str
    rows: tuple[str, ...]


@cache
def ready_maps() -> tuple[ReadyMap, ...]:
    return msgspec.json.decode((resources.FOLDER / "maps.json").read_bytes(), type=tuple[ReadyMap, ...])


def use_map(setup: Draft, rows: tuple[str, ...]) -> Draft:
    return settle(amend(setup, map=board_of(rows).rows))


def paint(setup: Draft, squares: Iterable[Square], ground: Ground) -> Draft:
    return use_map(setup, painted_rows(setup, squares, ground))


def painted_rows(setup: Draft, squares: Iterable[Square], ground: Ground) -> tuple[str, ...]:
    """The map's rows with these squares painted. Squares off the map are left out."""
    old = board(setup)
    rows = old.rows
    for square in squares:
        if old.holds(middle_of(square)):
            rows = painted(rows, square, ground)
    return rows


def resize(setup: Draft, width: int, height: int) -> Draft:
    """Resize the map, in squares. It grows, with floor, and shrinks on the east and the south."""
    if not (1 <= width <= limits.MAP_SQUARES and 1 <= height <= limits.MAP_SQUARES):
        raise BadInput(f"a map is 1 to {limits.MAP_SQUARES} squares each way")
    rows = [*board(setup).rows, *[""] * height][:height]
    return use_map(setup, tuple(row[:width].ljust(width, Ground.FLOOR) for row in rows))
