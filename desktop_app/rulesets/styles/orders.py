"""The orders that a Five Styles fighter can be given, and why one is not allowed."""

from msgspec.structs import replace

from desktop_app.fight.rules import Verb
from desktop_app.grid import orders
from desktop_app.grid.moving import ARMS_LENGTH_FT
from desktop_app.rulesets.styles.aiming import most_swept
from desktop_app.rulesets.styles.charge import why_not_charge
from desktop_app.rulesets.styles.movement import nearest_dropped
from desktop_app.rulesets.styles.shooting import why_no_shot_at, why_not_ready
from desktop_app.rulesets.styles.state import StylesState, Warrior

_ATTACK, _MOVE, *_OTHERS = orders.GRID_VERBS
VERBS = {
    verb.key: verb
    for verb in (
        replace(_ATTACK, aim="foes"),  # a sweeping blow has several targets
        _MOVE,
        Verb("charge", "Charge", "Run straight at a foe; the longer weapon makes the only attack", "foe"),
        *_OTHERS,
        Verb(
            "pick_up",
            "Pick up",
            "Take the nearest weapon off the ground, in place of an attack",
            may_walk=True,
        ),
    )
}


def verbs(state: StylesState, warrior: Warrior) -> tuple[Verb, ...]:
    """Those that have anything to do with him."""
    concerns = orders.concerns(state, warrior) | {
        "shoot": any(weapon.missile for weapon in warrior.sheet.weapons),
        "pick_up": bool(state.dropped),
    }
    return tuple(verb for key, verb in VERBS.items() if concerns.get(key, True))


def why_not(state: StylesState, warrior: Warrior) -> str:
    """For an order that he has taken, with his weapon changed and his things dropped."""
    if refusal := orders.why_not(state, warrior):
        return refusal
    order, close = warrior.order, state.in_close(warrior)
    targets = [state.combatants[name] for name in order.targets]
    match order.verb:
        case "shoot":
            return why_not_ready(state, warrior) or why_no_shot_at(state, warrior, targets[0])
        case "charge" if state.is_engaged(warrior):
            return "he is engaged, and cannot charge"
        case "charge":
            return why_not_charge(state, warrior, targets[0])
        case "bash" | "pick_up" if close:
            return "he cannot do that in close combat"
        case "pick_up" if nearest_dropped(state, order.to or warrior.at) is None:
            return f"no weapon lies within {ARMS_LENGTH_FT}'"
    for foe in targets:
        if close and foe.name not in state.bout_of[warrior.name].against(warrior.name):
            return f"he is in close combat, and cannot strike {foe.name} outside it"
        if len(targets) > most_swept(warrior, foe):
            return f"to sweep {len(targets)} foes, he must be {len(targets)} sizes larger than each"
    return ""
