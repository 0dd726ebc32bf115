"""Whom a fighter strikes, out of those whom he can."""

from desktop_app.grid import moving
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.taking import take_back, wants_weapon_back
from desktop_app.rulesets.styles.blow import blow
from desktop_app.rulesets.styles.picking_up import PickUp, pick_up
from desktop_app.rulesets.styles.sheet import Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import Swing


def most_swept(warrior: Warrior, foe: Warrior) -> int:
    """How many foes of that size he may strike at once."""
    return max(1, SIZE_POINTS[warrior.sheet.size] - SIZE_POINTS[foe.sheet.size])


def named_among(warrior: Warrior, foes: list[Warrior]) -> list[Warrior]:
    """The foes whom his order names, as many as one blow can take."""
    chosen: list[Warrior] = []
    for name in warrior.order.targets:
        more = chosen + [foe for foe in foes if foe.name == name]
        if len(more) < 2 or all(len(more) <= most_swept(warrior, foe) for foe in more):
            chosen = more
    return chosen


def swing_at(
    state: StylesState, warrior: Warrior, foes: list[Warrior], style: Style, rear: bool = False
) -> Swing:
    """His blows at the foes whom his order names; failing them, at the first foe."""
    targets = foes if len(foes) == 1 else named_among(warrior, foes) or foes[:1]
    return [made for foe in targets if (made := blow(state, warrior, foe, style, style, rear))]


def is_free_to_attack(state: StylesState, warrior: Warrior) -> bool:
    """Start his turn, and return whether he still has his attack.

    Standing up, picking up and taking a weapon back are done now, and use it up.
    """
    if warrior.acted:
        return False
    if warrior.prone and warrior.was_prone:
        warrior.acted = True
        moving.stand_up(state, warrior)
    elif isinstance(warrior.order, PickUp) and not state.in_close(warrior):
        pick_up(state, warrior)
    elif wants_weapon_back(warrior) and not state.in_close(warrior):
        take_back(state, warrior)
    return not warrior.acted
