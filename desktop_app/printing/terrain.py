"""A map as line work, which is light on ink and needs no colour; or over its own picture."""

from itertools import product
from math import ceil, dist, pi, sin
from random import Random

from desktop_app.fight.map import SQUARE_FT, Ground, Line, Map, Picture, clipped
from desktop_app.grid.board import Board
from desktop_app.printing.drawing import FAINT, INCH, MUTED, TINT, WHITE, Backdrop, Drawing, Pen, Spot
from desktop_app.printing.tokens import toward

NAMES = {
    Ground.WALL: "Wall",
    Ground.DOOR: "Door",
    Ground.OPEN_DOOR: "Open door",
    Ground.RUBBLE: "Rubble",
    Ground.STAIRS: "Stairs or a drop",
    Ground.BRUSH: "Brush",
    Ground.LOW: "Low obstacle",
    Ground.WATER: "Slow going",
}
Box = tuple[int, int, int, int]  # west, north, east and south, in feet
_DETAILED = 9  # pt; a smaller square has only a grey
_GREYS = {
    Ground.WALL: 0.35,
    Ground.DOOR: 0.55,
    Ground.RUBBLE: 0.75,
    Ground.STAIRS: 0.65,
    Ground.BRUSH: 0.85,
    Ground.LOW: 0.6,
    Ground.WATER: 0.9,
}
_FINE, _HATCH = Pen(0.5, MUTED), Pen(0.4, 0.55)
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_AJAR = Pen(0.5, MUTED, dash=(1.5, 1.5))


def ground(board: Board, xs: range, ys: range, side: float, picture: Picture | None = None) -> Drawing:
    """The squares `xs` by `ys` of a map, each `side` points across. A picture shows its own walls."""
    drawing, scale = Drawing(len(ys) * side), side / SQUARE_FT
    west, north = xs.start * SQUARE_FT, ys.start * SQUARE_FT
    box = west, north, min(board.size[0], xs.stop * SQUARE_FT), min(board.size[1], ys.stop * SQUARE_FT)
    width, height = (box[2] - west) * scale, (box[3] - north) * scale
    if picture:
        drawing.backdrops.append((0, 0, Backdrop(picture, box, scale)))
    if side >= _DETAILED:
        _grid(drawing, width, height, side)
    drawing.box(0, 0, width, height, _FINE)
    drawing.place(_cells(board, box, scale, shows_walls=not picture))
    if not picture:
        drawing.place(_thin_things(board.map, box, scale))
    return drawing


def _grid(drawing: Drawing, width: float, height: float, side: float) -> None:
    for column, row in product(*(range(ceil(each / side - 1e-6)) for each in (width, height))):
        left, top = column * side, row * side
        drawing.box(left, top, min(side, width - left), min(side, height - top), _HATCH)
        x, y = left + side / 2, top + side / 2
        if side >= INCH and x < width and y < height:  # a mark at its middle quarters a square
            drawing.line(x - 3, y, x + 3, y, _HATCH)
            drawing.line(x, y - 3, x, y + 3, _HATCH)


