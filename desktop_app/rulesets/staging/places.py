"""Where people stand, which way they face, and what they ride."""

from collections.abc import Collection, Iterable, Mapping
from math import dist
from typing import Any

from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Entrant, Facing, Point
from desktop_app.fight.map import SQUARE_FT
from desktop_app.grid.bearing import EIGHTHS, FACINGS, direction
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.figure import Figure
from desktop_app.grid.moving import why_not_mount
from desktop_app.grid.state import GridState
from desktop_app.rulesets.staging.draft import (
    Draft,
    board,
    check_ruleset,
    entrant,
    grid_of,
    mapped,
    recast,
    together,
)
from desktop_app.rulesets.staging.room import Room


def on_foot(setup: Draft) -> list[Entrant]:
    """The entrants who take up ground. A rider is wherever his mount is."""
    return [each for each in setup.encounter.combatants if not each.rides]


def widths(setup: Draft) -> dict[str, int]:
    """The width in feet of each fighter, by the name of his sheet."""
    ruleset = grid_of(setup)
    for sheet in setup.fighters:
        check_ruleset(ruleset, sheet)
    return {sheet.name: ruleset.width(sheet) for sheet in setup.fighters}


def move(setup: Draft, places: Mapping[str, Point]) -> Draft:
    """Move each to his place, or to the nearest free ground. A rider takes his mount along."""
    mounts = {each.name: each.rides or each.name for each in setup.encounter.combatants}
    goals = {mounts[name]: at for name, at in places.items()}
    return settle(_changed(mapped(setup), {name: {"at": at} for name, at in goals.items()}), goals)


def settle(setup: Draft, giving_way: Collection[str] = ()) -> Draft:
    """Whoever has no place, or one in a wall, off the map or inside somebody, goes to free ground."""
    room = Room(board(setup))
    width = widths(setup)
    displaced = []
    changes: dict[str, dict[str, Any]] = {}
    for each in sorted(on_foot(setup), key=lambda each: each.name in giving_way):
        if each.at and room.fits(each.at, width[each.fighter]):
            room.take(each.at, width[each.fighter])
            if not each.facing:
                changes[each.name] = {"facing": facing_foes(setup, each.side, each.at)}
        else:
            displaced.append(each)
    for each in displaced:
        at = room.nearest(each.at or muster_point(setup, each.side), width[each.fighter])
        if at is None:
            raise BadInput(f"that would leave {each.name} nowhere to stand")
        room.take(at, width[each.fighter])
        changes[each.name] = {"at": at, "facing": each.facing or facing_foes(setup, each.side, at)}
    return _changed(mapped(setup) if displaced else setup, changes)


def face(setup: Draft, names: Collection[str], facing: Facing) -> Draft:
    return _changed(setup, {each.name: {"facing": facing} for each in _turning(setup, names)})


def turn(setup: Draft, names: Collection[str], eighths: int) -> Draft:
    """Turn each clockwise from his own facing, by so many eighths of a circle."""
    now = {each.name: EIGHTHS[each.facing or Facing.N] for each in _turning(setup, names)}
    return _changed(setup, {name: {"facing": FACINGS[(was + eighths) % 8]} for name, was in now.items()})


def face_foes(setup: Draft, names: Collection[str]) -> Draft:
    """Turn each toward the foe who is nearest to him."""
    ways = {e.name: facing_foes(setup, e.side, e.at) for e in _turning(setup, names) if e.at}
    return _changed(setup, {name: {"facing": facing} for name, facing in ways.items()})


def facing_foes(setup: Draft, side: str, at: Point) -> Facing:
    """The facing toward the nearest foe; with no foe yet, toward the middle of the map."""
    foes = [each.at for each in on_foot(setup) if each.at and each.side != side]
    return direction(at, min(foes, key=lambda foe: dist(at, foe)) if foes else _share(setup, 0.5, 0.5))


def muster_point(setup: Draft, side: str) -> Point:
    """Where a side gathers when nobody says where: among its own, or else well away from the others."""
    placed = [(each.side, each.at) for each in on_foot(setup) if each.at]
    if own := [at for whose, at in placed if whose == side]:
        return min(own, key=lambda at: sum(dist(at, other) for other in own))
    ends = [_share(setup, *share) for share in ((0.25, 0.5), (0.75, 0.5), (0.5, 0.75), (0.5, 0.25))]
    if not placed:
        return ends[0 if board(setup).width >= board(setup).height else 2]
    return max(ends, key=lambda end: min(dist(end, at) for _, at in placed))


def mounts_for(setup: Draft, name: str) -> list[str]:
    """The names of the mounts that could carry him, the largest first."""
    standing = preview(setup).combatants
    rider = standing[name]
    able = [each for each in standing.values() if _is_mount(each, rider) and not why_not_mount(rider, each)]
    return [each.name for each in sorted(able, key=lambda each: -each.width)]


def _is_mount(figure: Figure[Any], rider: Figure[Any]) -> bool:
    """A beast who is larger than he, or anybody whom the user has tagged as a mount."""
    if "mount" in map(str.casefold, figure.sheet.tags):
        return True
    is_larger = SIZE_POINTS[figure.body.size] > SIZE_POINTS[rider.body.size]
    return figure.sheet.beast and is_larger and not rider.sheet.beast


def mount(setup: Draft, rider: str, horse: str) -> Draft:
    setup = dismount(setup, [rider])
    standing = preview(setup).combatants
    carrier = entrant(setup, horse)
    if refusal := why_not_mount(standing[rider], standing[horse]):
        raise BadInput(refusal)
    alike = {"hidden": carrier.hidden, "unaware": carrier.unaware}
    return _changed(setup, {rider: {"rides": horse, "at": None, "facing": None, **alike}})


def dismount(setup: Draft, names: Collection[str]) -> Draft:
    """Take these riders off their mounts, and stand each beside his own."""
    cast = {each.name: each for each in setup.encounter.combatants}
    # A file may name a mount who is not there.
    horses = {name: cast.get(cast[name].rides, cast[name]) for name in names if cast[name].rides}
    down = {name: {"rides": "", "at": horse.at, "facing": horse.facing} for name, horse in horses.items()}
    return settle(_changed(setup, down), down) if down else setup


def preview(setup: Draft) -> GridState[Any]:
    """The field as the fight would have it, even if it could not start: some may stand in walls."""
    ruleset = grid_of(setup)
    width = widths(setup)
    state: GridState[Any] = ruleset.empty_state(setup, ruleset.house_rules(setup.encounter.rules))
    figures = state.combatants
    for each in setup.encounter.combatants:
        figures[each.name] = ruleset.combatant(setup.sheet(each), each)
        figures[each.name].width = width[each.fighter]
    for rider in figures.values():
        if horse := figures.get(rider.rides):
            rider.at = horse.at
            rider.facing = horse.facing
            rider.width = horse.width
            horse.rider = rider.name
        else:
            rider.rides = ""
    return state


def _turning(setup: Draft, names: Collection[str]) -> Iterable[Entrant]:
    chosen = together(setup, names)
    return (each for each in on_foot(setup) if each.name in chosen)


def _share(setup: Draft, east: float, south: float) -> Point:
    ground = board(setup)
    return int(ground.width * SQUARE_FT * east), int(ground.height * SQUARE_FT * south)


def _changed(setup: Draft, changes: Mapping[str, Mapping[str, Any]]) -> Draft:
    cast = setup.encounter.combatants
    return recast(setup, (replace(e, **changes.get(e.name, {})) for e in cast)) if changes else setup
