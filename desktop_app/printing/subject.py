"""One fighter, or a mob of like ones, as the pages show him."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.card import Card, Track
from desktop_app.core.colours import Colour
from desktop_app.core.errors import BadInput
from desktop_app.core.score import signed
from desktop_app.core.sheet import Fate, Fighter
from desktop_app.core.units import Units
from desktop_app.core.words import common_name, unnumbered
from desktop_app.printing.material import Material
from desktop_app.rulesets.registry import career_of, ruleset_named


class Member(Struct, frozen=True):
    combatant: Any
    tracks: tuple[Track, ...]
    remarks: tuple[str, ...] = ()
    number: int = 0  # his place in the encounter

    @property
    def name(self) -> str:
        return str(self.combatant.name)


class Subject(Struct, frozen=True):
    sheet: Fighter
    card: Card
    members: tuple[Member, ...]
    colour: Colour
    game: str
    side: str = ""  # or his party

    @property
    def title(self) -> str:
        if len(self.members) == 1:
            return self.members[0].name
        return f"{self._stem or self.sheet.name} ×{len(self.members)}"

    @property
    def subtitle(self) -> str:
        rank = career_of(self.sheet).title(self.sheet)
        words = (rank, self.card.summary, "" if self.side in (self.title, self._stem) else self.side)
        return " · ".join(dict.fromkeys(filter(None, words)))

    @property
    def remarks(self) -> list[str]:
        if len(self.members) == 1:
            return [each[:1].upper() + each[1:] for each in self.members[0].remarks]
        return [f"{each.name}: {', '.join(each.remarks)}" for each in self.members if each.remarks]

    @property
    def _stem(self) -> str:
        """`Bandit`, for Bandit 1 and Bandit 2; nothing if their names have nothing in common."""
        names = [each.name for each in self.members]
        return common_name(names) if len(set(map(unnumbered, names))) == 1 else ""

    def alike(self, track: Track) -> list[Track]:
        """Everybody's track of the same kind as this one of the first member's, under their own names."""
        index, stem = self.members[0].tracks.index(track), self._stem
        labels = (each.name.removeprefix(f"{stem} ") if stem else each.name for each in self.members)
        return [replace(m.tracks[index], label=label) for m, label in zip(self.members, labels, strict=True)]


def subjects_of(material: Material, units: Units) -> Iterator[Subject]:
    """In an encounter, those of one side who differ only in name are a mob."""
    mobs: dict[object, Subject] = {}
    for each in _combatants(material, units):
        sheet = each.sheet
        tracks = tuple((track.label, track.slots or track.boxes) for track in each.card.tracks)
        card = replace(each.card, tracks=(), remarks=())
        key = (each.side, card, tracks, sheet.notes, sheet.portrait, sheet.emblem, sheet.journal)
        mobs[key] = replace(mobs[key], members=mobs[key].members + each.members) if key in mobs else each
    yield from mobs.values()
    for sheet in material.fighters:
        ruleset = ruleset_named(sheet.ruleset)
        party = material.party or next(iter(sheet.parties), "")
        colour = _party_colour(material, party) if party else Colour.RED
        for index, each in enumerate(ruleset.alone(sheet)):
            card = ruleset.card(each, ruleset.house_rules_type(), units)
            member = Member(each, card.tracks, _remarks(each, card))
            yield Subject(each.sheet if index else sheet, card, (member,), colour, ruleset.name, party)


def _combatants(material: Material, units: Units) -> Iterator[Subject]:
    if not material.setup or not material.setup.encounter.combatants:
        return
    setup, ruleset, rules = material.setup, material.ruleset, material.house_rules
    entered = {entrant.name: setup.sheet(entrant) for entrant in setup.encounter.combatants}
    everyone = _everyone(material)
    colours = _side_colours(material, everyone)
    for number, each in enumerate(everyone, 1):
        whole = entered.get(each.name, each.sheet)  # a fight keeps only what the rules read
        sheet = replace(each.sheet, portrait=whole.portrait, notes=whole.notes, journal=whole.journal)
        card = ruleset.card(each, rules, units)
        member = Member(each, card.tracks, _remarks(each, card), number)
        yield Subject(sheet, card, (member,), colours[each.side], ruleset.name, each.side)


def _everyone(material: Material) -> list[Any]:
    assert material.setup
    setup, ruleset = material.setup, material.ruleset
    try:
        return list((material.state or ruleset.begin(setup)).combatants.values())
    except BadInput:  # a draft, in which somebody has no place yet
        everyone = []
        for entrant in setup.encounter.combatants:
            sheet, wounds = setup.sheet(entrant), entrant.condition.get("wounds")
            if not isinstance(sheet, ruleset.sheet_type):
                raise
            if isinstance(wounds, int):
                sheet = ruleset.career.with_wounds(sheet, wounds)
            everyone += ruleset.alone(sheet, entrant.name, entrant.side)
        return everyone


def _remarks(combatant: Any, card: Card) -> tuple[str, ...]:
    fate = combatant.sheet.fate
    words = [] if fate is Fate.FREE else [fate.value]
    wounds = card.tracks[0]
    if wounds.ticked and fate is not Fate.DEAD:
        words.append(f"hurt, {max(0, wounds.boxes - wounds.ticked)} of {wounds.boxes} left")
    passing = (f"{each.label} {signed(each.value)} {each.to}" for each in combatant.modifiers)
    return (*words, *card.remarks, *passing)


def _party_colour(material: Material, party: str) -> Colour:
    return material.colours.get(party) or Colour.of(party)


def _side_colours(material: Material, everyone: Sequence[Any]) -> dict[str, Colour]:
    """A side that is a party wears its colour. The others take those that are left."""
    sides: dict[str, list[Fighter]] = {}
    for each in everyone:
        sides.setdefault(each.side, []).append(each.sheet)
    colours: dict[str, Colour] = {}
    for side, sheets in sides.items():
        parties = [party for sheet in sheets for party in sheet.parties]
        if parties:
            colour = _party_colour(material, side if side in parties else max(parties, key=parties.count))
            if colour not in colours.values():
                colours[side] = colour
    left = [each for each in Colour if each not in colours.values()] or list(Colour)
    others = [side for side in sides if side not in colours]
    return colours | {side: left[index % len(left)] for index, side in enumerate(others)}
