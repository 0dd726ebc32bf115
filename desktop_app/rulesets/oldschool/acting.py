"""What one does on his turn, in either game: move, and then attack, shoot or cast."""

from msgspec.structs import replace

from desktop_app.fight.questions import Asking
from desktop_app.grid import aiming, moving
from desktop_app.grid.march import March, stays_put
from desktop_app.rulesets.oldschool.blow import BASH, MELEE, MISSILE, Blow, blow
from desktop_app.rulesets.oldschool.breath import Breathe
from desktop_app.rulesets.oldschool.casting import SpellOrder
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier


def move(state: SchoolState, soldiers: list[Soldier]) -> None:
    """Move these soldiers at once. Whoever goes further than his pace allows has no attack left."""
    for soldier in soldiers:
        soldier.moved = False
        _look_again(state, soldier)
    if all(stays_put(state, soldier) for soldier in soldiers):
        return
    march = March(state, soldiers)
    march.go()
    for name, feet in march.covered.items():
        for each in state.together(state.combatants[name]) if feet else ():
            each.moved = True
            each.acted |= round(feet) > state.pace(each)


def _look_again(state: SchoolState, soldier: Soldier) -> None:
    """If the foe whom he was to walk up to has fallen, he makes for the nearest."""
    if soldier.order.approaches and soldier.order.strikes and not aiming.named(state, soldier):
        foe = aiming.nearest_foe(state, soldier)
        soldier.order = replace(soldier.order, targets=(foe.name,) if foe else ())


def next_blow(state: SchoolState, soldier: Soldier, index: int = 0) -> Blow | None:
    """His attack of that index, as things stand; None if he has no foe against whom he gets so many."""
    if soldier.order.shoots:
        style = MISSILE
        foe = aiming.take_aim(state, soldier)
    else:
        style = BASH if soldier.order.bashes and soldier.body.shield else MELEE
        foe = aiming.opponent(state, soldier)
    attacks = state.attacks(soldier, foe, style == MISSILE) if foe else ()
    return blow(state, soldier, foe, attacks[index], style) if foe and index < len(attacks) else None


def act(state: SchoolState, soldier: Soldier, index: int = 0, last: bool = True) -> Asking[Blow | None]:
    """Spend one of his attacks. A blow or a shot is returned unrolled, as others may fall with it."""
    if soldier.prone:
        moving.stand_up(state, soldier)
    elif isinstance(soldier.order, SpellOrder):
        yield from soldier.order.cast(state, soldier)
    elif isinstance(soldier.order, Breathe) and last:
        yield from soldier.order.breathe(state, soldier)
    else:
        return next_blow(state, soldier, index)
    return None
