"""The game master's sheet: the map, everyone's tracks, and the matchups worked out."""

from typing import Any

from msgspec.structs import replace

from desktop_app.fight.state import State
from desktop_app.grid.field import Field
from desktop_app.printing.drawing import SMALL, Type
from desktop_app.printing.flow import Gap, Strip, kept
from desktop_app.printing.material import Material
from desktop_app.printing.options import Options
from desktop_app.printing.pages import BODY, heading, masthead, paginated, text_width
from desktop_app.printing.pdf import Page
from desktop_app.printing.reference import changed_rules
from desktop_app.printing.small_map import small_map
from desktop_app.printing.subject import Subject, caption, subjects_of
from desktop_app.printing.tables import tables
from desktop_app.printing.text import Span, paragraph, phrases
from desktop_app.printing.tokens import tokens_of
from desktop_app.printing.tracks import Bearer, track_rows

_BOX, _NAME = 11, Type(8)


def encounter_pages(material: Material, state: State[Any], options: Options) -> list[Page]:
    assert material.setup
    ruleset, encounter, width = material.ruleset, material.setup.encounter, text_width(options.paper)
    when = f" · as it stands in {ruleset.segment_word} {state.segment}" if state.segment > 1 else ""
    strips = masthead(material.title, f"{ruleset.name} · encounter sheet{when}", width)
    if isinstance(state, Field):
        strips.append(small_map(state.board, tokens_of(state), state.sides(), width))
    strips += paragraph(encounter.notes.strip(), BODY, width)
    numbers = {name: number for number, name in enumerate(state.combatants, 1)}
    everyone = list(subjects_of(replace(material, fighters=(), state=state), options.units))
    for side in state.sides():
        surprised = side in encounter.surprised and state.segment == 1
        strips += heading(f"{side} (surprised)" if surprised else side, width)
        for subject in (each for each in everyone if each.side == side):
            stands = [
                _standing(numbers[m.label], ruleset.standing(state, m.label), state, m.label)
                for m in subject.members
            ]
            strips += [*_entry(subject, numbers, stands, width), Gap(6)]
    if matchups := ruleset.matchups(state):
        strips += heading("Matchups", width) + tables(matchups, width, 8, air=2.5)
    for reminder in dict.fromkeys(each.profile.reminder for each in everyone):
        strips += [Gap(5), *paragraph(reminder, SMALL.muted, width)]
    if changed := changed_rules(material.house_rules):
        strips += heading("House rules", width)
        strips += [line for rule in changed for line in paragraph(rule, BODY, width, hang=8)]
    return paginated(strips, options.paper, material.title)


def _standing(number: int, words: list[str], state: State[Any], name: str) -> tuple[Span, ...]:
    if isinstance(state, Field):
        figure = state.combatants[name]
        words = [f"at {figure.at[0]}', {figure.at[1]}' facing {figure.facing}", *words]
    return ((f"{number}.", SMALL.bold), (", ".join(words), SMALL.muted)) if words else ()


def _entry(
    subject: Subject, numbers: dict[str, int], stands: list[tuple[Span, ...]], width: float
) -> list[Strip]:
    profile = subject.profile
    facts = [((fact.label, SMALL.muted), (fact.cell.text, SMALL.bold)) for fact in profile.facts]
    strips = phrases([((subject.title, BODY.bold),), ((profile.summary, SMALL),), *facts], width, gap=4)
    for section in profile.sections:
        facts = [((fact.label, SMALL.muted), (fact.cell.text, SMALL.bold)) for fact in section.facts]
        strips += phrases([((section.title, SMALL.bold),), *facts], width, gap=4)
    strips = kept([*strips, *phrases(filter(None, stands), width, gap=4), Strip(2)], True)
    tracks = [(track.label, track) for track in profile.tracks]
    tracks += [(f"{s.title}: {track.label}", track) for s in profile.sections for track in s.tracks]
    for index, (label, track) in enumerate(tracks):
        rows = [Bearer(f"{numbers[m.label]}. {m.label}", 0 if index else m.ticked) for m in subject.members]
        strips += caption(label, SMALL, width) if len(tracks) > 1 else []
        strips += track_rows(track, rows, width, _BOX, _NAME)
    return strips
