"""The blows that a fighter's order would have him make, from where he stands."""

from desktop_app.fight.order import Forecast, Prospect
from desktop_app.grid import aiming
from desktop_app.grid.march import quarry
from desktop_app.rulesets.oldschool.acting import next_blow
from desktop_app.rulesets.oldschool.blow import MISSILE, Blow
from desktop_app.rulesets.oldschool.effects import written_dice
from desktop_app.rulesets.oldschool.parrying import Parry
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier


def forecast_attack(state: SchoolState, soldier: Soldier) -> Forecast:
    order = soldier.order
    if not (order.strikes or order.shoots):
        return Forecast()
    if soldier.prone:
        return Forecast(note="he stands up in place of his next attack")
    made = next_blow(state, soldier)
    prospects = (_prospect(state, made),) if made else ()
    return Forecast(prospects=prospects, note=aiming.shortfall(state, soldier, quarry(state, soldier)))


def after_a_full_move(state: SchoolState, soldier: Soldier) -> Forecast:
    foe = quarry(state, soldier) if soldier.order.approaches else None
    return Forecast(note=aiming.shortfall(state, soldier, foe) or "the move takes the place of his attack")


def elf_note(state: SchoolState, soldier: Soldier) -> str:
    """Which of a full elf's three ways his order comes to, in Dexterity Count."""
    if soldier.acted:
        return "as an elf he moves up to double" if soldier.moved else ""
    if not soldier.order.strikes or next_blow(state, soldier) is None:
        return ""
    return (
        "as an elf he moves and then attacks" if soldier.moved else "as an elf who stands he has at least 2"
    )


def _prospect(state: SchoolState, made: Blow) -> Prospect:
    order = made.attacker.order
    number = len(state.attacks(made.attacker, made.target, made.style == MISSILE))
    if isinstance(order, Parry):
        number -= order.kept
    blows = [each for index in range(number) if (each := next_blow(state, made.attacker, index))]
    note = f"damage {', '.join(dict.fromkeys(written_dice(each.damage) for each in blows))}"
    if number > 1:
        note += f"; {number} attacks"
    if made.slip:
        note += f"; {made.slip}% to slip past the shield"
    return Prospect(made.target.name, made.style, made.need, made.chance, note)
