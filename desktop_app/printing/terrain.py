"""Map squares as line work, which is light on ink and needs no colour."""

from random import Random

from desktop_app.fight.map import SQUARE_FT, Ground
from desktop_app.grid.board import Board
from desktop_app.printing.drawing import INCH, MUTED, TINT, WHITE, Drawing, Pen
from desktop_app.printing.tokens import toward

NAMES = {
    Ground.WALL: "Wall",
    Ground.DOOR: "Door",
    Ground.OPEN_DOOR: "Open door",
    Ground.RUBBLE: "Rubble",
    Ground.STAIRS: "Stairs or a drop",
    Ground.BRUSH: "Brush",
}
_DETAILED = 9  # pt; a smaller square has only a grey
_GREYS = {Ground.WALL: 0.35, Ground.DOOR: 0.55, Ground.RUBBLE: 0.75, Ground.STAIRS: 0.65, Ground.BRUSH: 0.85}
_FINE, _HATCH = Pen(0.5, MUTED), Pen(0.4, 0.55)
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_AJAR = Pen(0.5, MUTED, dash=(1.5, 1.5))


def ground(board: Board, xs: range, ys: range, side: float) -> Drawing:
    """The squares `xs` by `ys` of a map, each `side` points across."""
    drawing = Drawing(len(ys) * side)

    def kind(x: int, y: int) -> Ground:
        return board.ground((x * SQUARE_FT, y * SQUARE_FT))

    edges = []
    for y in ys:
        for x in xs:
            left, top, here = (x - xs.start) * side, (y - ys.start) * side, kind(x, y)
            if side < _DETAILED:
                if here in _GREYS:
                    drawing.box(left, top, side, side, Pen(0, fill=_GREYS[here]))
                continue
            ways = [kind(x + dx, y + dy) not in (Ground.WALL, here) for dx, dy in _AROUND]
            across = ways[0] + ways[2] >= ways[1] + ways[3]
            drawing.place(square(here, side, across, seed=x * 211 + y), left, top)
            for dx, dy in _AROUND:
                if here is not Ground.WALL and kind(x + dx, y + dy) is Ground.WALL:
                    start = (left + side * (dx > 0), top + side * (dy > 0))
                    edges.append((*start, start[0] + side * abs(dy), start[1] + side * abs(dx)))
    drawing.box(0, 0, len(xs) * side, len(ys) * side, _FINE)
    drawing.place(walls := Drawing())
    pen = _wall(side)
    for left, top, right, bottom in edges:
        along, down = (pen.width / 2, 0.0) if top == bottom else (0.0, pen.width / 2)  # to close the corners
        walls.line(left - along, top - down, right + along, bottom + down, pen)
    return drawing


def _wall(side: float) -> Pen:
    return Pen(min(2.5, side / 24 + 0.4))


def square(kind: Ground, side: float, across: bool = True, seed: int = 0) -> Drawing:
    """`across` is for a passage that runs north and south: its door and its steps lie across it."""
    drawing, scatter = Drawing(side), Random(seed)
    drawing.box(0, 0, side, side, Pen(0.4, 0.55))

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
    elif side >= INCH:  # a mark at its middle quarters the square into 5' steps
        middle = side / 2
        drawing.line(middle - 3, middle, middle + 3, middle, _HATCH)
        drawing.line(middle, middle - 3, middle, middle + 3, _HATCH)
    return drawing
