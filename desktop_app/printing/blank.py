"""A sheet to fill in by hand."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from desktop_app.core.card import Card, Panel, Track
from desktop_app.core.profile import Cell, Fact, Row
from desktop_app.core.units import Units
from desktop_app.library.shipped import archetypes
from desktop_app.printing.drawing import FAINT, SMALL, Pen
from desktop_app.printing.entries import entry_boxes
from desktop_app.printing.flow import Gap, Strip, height
from desktop_app.printing.look import Look
from desktop_app.printing.options import Paper
from desktop_app.printing.pages import BODY, double_rule, heading, paginated, room_on, text_width
from desktop_app.printing.panels import panel_strips
from desktop_app.printing.pdf import Page
from desktop_app.printing.text import paragraph, shortened
from desktop_app.printing.tracks import track_rows
from desktop_app.rulesets.ruleset import Ruleset

_WRITING_LINE = Pen(0.4, FAINT)
_NO_NAME = " " * 50  # it only holds the room for one
_GAP = "_" * 10
_SPARE_ROWS = 4  # in a table of weapons


def blank_pages(ruleset: Ruleset[Any, Any], rules: Any, paper: Paper) -> list[Page]:
    """The fullest card of the shipped fighters, with room for a pencil in place of each figure."""
    people = [each for each in archetypes(ruleset.sheet_ruleset) if not each.beast]
    models = [ruleset.sheet_type(name="Blank"), *people]
    card = max((ruleset.card(ruleset.alone(each)[0], rules, Units.METRIC) for each in models), key=_fullness)
    gear = (*(each.name for each in card.things), "Any weapon")
    width, look = text_width(paper), Look(scale=1.25)
    head = Strip(58)
    head.circle(0, 0, 54, _WRITING_LINE)
    head.stack([*_to_fill(["Name"], width - 66, 1, 30), *_to_fill(["Player", "Side"], width - 66, 2, 22)], 66)
    strips = [head, *double_rule(width), Gap(6), *entry_boxes(models[0], card, width, look, filled=False)]
    strips += [*_to_fill([each.label for each in card.stats], width, 6), Gap(8)]
    labels = dict.fromkeys(
        "Shots" if each.label in gear else each.label for each in card.tracks if not each.slots
    )
    strips += track_rows([Track(each, 30) for each in labels], width, look)
    for panels in (card.front, card.back):
        strips += [Gap(8), *panel_strips([_emptied(each, gear) for each in panels], width, look)]
    strips += heading("Gear and notes", width)
    reminder = [Gap(8), *paragraph(card.reminder, SMALL.muted, width)]
    lines = max(2, int((room_on(paper) - height(strips + reminder)) // 18))
    return paginated(strips + _to_fill([""] * 2 * lines, width, 2) + reminder, paper, ruleset.name)


def _fullness(card: Card) -> int:
    return sum(len(each.columns) for each in (*card.front, *card.back))


def _emptied(panel: Panel, gear: tuple[str, ...]) -> Panel:
    """Whatever is named after the model's gear makes way for what is to be written in."""
    empty = (Cell(""),) * len(panel.columns)
    rows = [Row(row.label, empty) for row in panel.rows if not row.label.startswith(gear)]
    if len(rows) < len(panel.rows):
        rows = [Row(_NO_NAME, empty)] * _SPARE_ROWS + rows
    facts = tuple(Fact(each.label, Cell(_GAP)) for each in panel.facts if not each.label.startswith(gear))
    if panel.title.startswith(gear):
        panel = replace(panel, title="Weapon:", sign="swords")
    return replace(panel, rows=tuple(rows), facts=facts)


def _to_fill(labels: Sequence[str], width: float, across: int, tall: float = 18) -> list[Strip]:
    pitch, strips = (width + 10) / across, []
    for start in range(0, len(labels), across):
        strips.append(strip := Strip(tall))
        for index, label in enumerate(labels[start : start + across]):
            shown = shortened(label, BODY, pitch - 30)
            strip.text(index * pitch, tall - 5, shown, BODY.muted)
            left = index * pitch + (BODY.width(shown) + 3 if shown else 0)
            strip.line(left, tall - 2, (index + 1) * pitch - 10, tall - 2, _WRITING_LINE)
    return strips
