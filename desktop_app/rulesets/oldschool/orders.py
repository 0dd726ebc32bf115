"""The orders that a fighter can be given, and why one is not allowed."""

from msgspec.structs import replace

from desktop_app.fight.rules import Verb
from desktop_app.grid import aiming, orders
from desktop_app.rulesets.oldschool import spells
from desktop_app.rulesets.oldschool.acting import FROM_AFAR
from desktop_app.rulesets.oldschool.parrying import KEPT_BACK, PARRY, kept_back
from desktop_app.rulesets.oldschool.state import CountState, SchoolState, Soldier

_HINTS = {
    "move": "Go there; if he still has his attack, he strikes whoever is then in reach",
    "break_off": "Run out of an engagement when his turn comes, in place of an attack",
    "flee": "Leave the fight when his turn comes",
}
_COUNT_HINTS = {
    "attack": "Strike a foe with all his attacks. Walking up to him takes the whole turn",
    "move": "Go there, in place of his attacks",
}
_ELF_HINTS = {
    "attack": "A full elf may walk up and then strike; if he need not walk, he strikes at least twice",
    "move": "A full elf may move and still strike whoever is then in reach, or move double",
}
_OWN = (
    Verb(
        PARRY,
        "Parry",
        "Keep attacks back to stop blows, and strike with the rest",
        "foe",
        False,
        (KEPT_BACK,),
    ),
    Verb("breathe", "Breathe", "No roll to hit: all who stand in that foe's square take it", "foe", True),
    Verb(
        "cast_at",
        "Cast",
        "A spell at foes in sight. Point at them, and then name it and give its dice",
        "foes",
        True,
        spells.SPELL_DICE,
        "Spell",
    ),
    Verb(
        "heal",
        "Heal",
        "A spell that heals a friend in sight, or himself",
        "friend",
        True,
        spells.SPELL_DICE,
        "Spell",
    ),
)
_SHARED = [replace(verb, hint=_HINTS.get(verb.key, verb.hint)) for verb in orders.GRID_VERBS]
VERBS = {verb.key: verb for verb in (*_SHARED[:4], *_OWN, *_SHARED[4:])}


def verbs(state: SchoolState, soldier: Soldier) -> tuple[Verb, ...]:
    """Those that have anything to do with him."""
    counting = isinstance(state, CountState)
    hints = (_ELF_HINTS if soldier.sheet.elf else _COUNT_HINTS) if counting else {}
    concerns = orders.concerns(state, soldier) | {
        PARRY: counting
        and any(state.dexterity(soldier) > state.dexterity(foe) for foe in state.foes(soldier)),
        "shoot": any(weapon.range_ft for weapon in soldier.sheet.weapons),
        "breathe": soldier.sheet.breath is not None,
    }
    return tuple(
        replace(verb, hint=hints.get(key, verb.hint), may_walk=verb.may_walk and state.pace(soldier) > 0)
        for key, verb in VERBS.items()
        if concerns.get(key, True)
    )


def why_not(state: SchoolState, soldier: Soldier) -> str:
    """For an order that he has taken, before he moves."""
    order = soldier.order
    if order.to and VERBS[order.verb].may_walk and state.pace(soldier, True) and not state.pace(soldier):
        return "he may move or act, but not both"
    if order.verb in (*FROM_AFAR, PARRY) and soldier.prone:
        return "he must stand up first"
    if order.verb == PARRY and (refusal := _why_no_parry(state, soldier)):
        return refusal
    if order.verb == "breathe" and not soldier.breaths_left:
        return "he has no breath left" if soldier.sheet.breath else "he has no breath weapon"
    return (spells.why_no_spell(order) if order.verb in spells.SPELLS else "") or orders.why_not(
        state, soldier
    )


def _why_no_parry(state: SchoolState, soldier: Soldier) -> str:
    if not isinstance(state, CountState):
        return "there is parrying only in Dexterity Count"
    foe = state.combatants[soldier.order.targets[0]]
    own, other = state.dexterity(soldier), state.dexterity(foe)
    if own <= other:
        return f"only the quicker may parry: his dexterity is {own}, and that of {foe.name} is {other}"
    return "" if kept_back(soldier.order) > 0 else "he must keep back at least one attack"


def why_not_from_there(state: SchoolState, soldier: Soldier) -> str:
    """For what he does from afar, once he has moved."""
    verb, breath = soldier.order.verb, soldier.sheet.breath
    if verb not in FROM_AFAR:
        return ""
    if verb == "shoot" and (refusal := state.why_no_shot(soldier)):
        return refusal
    feet = {"shoot": soldier.in_hand.range_ft, "breathe": breath.range_ft if breath else 0}.get(verb)
    refusals = (aiming.why_out_of_sight(state, soldier, each, feet) for each in aiming.named(state, soldier))
    return next(filter(None, refusals), "")
