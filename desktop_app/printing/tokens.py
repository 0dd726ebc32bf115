"""A combatant from above: a disc in his side's pattern, a wedge for his facing, an arc for his shield."""

from math import cos, radians, sin
from typing import Any

from msgspec import Struct

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.state import Status
from desktop_app.grid.state import GridState
from desktop_app.printing.drawing import BLACK, CENTRE, SMALLEST, WHITE, Drawing, Pen, Spot, Type
from desktop_app.printing.fonts import Face

_INK, _PAPER = Pen(0, fill=BLACK), Pen(0, fill=WHITE)
_RIM = 0.66  # of the radius: the pattern lies outside it, and the number inside


class Token(Struct, frozen=True):
    name: str
    number: int  # his place in the encounter, which keys the maps to the lists and counters
    side: int
    at: Point
    facing: Facing
    width_ft: float
    shield: int  # 1 on his right, −1 on his left, 0 for none
    hidden: bool
    out: bool  # of the fight


def tokens_of(state: GridState[Any]) -> list[Token]:
    sides = state.sides()
    return [
        Token(
            c.name, n, sides.index(c.side), c.at, c.facing, c.width, c.body.shield, c.hidden, not c.fighting
        )
        for n, c in enumerate(state.combatants.values(), 1)
        if c.status is not Status.FLED
    ]


def arc(centre: Spot, radius: float, start: float = 0, end: float = 360) -> list[Spot]:
    """Degrees run clockwise from north."""
    steps = max(1, round((end - start) / (24 if radius < 4 else 9)))
    return [toward(centre, radius, start + (end - start) * n / steps) for n in range(steps + 1)]


def toward(centre: Spot, distance: float, degrees: float) -> Spot:
    return centre[0] + distance * sin(radians(degrees)), centre[1] - distance * cos(radians(degrees))


def disc(drawing: Drawing, centre: Spot, radius: float, side: int) -> None:
    """Solid, plain, spoked, dotted, ringed; then ever more black segments. No colour is needed."""
    line, inner = min(0.7, radius / 8), radius * _RIM
    drawing.path(arc(centre, radius), Pen(line, fill=BLACK if side == 0 else WHITE))
    if side == 2:
        for degrees in range(0, 360, 20):
            drawing.line(*toward(centre, inner, degrees), *toward(centre, radius, degrees), Pen(line))
    elif side == 3:
        for degrees in range(0, 360, 36):
            drawing.path(arc(toward(centre, (radius + inner) / 2, degrees), radius / 11), _INK)
    elif side >= 5:
        step = 180 / (side - 3)
        for n in range(side - 3):
            drawing.path([centre, *arc(centre, radius, 2 * n * step, (2 * n + 1) * step)], _INK)
    drawing.path(arc(centre, inner), Pen(line, fill=WHITE) if side in (2, 4) else _PAPER)


def holds_number(token: Token, radius: float) -> bool:
    return max(Type(SMALLEST).bold.width(str(token.number)), 5.5) <= 2 * radius * _RIM


def draw_token(drawing: Drawing, centre: Spot, radius: float, token: Token, facing: Facing) -> None:
    """The wedge and the shield stay within `radius`, so that a counter cut out round it is true to scale."""
    ahead, body = list(Facing).index(facing) * 45, body_radius(radius)
    wedge = [toward(centre, body * 0.95, ahead - 33), toward(centre, radius, ahead)]
    drawing.path([*wedge, toward(centre, body * 0.95, ahead + 33)], _INK)
    if token.shield:
        middle = ahead + 85 * token.shield
        drawing.path(arc(centre, radius * 0.9, middle - 42, middle + 42), Pen(radius * 0.16), closed=False)
    disc(drawing, centre, body, token.side)
    if holds_number(token, body):
        label = str(token.number)
        size = max(SMALLEST, min(body * 0.8, 1.6 * body * _RIM / Type(1).bold.width(label), 20))
        drawing.text(*centre, label, Type(round(size), Face.BOLD), CENTRE)


def body_radius(radius: float) -> float:
    return radius * 0.72
