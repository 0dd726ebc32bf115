"""The plain numbers of a sheet, each in its box: filled in, or left for a pencil."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from desktop_app.core.card import Card
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.printing.drawing import CENTRE, HAIRLINE, SMALL, Pen, Type
from desktop_app.printing.flow import Strip
from desktop_app.printing.look import Look
from desktop_app.printing.text import shortened

_ACROSS = 12  # boxes in a row


def _entered(record: Struct, group: str = "") -> Iterator[tuple[str, str, str]]:
    """The plain numbers and words of a sheet. Weights, distances and gear are left to his profile."""
    for field in record.__struct_fields__:
        value, label = getattr(record, field), field.replace("_", " ")
        label = label.upper() if len(label) <= 3 else label.capitalize()
        if (
            field in Fighter.__struct_fields__
            or field.endswith(("_kg", "_ft"))
            or isinstance(value, bool | Gear)
        ):
            continue
        if isinstance(value, Struct):
            yield from _entered(value, label)
        elif isinstance(value, int | float | str) and value != "":
            yield group, label, str(value)


def _is_on(card: Card, label: str) -> bool:
    panels = (*card.front, *card.back)
    labelled: list[Any] = [
        *card.stats,
        *card.tracks,
        *(each for p in panels for each in (*p.columns, *p.facts)),
    ]
    shown = {"hp", "wounds", *(each.label.lower() for each in labelled)}
    return label.lower() in shown or label[:3].lower() in shown


def entry_boxes(sheet: Fighter, card: Card, width: float, look: Look, filled: bool) -> list[Strip]:
    """A row of labelled boxes, with a bracket under those that belong together.

    What the card shows is left out.
    """
    entries, strips = [each for each in _entered(sheet) if each[0] or not _is_on(card, each[1])], []
    runs = [entries]
    if len(entries) > _ACROSS:  # a group is not broken over two rows
        runs = [[each for each in entries if bool(each[0]) == is_grouped] for is_grouped in (False, True)]
    rows = [run[start : start + _ACROSS] for run in runs for start in range(0, len(run), _ACROSS)]
    pitch = min(60, (width + 4) / max(map(len, rows), default=1))
    for row in rows:
        strip = Strip(43 if any(group for group, _, _ in row) else 33)
        for index, (_, label, value) in enumerate(row):
            x, wide = index * pitch, pitch - 4
            style = Type(12 if len(value) < 5 else 8).bold
            strip.box(x, 0, wide, 30, Pen(0.6, look.line, radius=3))
            strip.text(x + wide / 2, 6.5, shortened(label, SMALL, wide - 2), SMALL.muted, CENTRE)
            strip.text(x + wide / 2, 19.5, shortened(value, style, wide - 2) if filled else "", style, CENTRE)
        for group in dict.fromkeys(group for group, _, _ in row if group):
            places = [index for index, entry in enumerate(row) if entry[0] == group]
            left, right = places[0] * pitch, (places[-1] + 1) * pitch - 4
            middle, gap = (left + right) / 2, SMALL.width(group) / 2 + 3
            strip.text(middle, 37, group, SMALL.muted, CENTRE)
            strip.path([(left, 33), (left, 37), (middle - gap, 37)], HAIRLINE, closed=False)
            strip.path([(right, 33), (right, 37), (middle + gap, 37)], HAIRLINE, closed=False)
        strips.append(strip)
    return strips
