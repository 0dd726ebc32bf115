"""A table as its file has it, and what the user may say about it."""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from desktop_app.core.errors import BadInput

ArmorClasses = Literal["descending", "ascending-10", "ascending-11"]
Moves = Literal["turn", "round", "inches"]
Weights = Literal["kg", "lb"]


class Cell(NamedTuple):
    text: str
    place: str
    heading: str = ""
    fault: str = ""  # why the workbook has no value here


class Row(NamedTuple):
    cells: list[Cell]  # one for each heading
    place: str
    fault: BadInput | None = None


class Table(NamedTuple):
    headings: list[str]
    rows: list[Row]
    place: str  # of its header
    is_prose: bool = False  # it was gathered from stat blocks

    def texts(self, column: int) -> list[str]:
        return [text for row in self.rows if (text := row.cells[column].text)]


class Choices(Struct, frozen=True, omit_defaults=True):
    """What a table does not say. Whatever is left out is guessed, or asked."""

    ruleset: str | None = None
    category: str | None = None
    ac: ArmorClasses | None = None
    move: Moves | None = None
    weight: Weights | None = None
    columns: dict[int, str] = {}  # the meaning of each, by its position


class Question(StrEnum):
    NAME = "name"
    KIND = "kind"
    AC = "ac"
    MOVE = "move"
    WEIGHT = "weight"


class Doubt(BadInput):
    """It could be read in two ways. `how` tells a user of the command line how to say which."""

    def __init__(self, question: Question, what: str, how: str, place: str = "") -> None:
        super().__init__(f"{what}; {how}", place)
        self.question, self.what, self.how = question, what, how

    def within(self, outer: str) -> "Doubt":
        return Doubt(self.question, self.what, self.how, f"{outer}: {self.place}" if self.place else outer)
