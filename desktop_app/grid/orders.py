"""The orders that every ruleset on the grid offers."""

from collections.abc import Iterator
from typing import Any, Self

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.fight.order import Forecast
from desktop_app.grid import aiming, crowd, moving, paths
from desktop_app.grid.blows import open_to
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.figure import Figure, G
from desktop_app.grid.march import allowance, quarry
from desktop_app.grid.order import GridOrder, Wait
from desktop_app.grid.state import GridState


class Attack(GridOrder, frozen=True, tag="attack"):
    label = "Attack"
    hint = "Walk up to a foe, turn and strike"
    deed = "attacks"
    aim = "foe"
    may_walk = True
    strikes = True
    approaches = True

    @classmethod
    def candidates(cls, state: GridState[G], figure: G) -> Iterator[Self]:
        """Each foe; and the nearest two or more together, for rules in which one blow can take several."""
        yield from super().candidates(state, figure)
        near = tuple(foe.name for foe in open_to(state, figure))
        yield from (cls(near[:count]) for count in range(2, len(near) + 1))


class Move(GridOrder, frozen=True, tag="move"):
    label = "Move"
    hint = "Walk, and strike whoever is then in reach; or run, and make no attack"
    deed = "moves"
    aim = "place"
    strikes = True
    needs_legs = True
    may_run = True

    @classmethod
    def candidates(cls, state: GridState[G], figure: G) -> Iterator[Self]:
        paces = {allowance(state, figure), allowance(state, figure, running=True)}
        return (cls(to=to) for feet in sorted(paces) for to in _each_way(state, figure, feet))

    def runs(self, state: GridState[G], figure: G) -> bool:
        if self.to is None or state.is_engaged(figure):
            return False
        return state.board.cost(paths.way(state, figure, self.to) or ()) > state.pace(figure)


class Go(Move, frozen=True, tag="go"):
    """A move that takes as many segments as it needs. It has no button: a far move becomes one."""

    phrase = "go there"
    makes_for = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return False


class Shoot(GridOrder, frozen=True, tag="shoot"):
    label = "Shoot"
    hint = "Shoot at a foe in sight and in range"
    deed = "shoots"
    aim = "foe"
    may_walk = True
    from_afar = True
    stands_fast = True
    shoots = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return state.allows_missiles and any(each.carries_ft for each in figure.weapons)

    def refusal_there(self, state: GridState[G], figure: G) -> str:
        foe, feet = state.combatants[self.targets[0]], figure.in_hand.carries_ft
        return state.why_no_shot(figure) or aiming.why_out_of_sight(state, figure, foe, feet, self.facing)

    def forecast(self, state: GridState[G], figure: G, attack: Forecast) -> Forecast:
        return crowd.with_strays(state, figure, state.combatants[self.targets[0]], attack)


class Bash(GridOrder, frozen=True, tag="bash"):
    label = "Shield bash"
    hint = "Strike with the shield at +4, to push a foe back"
    phrase = "bash"
    deed = "bashes"
    aim = "foe"
    may_walk = True
    strikes = True
    approaches = True
    bashes = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return state.rules.shield_bash and bool(figure.body.shield)

    def refusal(self, state: GridState[G], figure: G) -> str:
        if not state.rules.shield_bash:
            return "the shield bash is off in the house rules"
        if not figure.body.shield:
            return "he has no shield free to strike with"
        return "he cannot do that in close combat" if state.is_rooted(figure) else ""


class Hold(GridOrder, frozen=True, tag="hold"):
    label = "Hold"
    hint = "Stand fast until told otherwise, and strike whoever comes in reach, without shooting"
    deed = "holds"
    strikes = True
    stands_fast = True


class Stand(GridOrder, frozen=True, tag="stand"):
    label = "Stand up"
    hint = "Get up, in place of his next attack"
    deed = "stands up"
    stands_fast = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return figure.prone

    def refusal(self, state: GridState[G], figure: G) -> str:
        return "" if figure.prone else "he is standing already"


