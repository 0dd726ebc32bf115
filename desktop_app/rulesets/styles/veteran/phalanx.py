"""Marching three or four abreast, with spears."""

from math import dist

from desktop_app.grid.bearing import EIGHTHS, FACINGS, STEPS, direction
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Move
from desktop_app.rulesets.styles.sheet import MELEE, Style
from desktop_app.rulesets.styles.state import Warrior
from desktop_app.rulesets.styles.veteran.arms import best_arm
from desktop_app.rulesets.styles.veteran.ground import can_go
from desktop_app.rulesets.styles.veteran.plan import Plan
from desktop_app.rulesets.styles.veteran.worth import edge, toll, trade

PHALANX = Style.PHALANX
_RANK = 3  # spears, at the least
_MUSTER_FT = 25  # from the first of them


def phalanxes(plan: Plan, warriors: list[Warrior]) -> dict[str, GridOrder]:
    """Orders for those spearmen who can meet the foe three or four abreast."""
    state = plan.state
    given: dict[str, GridOrder] = {}
    spears = [each for each in warriors if each.body.spear and _would_join(plan, each)]
    while state.rules.frontage and len(spears) >= _RANK:
        first = spears[0].at
        near = [each for each in spears if dist(each.at, first) <= _MUSTER_FT]
        near.sort(key=lambda each: dist(each.at, first))
        rank = near[: _RANK + (len(near) % _RANK > 0)]
        orders = _line_up(plan, rank) if len(rank) >= _RANK else {}
        given |= orders
        spears = [each for each in spears[1:] if each.name not in orders]
    return given


def _would_join(plan: Plan, warrior: Warrior) -> bool:
    state = plan.state
    if warrior.rides or warrior.rider or warrior.prone or state.is_engaged(warrior):
        return False
    rating, his = plan.rating(warrior), plan.rating(plan.nearest(warrior, 1)[0])
    locked = -2 * bool(warrior.body.shield)
    ranked = toll(rating, his, PHALANX, MELEE), toll(his, rating, MELEE, PHALANX, locked)
    return edge(ranked) > edge(trade(best_arm(rating, his, MELEE), his, MELEE))


def _line_up(plan: Plan, rank: list[Warrior]) -> dict[str, GridOrder]:
    """Orders to form abreast, as near to the foe as the slowest can walk but no nearer than their points."""
    state = plan.state
    middle = round(sum(w.at[0] for w in rank) / len(rank)), round(sum(w.at[1] for w in rank) / len(rank))
    foe = min(plan.foes, key=lambda each: dist(middle, each.at))
    if not state.board.passable(middle, foe.at):
        return {}
    facing = direction(middle, foe.at)
    apart = dist(middle, foe.at)
    east, south = STEPS[FACINGS[(EIGHTHS[facing] + 2) % 8]]
    width = max(each.width for each in rank)
    rank = sorted(rank, key=lambda each: each.at[0] * east + each.at[1] * south)
    gap = apart - min(state.reach(each, foe.width) for each in rank) + 2
    for advance in range(int(min(max(0, gap), *(state.pace(each) for each in rank))), -1, -3):
        x, y = (round(a + (b - a) * advance / max(1, apart)) for a, b in zip(middle, foe.at, strict=True))
        offsets = (width * n - width * (len(rank) - 1) // 2 for n in range(len(rank)))
        places = [(x + east * offset, y + south * offset) for offset in offsets]
        if advance < 3 and gap > 3:
            break
        if all(
            to == each.at or (not plan.is_taken(each, to) and can_go(state, each, to, state.pace(each)))
            for each, to in zip(rank, places, strict=True)
        ):
            why = f"keeps his place in the phalanx, facing {foe.name}"
            for each, to in zip(rank, places, strict=True):
                plan.place(each, to, facing)
            return {
                each.name: Move(to=to, facing=facing, reason=why)
                for each, to in zip(rank, places, strict=True)
            }
    return {}
