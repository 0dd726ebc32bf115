"""Shots, and who shoots first."""

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking
from desktop_app.grid import crowd
from desktop_app.grid.aiming import take_aim
from desktop_app.grid.blows import take_attack
from desktop_app.rulesets.styles.blow import blow, can_do
from desktop_app.rulesets.styles.bouts import roll_initiative
from desktop_app.rulesets.styles.sheet import Harm, Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import Hit, deal, strike


def shots(state: StylesState) -> Asking[None]:
    """Make the segment's shots: all at once, but for the slower of two who aim at each other."""
    aims = {each.name: foe for each in state.fighting() if (foe := take_aim(state, each))}
    slower: list[str] = []
    state.volleys = True
    for name, foe in aims.items():
        warrior = state.combatants[name]
        if aims.get(foe.name) is warrior and state.numbers[name] < state.numbers[foe.name]:
            quicker = yield from roll_initiative(state, warrior, foe, Style.MISSILE)
            slower += [each.name for each in (warrior, foe) if quicker and each.name != quicker]
    yield from _volley(state, {name: foe for name, foe in aims.items() if name not in slower})
    for name in slower:
        if state.combatants[name].ready_at > state.segment:
            state.tell(Deed(name, "is hit before he can shoot"))
            del aims[name]
    yield from _volley(state, {name: aims[name] for name in slower if name in aims})
    state.volleys = False


def _volley(state: StylesState, aims: dict[str, Warrior]) -> Asking[None]:
    swings, strays = [], []
    for name, foe in aims.items():
        warrior = state.combatants[name]
        take_attack(state, warrior)
        state.spend_shot(warrior)
        victim = yield from crowd.stray(state, warrior, foe)
        made = blow(state, warrior, victim or foe, Style.MISSILE, Style.MISSILE)
        if made and not victim:
            swings.append([made])
        elif made and can_do(state, made, Harm.WOUND):
            strays.append(Hit(made, None))
    yield from deal(state, strays, [])
    yield from strike(state, swings)
