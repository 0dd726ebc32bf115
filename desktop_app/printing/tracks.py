"""Rows of boxes to tick with a pencil."""

from collections.abc import Sequence

from msgspec import Struct

from desktop_app.core.profile import Track
from desktop_app.printing.drawing import CENTRE, LEFT, MUTED, SMALL, Pen, Type
from desktop_app.printing.flow import Gap, Strip, beside, kept
from desktop_app.printing.text import paragraph

_BOX, _STEP, _TICK = Pen(0.5, MUTED), Pen(1.2), Pen(0.7)
_GUTTER = 8


class Bearer(Struct, frozen=True):
    """Whose row of a track it is, and how many of its boxes are ticked already."""

    label: str
    ticked: int = 0


def track_rows(
    track: Track, bearers: Sequence[Bearer], width: float, box: float, style: Type, margin: float = 0
) -> list[Strip]:
    """A row for each bearer, in as many columns as fit, under one line of the track's steps."""
    margin = margin or min(max(style.width(each.label) for each in bearers) + 4, width / 3)
    wide = margin + track.boxes * box
    across = min(int((width + _GUTTER) // (wide + _GUTTER)), len(bearers))
    labels = [paragraph(each.label, style, margin - 3.9) for each in bearers]
    if not across:
        each_line = int((width - margin) // box)
        each_line -= each_line % 5 if each_line > 5 else 0
        strips: list[Strip] = []
        for bearer, label in zip(bearers, labels, strict=True):
            if len(label) > 1:  # down the margin, it would part one line of boxes from the next
                strips += kept(paragraph(bearer.label, style, width), True)
                label.clear()
            for start in range(0, track.boxes, each_line):
                shown = range(start + 1, min(start + each_line, track.boxes) + 1)
                strips += _steps(track, shown, margin, box, width)
                strips += _boxes(track, shown, margin, box, bearer.ticked, [] if start else label)
            strips.append(Gap(3))
        return strips[:-1]
    shown, pitch = range(1, track.boxes + 1), (width + _GUTTER) / across
    steps = _steps(track, shown, margin, box, pitch - _GUTTER)
    heads = kept(beside(*((n * pitch, steps) for n in range(across))), True)
    rows = [
        _boxes(track, shown, margin, box, b.ticked, label) for b, label in zip(bearers, labels, strict=True)
    ]
    strips = []
    for start in range(0, len(rows), across):
        strips += beside(*((n * pitch, row) for n, row in enumerate(rows[start : start + across])))
    for strip in strips:
        strip.heads = heads
    return heads + strips


def _steps(track: Track, shown: range, left: float, box: float, width: float) -> list[Strip]:
    """Each label stands over its box, nudged aside or moved up a line if its neighbour is in the way."""
    lines: list[tuple[Strip, float]] = []
    for number, label in sorted(track.steps):
        if number in shown:
            wide = SMALL.width(label)
            x = max(0, min(left + (number - shown.start + 0.5) * box - wide / 2, width - wide))
            latest = min(max(x, left + (number - shown.start + 0.5) * box), width - wide)
            free = next((n for n, (_, end) in enumerate(lines) if end + 2 <= latest), len(lines))
            strip, end = lines[free] if free < len(lines) else (Strip(SMALL.size + 1, keep=True), -2)
            x = max(x, end + 2)
            strip.text(x, strip.height / 2, label, SMALL, LEFT)
            lines[free : free + 1] = [(strip, x + wide)]
    return [strip for strip, _ in reversed(lines)]


def _boxes(
    track: Track, shown: range, left: float, box: float, ticked: int, label: list[Strip]
) -> list[Strip]:
    strip, stepped = Strip(box + 2), dict(track.steps)
    if label:
        strip.place(label[0], 0, (strip.height - label[0].height) / 2)
    for number in sorted(shown, key=lambda n: n in stepped):
        x = left + (number - shown.start) * box
        strip.box(x, 1, box, box, _STEP if number in stepped else _BOX)
        if number <= ticked:
            strip.line(x + 1.5, 2.5, x + box - 1.5, box - 0.5, _TICK)
            strip.line(x + 1.5, box - 0.5, x + box - 1.5, 2.5, _TICK)
        elif number % 5 == 0 and number < 100 and box >= 11:
            strip.text(x + box / 2, 1 + box / 2, str(number), Type(SMALL.size, grey=0.45), CENTRE)
    return kept([strip, *label[1:]])
