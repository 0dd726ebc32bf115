"""The rolls that a fighter's order would have him make, from where he stands."""

from desktop_app.fight.order import Forecast, Prospect
from desktop_app.grid import aiming
from desktop_app.grid.bearing import REAR
from desktop_app.grid.march import quarry
from desktop_app.rulesets.knightly import chances
from desktop_app.rulesets.knightly.blow import BASH, MISSILE, Blow, blow
from desktop_app.rulesets.knightly.intentions import aims, blows_at
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def forecast_attack(state: KnightlyState, knight: Knight) -> Forecast:
    order = knight.order
    if foe := aiming.take_aim(state, knight):
        return Forecast(prospects=(_prospect(state, blow(state, knight, foe, MISSILE)),))
    if not order.strikes:
        return Forecast(note="he opposes nobody this round" if state.is_engaged(knight) else "")
    several = len(order.targets) > 1
    foes = aiming.named(state, knight) if several else aims(state, knight)
    prospects = tuple(_prospect(state, made, brief=several) for made in blows_at(state, knight, foes))
    return Forecast(prospects=prospects, note=aiming.shortfall(state, knight, quarry(state, knight)))


def _prospect(state: KnightlyState, made: Blow, brief: bool = False) -> Prospect:
    """The preview of a roll, with its chance of winning if the foe fights back with his whole skill."""
    knight, foe = made.attacker, made.target
    opposed = made.opposable and foe.bearing(knight) not in REAR and not state.is_surprised(foe)
    answer = blow(state, foe, knight).need.value if opposed and not knight.hidden else None
    return prospect(made, answer, brief)


def prospect(made: Blow, answer: int | None, brief: bool = False, blunted: bool = False) -> Prospect:
    """`answer` is the skill that opposes it, if any does."""
    notes = [] if made.style == BASH else [f"damage {made.damage}" + (", halved" if blunted else "")]
    if answer is not None:
        notes.append(f"against the foe's {answer}")
    chance = chances.wins(made.need.value, answer).chance
    return Prospect(made.target.name, made.style, made.need, chance, "" if brief else "; ".join(notes))
