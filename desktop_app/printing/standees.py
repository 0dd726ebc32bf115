"""Figures to cut out and fold, as wide as the fighters are on the battle map."""

from collections.abc import Iterable

from desktop_app.fight.state import Status
from desktop_app.grid.body import LEFT, WIDTH_FT
from desktop_app.grid.figure import Figure
from desktop_app.printing.drawing import CENTRE, INCH, SMALL, Drawing, Pen, Type
from desktop_app.printing.flow import Gap, Strip
from desktop_app.printing.fonts import Face
from desktop_app.printing.heraldry import emblem_of, fitted, medallion
from desktop_app.printing.look import Look
from desktop_app.printing.options import Options
from desktop_app.printing.pages import masthead, paginated, text_width
from desktop_app.printing.pdf import Page
from desktop_app.printing.subject import Member, Subject
from desktop_app.printing.text import shortened, wrapped

_NARROWEST = 0.4 * INCH  # anything less cannot be folded, or hold a number and a shield
_BAND, _NAME, _SPACE = 14, 18, 6
_CUT, _FOLD = Pen(0.4, 0.35), Pen(0.4, 0.5, dash=(1.5, 1.5))


def standee_pages(title: str, subjects: Iterable[Subject], options: Options) -> list[Page]:
    width = text_width(options.paper)
    key = (
        f"Standees at 1 inch to {options.feet_per_inch}'. Fold each at its middle, and both feet under it. "
        "The shield is on the side that it guards."
    )
    made = [
        _standee(subject, member, options)
        for subject in subjects
        for member in subject.members
        if isinstance(member.combatant, Figure) and member.combatant.status is not Status.FLED
    ]
    strips, x = masthead(title, key, width), width
    for wide, standee in sorted(made, key=lambda each: each[0]):
        if x + wide > width:
            strips += [Gap(_SPACE), Strip(0)]
            x = 0
        strips[-1].place(standee, x)
        strips[-1].height = standee.height
        x += wide + _SPACE
    return paginated(strips, options.paper, title)


def _standee(subject: Subject, member: Member, options: Options) -> tuple[float, Drawing]:
    """From the top: a foot, his back upside down, his front, and the other foot."""
    look = Look.of(subject.colour, options.save_ink)
    wide = max(_NARROWEST, WIDTH_FT[member.combatant.body.size] / options.feet_per_inch * INCH)
    tall, foot = wide + _NAME + _BAND + 2, min(wide * 0.6, 40)
    standee = Drawing(2 * (tall + foot))
    standee.box(0, 0, wide, standee.height, _CUT)
    for y in (foot, foot + tall, foot + 2 * tall):
        standee.line(0, y, wide, y, _FOLD)
    standee.place_turned(_side(subject, member, wide, tall, look, is_front=False), 0, foot, wide)
    standee.place(_side(subject, member, wide, tall, look, is_front=True), 0, foot + tall)
    return wide, standee


def _side(subject: Subject, member: Member, wide: float, tall: float, look: Look, is_front: bool) -> Drawing:
    side = Drawing(tall)
    if is_front:
        side.place(medallion(subject, wide - 4, look), 2, 3)
    else:
        side.sign(wide * 0.2, wide * 0.12, wide * 0.6, emblem_of(subject), look.line)
        side.text(wide / 2, wide * 0.72 + 5, "rear", SMALL.muted, CENTRE)
    style = fitted(member.name, Type(10, Face.TITLE, look.strong), wide - 3)
    first, *rest = wrapped(" ".join(member.name.split()), style, wide - 2.9)
    lines = [first, shortened(" ".join(rest), style, wide - 3)] if rest else [first]
    for index, line in enumerate(lines):
        side.text(
            wide / 2, wide + 1 + _NAME / 2 + (index - (len(lines) - 1) / 2) * style.size, line, style, CENTRE
        )
    top, middle = tall - _BAND, wide / 2
    side.box(0, top, wide, _BAND, look.band)
    if shield := member.combatant.body.shield:
        at_right = (shield == LEFT) == is_front  # face to face, his left is our right
        side.sign(wide - 12 if at_right else 1, top + 1.5, 11, "guard", look.on_band)
        middle += -5 if at_right else 5
    if member.number:
        number = fitted(str(member.number), Type(10, Face.BOLD, look.on_band), wide - 15)
        side.text(middle, top + _BAND / 2, str(member.number), number, CENTRE)
    return side