class Mount(GridOrder, frozen=True, tag="mount"):
    label = "Mount"
    hint = "Walk up to a mount and get on it, in place of an attack"
    deed = "mounts"
    aim = "friend"
    attacks = False
    approaches = True
    needs_legs = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        friends = (each for each in state.fighting() if each.side == figure.side)
        return not figure.mounted and any(each.may_be_ridden and _is_larger(each, figure) for each in friends)

    def refusal(self, state: GridState[G], figure: G) -> str:
        horse = state.combatants[self.targets[0]]
        if figure.mounted:
            return "he is mounted already"
        if refusal := moving.why_not_mount(figure, horse):
            return refusal
        return "" if _is_larger(horse, figure) else f"{horse.name} is too small to carry him"

    def after_moving(self, state: GridState[G], figure: G) -> None:
        horse = quarry(state, figure)
        if horse is None or figure.mounted or moving.why_not_mount(figure, horse):
            return
        if figure.standing and horse.standing and state.reaches(figure, horse):
            moving.seat(state, figure, horse)
            state.tell(Deed(figure.name, "mounts", horse.name))


class Dismount(GridOrder, frozen=True, tag="dismount"):
    label = "Dismount"
    hint = "Get down, in place of an attack"
    deed = "dismounts"
    attacks = False
    needs_legs = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return bool(figure.rides)

    def refusal(self, state: GridState[G], figure: G) -> str:
        return "" if figure.rides else "he is not mounted"

    def after_moving(self, state: GridState[G], figure: G) -> None:
        if figure.rides:
            moving.dismount(state, figure)


class Open(GridOrder, frozen=True, tag="open"):
    label = "Open door"
    hint = "Walk up to a door and open it, in place of an attack"
    deed = "opens a door"
    aim = "place"
    attacks = False
    needs_legs = True

    @classmethod
    def is_offered(cls, state: GridState[G], figure: G) -> bool:
        return any(not door.is_open for door in state.board.doors)

    @classmethod
    def candidates(cls, state: GridState[G], figure: G) -> Iterator[Self]:
        return (cls(to=door.at) for door in state.board.doors if not door.is_open)

    def refusal(self, state: GridState[G], figure: G) -> str:
        door = self.to and state.board.door_at(self.to)
        if not door or door.is_open:
            return "there is no closed door there"
        return "" if self.destination(state, figure) else "there is no way to that door"

    def destination(self, state: GridState[G], figure: G) -> Point | None:
        door = self.to and state.board.door_at(self.to)
        way = paths.way_to_door(state, figure, door) if door else None
        return way[-1] if way else None

    def after_moving(self, state: GridState[G], figure: G) -> None:
        if self.to:
            moving.open_door(state, figure, self.to)


class _Flight(GridOrder, frozen=True):
    attacks = False
    needs_legs = True
    may_run = True
    flees = True

    def forecast(self, state: GridState[G], figure: G, attack: Forecast) -> Forecast:
        foes = [foe.name for foe in state.engaging(figure) if state.can_strike(foe, figure)]
        if state.takes_turns or not foes:
            return Forecast()
        return Forecast(note=f"{', '.join(foes)} may strike at his back")


class BreakOff(_Flight, frozen=True, tag="break_off"):
    label = "Break off"
    hint = "Run out of an engagement; foes in reach may strike at his back"
    deed = "breaks off"
    aim = "place"

    @classmethod
    def candidates(cls, state: GridState[G], figure: G) -> Iterator[Self]:
        feet = state.pace(figure, running=True) if state.is_engaged(figure) else 0
        return (cls(to=to) for to in _each_way(state, figure, feet))


class Flee(_Flight, frozen=True, tag="flee"):
    label = "Flee"
    hint = "Leave the fight; foes in reach may strike at his back"
    deed = "flees"
    leaves = True


HOLD = Hold()


def with_grid_orders(*own: type[GridOrder]) -> tuple[type[GridOrder], ...]:
    """A ruleset's own orders among the shared ones, in the order of their buttons."""
    return Attack, Move, Go, Shoot, Bash, *own, Hold, Wait, Stand, Mount, Dismount, Open, BreakOff, Flee


def approach(state: GridState[G], figure: G, foe: G) -> GridOrder:
    """The order that takes him to a foe."""
    door = paths.door_in_the_way(state, figure, foe)
    return Open(to=door.at) if door else Attack((foe.name,))


def _each_way(state: GridState[G], figure: G, feet: int) -> list[Point]:
    """The furthest free place in each of the eight directions, within so many feet."""
    return [run[-1] for run in paths.straight_runs(state, figure, feet) if len(run) > 1]


def _is_larger(horse: Figure[Any], rider: Figure[Any]) -> bool:
    return SIZE_POINTS[horse.body.size] > SIZE_POINTS[rider.body.size]
