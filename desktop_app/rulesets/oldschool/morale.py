"""Morale: checked at a side's first loss, and when half of it is down."""

from collections import Counter

from desktop_app.core.dice import Dice
from desktop_app.fight.questions import Asking, Purpose, handful
from desktop_app.fight.state import Status
from desktop_app.grid import moving
from desktop_app.grid.leaving import retire
from desktop_app.rulesets.oldschool.events import Morale
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

_OCCASIONS = {1: "at the first loss", 2: "with half his side down"}
_FEARLESS = 12


def check_morale(state: SchoolState) -> Asking[None]:
    """Roll morale for those who must. If both occasions come in one round, there is one check."""
    fighting = state.fighting()
    down = Counter(each.side for each in state.combatants.values() if _is_lost(each))
    if not (state.rules.morale and down) or len({each.side for each in fighting}) < 2:
        return
    strength = Counter(each.side for each in state.combatants.values())
    tested = []
    for soldier in fighting:
        shaken = bool(down[soldier.side]) + (2 * down[soldier.side] >= strength[soldier.side])
        score = soldier.sheet.morale
        if shaken > soldier.shaken and score and score < _FEARLESS and not soldier.rider:
            tested.append((soldier, score))
        soldier.shaken = max(shaken, soldier.shaken)
    asked = [
        roll for each, _ in tested for roll in handful(each.name, Purpose("morale", "morale"), Dice(2, 6))
    ]
    shown = iter((yield asked) if asked else ())
    for soldier, score in tested:
        roll = next(shown) + next(shown)
        state.tell(Morale(soldier.name, _OCCASIONS[soldier.shaken], score, roll))
        if roll > score:
            _rout(state, soldier)


def _is_lost(soldier: Soldier) -> bool:
    return soldier.status is Status.DOWN or soldier.binding is not None


def _rout(state: SchoolState, soldier: Soldier) -> None:
    """Make him flee, or yield if he cannot run."""
    feet = 0 if soldier.prone else state.pace(soldier, running=True)
    if feet:
        moving.run_away(state, soldier, feet)
    for each in state.together(soldier):
        retire(state, each, Status.FLED if feet else Status.YIELDED)
