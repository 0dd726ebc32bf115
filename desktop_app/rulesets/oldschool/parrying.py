"""Parry and block, in Dexterity Count."""

from desktop_app.core.score import Score, number
from desktop_app.fight.questions import Asking, Choice, Option, Roll
from desktop_app.grid import situation
from desktop_app.grid.bearing import REAR
from desktop_app.grid.march import FLIGHT
from desktop_app.rulesets.oldschool.acting import FROM_AFAR
from desktop_app.rulesets.oldschool.blow import MISSILE, Blow, blow
from desktop_app.rulesets.oldschool.events import Parry
from desktop_app.rulesets.oldschool.scores import chance
from desktop_app.rulesets.oldschool.spells import written_dice
from desktop_app.rulesets.oldschool.state import Beat, CountState

TAKE, PARRY, BLOCK = "take", "parry", "block"
BLOCK_BONUS = 4


class ParryChoice(Choice, frozen=True):
    """Whether to spend his next attack on a blow that has hit, before its damage is rolled."""

    blow: Blow
    needs: dict[str, Score]  # by the key of each way to stop it
    spent: Beat

    def prompt(self) -> str:
        return f"{self.blow.attacker.name} hits {self.actor}, who is quick enough to stop it"

    def options(self) -> list[Option]:
        cost = f"his attack on {self.spent.when}" if not self.spent.first else "his first attack"
        take = Option(TAKE, f"Take the blow ({written_dice(self.blow.damage)})", None, f"He keeps {cost}")
        return [take] + [
            Option(
                key,
                f"{key.capitalize()}, needing {number(need.value)}",
                chance(need.value),
                f"It costs {cost}. {need.explain()}",
            )
            for key, need in self.needs.items()
        ]


def ward_off(state: CountState, made: Blow) -> Asking[bool]:
    """Whether the target stops the blow."""
    attacker, target = made.attacker, made.target
    spare = next((beat for beat in state.beats if beat.actor == target.name), None)
    if spare is None or not _may_parry(state, made):
        return False
    needs = {PARRY: blow(state, target, attacker, target.arm).need}
    if situation.shield_counts(state, target, attacker):
        needs[BLOCK] = needs[PARRY].plus(("block", -BLOCK_BONUS))
    decision = yield ParryChoice(target.name, "the parry", (TAKE, *needs), made, needs, spare)
    state.explain(target, decision.reason)
    if decision.key == TAKE:
        return False
    state.beats = tuple([beat for beat in state.beats if beat is not spare])
    need = needs[decision.key]
    roll: int = yield Roll(target.name, f"the {decision.key}", 20, attacker.name, need)
    state.tell(Parry(target.name, attacker.name, decision.key, need.value, roll, need.terms))
    return roll >= need.value


def _may_parry(state: CountState, made: Blow) -> bool:
    attacker, target = made.attacker, made.target
    return (
        state.dexterity(target) > state.dexterity(attacker)
        and made.style != MISSILE
        and target.standing
        and target.order.verb not in (*FROM_AFAR, *FLIGHT)
        and target.bearing(attacker) not in REAR
    )
