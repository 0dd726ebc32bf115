"""All that a fight on paper asks of one fighter, in order of importance. Cards and full sheets draw it."""

from typing import NamedTuple

from msgspec import Struct

from desktop_app.core.profile import Cell, Fact, Row


class Stat(Struct, frozen=True):
    """One of the few numbers that stand beside his picture."""

    label: str
    cell: Cell
    sign: str  # the name of its icon


class Column(NamedTuple):
    label: str
    short: str = ""  # where the label has no room
    leads: bool = False  # it is read at every blow, so it is printed large


class Panel(Struct, frozen=True):
    """A table with a few facts under it. Neighbours with the same rows are printed side by side."""

    title: str
    sign: str
    columns: tuple[Column, ...] = ()
    rows: tuple[Row, ...] = ()
    facts: tuple[Fact, ...] = ()


class Track(Struct, frozen=True):
    """Boxes to tick with a pencil. `steps` labels some by their number from 1: (3, "−1")."""

    label: str
    boxes: int
    ticked: int = 0
    steps: tuple[tuple[int, str], ...] = ()
    rare: bool = False  # most fights leave it empty, so it is the first to give up its place
    slots: bool = False  # its boxes are wide, to write in


class Thing(Struct, frozen=True):
    """Something that he carries or knows."""

    name: str
    sign: str
    detail: str = ""
    notes: str = ""


class Card(Struct, frozen=True, kw_only=True):
    summary: str  # one short line
    stats: tuple[Stat, ...] = ()
    front: tuple[Panel, ...] = ()
    back: tuple[Panel, ...] = ()
    tracks: tuple[Track, ...] = ()  # the first is for wounds
    things: tuple[Thing, ...] = ()
    remarks: tuple[str, ...] = ()  # how he stands just now: "needs chirurgery"
    reminder: str = ""  # the rule that is needed most, in a line or two
