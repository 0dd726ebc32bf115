"""A sheet to fill in by hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from desktop_app.core.card import Card, Panel, Track
from desktop_app.core.profile import Cell, Fact, Row
from desktop_app.core.sheet import Fighter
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

_WRITING_LINE = Pen(0.4, FAINT)
_UNARMED = ("Bare hands", "Any weapon")
_GAP = "_" * 10
_SPARE_ROWS = 4  # in a table of weapons


def blank_pages(model: Fighter, card: Card, ruleset_name: str, paper: Paper) -> list[Page]:
    """The card of `model`, a new fighter, with room for a pencil wherever it had a figure."""
    width, look = text_width(paper), Look(scale=1.25)
    head = Strip(58)
    head.circle(0, 0, 54, _WRITING_LINE)
    head.stack([*_to_fill(["Name"], width - 66, 1, 30), *_to_fill(["Player", "Side"], width - 66, 2, 22)], 66)
    strips = [head, *double_rule(width), Gap(6), *entry_boxes(model, width, look, filled=False)]
    strips += [*_to_fill([each.label for each in card.stats], width, 5), Gap(8)]
    strips += track_rows([Track(each.label, 30) for each in card.tracks if not each.slots], width, look)
    panels = [_emptied(each) for each in (*card.front, *card.back)]
    strips += [Gap(8), *panel_strips(panels, width, look), *heading("Gear and notes", width)]
    reminder = [Gap(8), *paragraph(card.reminder, SMALL.muted, width)]
    lines = max(2, int((room_on(paper) - height(strips + reminder)) // 18))
    return paginated(strips + _to_fill([""] * 2 * lines, width, 2) + reminder, paper, ruleset_name)


def _emptied(panel: Panel) -> Panel:
    """A new fighter's only weapon makes way for those that are to be written in."""
    empty = (Cell(""),) * len(panel.columns)
    rows = [Row(row.label, empty) for row in panel.rows if row.label not in _UNARMED]
    if len(rows) < len(panel.rows):
        rows += [Row(_GAP * 2, empty)] * _SPARE_ROWS
    title = f"Weapon {_GAP * 2}" if panel.title in _UNARMED else panel.title
    return replace(
        panel, title=title, rows=tuple(rows), facts=tuple(Fact(f.label, Cell(_GAP)) for f in panel.facts)
    )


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
