"""Ready-made maps, and giving an encounter a map. Whoever is in the way steps aside to free ground."""

from functools import cache

import msgspec
from msgspec.structs import replace

import resources
from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Id, Name, Record
from desktop_app.fight.map import SQUARE_FT, Door, Ground, Map
from desktop_app.grid.board import tidied
from desktop_app.rulesets.staging import drawing
from desktop_app.rulesets.staging.draft import Draft, amend, mapped
from desktop_app.rulesets.staging.places import settle


class NamedMap(Record, frozen=True, kw_only=True):
    """One that the user has stored; or, with no id, a ready-made one."""

    name: Name
    id: Id = ""
    map: Map


@cache
def ready_maps() -> tuple[NamedMap, ...]:
    return msgspec.json.decode((resources.FOLDER / "maps.json").read_bytes(), type=tuple[NamedMap, ...])


def map_of(setup: Draft) -> Map:
    """To draw on. Open ground that is only implied is written down."""
    return tidied(mapped(setup).encounter.map)


def use_map(setup: Draft, map: Map) -> Draft:
    for what, drawn, most in (
        ("walls", map.walls, limits.MAP_WALLS),
        ("low walls", map.low_walls, limits.MAP_WALLS),
        ("doors", map.doors, limits.MAP_DOORS),
        ("pillars", map.pillars, limits.MAP_PILLARS),
    ):
        if len(drawn) > most:
            raise BadInput(f"a map may have at most {most:,} {what}")
    return settle(amend(setup, map=tidied(map)))


def resize(setup: Draft, width: int, height: int) -> Draft:
    """Resize the map, in squares. It grows, with floor, and shrinks on the east and the south."""
    if not (1 <= width <= limits.MAP_SQUARES and 1 <= height <= limits.MAP_SQUARES):
        raise BadInput(f"a map is 1 to {limits.MAP_SQUARES} squares each way")
    map = map_of(setup)
    width, height = (each * SQUARE_FT // map.cell_ft for each in (width, height))
    rows = [*map.rows, *[""] * height][:height]
    map = replace(map, rows=tuple(row[:width].ljust(width, Ground.FLOOR) for row in rows))
    within = replace(
        map,
        walls=drawing.on_map(map, map.walls),
        low_walls=drawing.on_map(map, map.low_walls),
        doors=tuple(Door(line, each.open) for each in map.doors for line in drawing.on_map(map, [each.line])),
        pillars=tuple(each for each in map.pillars if drawing.ground_at(map, each.at)),
    )
    return use_map(setup, within)
