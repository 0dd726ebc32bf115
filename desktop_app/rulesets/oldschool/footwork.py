"""Where a veteran would rather stand to strike a foe: clear of his friends, and past the shield."""

from copy import copy
from math import dist

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Ground
from desktop_app.grid import moving, paths
from desktop_app.grid.bearing import FACINGS, ahead, direction
from desktop_app.grid.order import WAIT
from desktop_app.grid.pushback import PUSH_FT
from desktop_app.rulesets.oldschool.blow import blow
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

_NEAR_FT = 25  # nobody further from the foe bears on the blow


def best_place(
    real: SchoolState, plan: SchoolState, soldier: Soldier, foe: Soldier, feet: int
) -> tuple[Point, int] | None:
    """The place within so many feet where he needs least, and what he needs there. `plan` is the fight with
    his friends where they mean to go. His way must be open in the `real` one.
    """
    near = {
        each.name: copy(each)
        for one in (soldier, *plan.near(foe.at, _NEAR_FT))
        for each in plan.together(one)
    }
    sketch = replace(plan, combatants=near, events=[])
    for each in near.values():
        each.order = WAIT
    double = near[soldier.name]
    target = near[foe.name]
    himself = real.combatants[soldier.name]
    apart = int(plan.reach(soldier, foe.width))
    found = []
    for way in FACINGS:
        spots = (ahead(foe.at, way, each) for each in (apart, apart - 1))
        spot = next((at for at in spots if dist(at, foe.at) <= apart), foe.at)
        if dist(spot, soldier.at) > feet or not (
            plan.has_room(soldier, spot) and real.has_room(himself, spot)
        ):
            continue
        if plan.board.clear(spot, foe.at) and not by_a_drop(plan, spot, foe.at):
            sketch.put(double, spot)
            sketch.face(double, moving.facing_toward(double, foe.at))
            sketch.face(target, foe.facing)
            moving.turn_with_foe(sketch, target)
            found.append((blow(sketch, double, target, double.arm).need.value, dist(spot, soldier.at), spot))
    for need, _, spot in sorted(found)[:2]:
        if paths.can_arrive(real, himself, spot, feet):
            return spot, need
    return None


def by_a_drop(state: SchoolState, at: Point, pusher: Point) -> bool:
    """Whether somebody there would be pushed down stairs or a drop from that side."""
    behind = at if at == pusher else ahead(at, direction(pusher, at), PUSH_FT)
    return state.board.ground(behind) is Ground.STAIRS
