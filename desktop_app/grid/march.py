"""Carrying out the moves, turns and errands of orders, in a sequence that favours no side."""

from collections.abc import Iterable
from math import dist, inf
from typing import Generic

from desktop_app.fight.events import Deed
from desktop_app.grid import moving, paths
from desktop_app.grid.bearing import REAR, direction
from desktop_app.grid.field import Field, Figure, G

FLIGHT = ("flee", "break_off")
_STANDING_FAST = ("hold", "wait", "stand", "shoot")


def flees(figure: Figure) -> bool:
    return figure.order.verb in FLIGHT and not (figure.prone or figure.held or figure.rider)


def allowance(field: Field[G], figure: G, running: bool = False) -> int:
    """The feet that he may move, as he stands now."""
    if figure.prone or figure.rider or field.is_rooted(figure):
        return 0
    feet = field.pace(figure, running)
    return min(feet, field.rules.engaged_step) if field.is_engaged(figure) else feet


def quarry(field: Field[G], figure: G) -> G | None:
    """Whom his order has him make for."""
    order = figure.order
    return (
        field.combatants.get(order.targets[0]) if order.targets and order.verb not in _STANDING_FAST else None
    )


def is_squared_up(field: Field[G], figure: G, foe: G) -> bool:
    """Whether he has him in reach, and straight ahead."""
    found: bool | None = field.memo.get(key := ("squared up", figure.name, foe.name))
    if found is None:
        found = field.memo[key] = field.reaches(figure, foe) and not figure.bearing(foe)
    return found


def stays_put(field: Field[G], figure: G) -> bool:
    """True only if a march would surely do nothing to him."""
    order = figure.order
    if order.to or (order.facing and order.facing is not figure.facing):
        return False
    if order.verb == "attack" and order.targets and (foe := field.combatants.get(order.targets[0])):
        return is_squared_up(field, figure, foe)
    return order.verb in _STANDING_FAST


def _stands_fast(field: Field[G], figure: G) -> bool:
    return figure.order.verb in _STANDING_FAST and stays_put(field, figure)


class March(Generic[G]):
    """Those who flee go at once. Who else is engaged is then judged before any of them moves, so that it does
    not matter who moves first. A ruleset may move some itself, and `halt` them, before the rest `go`.
    """

    def __init__(self, field: Field[G], figures: list[G]) -> None:
        self._field = field
        for figure in figures:
            if flees(figure):
                self._run_off(figure)
        marchers = [f for f in figures if not (f.rider or flees(f) or _stands_fast(field, f))]
        self.movers = self._in_fair_order(marchers)
        self._turns_freely = {f.name: moving.turns_freely(field, f) for f in self.movers}
        self.feet = {
            f.name: float(allowance(field, f, f.running and f.order.verb == "move")) for f in self.movers
        }

    def halt(self, names: Iterable[str]) -> None:
        self.feet |= dict.fromkeys(names, 0)

    def go(self) -> None:
        for figure in self.movers:
            if self.feet[figure.name] and figure.order.to:
                self._go_to_place(figure)
        self._pursue()
        for figure in self.movers:
            self._turn(figure)
            self._run_errand(figure)

    def _in_fair_order(self, movers: list[G]) -> list[G]:
        """Whoever has least far to go is first. Among equals the sides alternate, and take turns to begin."""
        sides, counts = self._field.sides(), dict[str, int]()

        def turn(figure: G) -> tuple[float, int, int]:
            foe = quarry(self._field, figure)
            goal = figure.order.to or (foe.at if foe else figure.at)
            count = counts[figure.side] = counts.get(figure.side, 0) + 1
            return (
                dist(figure.at, goal),
                count,
                (sides.index(figure.side) + self._field.segment + count) % len(sides),
            )

        return sorted(movers, key=turn) if len(movers) > 1 else movers

    def _run_off(self, figure: G) -> None:
        field, order, start = self._field, figure.order, figure.at
        if any(each.wounds >= each.health for each in field.together(figure)) or field.is_rooted(figure):
            return
        if order.to is None:
            moving.run_away(field, figure, field.pace(figure, running=True))
        elif moving.go_to(field, figure, order.to, field.pace(figure, running=True), "runs"):
            field.face(figure, order.facing or direction(start, figure.at))

    def _go_to_place(self, figure: G) -> None:
        field, order, start, feet = self._field, figure.order, figure.at, self.feet[figure.name]
        assert order.to
        if order.verb == "open":
            moving.follow(field, figure, paths.way_to_door(field, figure, order.to), feet)
            return
        gone = moving.go_to(field, figure, order.to, feet, "runs" if figure.running else "walks")
        # A step taken in the thick of it does not turn his back on anybody.
        if gone and feet > field.rules.engaged_step and not order.facing:
            field.face(figure, direction(start, figure.at))

    def _pursue(self) -> None:
        """One whose foe is still to move goes only halfway at first, so that the two meet in the middle."""
        field, feet = self._field, self.feet
        pursuers = [
            (f, foe) for f in self.movers if feet[f.name] and not f.order.to and (foe := quarry(field, f))
        ]
        waiting, halfway = {figure.name for figure, _ in pursuers}, []
        for figure, foe in pursuers:
            waiting.remove(figure.name)
            half = inf
            if foe.name in waiting or foe.rider in waiting:
                half = (dist(figure.at, foe.at) - field.reach(figure, foe.width)) / 2
            if half < feet[figure.name]:
                halfway.append((figure, foe))
            feet[figure.name] -= moving.close_on(field, figure, foe, min(half, feet[figure.name]))
        for figure, foe in halfway:
            moving.close_on(field, figure, foe, feet[figure.name])

    def _turn(self, figure: G) -> None:
        """Unless he was told to, he does not pay for a turn that he can strike without."""
        field, free = self._field, self._turns_freely[figure.name]
        foe, facing = quarry(field, figure), figure.order.facing
        if facing is None and foe and (free or figure.bearing(foe) in REAR):
            facing = moving.facing_toward(figure, foe.at)
        if facing is None or facing is figure.facing or figure.prone or field.is_rooted(figure):
            return
        field.face(figure, facing)
        if not free and not figure.acted:
            figure.acted = True
            field.tell(Deed(figure.name, "spends his attack on turning"))

    def _run_errand(self, figure: G) -> None:
        field, order = self._field, figure.order
        if order.verb == "open" and order.to:
            moving.open_door(field, figure, order.to)
        elif order.verb == "dismount" and figure.rides:
            moving.dismount(field, figure)
        elif order.verb == "mount" and (horse := quarry(field, figure)) and not figure.rides:
            beside = figure.standing and horse.standing and field.reaches(figure, horse)
            if beside and not moving.why_not_mount(figure, horse):
                moving.seat(field, figure, horse)
                field.tell(Deed(figure.name, "mounts", horse.name))
