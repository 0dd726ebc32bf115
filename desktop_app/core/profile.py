"""A fighter's figures as neutral tables. The window, the PDF and the terminal all render these."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.pronouns import about
from desktop_app.core.score import Score, number
from desktop_app.core.sheet import Fighter, Pronoun


class Cell(Struct, frozen=True):
    text: str
    why: str = ""  # how it comes about, in one line

    @classmethod
    def of(cls, score: Score | None) -> "Cell":
        return cls("–", "Not possible") if score is None else cls(number(score.value), score.explain())


class Row(Struct, frozen=True):
    label: str
    cells: tuple[Cell, ...]


class Table(Struct, frozen=True):
    """With `groups`, the columns are shared evenly among them: Close has Att and Def, then Duel has."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    groups: tuple[str, ...] = ()


class Fact(Struct, frozen=True):
    label: str
    cell: Cell


class Section(Struct, frozen=True):
    """The figures that go with one weapon."""

    title: str
    facts: tuple[Fact, ...] = ()
    tables: tuple[Table, ...] = ()
    is_weapon: bool = True  # if not, a sheet has this section once at most


class Band(Struct, frozen=True):
    label: str
    limit: int  # inclusive, in grams
    why: str


class Gauge(Struct, frozen=True):
    """A load among its thresholds. The terms of `load` are in grams; `level` may lie past the last band."""

    load: Score
    level: str
    bands: tuple[Band, ...]
    why: str


class Profile(Struct, frozen=True):
    summary: str  # one line: "Medium, strength 12, health 11"
    facts: tuple[Fact, ...] = ()
    sections: tuple[Section, ...] = ()
    gauge: Gauge | None = None
    warnings: tuple[str, ...] = ()  # what a player may have overlooked, such as a shield that cannot count

    def about(self, sheet: Fighter) -> "Profile":
        """With the pronoun of this sheet."""
        if sheet.pronoun is Pronoun.HE:
            return self
        told = partial(about, sheet)

        def cell(each: Cell) -> Cell:
            return Cell(each.text, told(each.why))

        def facts(some: tuple[Fact, ...]) -> tuple[Fact, ...]:
            return tuple(Fact(each.label, cell(each.cell)) for each in some)

        def table(each: Table) -> Table:
            rows = tuple(Row(row.label, tuple(map(cell, row.cells))) for row in each.rows)
            return replace(each, title=told(each.title), rows=rows)

        sections = (
            replace(s, facts=facts(s.facts), tables=tuple(map(table, s.tables))) for s in self.sections
        )
        return replace(
            self,
            facts=facts(self.facts),
            sections=tuple(sections),
            warnings=tuple(map(told, self.warnings)),
        )
