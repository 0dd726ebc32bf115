"""Getting to grips: charging, and running up."""

from math import dist

from msgspec import Struct

from desktop_app.grid import charging, paths, situation
from desktop_app.grid.bearing import REAR
from desktop_app.grid.blows import height
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Move
from desktop_app.rulesets.styles.blow import GALLOP, in_phalanx
from desktop_app.rulesets.styles.charge import Charge
from desktop_app.rulesets.styles.sheet import DUEL, MELEE, Style
from desktop_app.rulesets.styles.state import Warrior
from desktop_app.rulesets.styles.veteran.arms import best_arm, best_of, taking
from desktop_app.rulesets.styles.veteran.ground import can_go
from desktop_app.rulesets.styles.veteran.plan import Plan
from desktop_app.rulesets.styles.veteran.rating import Rating
from desktop_app.rulesets.styles.veteran.worth import menace, toll

CHARGE = Style.CHARGE
_WEIGHED = 5  # of the nearest foes
_THRONG = 8  # foes, among whom men who charge on foot arrive scattered and are surrounded
_DUEL_SHARE = 0.55  # of a blow in their duel, which a charge must be worth


class Run(Struct):
    warrior: Warrior
    foe: Warrior
    lance: Rating
    toll: float
    gain: float  # over what he would do otherwise


def charges(plan: Plan, warriors: list[Warrior]) -> dict[str, GridOrder]:
    """Orders for those who should charge; none at all if that would leave them too exposed.

    A charged foe loses his attack, so each prefers a foe of his own.
    """
    state = plan.state
    made: list[Run] = []
    charged: set[str] = set()
    for warrior in warriors:
        if len(plan.foes) >= _THRONG and not warrior.rides:
            continue
        near = plan.nearest(warrior, _WEIGHED)
        foes = [foe for foe in near if plan.room.has(warrior, foe)]
        options = [found for foe in foes if (found := _charge(plan, warrior, foe, foe.name in charged))]
        for each in sorted(options, key=lambda each: -each.gain)[:2]:
            double = warrior.holding(each.lance.weapon)
            engages = any(state.reaches(double, foe) for foe in near)  # a longer weapon may
            if not (engages or charging.why_no_run(state, double, each.foe, state.rules.charge_ft)):
                made.append(each)
                charged.add(each.foe.name)
                break
    if not made or _exposure(plan, made, charged) > sum(each.gain for each in made):
        return {}
    given = {}
    for each in made:
        if plan.room.has(each.warrior, each.foe):
            plan.aim(each.warrior, each.foe, each.toll)
            order = Charge((each.foe.name,), reason=f"charges {each.foe.name}, {_why(plan, each)}")
            given[each.warrior.name] = taking(order, each.warrior, each.lance, "for that")
    return given


def _why(plan: Plan, run: Run) -> str:
    """A foe with as long a weapon could charge back, and then both would strike."""
    state, foe = plan.state, run.foe
    if run.lance.arm.length_ft > foe.arm.length_ft:
        return "since his longer weapon will have the only blow"
    if state.is_engaged(foe) or foe.prone:
        return "who cannot charge back"
    return "rather than stand and be charged"


def _charge(plan: Plan, warrior: Warrior, foe: Warrior, charged: bool) -> Run | None:
    """His charge at this foe, if he would have the only attack and gain more than by trading blows."""
    state = plan.state
    apart = dist(warrior.at, foe.at)
    if not state.rules.charge_ft < apart <= state.pace(warrior, running=True) + 10:
        return None
    rating, his = plan.rating(warrior), plan.rating(foe)
    guard, force = (CHARGE, GALLOP) if warrior.rides else (DUEL, 0)
    guard = Style.PHALANX if in_phalanx(state, foe) else guard
    bonus = height(warrior, foe, 1)[1] - situation.rank(state, foe).defense
    answers = not (foe.prone or state.in_close(foe) or foe.bearing(warrior) in REAR)

    def charge_toll(each: Rating) -> float:
        if each.arm.value(CHARGE) is None or (answers and his.arm.length_ft > each.arm.length_ft):
            return 0
        return toll(each, his, CHARGE, guard, bonus, force)

    lance = best_of(rating, charge_toll)
    if not (blow := charge_toll(lance)):
        return None
    if len(plan.foes) == len(plan.friends) == 1:
        # Their duel follows, and a charge that does no damage hands the foe its first turn.
        gain = blow - _DUEL_SHARE * toll(best_arm(rating, his, DUEL), his, DUEL, DUEL)
    else:
        busy = state.is_engaged(foe)
        meet = apart <= state.pace(warrior) + state.pace(foe) * (not busy) + state.reach(warrior, foe.width)
        spared = 0 if charged or state.in_close(foe) or not (meet or busy) else menace(his, rating)
        gain = blow + spared - meet * toll(best_arm(rating, his, MELEE), his, MELEE, MELEE)
        gain *= (1 if not charged else 0.5) * (1 - apart / 1000)
    return Run(warrior, foe, lance, blow, gain) if gain > 0 else None


def _exposure(plan: Plan, made: list[Run], charged: set[str]) -> float:
    """The toll of the foes who would get at the chargers, and could otherwise have struck nobody."""
    state = plan.state
    total = 0.0
    for foe in plan.foes:
        if foe.name in charged or foe.rider or foe.in_hand.missile or state.is_engaged(foe):
            continue
        feet = state.pace(foe) + state.reach(foe, 3)
        first = min(made, key=lambda each: dist(foe.at, each.foe.at))
        start = min(dist(foe.at, each.warrior.at) - state.pace(each.warrior) for each in made)
        if dist(foe.at, first.foe.at) <= feet < start:
            total += menace(plan.rating(foe), first.lance)
    return total


def run_up(plan: Plan, warrior: Warrior, foe: Warrior) -> GridOrder | None:
    """An order to run at a foe who is far beyond a walk and is not coming; otherwise None."""
    state = plan.state
    walk, run = state.pace(warrior), state.pace(warrior, running=True)
    shoots = bool(foe.in_hand.missile) and foe.shots_left(foe.in_hand) != 0
    if not (shoots or state.is_engaged(foe)) or not (route := state.board.route(warrior.at, foe.at, run)):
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
    return Move(to=to, reason=why)
