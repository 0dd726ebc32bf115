"""A melee turn of Dexterity Count: everybody moves, and then the attacks are counted down."""

from functools import partial

from desktop_app.fight.questions import Asking
from desktop_app.grid import aiming
from desktop_app.grid.march import flees
from desktop_app.rulesets.oldschool import rounds
from desktop_app.rulesets.oldschool.acting import act, move
from desktop_app.rulesets.oldschool.breath import Breathe
from desktop_app.rulesets.oldschool.casting import SpellOrder
from desktop_app.rulesets.oldschool.parrying import Parry, ward_off
from desktop_app.rulesets.oldschool.scores import counts
from desktop_app.rulesets.oldschool.state import Beat, CountState, Soldier
from desktop_app.rulesets.oldschool.striking import strike

BREATH = "Breath"


def line_up(state: CountState) -> None:
    """Make the moves, and set the count. Those who flee wait for their count to move."""
    fighting = state.fighting()
    move(state, [each for each in fighting if not flees(each)])
    ranked = [(beat, state.dexterity(each)) for each in fighting for beat in beats_of(state, each)]
    ranked.sort(key=lambda pair: (-pair[0].first, -pair[0].count, -pair[1]))
    rounds.set_beats(state, [beat for beat, _ in ranked])


def beats_of(state: CountState, soldier: Soldier) -> list[Beat]:
    order = soldier.order
    dexterity = state.dexterity(soldier)
    if soldier.acted and not flees(soldier):
        return []
    if flees(soldier) or isinstance(order, SpellOrder):
        return [Beat(soldier.name, order.turn_words(), dexterity)]
    foe = _foe_of(state, soldier)
    deeds = []
    if isinstance(order, Breathe):
        deeds = [*(each.name for each in soldier.natural_attacks[:-1]), BREATH]
    elif foe:
        deeds = [
            order.label if order.bashes else each.name for each in state.attacks(soldier, foe, order.shoots)
        ]
    if soldier.prone:
        deeds = ["stands up", *deeds[1:]]
    first = _lead(state, soldier, foe) if foe else 0
    struck = len(deeds) - (order.kept if isinstance(order, Parry) else 0)
    return [
        Beat(soldier.name, deed, count, 0 if index else first, index)
        if index < struck
        else Beat(soldier.name, "to parry", 0, kept=True)
        for index, (deed, count) in enumerate(zip(deeds, counts(dexterity, len(deeds)), strict=True))
    ]


def _foe_of(state: CountState, soldier: Soldier) -> Soldier | None:
    """The foe whose dexterity sets his number of attacks. Even out of reach, he has them to parry with."""
    if soldier.order.shoots:
        return aiming.take_aim(state, soldier)
    return aiming.opponent(state, soldier) or next(iter(state.engaging(soldier)), None)


def _lead(state: CountState, soldier: Soldier, foe: Soldier) -> float:
    """The length of his weapon, if that lets him strike before all counts."""
    order = soldier.order
    weapon = state.attacks(soldier, foe)[0]
    claws_first = isinstance(order, Breathe) and len(soldier.natural_attacks) > 1
    strikes = claws_first or not (order.from_afar or order.bashes)
    leads = strikes and not soldier.prone and state.is_longer(weapon, foe) and state.can_strike(soldier, foe)
    return weapon.length_ft if leads else 0


def count_down(state: CountState) -> Asking[None]:
    if not state.beats:  # the game master has taken out whoever was left
        return
    beat = state.beats[0]
    soldier = state.combatants[beat.actor]
    if flees(soldier):
        move(state, [soldier])
    elif not (soldier.order.flees or beat.kept):
        unseen = soldier.hidden
        made = yield from act(state, soldier, beat.index, last=beat.index >= len(soldier.natural_attacks) - 1)
        guard = None if unseen else partial(ward_off, state)
        yield from strike(state, [made] if made else [], beat.when, guard)
    rounds.go_on(state, 1)


STEPS = rounds.STEPS | {"line up": line_up, "turn": count_down}
