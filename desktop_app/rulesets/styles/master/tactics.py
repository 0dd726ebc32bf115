"""The tactics `master`: the solved duel where two are alone, and a veteran's play elsewhere."""

from contextlib import suppress

from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved, percent
from desktop_app.fight.questions import Choice, Decision
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.ruleset import MASTER
from desktop_app.rulesets.styles.load import encumbrance
from desktop_app.rulesets.styles.picking_up import PickUp
from desktop_app.rulesets.styles.sheet import CLOSE, IMPACT, WOUND
from desktop_app.rulesets.styles.state import PACK, StylesState, Warrior
from desktop_app.rulesets.styles.striking import SWITCH, BlowChoice
from desktop_app.rulesets.styles.veteran.ground import over_a_drop
from desktop_app.rulesets.styles.veteran.tactics import Veteran

_PHRASES = {
    "impact": "strikes to knock down",
    "grapple": "grapples",
    "disarm": "strikes at the weapon",
}


class Master(Veteran):
    summary = "Perfect in a duel, in every blow and weapon; among many, a veteran who plans ahead"

    def orders(self, state: StylesState, warriors: list[Warrior]) -> dict[str, GridOrder]:
        given = {}
        for warrior in warriors if is_a_duel(state) else ():
            foe = next(each for each in state.fighting() if each is not warrior)
            if state.rules.pushback and over_a_drop(state, warrior.at, foe.at):
                continue  # the solution knows no ground, and a veteran steps back from the brink
            with suppress(Unsolved):
                given[warrior.name] = _order(state, warrior)
        return super().orders(state, [each for each in warriors if each.name not in given]) | given

    def decide(self, state: StylesState, choice: Choice) -> Decision:
        if isinstance(choice, BlowChoice) and is_a_duel(state):
            made = choice.blows[0]
            is_at_the_brink = over_a_drop(state, made.target.at, made.attacker.at)
            if is_at_the_brink and (push := super().decide(state, choice)).key == IMPACT:
                return push
            with suppress(Unsolved):
                return _blow(state, choice)
        return super().decide(state, choice)


def is_a_duel(state: StylesState) -> bool:
    """Whether only two are fighting, and are in a bout."""
    return len(state.bouts) == 1 and len(state.fighting()) == 2 and not state.pins


def _order(state: StylesState, warrior: Warrior) -> GridOrder:
    from desktop_app.rulesets.styles.master.odds import order_chances  # NumPy is slow to load

    (order, chance), *others = order_chances(lightened(state), warrior.name)
    if _is_burdened(state, warrior):
        return replace(order, drop=(PACK,), reason="drops his pack, which hampers him")
    kept = next((p for each, p in others if each.weapon is None and not isinstance(each, PickUp)), None)
    if kept is None:
        return order
    return replace(
        order, reason=f"changes weapons: {percent(chance)} to win, against {percent(kept)} if he did not"
    )


def lightened(state: StylesState) -> StylesState:
    """As it will be once the masters in it have dropped any pack that hampers them."""
    if not (burdened := [e.name for e in state.fighting() if e.tactics == MASTER and _is_burdened(state, e)]):
        return state
    state = state.copy()
    for name in burdened:
        state.combatants[name].drop(PACK)
        state.rearm(state.combatants[name])
    return state


def _is_burdened(state: StylesState, warrior: Warrior) -> bool:
    if PACK not in warrior.droppable():
        return False
    bare = replace(warrior.sheet, pack=(), other_kg=0)
    return encumbrance(bare, state.rules) < encumbrance(warrior.sheet, state.rules)


def _blow(state: StylesState, choice: BlowChoice) -> Decision:
    from desktop_app.rulesets.styles.master.odds import blow_chances

    chances, best = blow_chances(state, choice)
    phrases = _PHRASES | {
        SWITCH: "tries to break away" if choice.blows[0].style is CLOSE else "tries to close in"
    }
    if best == WOUND or WOUND not in chances:
        return Decision(best)
    return Decision(
        best,
        f"{phrases[best]}: {percent(chances[best])} to win, against {percent(chances[WOUND])} by wounding",
    )
