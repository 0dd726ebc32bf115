"""What marks a card as one fighter's own: his picture, his name, and his chief numbers."""

from collections.abc import Sequence

from desktop_app.core.card import Stat
from desktop_app.printing.drawing import (
    CENTRE,
    RIGHT,
    SMALLEST,
    WHITE,
    Drawing,
    Ink,
    Pen,
    Portrait,
    Type,
)
from desktop_app.printing.flow import Strip, height
from desktop_app.printing.fonts import Face
from desktop_app.printing.look import Look
from desktop_app.printing.outlines import signs
from desktop_app.printing.subject import Subject
from desktop_app.printing.text import shortened, wrapped

TAIL = 0.12  # the depth of the notch in a hanging pennant, as a share of its width


def emblem_of(subject: Subject) -> str:
    """Whoever has chosen none goes by the first thing that he carries."""
    if subject.sheet.emblem in signs():
        return subject.sheet.emblem
    return next((each.sign for each in subject.card.things), "helmet")


def medallion(subject: Subject, side: float, look: Look) -> Drawing:
    """His portrait or his emblem, in a double ring."""
    drawing, rim = Drawing(side), max(1.5, side / 24)
    inner = side - 2 * rim
    drawing.circle(0, 0, side, Pen(0.7 if look.saves_ink else 0, fill=WHITE))
    drawing.circle(rim, rim, inner, Pen(0.5, look.strong, look.tint))
    if portrait := subject.sheet.portrait:
        drawing.portraits.append((rim, rim, Portrait(portrait, inner, look.saves_ink)))
    else:
        drawing.sign(side * 0.19, side * 0.19, side * 0.62, emblem_of(subject), look.strong)
    return drawing


def fitted(text: str, style: Type, width: float) -> Type:
    """Smaller, if that keeps it to the width."""
    fitting = int(4 * style.size * width / (style.width(text) or 1)) / 4
    return style._replace(size=max(SMALLEST, min(style.size, fitting)))


def name_lines(name: str, width: float, largest: float, ink: Ink) -> list[Strip]:
    """On one line if it can be read so, and else on two. What is still too long is cut short."""
    name = " ".join(name.split())
    style = fitted(name, Type(largest, Face.TITLE, ink), width)
    lines = [name]
    if style.size < largest * 0.62:
        style = style._replace(size=max(9, round(largest * 0.55)))
        first, *rest = wrapped(name, style, width)
        lines = [first, shortened(name[len(first) :], style, width)] if rest else [first]
    strips = [Strip(style.size * 1.1) for _ in lines]
    for strip, line in zip(strips, lines, strict=True):
        strip.text(0, strip.height / 2, line, style)
    return strips


def stat_column(stats: Sequence[Stat], width: float, tall: float, look: Look) -> Drawing:
    """One under another, on the band."""
    drawing, ink = Drawing(tall), look.on_band
    pitch = min(tall / max(1, len(stats)), 27 * look.scale)
    label, side = look.type(7.25, ink=ink), 9.5 * look.scale
    for index, stat in enumerate(stats):
        top, middle = index * pitch, (index + 0.5) * pitch
        drawing.line(0, top, width, top, look.hairline)
        drawing.sign(0, middle - side / 2, side, stat.sign, ink)
        room = width - side - 3
        longest = max(map(label.width, stat.label.split()))
        value = fitted(stat.cell.text, look.type(14.5, Face.BOLD, ink), room - longest - 2)
        drawing.text(width, middle, stat.cell.text, value, RIGHT)
        lines = wrapped(stat.label, label, max(longest, room - value.width(stat.cell.text) - 2))
        for number, line in enumerate(lines):
            drawing.text(side + 3, middle + (number - (len(lines) - 1) / 2) * label.size, line, label)
    return drawing


def stat_row(stats: Sequence[Stat], width: float, look: Look, ink: Ink) -> Strip:
    """Side by side, each as wide as it needs."""
    label, value = look.type(7, ink=ink), look.type(13, Face.BOLD, ink)
    wides = [max(value.width(s.cell.text), *map(label.width, s.label.split())) + 2 for s in stats]
    spare = (width - sum(wides)) / max(1, len(stats))
    strip, x = Strip(0), 0.0
    for stat, wide in zip(stats, wides, strict=True):
        wide += spare
        strip.text(
            x + wide / 2, value.size / 2, stat.cell.text, fitted(stat.cell.text, value, wide - 2), CENTRE
        )
        lines = wrapped(stat.label, label, max(wide - 3, *map(label.width, stat.label.split())))
        for number, line in enumerate(lines):
            strip.text(x + wide / 2, value.size + 0.5 + (number + 0.5) * label.size, line, label, CENTRE)
        strip.height = max(strip.height, value.size + len(lines) * label.size + 1)
        x += wide
    return strip


def pennant(width: float, tall: float, look: Look) -> Drawing:
    """A band with a swallow's tail. It hangs if it is narrow, and flies if it is wide."""
    drawing = Drawing(tall)
    if tall > width:
        tail = [(width, tall), (width / 2, tall - width * TAIL), (0, tall)]
    else:
        tail = [(width - min(14, tall * 0.3), tall / 2), (width, tall), (0, tall)]
    drawing.bands.append(([(0, 0), (width, 0), *tail], look.band))
    return drawing


def headband(subject: Subject, width: float, tall: float, look: Look) -> Strip:
    """A flying pennant with his picture, his name, and a line about him."""
    strip, inset = Strip(tall), tall * 0.08
    strip.place(pennant(width, tall, look))
    strip.place(medallion(subject, tall - 2 * inset, look), inset, inset)
    left = tall + 2
    room = width - left - 17
    style = look.type(7, ink=look.on_band)
    lines = name_lines(subject.title, room, min(34, tall * 0.44), look.on_band)
    first, *rest = wrapped(subject.subtitle, style, room)
    for text in filter(None, (first, shortened(" ".join(rest), style, room))):
        lines.append(line := Strip(style.size + 0.5))
        line.text(0, line.height / 2, text, style)
    strip.stack(lines, left, (tall - height(lines)) / 2)
    return strip
