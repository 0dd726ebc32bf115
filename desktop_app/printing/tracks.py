"""Rows of boxes to tick with a pencil. A box that is a step has its label in it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from desktop_app.core.card import Track
from desktop_app.printing.drawing import CENTRE, MUTED, SMALL, Drawing, Pen
from desktop_app.printing.flow import Strip, kept
from desktop_app.printing.fonts import Face
from desktop_app.printing.look import Look
from desktop_app.printing.subject import Subject
from desktop_app.printing.text import paragraph, shortened

_TICK, _FAINT_TICK = Pen(0.7), Pen(0.7, 0.66)  # the second leaves a label to be read
_GUTTER, _LEAD = 8, 2
_SMALLEST, _LARGEST = 8, 14  # pt, of a box
_SLOT = 3.6  # boxes wide
_COUNTED = 15  # a longer track has its fifth boxes numbered

Box = tuple[float, str]  # its width and its label


def track_rows(tracks: Sequence[Track], width: float, look: Look, caption: str = "") -> list[Strip]:
    """Short tracks share a line, and long ones run on to the next."""
    style = look.type(7.5, Face.BOLD, look.strong)
    side = min(_LARGEST, max(_SMALLEST, 11 * look.scale))
    labels = [style.width(track.label) + 4 for track in tracks]
    margin = max((each for each in labels if each <= width * 0.3), default=0)
    strips = kept(paragraph(caption, style, width), True)
    x = width
    for track, label in zip(tracks, labels, strict=True):
        needed = sum(wide for wide, _ in _boxes(track, side, width - margin))
        own = max(label, margin) if caption else label
        if x + own + needed > width:
            x, own = 0, max(label, margin)
            if label > margin and label + needed > width:
                strips += kept(paragraph(track.label, style, width), True)
                own = 0
            strips.append(Strip(side + _LEAD))
        strips[-1].text(x, (side + _LEAD) / 2, track.label if own else "", style)
        left, number = x + own, 0
        for line in _lines(track, side, width - left):
            if number:
                strips[-1].keep = True
                strips.append(Strip(side + _LEAD))
            x = left
            for wide, step in line:
                number += 1
                _box(strips[-1], x, wide, side, step, number, track, look)
                x += wide
        x = x + _GUTTER if left + needed <= width else width
    return strips


def _lines(track: Track, side: float, room: float) -> list[list[Box]]:
    """The boxes are made a little narrower, if that saves a line."""
    best = _broken(_boxes(track, side, room), room)
    for narrower in (max(_SMALLEST, side * share) for share in (0.9, 0.8, 0.72) if len(best) > 1):
        best = min(best, _broken(_boxes(track, narrower, room), room), key=len)
    return best


def _broken(boxes: list[Box], room: float) -> list[list[Box]]:
    """Into lines of a multiple of five, which are easy to count."""
    lines = []
    while boxes:
        count = max(1, bisect_right(list(accumulate(wide for wide, _ in boxes[:100])), room + 0.01))
        if 5 < count < len(boxes):
            count -= count % 5
        lines.append(boxes[:count])
        boxes = boxes[count:]
    return lines


def _boxes(track: Track, side: float, widest: float) -> list[Box]:
    least = side * _SLOT if track.slots else side
    boxes = [(least, "")] * track.boxes
    for number, label in track.steps:
        if 1 <= number <= track.boxes:
            label = shortened(label, SMALL, widest - 4)
            boxes[number - 1] = max(least, SMALL.width(label) + (4 if len(label) > 2 else 0.5)), label
    return boxes


def _box(
    strip: Drawing, x: float, wide: float, side: float, step: str, number: int, track: Track, look: Look
) -> None:
    top = _LEAD / 2
    strip.box(
        x, top, wide, side, Pen(0.5, MUTED if look.saves_ink else look.strong, look.tint if step else None)
    )
    if step:
        strip.text(x + wide / 2, top + side / 2, step, SMALL, CENTRE)
    if number <= track.ticked:
        pen = _FAINT_TICK if step else _TICK
        strip.line(x + 1.5, top + 1.5, x + wide - 1.5, top + side - 1.5, pen)
        strip.line(x + 1.5, top + side - 1.5, x + wide - 1.5, top + 1.5, pen)
    elif not step and number % 5 == 0 and number < 100 and track.boxes >= _COUNTED and len(track.steps) < 3:
        strip.text(x + wide / 2, top + side / 2, str(number), SMALL._replace(ink=0.5), CENTRE)


def track_strips(subject: Subject, tracks: Sequence[Track], width: float, look: Look) -> list[Strip]:
    """`tracks` are some of those of the first member. In a mob, the others' go with them."""
    if len(subject.members) == 1:
        return track_rows(tracks, width, look)
    return [strip for each in tracks for strip in track_rows(subject.alike(each), width, look, each.label)]
