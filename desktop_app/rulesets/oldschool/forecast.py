"""What an order would come to, found by rehearsing it with the real steps on a copy of the fight."""

from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Forecast, Prospect
from desktop_app.grid import aiming
from desktop_app.grid.march import quarry
from desktop_app.grid.orders import path_taken, rehearsal, why_malformed
from desktop_app.rulesets.oldschool import spells
from desktop_app.rulesets.oldschool.acting import FROM_AFAR, move, next_blow
from desktop_app.rulesets.oldschool.blow import MISSILE, Blow
from desktop_app.rulesets.oldschool.orders import VERBS, why_not, why_not_from_there
from desktop_app.rulesets.oldschool.parrying import PARRY, kept_back, ways_to_stop
from desktop_app.rulesets.oldschool.scores import chance
from desktop_app.rulesets.oldschool.state import CountState, SchoolState, Soldier

_ATTACKS = ("attack", "bash", "hold", "move", PARRY)


def assess(state: SchoolState, name: str, order: Order) -> Forecast:
    if refusal := why_malformed(state, state.combatants[name], order, VERBS):
        return Forecast(refusal)
    trial = rehearsal(state, name, order)
    soldier = trial.combatants[name]
    if refusal := why_not(trial, soldier):
        return Forecast(refusal)
    move(trial, [soldier])
    if refusal := why_not_from_there(trial, soldier):
        return Forecast(refusal)
    prospects, note = _outlook(trial, soldier)
    note = "; ".join(filter(None, (note, _elf_choice(trial, soldier))))
    return Forecast("", path_taken(trial), soldier.facing, prospects, note)


def _outlook(state: SchoolState, soldier: Soldier) -> tuple[tuple[Prospect, ...], str]:
    order, foe = soldier.order, quarry(state, soldier)
    if soldier.acted:
        if soldier.moved and order.verb in _ATTACKS:
            return (), aiming.shortfall(state, soldier, foe) or "the move takes the place of his attack"
        return (), "turning costs his attack" if order.verb in _ATTACKS + FROM_AFAR else ""
    if soldier.prone:
        return (), "he stands up in place of his next attack"
    if order.verb in spells.SPELLS:
        dice = spells.written_dice(spells.spell_dice(order))
        return (), f"no roll to hit; {dice}" if dice else "the game master says what it does"
    if order.verb == "breathe" and foe and soldier.sheet.breath:
        names = ", ".join(each.name for each in spells.in_the_breath(state, soldier, foe))
        return (), f"no roll to hit; {soldier.sheet.breath.damage} to {names}"
    if order.verb == PARRY and foe:
        return _on_guard(state, soldier, foe)
    made = next_blow(state, soldier)
    if made is None:
        return (), aiming.shortfall(state, soldier, foe)
    if made.style != MISSILE:
        return (_prospect(state, made),), aiming.shortfall(state, soldier, foe)
    return (_prospect(state, made),), aiming.risk_of_straying(state, soldier, made.target)


def _on_guard(state: SchoolState, soldier: Soldier, foe: Soldier) -> tuple[tuple[Prospect, ...], str]:
    number = len(state.attacks(soldier, foe))
    kept, made = min(number, kept_back(soldier.order)), next_blow(state, soldier)
    how, need = [*ways_to_stop(state, soldier, foe).items()][-1]
    guard = Prospect(foe.name, how, need, chance(need.value), f"{kept} of {number} kept back")
    return (_prospect(state, made, kept), guard) if made and kept < number else (guard,), ""


def _elf_choice(state: SchoolState, soldier: Soldier) -> str:
    if not (isinstance(state, CountState) and soldier.sheet.elf):
        return ""
    if soldier.acted:
        return "as an elf he moves up to double" * soldier.moved
    if soldier.order.verb in spells.SPELLS or next_blow(state, soldier) is None:
        return ""
    return (
        "as an elf he moves and then attacks" if soldier.moved else "as an elf who stands he has at least 2"
    )


def _prospect(state: SchoolState, made: Blow, kept: int = 0) -> Prospect:
    number = len(state.attacks(made.attacker, made.target, made.style == MISSILE)) - kept
    if made.style == MISSILE:
        number = min(number, made.attacker.shots_left(made.weapon) or number)
    blows = [each for index in range(number) if (each := next_blow(state, made.attacker, index))]
    dice = ", ".join(dict.fromkeys(spells.written_dice(each.damage) for each in blows))
    note = f"damage {dice}" + (f"; {number} attacks" if number > 1 else "")
    note += f"; {made.slip}% to slip past the shield" if made.slip else ""
    return Prospect(made.target.name, made.style, made.need, made.chance, note)