def _cells(board: Board, box: Box, scale: float, shows_walls: bool) -> Drawing:
    drawing, feet = Drawing(), board.cell_ft
    side = feet * scale

    def kind(x: int, y: int) -> Ground:
        return board.ground((x * feet, y * feet))

    edges = []
    for y, x in product(range(box[1] // feet, box[3] // feet), range(box[0] // feet, box[2] // feet)):
        left, top, here = (x * feet - box[0]) * scale, (y * feet - box[1]) * scale, kind(x, y)
        if here is Ground.WALL and not shows_walls:
            continue
        if side < _DETAILED:
            if here in _GREYS:
                drawing.box(left, top, side, side, Pen(0, fill=_GREYS[here]))
            continue
        if here is not Ground.FLOOR:
            ways = [kind(x + dx, y + dy) not in (Ground.WALL, here) for dx, dy in _AROUND]
            drawing.place(square(here, side, ways[0] + ways[2] >= ways[1] + ways[3], x * 211 + y), left, top)
        for dx, dy in _AROUND if shows_walls and here is not Ground.WALL else ():
            if kind(x + dx, y + dy) is Ground.WALL:
                start = (left + side * (dx > 0), top + side * (dy > 0))
                edges.append((*start, start[0] + side * abs(dy), start[1] + side * abs(dx)))
    drawing.place(walls := Drawing())
    pen = _wall(SQUARE_FT * scale)
    for left, top, right, bottom in edges:
        along, down = (pen.width / 2, 0.0) if top == bottom else (0.0, pen.width / 2)  # to close the corners
        walls.line(left - along, top - down, right + along, bottom + down, pen)
    return drawing


def _thin_things(map: Map, box: Box, scale: float) -> Drawing:
    drawing, wall = Drawing(), _wall(SQUARE_FT * scale)

    def spot(x: float, y: float) -> Spot:
        return (x - box[0]) * scale, (y - box[1]) * scale

    def draw(line: Line, pen: Pen) -> None:
        if part := clipped(line, box):
            drawing.line(*spot(*part[:2]), *spot(*part[2:]), pen)

    for line in map.low_walls:
        draw(line, Pen(wall.width, FAINT))
    for line in map.walls:
        draw(line, wall)
    for door in map.doors:
        if part := clipped(door.line, box):
            start, end = spot(*part[:2]), spot(*part[2:])
            half = max(1, scale * 0.4) / dist(start, end)
            x, y = (end[1] - start[1]) * half, (start[0] - end[0]) * half
            leaf = [
                (each[0] + x * way, each[1] + y * way)
                for each, way in ((start, 1), (end, 1), (end, -1), (start, -1))
            ]
            drawing.path(leaf, _AJAR if door.open else Pen(wall.width / 2, fill=TINT))
    for pillar in map.pillars:
        radius = pillar.width / 2
        if dist(pillar.at, _within(pillar.at, box)) < radius:
            rim = (toward(pillar.at, radius, angle) for angle in range(0, 360, 10))
            drawing.path([spot(*_within(each, box)) for each in rim], Pen(wall.width / 2, fill=FAINT))
    return drawing


def _within(at: Spot, box: Box) -> Spot:
    return min(max(at[0], box[0]), box[2]), min(max(at[1], box[1]), box[3])


def _wall(side: float) -> Pen:
    return Pen(min(2.5, side / 24 + 0.4))


def square(kind: Ground, side: float, across: bool = True, seed: int = 0) -> Drawing:
    """`across` is for a passage that runs north and south: its door and its steps lie across it."""
    drawing, scatter = Drawing(side), Random(seed)

    def turned(along: float, over: float) -> tuple[float, float]:
        return (over * side, along * side) if across else (along * side, over * side)

    def spots(each_way: int) -> list[tuple[float, float]]:
        cells = [(x, y) for x in range(each_way) for y in range(each_way)]
        pitch = side / each_way
        return [
            ((x + scatter.uniform(0.3, 0.7)) * pitch, (y + scatter.uniform(0.3, 0.7)) * pitch)
            for x, y in cells
        ]

    many = 2 if side < 30 else 3 if side < 100 else 4
    size = side / many
    if kind is Ground.WALL:
        lines = max(3, round(side**0.5))
        for n in range(1, 2 * lines):
            reach = n * side / lines
            drawing.line(
                min(reach, side), max(0, reach - side), max(0, reach - side), min(reach, side), _HATCH
            )
    elif kind in (Ground.DOOR, Ground.OPEN_DOOR):
        for start, end in ((0, 0.15), (0.85, 1)):
            drawing.line(*turned(0.5, start), *turned(0.5, end), _wall(side))
        leaf = [turned(0.42, 0.15), turned(0.58, 0.15), turned(0.58, 0.85), turned(0.42, 0.85)]
        drawing.path(leaf, Pen(min(1.2, side / 30 + 0.2), fill=TINT) if kind is Ground.DOOR else _AJAR)
    elif kind is Ground.STAIRS:
        steps = 2 * many + 1
        for n in range(1, steps):
            inset = 0.04 + 0.3 * n / steps
            drawing.line(*turned(n / steps, inset), *turned(n / steps, 1 - inset), _FINE)
    elif kind is Ground.RUBBLE:
        for x, y in spots(many):
            radius = size * scatter.uniform(0.13, 0.26)
            corners = [toward((x, y), radius * scatter.uniform(0.7, 1), n) for n in range(0, 360, 60)]
            drawing.path(corners, Pen(0.5, MUTED, WHITE))
    elif kind is Ground.BRUSH:
        for x, y in spots(many):
            for lean in (-0.2, -0.07, 0.07, 0.2):
                drawing.line(
                    x + lean * size / 4, y + size / 7, x + lean * size, y - size * (0.26 - abs(lean)), _FINE
                )
    elif kind is Ground.LOW:
        drawing.box(side * 0.06, side * 0.06, side * 0.88, side * 0.88, Pen(0.6, MUTED, TINT))
    elif kind is Ground.WATER:
        for x, y in spots(many):
            wave = [(x + size * n / 20, y + size * sin(n * pi / 3) / 20) for n in range(-6, 7)]
            drawing.path(wave, _FINE, closed=False)
    return drawing
