"""The game master's sheet: the map, everyone's tracks, and the matchups worked out."""

from typing import Any

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.profile import Fact, Profile, Track
from desktop_app.fight.state import State
from desktop_app.grid.state import GridState
from desktop_app.printing.drawing import SMALL
from desktop_app.printing.flow import Gap, Strip, beside, kept
from desktop_app.printing.material import Material
from desktop_app.printing.options import Options
from desktop_app.printing.pages import BODY, heading, masthead, paginated, text_width
from desktop_app.printing.pdf import Page
from desktop_app.printing.reference import house_rule_strips
from desktop_app.printing.small_map import small_map
from desktop_app.printing.subject import Subject, caption, subjects_of
from desktop_app.printing.tables import tables
from desktop_app.printing.text import Span, paragraph, phrases
from desktop_app.printing.tokens import tokens_of
from desktop_app.printing.tracks import Bearer, track_rows

_BOX = 11


def encounter_pages(material: Material, state: State[Any], options: Options) -> list[Page]:
    assert material.setup
    ruleset, encounter, width = material.ruleset, material.setup.encounter, text_width(options.paper)
    when = f" · as it stands in {ruleset.segment_word} {state.segment}" if state.segment > 1 else ""
    strips = masthead(material.title, f"{ruleset.name} · encounter sheet{when}", width)
    if isinstance(state, GridState):
        strips.append(small_map(state.board, tokens_of(state), state.sides(), width))
    strips += paragraph(encounter.notes.strip(), BODY, width)
    numbers = {name: number for number, name in enumerate(state.combatants, 1)}
    everyone = list(subjects_of(replace(material, fighters=(), state=state), options.units))
    for side in state.sides():
        surprised = side in encounter.surprised and state.segment == 1
        strips += heading(f"{side} (surprised)" if surprised else side, width)
        for subject in (each for each in everyone if each.side == side):
            stands = [
                _place_and_status(ruleset.status_words(state, m.label), state, m.label)
                for m in subject.members
            ]
            entry = _mob if len(stands) > 1 else _one
            strips += [*entry(subject, [numbers[m.label] for m in subject.members], stands, width), Gap(7)]
    if len(everyone) > limits.MATCHUP_KINDS:
        why = f"Left out: with more than {limits.MATCHUP_KINDS} different fighters they would fill a book."
        strips += heading("Matchups", width) + paragraph(why, BODY, width)
    elif matchups := ruleset.matchups(state):
        strips += heading("Matchups", width) + tables(matchups, width, 8, air=2.5)
    for reminder in dict.fromkeys(each.profile.reminder for each in everyone):
        strips += [Gap(5), *paragraph(reminder, SMALL.muted, width)]
    strips += house_rule_strips(material.house_rules, width)
    return paginated(strips, options.paper, material.title)


def _place_and_status(words: list[str], state: State[Any], name: str) -> str:
    if isinstance(state, GridState):
        figure = state.combatants[name]
        words = [f"at {figure.at[0]}', {figure.at[1]}' facing {figure.facing}", *words]
    return ", ".join(words)


def _described(subject: Subject, title: str, more: str, width: float) -> list[Strip]:
    def listed(facts: tuple[Fact, ...]) -> list[tuple[Span, ...]]:
        return [((fact.label, SMALL.muted), (fact.cell.text, SMALL.bold)) for fact in facts]

    profile, sheet = subject.profile, subject.sheet.name
    known_as = "" if subject.title.partition(" ×")[0] == sheet else f"({sheet})"  # the matchups go by sheet
    strips = phrases([((title, BODY.bold), (known_as, BODY)), ((more, SMALL.muted),)], width, gap=3)
    strips += phrases([((profile.summary, SMALL),), *listed(profile.facts)], width, gap=3)
    for section in (each for each in profile.sections if each.is_weapon):
        strips += phrases([((section.title, SMALL.bold),), *listed(section.facts)], width, gap=3)
    return kept(strips, True)


def _tracks(profile: Profile) -> list[Track]:
    owned = [(section.title, track) for section in profile.sections for track in section.tracks]
    named = [replace(t, label=f"{title}: {t.label.lower()}") if len(owned) > 1 else t for title, t in owned]
    return [*profile.tracks, *named]


def _one(subject: Subject, numbers: list[int], stands: list[str], width: float) -> list[Strip]:
    half = width * 0.4
    figures = _described(subject, f"{numbers[0]}. {subject.title}", stands[0], width - half - 8)
    tracks: list[Strip] = []
    for track in _tracks(subject.profile):
        bearer = Bearer(track.label, 0 if tracks else subject.members[0].ticked)
        tracks += track_rows(track, [bearer], half, _BOX, SMALL, margin=half - 15 * _BOX - 0.1)
    return beside((0, figures), (width - half, tracks))


def _mob(subject: Subject, numbers: list[int], stands: list[str], width: float) -> list[Strip]:
    places = [((f"{n}.", SMALL.bold), (s, SMALL.muted)) for n, s in zip(numbers, stands, strict=True) if s]
    strips = [*_described(subject, subject.title, "", width), *phrases(places, width, gap=3), Gap(2)]
    tracks = _tracks(subject.profile)
    for index, track in enumerate(tracks):
        members = zip(numbers, subject.members, strict=True)
        rows = [Bearer(f"{number}. {each.label}", 0 if index else each.ticked) for number, each in members]
        strips += caption(track.label, SMALL, width) if len(tracks) > 1 else []
        strips += track_rows(track, rows, width, _BOX, SMALL)
    return strips
