"""Losing a weapon, and picking one up."""

from collections.abc import Iterator
from math import dist
from typing import Self

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.grid.moving import ARMS_LENGTH_FT
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.styles.state import StylesState, Warrior


class PickUp(GridOrder, frozen=True, tag="pick_up"):
    label = "Pick up"
    hint = "Take the nearest weapon off the ground, in place of an attack"
    may_walk = True
    attacks = False

    @classmethod
    def is_offered(cls, state: StylesState, warrior: Warrior) -> bool:
        return bool(state.dropped)

    @classmethod
    def candidates(cls, state: StylesState, warrior: Warrior) -> Iterator[Self]:
        return (cls(to=to) for to in dict.fromkeys([None, *(at for _, at in state.dropped)]))

    def refusal(self, state: StylesState, warrior: Warrior) -> str:
        if state.in_close(warrior):
            return "he cannot do that in close combat"
        if nearest_dropped(state, self.to or warrior.at) is None:
            return f"no weapon lies within {ARMS_LENGTH_FT}'"
        return ""

    def after_moving(self, state: StylesState, warrior: Warrior) -> None:
        if (index := nearest_dropped(state, warrior.at)) is None:
            return
        weapon = state.dropped[index][0]
        state.dropped = state.dropped[:index] + state.dropped[index + 1 :]
        warrior.take_in_hand(len(warrior.weapons))
        warrior.sheet = replace(warrior.sheet, weapons=(*warrior.weapons, weapon))
        state.rearm(warrior)
        state.tell(Deed(warrior.name, "picks up the", weapon.name))


def nearest_dropped(state: StylesState, at: Point) -> int | None:
    """The index of the nearest weapon on the ground that is within arm's length."""
    near = [
        (dist(at, place), index)
        for index, (_, place) in enumerate(state.dropped)
        if dist(at, place) <= ARMS_LENGTH_FT and state.board.clear(at, place)
    ]
    return min(near)[1] if near else None


def lose_weapon(state: StylesState, warrior: Warrior) -> None:
    """It falls at his feet. He draws the next that he has not put away, or else has bare hands."""
    weapon, weapons = warrior.in_hand, list(warrior.sheet.weapons)
    if weapon.natural:
        return
    if weapon.count > 1:
        weapons[warrior.weapon] = replace(weapon, count=weapon.count - 1)
    else:
        del weapons[warrior.weapon]
        fresh = (index for index, each in enumerate(weapons) if each.name not in warrior.put_away)
        warrior.weapon = next(fresh, len(weapons))
    warrior.sheet = replace(warrior.sheet, weapons=tuple(weapons))
    state.dropped += ((replace(weapon, count=1, paired=False), warrior.at),)
    state.rearm(warrior)
    state.tell(Deed(warrior.name, f"loses his {weapon.name}, and fights on with", warrior.in_hand.name))
