"""Gear and spells, each with its icon; and lines to write on."""

from collections.abc import Callable, Sequence

from desktop_app.core.card import Thing
from desktop_app.printing.flow import Strip, beside, kept
from desktop_app.printing.fonts import Face
from desktop_app.printing.look import Look
from desktop_app.printing.text import running

_COLUMN = 110  # pt, at the least
_GUTTER = 4

Things = Callable[[Sequence[Thing], float, Look], list[Strip]]


def thing_strips(things: Sequence[Thing], width: float, look: Look) -> list[Strip]:
    """In columns. One that needs more room has the whole width, under the rest."""
    across = max(1, int(width // (_COLUMN * look.scale**1.4)))
    pitch = (width + _GUTTER) / across
    short, long = [], []
    for thing in things:
        lines = _thing(thing, pitch - _GUTTER, look)
        if len(lines) <= 2:
            short.append(lines)
        else:
            long += _thing(thing, width, look)
    strips = []
    for start in range(0, len(short), across):
        strips += beside(*((n * pitch, lines) for n, lines in enumerate(short[start : start + across])))
    return strips + long


def thing_list(things: Sequence[Thing], width: float, look: Look) -> list[Strip]:
    """As one paragraph without icons, for when that saves a card."""
    name, rest = look.type(7.25, Face.BOLD), look.label
    spans = [span for each in things for span in ((each.name, name), (f"{each.detail} {each.notes}", rest))]
    return running(spans, width) if spans else []


def _thing(thing: Thing, width: float, look: Look) -> list[Strip]:
    name, side = look.type(7.5, Face.BOLD), max(8, 9.5 * look.scale)
    detail = f"{thing.detail}." if thing.detail and thing.notes.strip() else thing.detail
    spans = (thing.name, name), (detail, look.type(7.25)), (thing.notes, look.label)
    lines = running(spans, width, indent=side + 3)
    lines[0].sign(0, (lines[0].height - side) / 2, side, thing.sign, look.strong)
    lines[-1].height += max(0.3, 9 * (look.scale - 0.8))
    return kept(lines)


def writing_lines(width: float, room: float, look: Look) -> list[Strip]:
    pitch = 13 * max(1, look.scale)
    strips = [Strip(pitch) for _ in range(int(room // pitch))]
    for strip in strips:
        strip.line(0, pitch, width, pitch, look.hairline)
    return strips
