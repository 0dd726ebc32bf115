"""What an order would come to, found by rehearsing it with the real steps on a copy of the fight."""

from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Forecast, Prospect
from desktop_app.grid import crowd
from desktop_app.grid.aiming import shortfall
from desktop_app.grid.blows import open_to
from desktop_app.grid.march import FLIGHT, quarry
from desktop_app.grid.orders import path_taken, rehearsal, why_malformed
from desktop_app.grid.situation import bash_damage
from desktop_app.rulesets.styles.aiming import swing_at
from desktop_app.rulesets.styles.blow import Blow, blow, can_do, chance_to_break, damage_die, margin
from desktop_app.rulesets.styles.bouts import pair_off
from desktop_app.rulesets.styles.charge import first_blows
from desktop_app.rulesets.styles.movement import movement
from desktop_app.rulesets.styles.orders import VERBS, why_not
from desktop_app.rulesets.styles.room import Room
from desktop_app.rulesets.styles.sheet import Harm, Style
from desktop_app.rulesets.styles.shooting import take_aim
from desktop_app.rulesets.styles.state import StylesState, Warrior


def assess(state: StylesState, name: str, order: Order) -> Forecast:
    if refusal := why_malformed(state, state.combatants[name], order, VERBS):
        return Forecast(refusal)
    trial = rehearsal(state, name, order)
    warrior = trial.combatants[name]
    if refusal := why_not(trial, warrior):
        return Forecast(refusal)
    shot = _shot(trial, warrior) if order.verb == "shoot" else None
    exposed = [foe.name for foe in trial.engaging(warrior) if trial.can_strike(foe, warrior)]
    if order.verb in FLIGHT:
        trial.leave_bout(name)
    movement(trial)
    pair_off(trial)
    blows, note = shot or _blows(trial, warrior)
    if order.verb in FLIGHT and exposed:
        note = f"{', '.join(exposed)} may strike at his back"
    return Forecast(
        "", path_taken(trial), warrior.facing, tuple(prospect(trial, each) for each in blows), note
    )


def prospect(state: StylesState, made: Blow) -> Prospect:
    if made.bash:
        note = f"bash for {bash_damage(made.attacker.sheet.strength)}"
    else:
        wounds = can_do(state, made, Harm.WOUND)
        note = f"wound {damage_die(margin(state, made, Harm.WOUND).value)}" if wounds else "cannot wound"
    note += f"; {made.slip}% to slip past the shield" if made.slip else ""
    chance = chance_to_break(made.need.value, state.rules)
    return Prospect(made.target.name, made.style.value, made.need, chance, note)


def _shot(state: StylesState, warrior: Warrior) -> tuple[list[Blow], str]:
    foe = take_aim(state)[warrior.name]
    made = blow(state, warrior, foe, Style.MISSILE, Style.MISSILE)
    chance = crowd.stray_chance(crowd.bystanders(state, warrior, foe))
    return [made] if made else [], f"{chance}% to hit somebody else in that square" if chance else ""


def _blows(state: StylesState, warrior: Warrior) -> tuple[list[Blow], str]:
    """The blows that he would make after his move, and what he should know of them."""
    foe, bout = quarry(state, warrior), state.bout_of.get(warrior.name)
    if warrior.charging and foe:
        made = first_blows(state, warrior, foe)
        if made and made[0].attacker is foe:
            return [], f"{foe.name} has the longer weapon, and alone strikes, needing {made[0].need.value}"
        return made, ""
    if warrior.acted:
        if warrior.running:
            return [], "he runs, and makes no attack"
        return [], "turning costs his attack" if warrior.order.verb in (
            "attack",
            "hold",
            "move",
            "bash",
        ) else ""
    if warrior.prone:
        return [], "he stands up in place of his next attack"
    if bout:
        if warrior.name not in (bout.lone, bout.leader):
            return [], f"he supports {bout.leader}, and does not roll"
        foes = [state.combatants[name] for name in bout.against(warrior.name)]
        turn = {"": "if he wins or ties the initiative", warrior.name: ""}
        note = turn.get(bout.holder, f"{bout.holder} has the initiative in this segment")
        swing = swing_at(state, warrior, foes, Style.CLOSE if bout.close else Style.DUEL)
    else:
        foes, note = open_to(state, warrior), shortfall(state, warrior, foe)
        swing = swing_at(state, warrior, foes, Style.MELEE)
        if swing and not Room(state).has(warrior, swing[0].target):
            note = f"there is no room to get at {swing[0].target.name}"
    return swing, f"{warrior.arm.name} cannot be used in this style" if foes and not swing else note
