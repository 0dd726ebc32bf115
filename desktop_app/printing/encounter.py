"""The game master's sheet: the map, everyone's tracks, and the matchups worked out."""

from typing import Any

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.card import Track
from desktop_app.core.profile import Fact, Profile
from desktop_app.fight.state import State
from desktop_app.grid.state import GridState
from desktop_app.printing.drawing import SMALL
from desktop_app.printing.flow import Gap, Strip, beside, kept
from desktop_app.printing.look import Look
from desktop_app.printing.material import Material
from desktop_app.printing.options import Options
from desktop_app.printing.pages import BODY, heading, masthead, paginated, text_width
from desktop_app.printing.pdf import Page
from desktop_app.printing.reference import house_rule_strips
from desktop_app.printing.small_map import small_map
from desktop_app.printing.subject import Member, Subject, subjects_of
from desktop_app.printing.tables import tables
from desktop_app.printing.text import Span, paragraph, phrases
from desktop_app.printing.tokens import tokens_of
from desktop_app.printing.tracks import track_rows


def encounter_pages(material: Material, state: State[Any], options: Options) -> list[Page]:
    assert material.setup
    ruleset, encounter, width = material.ruleset, material.setup.encounter, text_width(options.paper)
    when = f" · as it stands in {ruleset.segment_word} {state.segment}" if state.segment > 1 else ""
    strips = masthead(material.title, f"{ruleset.name} · encounter sheet{when}", width)
    if isinstance(state, GridState):
        strips.append(small_map(state.board, tokens_of(state), state.sides(), width))
    strips += paragraph(encounter.notes.strip(), BODY, width)
    everyone = list(subjects_of(replace(material, fighters=(), state=state), options.units))
    for side in state.sides():
        surprised = side in encounter.surprised and state.segment == 1
        strips += heading(f"{side} (surprised)" if surprised else side, width)
        for subject in (each for each in everyone if each.side == side):
            stands = [
                _place_and_status(ruleset.status_words(state, m.name), state, m.name) for m in subject.members
            ]
            entry = _mob if len(stands) > 1 else _one
            profile = ruleset.current_profile(state, subject.members[0].name, options.units)
            strips += [*entry(subject, profile, stands, width), Gap(7)]
    if len(everyone) > limits.MATCHUP_KINDS:
        why = f"Left out: with more than {limits.MATCHUP_KINDS} different fighters they would fill a book."
        strips += heading("Matchups", width) + paragraph(why, BODY, width)
    elif matchups := ruleset.matchups(state):
        strips += heading("Matchups", width) + tables(matchups, width, 8, air=2.5)
    strips += house_rule_strips(material.house_rules, width)
    reminder = [Gap(5), *paragraph(everyone[0].card.reminder, SMALL.muted, width)]
    # The reminder is not worth a page of its own.
    return min(
        (paginated(each, options.paper, material.title) for each in (strips + reminder, strips)), key=len
    )


def _place_and_status(words: list[str], state: State[Any], name: str) -> str:
    if isinstance(state, GridState):
        figure = state.combatants[name]
        words = [f"at {figure.at[0]}', {figure.at[1]}' facing {figure.facing}", *words]
    return ", ".join(words)


def _described(profile: Profile, title: str, more: str, width: float) -> list[Strip]:
    def listed(facts: tuple[Fact, ...]) -> list[tuple[Span, ...]]:
        return [((fact.label, SMALL.muted), (fact.cell.text, SMALL.bold)) for fact in facts]

    strips = phrases([((title, BODY.bold),), ((more, SMALL.muted),)], width, gap=3)
    strips += phrases([((profile.summary, SMALL),), *listed(profile.facts)], width, gap=3)
    for section in (each for each in profile.sections if each.is_weapon):
        strips += phrases([((section.title, SMALL.bold),), *listed(section.facts)], width, gap=3)
    return kept(strips, True)


def _one(subject: Subject, profile: Profile, stands: list[str], width: float) -> list[Strip]:
    [member], half = subject.members, width * 0.45
    figures = _described(profile, f"{member.number}. {member.name}", stands[0], width - half - 8)
    return beside((0, figures), (width - half, track_rows(_usual(member), half, Look())))


def _mob(subject: Subject, profile: Profile, stands: list[str], width: float) -> list[Strip]:
    members = subject.members
    places = [
        ((f"{m.number}.", SMALL.bold), (s, SMALL.muted)) for m, s in zip(members, stands, strict=True) if s
    ]
    strips = [*_described(profile, subject.title, "", width), *phrases(places, width, gap=3), Gap(2)]
    for alike in zip(*map(_usual, members), strict=True):
        rows = [replace(each, label=f"{m.number}. {m.name}") for each, m in zip(alike, members, strict=True)]
        strips += track_rows(rows, width, Look(), alike[0].label)
    return strips


def _usual(member: Member) -> list[Track]:
    return [each for each in member.tracks if not each.rare]
