"""Getting to grips: charging, running up, and marching in a phalanx."""

from math import dist

from msgspec.structs import replace

from desktop_app.fight.questions import Order
from desktop_app.grid import charging, paths, situation
from desktop_app.grid.bearing import EIGHTHS, FACINGS, FRONT, REAR, STEPS, ahead, direction
from desktop_app.grid.blows import height
from desktop_app.rulesets.styles.blow import GALLOP
from desktop_app.rulesets.styles.sheet import Style
from desktop_app.rulesets.styles.state import Warrior
from desktop_app.rulesets.styles.veteran.arms import best_arm, best_of, taking
from desktop_app.rulesets.styles.veteran.form import Form
from desktop_app.rulesets.styles.veteran.ground import can_go
from desktop_app.rulesets.styles.veteran.plan import Plan
from desktop_app.rulesets.styles.veteran.worth import DUEL, MELEE, edge, toll, trade

CHARGE, PHALANX = Style.CHARGE, Style.PHALANX
_CH = 0.2
_FAR = 200
_RANK = 3  # spears, at the least
_MUSTER_FT = 25  # from the first of them


def charge(plan: Plan, warrior: Warrior, foe: Warrior) -> Order | None:
    """If the pair's only attack would be his, and is worth more than the exchange that it replaces."""
    state, form, his = plan.state, plan.form(warrior), plan.form(foe)
    apart = dist(warrior.at, foe.at)
    if not state.rules.charge_ft < apart <= state.pace(warrior, running=True) + 10:
        return None
    guard, force = (CHARGE, GALLOP) if warrior.rides else (DUEL, 0)
    bonus = height(warrior, foe, 1)[1] - situation.rank(state, foe).defense
    answers = not (foe.prone or state.in_close(foe) or foe.bearing(warrior) in REAR)

    def onset(each: Form) -> float:
        if each.arm.value(CHARGE) is None or (answers and his.arm.length_ft > each.arm.length_ft):
            return 0
        return toll(each, his, CHARGE, guard, bonus, force)

    lance = best_of(form, onset)
    alone = len(state.combatants) == 2 or len(state.fighting()) == 2
    plain = trade(best_arm(form, his, MELEE), his, MELEE)[0]
    if alone:
        plain = toll(best_arm(form, his, DUEL), his, DUEL, DUEL)
    if onset(lance) < plain * (0.55 if alone else _CH):
        return None
    if not (alone or _has_backing(plan, warrior, foe)):
        return None
    double = replace(warrior, weapon=lance.weapon)
    if charging.why_no_run(state, double, foe, state.rules.charge_ft):
        return None
    plan.aim(warrior, foe, onset(lance))
    order = Order("charge", (foe.name,), reason=f"charges {foe.name}, to have the only blow")
    return taking(order, warrior, lance, "for that")


def _has_backing(plan: Plan, warrior: Warrior, foe: Warrior) -> bool:
    return dist(warrior.at, foe.at) <= _FAR


def run_up(plan: Plan, warrior: Warrior, foe: Warrior) -> Order | None:
    """When a walk would not get him there, and the foe is not coming."""
    state = plan.state
    walk, run = state.pace(warrior), state.pace(warrior, running=True)
    shoots = bool(foe.in_hand.missile) and foe.shots_left(foe.in_hand) != 0
    if not (shoots or state.is_engaged(foe)) or not (route := state.board.route(warrior.at, foe.at)):
        return None
    way = [warrior.at, *route]
    feet = paths.length(way) - state.reach(warrior, foe.width)
    if feet <= 2 * walk:
        return None
    to = paths.cut_short(state, warrior, way, min(run - 2, feet - walk / 2))[-1]
    if dist(to, warrior.at) <= walk or plan.is_taken(warrior, to) or not can_go(state, warrior, to, run):
        return None
    plan.place(warrior, to, warrior.facing)
    why = f"runs at {foe.name}, to be shot at less" if shoots else "runs to join the fight"
    return Order("move", to=to, reason=why)


def phalanxes(plan: Plan, warriors: list[Warrior]) -> dict[str, Order]:
    """Orders for those spearmen who can meet the foe three or four abreast."""
    state, given = plan.state, dict[str, Order]()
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
    form, his = plan.form(warrior), plan.form(plan.nearest(warrior, 1)[0])
    locked = -2 * bool(warrior.body.shield)
    ranked = toll(form, his, PHALANX, MELEE), toll(his, form, MELEE, PHALANX, locked)
    return edge(ranked) > edge(trade(best_arm(form, his, MELEE), his, MELEE))


def _line_up(plan: Plan, rank: list[Warrior]) -> dict[str, Order]:
    """Abreast, as near to the foe as the slowest can walk, but no nearer than their points."""
    state = plan.state
    middle = round(sum(w.at[0] for w in rank) / len(rank)), round(sum(w.at[1] for w in rank) / len(rank))
    foe = min(plan.foes, key=lambda each: dist(middle, each.at))
    if not state.board.clear(middle, foe.at):
        return {}
    facing, apart = direction(middle, foe.at), dist(middle, foe.at)
    (east, south), width = STEPS[FACINGS[(EIGHTHS[facing] + 2) % 8]], max(each.width for each in rank)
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
                each.name: Order("move", to=to, facing=facing, reason=why)
                for each, to in zip(rank, places, strict=True)
            }
    return {}
