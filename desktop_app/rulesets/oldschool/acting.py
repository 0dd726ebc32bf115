"""What one does on his turn, in either game: move, and then attack, shoot or cast."""

from collections import Counter

from msgspec.structs import replace

from desktop_app.fight.questions import Asking
from desktop_app.grid import aiming, moving, paths
from desktop_app.grid.events import Move
from desktop_app.grid.march import March, allowance, stays_put
from desktop_app.rulesets.oldschool import spells
from desktop_app.rulesets.oldschool.blow import BASH, MELEE, MISSILE, Blow, blow
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

FROM_AFAR = ("shoot", "breathe", *spells.SPELLS)
_ON_THE_SPOT = (*FROM_AFAR, "parry")  # he does not walk up to the foe whom these name


def move(state: SchoolState, soldiers: list[Soldier]) -> None:
    """They move at once. Whoever goes further than his pace allows has no attack left."""
    for soldier in soldiers:
        soldier.moved = False
        _look_again(state, soldier)
    if not all(stays_put(state, soldier) for soldier in soldiers):
        _march(state, soldiers)
    for soldier in soldiers:
        if soldier.order.verb == "shoot" and not soldier.prone:
            aiming.face_mark(state, soldier, soldier.in_hand.range_ft)


def _march(state: SchoolState, soldiers: list[Soldier]) -> None:
    told, march = len(state.events), March(state, soldiers)
    march.feet = {each.name: allowance(state, each, running=True) for each in march.movers}
    march.halt(each.name for each in march.movers if each.order.verb in _ON_THE_SPOT and not each.order.to)
    march.go()
    covered = Counter[str]()
    for event in state.events[told:]:
        if isinstance(event, Move):
            covered[event.actor] += round(paths.length(event.path))
    for name, feet in covered.items():
        for each in state.together(state.combatants[name]):
            each.moved = True
            each.acted |= feet > state.pace(each)


def _look_again(state: SchoolState, soldier: Soldier) -> None:
    """If the foe whom he was to walk up to has fallen, he makes for the nearest."""
    if soldier.order.verb in ("attack", "bash") and not aiming.named(state, soldier):
        foe = aiming.nearest_foe(state, soldier)
        soldier.order = replace(soldier.order, targets=(foe.name,) if foe else ())


def next_blow(state: SchoolState, soldier: Soldier, index: int = 0) -> Blow | None:
    """His attack of that index, as things stand; None if he has no foe against whom he gets so many."""
    verb, weapon = soldier.order.verb, soldier.in_hand
    if verb == "shoot":
        loaded = soldier.shots_left(weapon) != 0
        style, foe = MISSILE, aiming.mark(state, soldier, weapon.range_ft) if loaded else None
    else:
        style, foe = (
            BASH if verb == "bash" and soldier.body.shield else MELEE,
            aiming.opponent(state, soldier),
        )
    attacks = state.attacks(soldier, foe, style == MISSILE) if foe else ()
    return blow(state, soldier, foe, attacks[index], style) if foe and index < len(attacks) else None


def act(state: SchoolState, soldier: Soldier, index: int = 0, last: bool = True) -> Asking[Blow | None]:
    """Spend one of his attacks. A blow or a shot is returned unrolled, as others may fall with it."""
    if soldier.prone:
        moving.stand_up(state, soldier)
    elif soldier.order.verb in spells.SPELLS:
        yield from spells.cast(state, soldier)
    elif soldier.order.verb == "breathe" and last:
        yield from spells.breathe(state, soldier)
    else:
        return next_blow(state, soldier, index)
    return None
