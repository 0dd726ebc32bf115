"""Losing a weapon, and picking one up."""

from collections.abc import Iterator
from math import dist
from typing import Self

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.fight.order import Forecast
from desktop_app.grid.moving import ARMS_LENGTH_FT
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.styles.state import StylesState, Warrior

FREE_STEP_FT = 15  # of a duellist who has the initiative: more than a push and a step back can open up


class PickUp(GridOrder, frozen=True, tag="pick_up"):
    label = "Pick up"
    hint = "Take the nearest weapon off the ground, in place of an attack"
    may_walk = True

    @classmethod
    def is_offered(cls, state: StylesState, warrior: Warrior) -> bool:
        return bool(state.dropped)

    @classmethod
    def candidates(cls, state: StylesState, warrior: Warrior) -> Iterator[Self]:
        return (cls(to=to) for to in dict.fromkeys([None, *(at for _, _, at in state.dropped)]))

    def refusal(self, state: StylesState, warrior: Warrior) -> str:
        if state.in_close(warrior):
            return "he cannot do that in close combat"
        if nearest_dropped(state, warrior, self.to) is None:
            return f"no weapon that he can take lies within {ARMS_LENGTH_FT}'"
        return ""

    def forecast(self, state: StylesState, warrior: Warrior, attack: Forecast) -> Forecast:
        return Forecast(note="" if warrior.acted else "he waits until he has the initiative")

    def after_moving(self, state: StylesState, warrior: Warrior) -> None:
        if not (warrior.acted or warrior.prone or state.waits_for_turn(warrior)):
            pick_up(state, warrior)


def pick_up(state: StylesState, warrior: Warrior) -> None:
    """Pick up the nearest weapon, if there is one. It costs his attack."""
    if (index := nearest_dropped(state, warrior)) is None:
        return
    _, weapon, _ = state.dropped[index]
    state.dropped = state.dropped[:index] + state.dropped[index + 1 :]
    warrior.acted = True
    warrior.take_in_hand(len(warrior.weapons))
    warrior.sheet = replace(warrior.sheet, weapons=(*warrior.weapons, weapon))
    warrior.put_away = tuple(name for name in warrior.put_away if name != weapon.name)
    state.rearm(warrior)
    state.tell(Deed(warrior.name, "picks up the", weapon.name))


def nearest_dropped(state: StylesState, warrior: Warrior, at: Point | None = None) -> int | None:
    """The index of the nearest weapon that he could pick up, from where he stands or from `at`.

    A duellist can step to his own, but cannot get at his foe's.
    """
    bout = state.bout_of.get(warrior.name)
    at = at or warrior.at
    near = [
        (dist(at, place), index)
        for index, (owner, _, place) in enumerate(state.dropped)
        if dist(at, place) <= (FREE_STEP_FT if bout and owner == warrior.name else ARMS_LENGTH_FT)
        and not (bout and owner in bout.against(warrior.name))
        and state.board.clear(at, place)
    ]
    return min(near)[1] if near else None


def lose_weapon(state: StylesState, warrior: Warrior) -> None:
    """Drop his weapon, or both of a pair, at his feet. He has a spare of the same, or bare hands."""
    weapon = warrior.in_hand
    weapons = list(warrior.sheet.weapons)
    if weapon.natural:
        return
    fallen = 2 if weapon.is_pair else 1
    if weapon.count > fallen:
        weapons[warrior.weapon] = replace(weapon, count=weapon.count - fallen)
    else:
        del weapons[warrior.weapon]
        warrior.weapon = len(weapons)
    warrior.sheet = replace(warrior.sheet, weapons=tuple(weapons))
    state.dropped += ((warrior.name, replace(weapon, count=fallen), warrior.at),)
    state.rearm(warrior)
    state.tell(Deed(warrior.name, "loses his", weapon.name))
