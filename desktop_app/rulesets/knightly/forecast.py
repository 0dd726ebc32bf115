"""What an order would come to, found by rehearsing it with the real steps on a copy of the fight."""

from desktop_app.fight.chances import percent
from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Forecast, Prospect
from desktop_app.grid import aiming
from desktop_app.grid.bearing import REAR
from desktop_app.grid.march import quarry
from desktop_app.grid.orders import path_taken, rehearsal, why_malformed
from desktop_app.rulesets.knightly import chances
from desktop_app.rulesets.knightly.blow import BASH, CHARGE, MISSILE, Blow, blow
from desktop_app.rulesets.knightly.intentions import DIVIDE, DODGE, FIGHTS, GO_BERSERK, aims, blows_at, shares
from desktop_app.rulesets.knightly.orders import VERBS, why_not, why_not_from_there
from desktop_app.rulesets.knightly.rounds import movement
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def assess(state: KnightlyState, name: str, order: Order) -> Forecast:
    if refusal := why_malformed(state, state.combatants[name], order, VERBS):
        return Forecast(refusal)
    trial = rehearsal(state, name, order)
    knight = trial.combatants[name]
    if refusal := why_not(trial, knight):
        return Forecast(refusal)
    movement(trial)
    if refusal := why_not_from_there(trial, knight):
        return Forecast(refusal)
    prospects, note = _outlook(trial, knight)
    named = aiming.named(trial, knight) if order.verb == DIVIDE else []
    parts = tuple(zip(order.targets, shares(knight, named), strict=True)) if named else ()
    return Forecast("", path_taken(trial), knight.facing, prospects, note, parts)


def _outlook(state: KnightlyState, knight: Knight) -> tuple[tuple[Prospect, ...], str]:
    verb = knight.order.verb
    if verb == DODGE:
        dex = knight.sheet.dex
        return (), f"DEX {dex}: {percent(chances.success(dex), 0)} to avoid the blows; otherwise he falls"
    if verb == "shoot":
        foe = aiming.named(state, knight)[0]
        aiming.face_mark(state, knight, knight.in_hand.carries_ft)
        made = blow(state, knight, foe, MISSILE)
        return (_prospect(state, made),), aiming.risk_of_straying(state, knight, foe)
    if verb not in FIGHTS:
        return (), "he opposes nobody this round" if state.is_engaged(knight) else ""
    if knight.acted:
        return (), "turning costs his roll"
    several = verb == DIVIDE and len(knight.order.targets) > 1
    foes = aiming.named(state, knight) if several else aims(state, knight)
    prospects = tuple(_prospect(state, made, brief=several) for made in blows_at(state, knight, foes))
    note = aiming.shortfall(state, knight, quarry(state, knight))
    if verb == DIVIDE and not several:
        note = note or "Shift-click further foes to divide his skill"
    if verb == CHARGE and any(foe.mounted and foe.arm.kind is Kind.LANCE for foe in foes):
        note = "he has 5 less if his foe charges too"
    return prospects, note or "first his foes roll unopposed" * (verb == GO_BERSERK)


def _prospect(state: KnightlyState, made: Blow, brief: bool = False) -> Prospect:
    """The chance is that of winning, if the foe fights him back with his whole skill."""
    knight, foe = made.attacker, made.target
    opposed = made.opposable and foe.bearing(knight) not in REAR and not state.is_surprised(foe)
    answer = blow(state, foe, knight).need.value if opposed and not knight.hidden else None
    note = "" if made.style == BASH else f"damage {made.damage}"
    note += "" if answer is None else f"{'; ' * bool(note)}against his {answer}"
    chance = chances.wins(made.need.value, answer).chance
    return Prospect(foe.name, made.style, made.need, chance, "" if brief else note)
