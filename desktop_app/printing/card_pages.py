"""Cards on sheets of paper: to fold, or lined up for a printer that prints on both sides."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from desktop_app.printing.cards import card_faces
from desktop_app.printing.drawing import CENTRE, SMALL, Drawing, Pen, Spot
from desktop_app.printing.options import Backs, Options, Paper
from desktop_app.printing.pdf import Page
from desktop_app.printing.subject import Subject

_EDGE = 34  # of the paper: few printers reach it, and the cut marks need room
_OUTLINE, _CUT, _FOLD = Pen(0.25, 0.8), Pen(0.4), Pen(0.4, 0.4, dash=(2, 2))
_HOW = {
    Backs.FOLD: "cut on the solid marks, and fold on the dashed line",
    Backs.LONG_EDGE: "print on both sides, flipping on the long edge",
    Backs.SHORT_EDGE: "print on both sides, flipping on the short edge",
}

Sides = tuple[Drawing, Drawing]


class _Grid(NamedTuple):
    """Pieces edge to edge in the middle of the page, so that one cut serves two."""

    page: Spot
    piece: Spot
    across: int
    down: int

    @classmethod
    def of(cls, piece: Spot, paper: Paper) -> "_Grid":
        grids = (
            cls(page, piece, *(int((p - 2 * _EDGE) // each) for p, each in zip(page, piece, strict=True)))
            for page in (paper.size[::-1], paper.size)
        )
        return max(grids, key=lambda each: each.holds)

    @property
    def holds(self) -> int:
        return self.across * self.down

    def corner(self, index: int) -> Spot:
        row, column = divmod(index, self.across)
        return (
            self.page[0] / 2 + (column - self.across / 2) * self.piece[0],
            self.page[1] / 2 + (row - self.down / 2) * self.piece[1],
        )


def card_pages(subjects: Iterable[Subject], options: Options) -> Iterator[Page]:
    faces = (face for each in subjects for face in card_faces(each, options.card_size, options.save_ink))
    if options.backs is Backs.STOCK:
        return (_on_stock(face, options) for face in faces)
    cards = zip(faces, faces, strict=True)
    return _duplex(cards, options) if options.backs.is_duplex else _folded(cards, options)


def _on_stock(face: Drawing, options: Options) -> Page:
    page = Page(*options.card_size.size)
    page.place(face)
    return page


def _folded(cards: Iterator[Sides], options: Options) -> Iterator[Page]:
    """The back is beside the front; or upside down under it, if more fit that way."""
    width, tall = options.card_size.size
    abreast, stacked = (_Grid.of(each, options.paper) for each in ((2 * width, tall), (width, 2 * tall)))
    grid = max(abreast, stacked, key=lambda each: each.holds)
    while some := list(islice(cards, grid.holds)):
        page = _marked(grid, len(some), options)
        for index, (front, back) in enumerate(some):
            x, y = grid.corner(index)
            page.box(x, y, width, tall, _OUTLINE)
            page.place(front, x, y)
            if grid is abreast:
                page.box(x + width, y, width, tall, _OUTLINE)
                page.place(back, x + width, y)
                page.line(x + width, y, x + width, y + tall, _FOLD)
            else:
                page.box(x, y + tall, width, tall, _OUTLINE)
                page.place_turned(back, x, y + tall, width)
                page.line(x, y + tall, x + width, y + tall, _FOLD)
        yield page


def _duplex(cards: Iterator[Sides], options: Options) -> Iterator[Page]:
    """Whichever way the printer flips the paper, each card then turns over like the leaf of a book."""
    width, tall = options.card_size.size
    grid = _Grid.of((width, tall), options.paper)
    is_upright = grid.page[1] > grid.page[0]
    flips_sideways = is_upright == (options.backs is Backs.LONG_EDGE)
    while some := list(islice(cards, grid.holds)):
        fronts, backs = _marked(grid, len(some), options), Page(*grid.page)
        for index, (front, back) in enumerate(some):
            x, y = grid.corner(index)
            fronts.box(x, y, width, tall, _OUTLINE)  # a back has none, since it may be a little out of true
            fronts.place(front, x, y)
            if flips_sideways:
                backs.place(back, backs.width - x - width, y)
            else:
                backs.place_turned(back, x, backs.height - y - tall, width)
        yield from (fronts, backs)


def _marked(grid: _Grid, count: int, options: Options) -> Page:
    page, (left, top), (width, tall) = Page(*grid.page), grid.corner(0), grid.piece
    xs = [left + n * width for n in range(min(count, grid.across) + 1)]
    ys = [top + n * tall for n in range((count - 1) // grid.across + 2)]
    _cut_marks(page, xs, ys)
    note = f"Tiltyard · {options.card_size.label} at actual size · {_HOW[options.backs]}"
    page.text(page.width / 2, top + grid.down * tall + 22, note, SMALL.muted, CENTRE)
    return page


def _cut_marks(page: Drawing, xs: Sequence[float], ys: Sequence[float]) -> None:
    for x in xs:
        page.line(x, ys[0] - 4, x, ys[0] - 15, _CUT)
        page.line(x, ys[-1] + 4, x, ys[-1] + 15, _CUT)
    for y in ys:
        page.line(xs[0] - 4, y, xs[0] - 15, y, _CUT)
        page.line(xs[-1] + 4, y, xs[-1] + 15, y, _CUT)
