"""A full page for one fighter, with the sum behind every figure; and the same page left blank."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from desktop_app.core.profile import Cell, Fact, Gauge, Profile, Row, Table, Track
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.printing.drawing import CENTRE, FAINT, HAIRLINE, SMALL, Pen, Type
from desktop_app.printing.flow import Gap, Strip, beside, height, kept
from desktop_app.printing.options import Paper
from desktop_app.printing.pages import (
    BODY,
    double_rule,
    heading,
    paginated,
    room_on,
    text_width,
    title_lines,
)
from desktop_app.printing.pdf import Page
from desktop_app.printing.subject import Subject, caption, load_bar
from desktop_app.printing.tables import tables
from desktop_app.printing.text import paragraph, phrases, shortened
from desktop_app.printing.tracks import Bearer, track_rows

_PORTRAIT, _GUTTER = 64, 8
_ACROSS = 11  # boxes in a row
_FRAME, _WRITING_LINE = Pen(0.5), Pen(0.4, FAINT)


def sheet_pages(subject: Subject, paper: Paper) -> list[Page]:
    profile, width = subject.profile, text_width(paper)
    strips = [*_head(subject, width), *_entries(subject.sheet, width, filled=True)]
    strips += [Gap(6), *_facts(profile.facts, width), Gap(5), *subject.tracks(width, 15, BODY)]
    for warning in profile.warnings:
        strips += [Gap(3), *paragraph(warning, BODY.bold, width)]
    for section in profile.sections:
        strips += heading(section.title, width) + kept(_facts(section.facts, width), True)
        strips += [Gap(4), *tables(section.tables, width, 9, air=2.5), Gap(4)]
        for track in section.tracks:
            strips += [*track_rows(track, [Bearer(track.label)], width, 11, BODY.bold), Gap(4)]
        strips += [strip for table in section.tables for strip in _sums(table, width)]
    if profile.gauge or profile.gear:
        strips += heading("Load and gear" if profile.gauge else "Gear", width)
    if profile.gauge:
        strips += [*_load(profile.gauge, subject, width), Gap(4)]
    strips += _in_pairs([paragraph(item, BODY, _half(width), hang=6) for item in profile.gear], width)
    if notes := subject.sheet.notes.strip():
        strips += heading("Notes", width) + paragraph(notes, BODY, width)
    return paginated(
        [*strips, Gap(8), *paragraph(profile.reminder, SMALL.muted, width)], paper, subject.title
    )


def _head(subject: Subject, width: float) -> list[Strip]:
    portrait = subject.sheet.portrait
    left = _PORTRAIT + 12 if portrait else 0
    lines = title_lines(subject.title, width - left, 22, 13)
    lines += paragraph(subject.subtitle, Type(9.5).muted, width - left)
    strip = Strip(max(height(lines), _PORTRAIT if portrait else 0) + 3)
    strip.stack(lines, left, strip.height - 3 - height(lines))
    if portrait:
        strip.portrait(0, 0, _PORTRAIT, portrait)
        strip.box(0, 0, _PORTRAIT, _PORTRAIT, _FRAME)
    return [strip, *double_rule(width), Gap(6)]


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


def _entries(sheet: Fighter, width: float, filled: bool) -> list[Strip]:
    """A row of labelled boxes, with a bracket under those that belong together."""
    entries, strips = list(_entered(sheet)), []
    runs = [entries]
    if len(entries) > _ACROSS:  # a group is not broken over two rows
        runs = [[each for each in entries if bool(each[0]) == is_grouped] for is_grouped in (False, True)]
    rows = [run[start : start + _ACROSS] for run in runs for start in range(0, len(run), _ACROSS)]
    pitch = min(70, (width + 4) / max(map(len, rows), default=1))
    for row in rows:
        strip = Strip(43 if any(group for group, _, _ in row) else 33)
        for index, (_, label, value) in enumerate(row):
            x, wide = index * pitch, pitch - 4
            style = Type(12 if len(value) < 5 else 8).bold
            strip.box(x, 0, wide, 30, _FRAME)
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


def _half(width: float) -> float:
    return (width - _GUTTER) / 2


def _in_pairs(items: Sequence[list[Strip]], width: float) -> list[Strip]:
    xs = (0, _half(width) + _GUTTER)
    pairs = (zip(xs, items[start : start + 2], strict=False) for start in range(0, len(items), 2))
    return [strip for pair in pairs for strip in beside(*pair)]


def _facts(facts: Sequence[Fact], width: float) -> list[Strip]:
    value = 84
    why = value + min(max([34, *(BODY.bold.width(fact.cell.text) for fact in facts)]), 140) + 10
    return [
        strip
        for fact in facts
        for strip in beside(
            (0, paragraph(fact.label, BODY, value - 4)),
            (value, paragraph(fact.cell.text, BODY.bold, why - value - 9)),
            (why, paragraph(fact.cell.why, BODY.muted, width - why)),
        )
    ]


def _sums(table: Table, width: float) -> list[Strip]:
    """Each row's sums. One that several groups share is written once, and two kinds have a column each."""
    each = len(table.columns) // len(table.groups) if table.groups else 0
    strips = []
    for row in table.rows:
        kinds: dict[str, dict[str, list[str]]] = {}
        for index, (column, cell) in enumerate(zip(table.columns, row.cells, strict=False)):
            if cell.why:
                kind, place = (column, table.groups[index // each]) if each else ("", column)
                kinds.setdefault(kind, {}).setdefault(cell.why, []).append(place)
        columns = [
            [_sum(f"{', '.join(places)} {kind}".strip(), why, _half(width)) for why, places in sums.items()]
            for kind, sums in kinds.items()
        ]
        items = [item for column in columns for item in column]
        if len(columns) == 2:
            items = [item or [] for pair in zip_longest(*columns) for item in pair]
        if items:
            strips += [*caption(row.label, SMALL, width), *_in_pairs(items, width), Gap(1.5)]
    return strips


def _sum(place: str, why: str, width: float) -> list[Strip]:
    left = min(SMALL.width(f"{place}: "), width / 2)
    return beside((0, paragraph(f"{place}:", SMALL.muted, left)), (left, paragraph(why, SMALL, width - left)))


def _load(gauge: Gauge, subject: Subject, width: float) -> list[Strip]:
    strips = phrases([(("Encumbrance", BODY), (gauge.level, BODY.bold)), ((gauge.why, SMALL.muted),)], width)
    strips.append(load_bar(gauge, width, 6))
    columns, start = [], 0.0
    for band in gauge.bands:
        end = width * band.limit / (gauge.bands[-1].limit or 1)
        wide = max(end - start - 6, 20)
        columns.append(
            (start, paragraph(band.label, SMALL.bold, wide) + paragraph(band.why, SMALL.muted, wide))
        )
        start = end
    return kept(strips + beside(*columns))


def blank_pages(model: Fighter, profile: Profile, ruleset_name: str, paper: Paper) -> list[Page]:
    """The page of `model`, a new fighter, with room for a pencil wherever it had a figure."""
    width = text_width(paper)
    head = Strip(58)
    head.box(0, 0, 54, 54, _WRITING_LINE)
    head.stack([*_to_fill(["Name"], width - 66, 1, 30), *_to_fill(["Player", "Side"], width - 66, 2, 22)], 66)
    strips = [head, *double_rule(width), Gap(6), *_entries(model, width, filled=False)]
    labels = [fact.label for fact in profile.facts] + (["Load", "Encumbrance"] if profile.gauge else [])
    strips += [*_to_fill(labels, width, 4), Gap(8)]
    margin = max((BODY.bold.width(track.label) for track in profile.tracks), default=0) + 6
    for track in profile.tracks:
        boxes = Track(track.label, int((width - margin) // 75) * 5)
        strips += track_rows(boxes, [Bearer(track.label)], width, 15, BODY.bold, margin)
    for section in [each for each in profile.sections[:1] for _ in range(1 + each.is_weapon)]:
        emptied = [
            Table(
                t.title, t.columns, tuple(Row(r.label, (Cell(""),) * len(r.cells)) for r in t.rows), t.groups
            )
            for t in section.tables
        ]
        labels = [fact.label for fact in section.facts]
        if section.is_weapon:
            labels.insert(0, "Weapon")
        strips += [Gap(6), *_to_fill(labels, width, 4), Gap(5)]
        strips += tables(emptied, width, 9, air=6)
    strips += heading("Gear and notes", width)
    reminder = [Gap(8), *paragraph(profile.reminder, SMALL.muted, width)]
    lines = max(2, int((room_on(paper) - height(strips + reminder)) // 18))
    return paginated(strips + _to_fill([""] * 2 * lines, width, 2) + reminder, paper, ruleset_name)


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
