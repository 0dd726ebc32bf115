"""The intentions that a fighter can state, and why one is not allowed."""

from msgspec.structs import replace

from desktop_app.fight.rules import Amount, Verb
from desktop_app.grid import aiming, charging, orders
from desktop_app.rulesets.knightly import arms
from desktop_app.rulesets.knightly.blow import CHARGE
from desktop_app.rulesets.knightly.intentions import DIVIDE, DODGE, GO_BERSERK
from desktop_app.rulesets.knightly.scores import CHARGE_FT
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

_HINTS = {
    "attack": "Walk up to a foe, face him, and roll against him",
    "move": "Go there, and fight whoever is then in reach",
    "wait": "Make no roll, and so oppose nobody",
    "stand": "Get up. It takes the round, in which he opposes nobody",
    "break_off": "Run out of an engagement; whoever is fighting him rolls unopposed",
    "flee": "Leave the fight; whoever is fighting him rolls unopposed",
}
_SHARED = {
    verb.key: replace(
        verb, hint=_HINTS.get(verb.key, verb.hint), may_walk=verb.may_walk and verb.key != "shoot"
    )
    for verb in orders.GRID_VERBS
}
_OWN = (
    Verb(CHARGE, "Lance charge", f"Ride {CHARGE_FT}' straight at a foe: +5, and the horse's damage", "foe"),
    Verb(
        DIVIDE,
        "Several foes",
        "Divide his skill among foes, to oppose them all and wound one",
        "foes",
        True,
        (Amount("Skill", 0, 60, 0, per_target=True),),
    ),
    Verb(
        GO_BERSERK,
        "Berserk",
        "Take the foe's roll unopposed; then, if still on his feet, strike at +10",
        "foe",
        True,
    ),
    _SHARED["hold"],
    Verb(DODGE, "Dodge", "A DEX roll: he avoids every blow that he can see, or else falls"),
    Verb(arms.PICK_UP, "Pick up sword", "It takes the round, in which he opposes nobody", may_walk=True),
    Verb(arms.TO_HORSE, "To horse", "Get back on his own horse. It takes the round", may_walk=True),
    Verb(arms.ALIGHT, "Alight", "Get down from his own horse. It takes the round"),
)
VERBS = {verb.key: verb for verb in (*list(_SHARED.values())[:4], *_OWN, *list(_SHARED.values())[4:])}
_SWITCHES = {
    CHARGE: "lance_charge",
    DIVIDE: "several_foes",
    GO_BERSERK: "berserk",
    DODGE: "dodge",
    "shoot": "missiles",
}


def verbs(state: KnightlyState, knight: Knight) -> tuple[Verb, ...]:
    """Those that have anything to do with him."""
    weapons = knight.sheet.weapons
    concerns = orders.concerns(state, knight) | {
        "shoot": any(each.shoots for each in weapons),
        CHARGE: knight.mounted and any(each.kind is Kind.LANCE for each in weapons),
        DIVIDE: len(state.foes(knight)) > 1,
        DODGE: not knight.mounted,
        arms.PICK_UP: any(owner == knight.name for owner, _, _ in state.dropped),
        arms.TO_HORSE: knight.horse_at is not None,
        arms.ALIGHT: knight.horsed,
    }
    concerns["mount"] &= not knight.horsed and any(_is_a_mount(each) for each in state.fighting())
    return tuple(verb for key, verb in VERBS.items() if concerns.get(key, True) and _is_on(state, key))


def _is_a_mount(knight: Knight) -> bool:
    return not (knight.horsed or knight.sheet.knight)


def _is_on(state: KnightlyState, verb: str) -> bool:
    return verb not in _SWITCHES or bool(getattr(state.rules, _SWITCHES[verb]))


def why_not(state: KnightlyState, knight: Knight) -> str:
    """For an order that he has taken, before he moves."""
    if not _is_on(state, knight.order.verb):
        return "that tactic is off in the house rules"
    return (
        state.why_not_wield(knight, knight.in_hand)
        or orders.why_not(state, knight)
        or _why_not_verb(state, knight)
    )


def _why_not_verb(state: KnightlyState, knight: Knight) -> str:
    verb, named = knight.order.verb, aiming.named(state, knight)
    if verb in (DODGE, GO_BERSERK, arms.TO_HORSE) and knight.prone:
        return "he must stand up first"
    if verb == "shoot":
        feet = knight.in_hand.carries_ft
        return state.why_no_shot(knight) or aiming.why_out_of_sight(state, knight, named[0], feet)
    if verb == CHARGE:
        return why_not_charge(state, knight, named[0])
    refusals = {
        DODGE: knight.mounted and "he cannot dodge in the saddle",
        DIVIDE: any(each < 0 for each in knight.order.amounts) and "no share can be less than 0",
        arms.ALIGHT: not knight.horsed and "he is not on his own horse",
        "mount": (knight.horsed or any(each.horsed for each in named))
        and "one of them is on a horse already",
    }
    return refusals.get(verb) or ""


def why_not_from_there(state: KnightlyState, knight: Knight) -> str:
    """Once he has moved."""
    if knight.order.verb == arms.PICK_UP and arms.sword_near(state, knight) is None:
        return "he cannot reach it from the saddle" if knight.mounted else "no sword of his lies within reach"
    if knight.order.verb == arms.TO_HORSE and not arms.horse_near(knight):
        return "his horse is not within 10'"
    return ""


def why_not_charge(state: KnightlyState, knight: Knight, foe: Knight) -> str:
    if not knight.mounted:
        return "a lance charge is made from the saddle"
    if knight.arm.kind is not Kind.LANCE:
        return "he has no lance in hand"
    if not foe.fighting:
        return f"{foe.name} is out of the fight"
    return charging.why_no_run(state, knight, foe, CHARGE_FT)
