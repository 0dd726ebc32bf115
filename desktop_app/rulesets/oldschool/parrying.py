"""Parry and block, in Dexterity Count."""

from desktop_app.core.score import Score, number
from desktop_app.fight.order import Amount, Forecast, Prospect
from desktop_app.fight.questions import Asking, Choice, Option, Purpose, Roll
from desktop_app.grid import situation
from desktop_app.grid.bearing import REAR
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.oldschool.blow import MISSILE, Blow, blow
from desktop_app.rulesets.oldschool.effects import written_dice
from desktop_app.rulesets.oldschool.events import Parried
from desktop_app.rulesets.oldschool.scores import chance
from desktop_app.rulesets.oldschool.state import Beat, CountState, SchoolState, Soldier

TAKE, PARRY, BLOCK = "take", "parry", "block"
BLOCK_BONUS = 4


class Parry(GridOrder, frozen=True, tag="parry"):
    """Keep attacks back to parry with, or the quicker fighter would spend them all before his foe strikes."""

    label = "Parry"
    hint = "Keep attacks back to stop blows, and strike with the rest"
    aim = "foe"
    needs = (Amount("Attacks kept back", 1, 50, 1),)
    strikes = True

    @property
    def kept(self) -> int:
        return next(iter(self.amounts), self.needs[0].default)

    @classmethod
    def is_offered(cls, state: CountState, soldier: Soldier) -> bool:
        return any(state.dexterity(soldier) > state.dexterity(foe) for foe in state.foes(soldier))

    def refusal(self, state: CountState, soldier: Soldier) -> str:
        foe = state.combatants[self.targets[0]]
        own, other = state.dexterity(soldier), state.dexterity(foe)
        if soldier.prone:
            return "he must stand up first"
        if own <= other:
            return f"only the quicker may parry: his dexterity is {own}, and that of {foe.name} is {other}"
        return "" if self.kept > 0 else "he must keep back at least one attack"

    def forecast(self, state: CountState, soldier: Soldier, attack: Forecast) -> Forecast:
        foe = state.combatants[self.targets[0]]
        number = len(state.attacks(soldier, foe))
        kept = min(number, self.kept)
        how, need = [*ways_to_stop(state, soldier, foe).items()][-1]
        guard = Prospect(foe.name, how, need, chance(need.value), f"{kept} of {number} kept back")
        return Forecast(prospects=(*attack.prospects, guard) if kept < number else (guard,))


class ParryChoice(Choice, frozen=True):
    """Whether to spend his next attack on a blow that has hit, before its damage is rolled."""

    routine = True

    blow: Blow
    needs: dict[str, Score]  # by the key of each way to stop it
    spent: Beat

    def prompt(self) -> str:
        return f"{self.blow.attacker.name} hits {self.actor}, who is quick enough to stop it"

    def options(self) -> list[Option]:
        when = self.spent.when
        cost = {"first": "his first attack", "kept": "the attack in reserve"}.get(
            when, f"his attack on {when}"
        )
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


def ways_to_stop(state: SchoolState, soldier: Soldier, attacker: Soldier) -> dict[str, Score]:
    """What he needs to parry and, if his shield counts, to block. The best comes last."""
    needs = {PARRY: blow(state, soldier, attacker, soldier.arm).need}
    if situation.shield_counts(state, soldier, attacker):
        needs[BLOCK] = needs[PARRY].plus(("block", -BLOCK_BONUS))
    return needs


def ward_off(state: CountState, made: Blow) -> Asking[bool]:
    """Let the target try to parry or block a hit. Returns whether he stops it."""
    attacker, target = made.attacker, made.target
    left = (beat for beat in state.beats if beat.actor == target.name)
    spare = max(left, key=lambda beat: beat.kept, default=None)
    if spare is None or not _may_parry(state, made):
        return False
    needs = ways_to_stop(state, target, attacker)
    keys = (TAKE, *needs)  # plain tactics take the first: the best way, if he kept an attack for it
    decision = yield ParryChoice(
        target.name, Purpose("parry", "the parry"), keys[::-1] if spare.kept else keys, made, needs, spare
    )
    state.explain(target, decision.reason)
    if decision.key == TAKE:
        return False
    state.beats = tuple([beat for beat in state.beats if beat is not spare])
    need = needs[decision.key]
    roll: int = yield Roll(target.name, Purpose("parry", f"the {decision.key}"), 20, attacker.name, need)
    state.tell(Parried(target.name, attacker.name, decision.key, need.value, roll, need.terms))
    return roll >= need.value


def _may_parry(state: CountState, made: Blow) -> bool:
    attacker, target = made.attacker, made.target
    return (
        state.dexterity(target) > state.dexterity(attacker)
        and made.style != MISSILE
        and target.standing
        and not (target.order.from_afar or target.order.flees)
        and target.bearing(attacker) not in REAR
    )
