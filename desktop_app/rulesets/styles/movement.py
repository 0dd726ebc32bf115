"""The movement step: chargers first, then everybody else."""

from math import dist

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.grid.march import March, quarry
from desktop_app.grid.moving import ARMS_LENGTH_FT
from desktop_app.rulesets.styles.charge import run_in
from desktop_app.rulesets.styles.state import StylesState, Warrior


def movement(state: StylesState) -> None:
    fighting = state.fighting()
    march = March(state, fighting)
    charging = (w for w in march.movers if w.order.verb == "charge" and march.feet[w.name])
    march.halt(
        run_in(state, [(w, foe) for w in charging if (foe := quarry(state, w)) and not state.is_engaged(w)])
    )
    march.go()
    for warrior in fighting:
        if warrior.order.verb == "pick_up":
            _pick_up(state, warrior)
        if warrior.running:
            warrior.last_targets = ()
            warrior.acted |= not warrior.charging


def nearest_dropped(state: StylesState, at: Point) -> int | None:
    """The index of the nearest weapon on the ground that is within arm's length."""
    near = [
        (dist(at, place), index)
        for index, (_, place) in enumerate(state.dropped)
        if dist(at, place) <= ARMS_LENGTH_FT and state.board.clear(at, place)
    ]
    return min(near)[1] if near else None


def _pick_up(state: StylesState, warrior: Warrior) -> None:
    warrior.acted = True
    if (index := nearest_dropped(state, warrior.at)) is not None:
        weapon = state.dropped[index][0]
        state.dropped = state.dropped[:index] + state.dropped[index + 1 :]
        warrior.take_in_hand(len(warrior.sheet.weapons))
        warrior.sheet = replace(warrior.sheet, weapons=(*warrior.sheet.weapons, weapon))
        state.rearm(warrior)
        state.tell(Deed(warrior.name, "picks up the", weapon.name))
