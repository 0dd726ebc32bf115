"""Who may joust, and who has won. `tilting.py` runs the passes."""

from math import dist

from desktop_app.core.words import counted
from desktop_app.fight.state import Outcome, Status
from desktop_app.rulesets.knightly.scores import CHARGE_FT
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

LEAST_APART_FT = 2 * CHARGE_FT + 14  # a full charge for each, and room for the horses and a lance
_UNHORSED = "is unhorsed"


def lance_of(knight: Knight) -> int | None:
    """Its index among his weapons."""
    return next((index for index, each in enumerate(knight.weapons) if each.kind is Kind.LANCE), None)


def jousters(state: KnightlyState) -> list[Knight]:
    """Anybody else in a joust is a mount."""
    return [each for each in state.combatants.values() if lance_of(each) is not None]


def opponent(state: KnightlyState, knight: Knight) -> Knight | None:
    return next((each for each in jousters(state) if each.side != knight.side and each.fighting), None)


def why_no_joust(state: KnightlyState) -> str:
    """Why this fight cannot begin as a joust; empty if it can."""
    riders = [each for each in state.combatants.values() if not each.rider]
    if len(riders) != 2:
        return f"a joust is for two riders, and this encounter has {counted(len(riders), 'fighter')}"
    for knight in riders:
        if not knight.mounted:
            return f"a joust is fought from the saddle, and {knight.name} is on foot"
        if lance_of(knight) is None:
            return f"a joust is fought with lances, and {knight.name} has none"
        if knight.hidden or state.is_surprised(knight):
            return f"a joust is fought openly, so {knight.name} cannot be hidden, surprised or unaware"
    if len(jousters(state)) > 2:
        return "a mount in a joust cannot carry a lance"
    one, other = riders
    if one.side == other.side:
        return f"a joust takes two sides, and {one.name} and {other.name} are on one"
    return why_no_run(state, one, other)


def why_no_run(state: KnightlyState, one: Knight, other: Knight) -> str:
    apart = int(dist(one.at, other.at))
    if apart < LEAST_APART_FT:
        return f"the riders in a joust start at least {LEAST_APART_FT}' apart, and these are {apart}'"
    if not state.board.passable(one.at, other.at):
        return "a joust needs a straight, clear run between the riders"
    return ""


def verdict(state: KnightlyState) -> Outcome | None:
    """Unhorsing wins; failing that, more lances broken once every pass has been run."""
    riders = jousters(state)
    if len(riders) != 2 or riders[0].side == riders[1].side:  # the game master has seen to that
        return Outcome(riders[0].side if riders else None, "there is nobody left to joust with")
    one, other = sorted(riders, key=lambda each: (bool(_downfall(each)), -each.lances_broken))
    if _downfall(other) and not _downfall(one):
        return Outcome(one.side, f"{other.name} {_downfall(other)}")
    if state.passes_run < state.rules.joust_passes and not _downfall(one):
        return None
    how = "both are out" if _downfall(one) else "both have kept their seats"
    if one.lances_broken == other.lances_broken:
        return Outcome(None, f"{how}, and each has broken {counted(one.lances_broken, 'lance')}")
    score = f"{counted(one.lances_broken, 'lance')} to {other.lances_broken}"
    return Outcome(one.side, f"{how}, and {one.name} has broken {score}")


def standing_words(state: KnightlyState, knight: Knight) -> list[str]:
    """The pass that he is to run, and his score."""
    if lance_of(knight) is None:
        return []
    words = [f"{counted(knight.lances_broken, 'lance')} broken"]
    if _downfall(knight) == _UNHORSED:
        return ["unhorsed", *words]
    if verdict(state):
        return words
    return [f"pass {state.passes_run + 1} of {state.rules.joust_passes}", *words]


def _downfall(knight: Knight) -> str:
    if not knight.mounted and (knight.prone or knight.status is not Status.YIELDED):
        return _UNHORSED
    return "" if knight.fighting else "has withdrawn"


def is_unhorsed(state: KnightlyState, knight: Knight) -> bool:
    return state.is_joust and lance_of(knight) is not None and _downfall(knight) == _UNHORSED
