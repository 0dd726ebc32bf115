"""Cards of 5 by 3 inches: weapons on the left, facts and gear on the right, and the wound track below."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from desktop_app.core.profile import Section
from desktop_app.printing.drawing import CENTRE, HAIRLINE, INCH, RIGHT, RULE, SMALL, Drawing, Pen, Type
from desktop_app.printing.flow import Gap, Strip, height, kept, rule, take
from desktop_app.printing.fonts import Face
from desktop_app.printing.options import Paper
from desktop_app.printing.pages import double_rule, title_lines
from desktop_app.printing.pdf import Page
from desktop_app.printing.subject import Subject, caption, load_bar
from desktop_app.printing.tables import tables
from desktop_app.printing.text import paragraph, phrases, shortened
from desktop_app.printing.tracks import Bearer, track_rows

WIDTH, HEIGHT = 5 * INCH, 3 * INCH
_PAD, _GUTTER = 8, 10
_INNER, _TALL = WIDTH - 2 * _PAD, HEIGHT - 2 * _PAD
_SIDE = (_INNER - 2 * _GUTTER) / 3
_MAIN = _INNER - _GUTTER - _SIDE
_PORTRAIT = 34
_COUNT = 34  # room for "2 of 3"
_LEAST_FOOT = 48  # a long list of gear or a tall table never pushes the wound track off the first card
_BOXES = (11.5, 9.5)  # of a wound track
_FACT = Type(7.5)


def card_pages(subjects: Iterable[Subject], paper: Paper) -> Iterator[Page]:
    """Four to a page, edge to edge, so that one cut serves two cards."""
    waiting = (card for subject in subjects for card in cards(subject))
    while four := list(islice(waiting, 4)):
        page = Page(*reversed(paper.size))
        left, top = page.width / 2 - WIDTH, page.height / 2 - HEIGHT
        for index, card in enumerate(four):
            page.place(card, left + index % 2 * WIDTH, top + index // 2 * HEIGHT)
        columns, rows = min(2, len(four)), (len(four) + 1) // 2
        cut_marks(
            page, [left + n * WIDTH for n in range(columns + 1)], [top + n * HEIGHT for n in range(rows + 1)]
        )
        note = "Tiltyard · printed at actual size, each card is 5 × 3 inches"
        page.text(page.width / 2, top + 2 * HEIGHT + 30, note, SMALL.muted, CENTRE)
        yield page


def cut_marks(page: Drawing, xs: Sequence[float], ys: Sequence[float]) -> None:
    pen = Pen(0.4)
    for x in xs:
        page.line(x, ys[0] - 4, x, ys[0] - 16, pen)
        page.line(x, ys[-1] + 4, x, ys[-1] + 16, pen)
    for y in ys:
        page.line(xs[0] - 4, y, xs[0] - 16, y, pen)
        page.line(xs[-1] + 4, y, xs[-1] + 16, y, pen)


def cards(subject: Subject) -> list[Drawing]:
    """As many as it takes. The reminder moves to the side, and the boxes shrink, if that saves one."""
    layouts = (_laid_out(subject, below, box) for box in _BOXES for below in (True, False))
    made = next(layouts)
    while len(made) > 1 and (other := next(layouts, None)):
        made = min(made, other, key=len)
    for number, card in enumerate(made if len(made) > 1 else (), 1):
        card.text(_PAD + _MAIN, _PAD + 6, f"{number} of {len(made)}", SMALL.muted, RIGHT)
    return made


def _laid_out(subject: Subject, reminder_below: bool, box: float) -> list[Drawing]:
    profile, head = subject.profile, _head(subject)
    weapons = [_weapon(section) for section in profile.sections]
    main = deque(strip for weapon in weapons for strip in (Gap(5), *weapon))
    main += _remarks(subject)
    side, foot = deque(_side(subject)), deque(subject.tracks(_INNER, box, _FACT))
    reminder = paragraph(profile.reminder, SMALL.muted, _INNER if reminder_below else _SIDE)
    (foot if reminder_below else side).extend([Gap(2.5), *kept(reminder)])

    body = max(height(head) + height(weapons[0] if weapons else ()), min(height(side), _TALL * 0.7))
    spare = min(max(_LEAST_FOOT, _TALL - body - 3), _TALL - height(head) - 4)
    first, pinned = _blank_card(), take(foot, spare)
    room = _TALL - height(pinned) - 3
    first.stack([rule(_INNER, RULE), *pinned] if pinned else [], _PAD, _PAD + room)
    _columns(first, head, main, side, room - 1)
    made = [first]
    while main or side or foot:
        made.append(card := _blank_card())
        _go_on(card, subject.title, main, side, foot)
    return made


def _blank_card() -> Drawing:
    card = Drawing(HEIGHT)
    card.box(0, 0, WIDTH, HEIGHT, Pen(0.25, 0.8))
    return card


def _columns(card: Drawing, head: list[Strip], main: deque[Strip], side: deque[Strip], room: float) -> float:
    """Fill both columns, and return where the longer one ends."""
    end = card.stack(head + take(main, room - height(head)), _PAD, _PAD)
    if beside := take(side, room):
        x = _PAD + _MAIN + _GUTTER
        end = max(end, card.stack(beside, x, _PAD))
        card.line(x - _GUTTER / 2, _PAD, x - _GUTTER / 2, end, HAIRLINE)
    return end


def _go_on(card: Drawing, title: str, main: deque[Strip], side: deque[Strip], foot: deque[Strip]) -> None:
    style = Type(10, Face.TITLE)
    head = [*paragraph(shortened(title, style, _MAIN - _COUNT), style, _MAIN), *double_rule(_MAIN), Strip(3)]
    if main:
        end = _columns(card, head, main, side, _TALL)
    else:
        end = top = card.stack(head, _PAD, _PAD)
        for column in range(3):
            strips = take(side, HEIGHT - _PAD - top)
            end = max(end, card.stack(strips, _PAD + column * (_SIDE + _GUTTER), top))
    if not main and not side:
        card.stack(take(foot, HEIGHT - _PAD - end - 4), _PAD, end + 4)


def _head(subject: Subject) -> list[Strip]:
    portrait = subject.sheet.portrait
    left = _PORTRAIT + 6 if portrait else 0
    lines = title_lines(subject.title, _MAIN - left - _COUNT, 15, 8)
    lines += paragraph(shortened(subject.subtitle, SMALL, 2.5 * (_MAIN - left)), _FACT.muted, _MAIN - left)
    strip = Strip(max(height(lines), _PORTRAIT if portrait else 0) + 1)
    strip.stack(lines, left, (strip.height - 1 - height(lines)) / 2)
    if portrait:
        strip.portrait(0, 0, _PORTRAIT, portrait)
        strip.box(0, 0, _PORTRAIT, _PORTRAIT, Pen(0.5))
    return [strip, *double_rule(_MAIN), Strip(2)]


def _weapon(section: Section) -> list[Strip]:
    name = ((section.title, Type(9, Face.TITLE)),)
    facts = [((fact.label, SMALL.muted), (fact.cell.text, _FACT.bold)) for fact in section.facts]
    apart = phrases([name], _MAIN) + phrases(facts, _MAIN, gap=4)
    title = min(apart, phrases([name, *facts], _MAIN, gap=4), key=len)
    strips = [*title, Strip(1), *tables(section.tables, _MAIN, 8, air=1)]
    for track in section.tracks:
        strips += [Strip(2), *track_rows(track, [Bearer(track.label)], _MAIN, 7.5, SMALL.bold)]
    return kept(strips)


def _remarks(subject: Subject) -> list[Strip]:
    strips: list[Strip] = [Gap(3)]
    for warning in subject.profile.warnings:
        strips += paragraph(warning, SMALL.bold, _MAIN)
    return strips + paragraph(subject.sheet.notes.strip(), SMALL, _MAIN)


def _side(subject: Subject) -> list[Strip]:
    profile = subject.profile
    strips = [strip for fact in profile.facts for strip in _fact(fact.label, fact.cell.text)]
    if gauge := profile.gauge:
        load = f"{subject.units.weight(gauge.load.value)}, {gauge.level}"
        strips += [Gap(3), *kept([*_fact("Load", load), load_bar(gauge, _SIDE, 3.5)])]
    if profile.gear:
        strips += [Gap(3), *caption("Gear", SMALL, _SIDE)]
    for item in profile.gear:
        strips += kept(_item(item))
    return strips


def _item(item: str) -> list[Strip]:
    """If it needs two lines, the values in brackets have the second to themselves."""
    name, bracket, values = item.rpartition(" (")
    lines = paragraph(item, SMALL, _SIDE, hang=4)
    parted = paragraph(f"{name}\n({values}", SMALL, _SIDE, hang=4) if bracket and len(lines) > 1 else lines
    return parted if len(parted) == len(lines) else lines


def _fact(label: str, value: str) -> list[Strip]:
    if _FACT.width(label) + _FACT.bold.width(value) + 4 > _SIDE:
        return kept(phrases([((label, _FACT.muted), (value, _FACT.bold))], _SIDE))
    strip = Strip(_FACT.leading)
    strip.text(0, strip.height / 2, label, _FACT.muted)
    strip.text(_SIDE, strip.height / 2, value, _FACT.bold, RIGHT)
    return [strip]
