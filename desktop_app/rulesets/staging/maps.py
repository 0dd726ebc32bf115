"""Ready-made maps, and sizing and painting one. Whoever is in the way steps aside to free ground."""

from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec.structs import replace

import resources
from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Record
from desktop_app.fight.map import SQUARE_FT, Ground, Map
from desktop_app.grid.board import Square, tidied
from desktop_app.rulesets.staging.draft import Draft, amend, board, mapped
from desktop_app.rulesets.staging.places import settle


class ReadyMap(Record, frozen=True):
    name: str
    rows: tuple[str, ...]


@cache
def ready_maps() -> tuple[ReadyMap, ...]:
    return msgspec.json.decode((resources.FOLDER / "maps.json").read_bytes(), type=tuple[ReadyMap, ...])


def use_map(setup: Draft, map: Map) -> Draft:
    return settle(amend(setup, map=tidied(map)))


def paint(setup: Draft, squares: Iterable[Square], ground: Ground) -> Draft:
    return use_map(setup, painted_map(setup, squares, ground))


def painted_map(setup: Draft, cells: Iterable[Square], ground: Ground) -> Map:
    return tidied(mapped(setup).encounter.map).painted(cells, ground)


def resize(setup: Draft, width: int, height: int) -> Draft:
    """Resize the map, in squares. It grows, with floor, and shrinks on the east and the south."""
    if not (1 <= width <= limits.MAP_SQUARES and 1 <= height <= limits.MAP_SQUARES):
        raise BadInput(f"a map is 1 to {limits.MAP_SQUARES} squares each way")
    map = mapped(setup).encounter.map
    width, height = (each * SQUARE_FT // map.cell_ft for each in (width, height))
    rows = [*board(setup).rows, *[""] * height][:height]
    return use_map(setup, replace(map, rows=tuple(row[:width].ljust(width, Ground.FLOOR) for row in rows)))
