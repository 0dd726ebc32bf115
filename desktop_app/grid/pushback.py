"""Being pushed back, and what one may trip over or fall down."""

from collections.abc import Iterable

from msgspec import Struct

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.map import Ground
from desktop_app.fight.questions import Asking, Choice, Option, Purpose, Roll
from desktop_app.fight.state import Status
from desktop_app.grid import moving
from desktop_app.grid.bearing import ahead
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.events import Fall, Moved, Push, Trip
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState

PUSH_FT = 3
FOLLOW, STAY = "follow", "stay"


class Shove(Struct, frozen=True):
    """A push that is still to happen. Its direction is fixed before anybody moves."""

    actor: str
    target: str
    way: Facing
    feet: int = PUSH_FT


class FollowUp(Choice, frozen=True):
    routine = True

    target: str
    to: Point

    def prompt(self) -> str:
        return f"{self.actor} has pushed {self.target} back"

    def options(self) -> list[Option]:
        return [Option(FOLLOW, "Follow up"), Option(STAY, "Stay put")]

    def standing_fast(self) -> str:
        return STAY


def shove(attacker: G, target: G, feet: int = PUSH_FT) -> Shove:
    return Shove(attacker.name, target.name, moving.facing_toward(attacker, target.at), feet)


def near_miss_pushes(state: GridState[G], attacker: G, target: G) -> bool:
    """Whether a hand-to-hand attack that misses by exactly 1 would push him."""
    smaller = SIZE_POINTS[state.carrier(target).body.size] - SIZE_POINTS[attacker.body.size]
    return state.rules.pushback and smaller < 2 and not state.is_rooted(target)


def push_back(state: GridState[G], shoves: Iterable[Shove], may_follow: Iterable[str] = ()) -> Asking[None]:
    """Carry out the first of the shoves on each body."""
    firsts: dict[str, Shove] = {}
    for each in shoves:
        firsts.setdefault(state.carrier(state.combatants[each.target]).name, each)
    moved = []
    for each in firsts.values():
        if (yield from _push(state, each)):
            moved.append(each)
    followers = set(may_follow) - set(firsts)
    for each in moved:
        attacker = state.combatants[each.actor]
        if each.actor in followers and attacker.standing and state.carrier(attacker).name not in firsts:
            followers.remove(each.actor)
            yield from _follow_up(state, attacker, each)


def _push(state: GridState[G], each: Shove) -> Asking[bool]:
    target = state.combatants[each.target]
    start, end = target.at, ahead(target.at, each.way, each.feet)
    under = sorted(state.overlapping(target, end), key=lambda other: state.numbers[other.name])
    stopped_by = next((other.name for other in under if other.standing), "")
    if state.board.is_solid(end) or not state.board.passable(start, end):
        stopped_by = "the wall"
    state.tell(Push(each.actor, target.name, start, start if stopped_by else end, stopped_by))
    if stopped_by:
        return False
    state.put(target, end)
    legs, ground = state.carrier(target), state.board.ground(end)
    lying = (o.name for o in under if o.status in (Status.FIGHTING, Status.DOWN, Status.PINNED))
    over = "rubble" if ground is Ground.RUBBLE else next(lying, "")
    if ground is Ground.STAIRS:
        sides = state.rules.fall_die
        damage = (yield Roll(target.name, Purpose("fall", "the fall"), sides)) if sides > 1 else 1
        state.tell(Fall(target.name, sides, damage))
        state.hurt_by_fall(target, damage, state.combatants[each.actor])
        moving.knock_down(state, legs)
    elif over and not legs.prone:
        roll = yield Roll(target.name, Purpose("feet", "keeping his feet"), 20)
        state.tell(Trip(target.name, over, state.rules.trip_over, roll))
        if roll > state.rules.trip_over:
            moving.knock_down(state, legs)
    return True


def _follow_up(state: GridState[G], attacker: G, each: Shove) -> Asking[None]:
    start, end = attacker.at, ahead(attacker.at, each.way, each.feet)
    if state.has_room(attacker, end) and state.board.passable(start, end):
        decision = yield FollowUp(
            attacker.name, Purpose("follow_up", "following up"), (FOLLOW, STAY), each.target, end
        )
        state.explain(attacker, decision.reason)
        if decision.key == FOLLOW:
            state.put(attacker, end)
            state.tell(Moved(attacker.name, "follows up", (start, end)))
