"""Losing a weapon or a horse, and getting it back."""

from math import dist

from msgspec.structs import replace

from desktop_app.fight.events import Deed
from desktop_app.grid import paths
from desktop_app.grid.body import WIDTH_FT
from desktop_app.grid.moving import ARMS_LENGTH_FT
from desktop_app.rulesets.knightly.sheet import Kind, Weapon
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

PICK_UP, TO_HORSE, ALIGHT = "pick_up", "to_horse", "alight"
_HORSE_FT = 10


def lose(state: KnightlyState, knight: Knight, weapon: Weapon) -> None:
    """A sword is dropped, and any other weapon breaks. His hands are then empty."""
    if weapon.kind is Kind.NATURAL or weapon != knight.in_hand:
        return
    weapons = knight.sheet.weapons
    knight.sheet = replace(knight.sheet, weapons=weapons[: knight.weapon] + weapons[knight.weapon + 1 :])
    knight.weapon = len(weapons) - 1
    state.rearm(knight)
    dropped = weapon.kind is Kind.SWORD
    state.dropped += ((knight.name, weapon, knight.at),) * dropped
    state.tell(Deed(knight.name, "drops his" if dropped else "breaks his", weapon.name))


def sword_near(state: KnightlyState, knight: Knight) -> int | None:
    """The index among the dropped of one that he can pick up: his own, since skill goes with a weapon."""
    near = (
        index
        for index, (owner, _, at) in enumerate(state.dropped)
        if owner == knight.name and dist(at, knight.at) <= ARMS_LENGTH_FT + knight.width / 2
    )
    return None if knight.mounted else next(near, None)


def pick_up(state: KnightlyState, knight: Knight) -> None:
    if (index := sword_near(state, knight)) is not None:
        weapon = state.dropped[index][1]
        state.dropped = state.dropped[:index] + state.dropped[index + 1 :]
        knight.sheet, knight.weapon = replace(knight.sheet, weapons=(weapon, *knight.sheet.weapons)), 0
        state.rearm(knight)
        state.tell(Deed(knight.name, "picks up his", weapon.name))


def horse_near(knight: Knight) -> bool:
    return bool(knight.horse_at and dist(knight.horse_at, knight.at) <= _HORSE_FT and not knight.mounted)


def seat(state: KnightlyState, knight: Knight, horsed: bool) -> None:
    knight.horsed, knight.horse_at = horsed, None if horsed else knight.at
    state.rearm(knight)
    knight.width = WIDTH_FT[knight.body.size]
    if horsed:
        state.put(knight, paths.nearest_room(state, knight))
        free_a_hand(state, knight)


def free_a_hand(state: KnightlyState, knight: Knight) -> None:
    """In the saddle he puts a two-handed weapon away."""
    if state.why_not_wield(knight, knight.in_hand):
        weapons = knight.sheet.weapons
        knight.weapon = next((i for i, each in enumerate(weapons) if not each.two_handed), len(weapons))
        state.rearm(knight)
