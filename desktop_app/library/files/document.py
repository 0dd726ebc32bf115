"""The public file: fighters, gear, an encounter, or a whole library."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from desktop_app.core.checking import checked, suggestion
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear, Record
from desktop_app.fight.encounter import Encounter, Setup
from desktop_app.grid.board import tidied
from desktop_app.library.files.party import Party
from desktop_app.library.files.picture import check_picture, check_portrait, restore_pictures, share_pictures
from desktop_app.library.files.practice import AnyPractice
from desktop_app.library.files.reading import (
    Steps,
    as_text,
    check_plain,
    parse_json,
    place_in,
    read_bytes,
    steps_of,
)
from desktop_app.library.files.saved_fight import SavedFight
from desktop_app.library.files.saved_rules import SavedRules
from desktop_app.library.files.upgrades import FORMAT, map_holders_in, upgrade
from desktop_app.library.nodes.packing import VERSION
from desktop_app.library.sheet_copies import with_sheets
from desktop_app.rulesets.registry import GEAR_TYPES, RULESETS, AnyFighter, ruleset_named
from desktop_app.rulesets.staging.maps import NamedMap


class Document(Record, frozen=True, kw_only=True):
    format: int = FORMAT  # in which it was read
    fighters: tuple[AnyFighter, ...] = ()
    gear: tuple[Gear, ...] = ()
    encounter: Encounter | None = None  # among `fighters`
    encounters: tuple[Setup[AnyFighter], ...] = ()  # each with its own sheets
    fights: tuple[SavedFight, ...] = ()
    house_rules: tuple[SavedRules, ...] = ()
    parties: tuple[Party, ...] = ()
    maps: tuple[NamedMap, ...] = ()
    practice: tuple[AnyPractice, ...] = ()

    def setup(self) -> Setup[Any]:
        """The fight that this file means."""
        if self.encounter:
            named = {entrant.fighter for entrant in self.encounter.combatants}
            return Setup(tuple(each for each in self.fighters if each.name in named), self.encounter)
        if len(self.encounters) == 1:
            return with_sheets(self.encounters[0], {each.id: each for each in self.fighters if each.id})
        if self.encounters:
            raise BadInput(
                f"it holds {len(self.encounters)} encounters; export the one to be fought by itself"
            )
        if not self.fighters:
            raise BadInput("it has no encounter, and no fighters")
        first = self.fighters[0]
        if second := next((each for each in self.fighters if each.ruleset != first.ruleset), None):
            raise BadInput(
                f"{first.name} ({ruleset_named(first.ruleset).name}) and {second.name} "
                f"({ruleset_named(second.ruleset).name}) cannot fight, since their rulesets differ"
            )
        return ruleset_named(first.ruleset).implied(self.fighters)


def read_document(path: Path) -> Document:
    try:
        return parse_document(read_bytes(path))
    except BadInput as fault:
        raise fault.within(str(path)) from None


def parse_document(data: bytes) -> Document:
    plain = parse_json(as_text(data))
    _format_of(plain)  # a newer file may hold anything, so nothing else is held against it
    check_plain(plain)
    restore_pictures(plain)
    document = from_plain(plain)
    setups = (*document.encounters, *(each.setup for each in document.fights))
    for holder in (document.encounter, *(each.encounter for each in setups), *document.maps):
        if holder and (picture := holder.map.picture):
            try:
                check_picture(picture.image)
            except BadInput as fault:
                raise fault.within(holder.name) from None
    for index, fight in enumerate(document.fights):
        with _at(plain, "fights", index):
            fight.nodes()
    return document


def document_bytes(document: Document) -> bytes:
    plain = to_plain(document)
    share_pictures(plain)
    return msgspec.json.format(msgspec.json.encode(plain), indent=1) + b"\n"


def to_plain(document: Document) -> dict[str, Any]:
    plain: dict[str, Any] = {"format": FORMAT} | msgspec.to_builtins(document, builtin_types=(bytes,))
    plain["format"] = FORMAT
    for holder in map_holders_in(plain):
        # A map of nothing but 10' squares is written as the first release wrote it.
        if holder.get("map", {}).keys() == {"rows"}:
            holder["map"] = holder["map"]["rows"]
    if document.gear:
        plain["gear"] = [
            {"name": item.name, "ruleset": item.ruleset, "category": item.category} | fields
            for item, fields in zip(document.gear, plain["gear"], strict=True)
        ]
    return plain


def from_plain(plain: Any) -> Document:
    upgrade(plain, _format_of(plain))
    for each in map_holders_in(plain):
        if isinstance(each.get("map"), list | tuple):
            each["map"] = {"rows": each["map"]}
    for index, block in _listed(plain, "fights"):
        if isinstance(version := block.get("version"), int) and version > VERSION:
            raise BadInput("this fight needs a newer version of Tiltyard", place_in(plain, ("fights", index)))
        block["version"] = VERSION  # each node has its own, and one of today's may be added at any time
    for index, sheet in _listed(plain, "fighters"):
        with _at(plain, "fighters", index):
            _one_of(sheet, "ruleset", [each.sheet_ruleset for each in RULESETS.values()])
    if isinstance(encounter := plain.get("encounter"), dict) and encounter.get("ruleset"):
        with _at(plain, "encounter"):
            _one_of(encounter, "ruleset", list(RULESETS))
    for index, saved in _listed(plain, "house_rules"):
        with _at(plain, "house_rules", index):
            _one_of(saved, "ruleset", list(RULESETS))
    gear = []
    for index, item in _listed(plain, "gear"):
        with _at(plain, "gear", index):
            gear.append(_gear(item))
    with _at(plain):
        document = checked(plain | ({"gear": ()} if gear else {}), Document)
    document = msgspec.structs.replace(
        document, encounters=tuple(_with_roster(each, document.fighters) for each in document.encounters)
    )
    _check_sheets(plain, (), document.fighters, document.encounter)
    for index, setup in enumerate(document.encounters):
        _check_sheets(plain, ("encounters", index), setup.fighters, setup.encounter)
    for index, fight in enumerate(document.fights):
        _check_sheets(plain, ("fights", index, "setup"), fight.setup.fighters, None)
    _check_house_rules(plain, document.house_rules)
    for stored in document.maps:
        try:
            tidied(stored.map)
        except BadInput as fault:
            raise fault.within(stored.name) from None
    return msgspec.structs.replace(document, gear=tuple(gear))


def _with_roster(setup: Setup[Any], roster: tuple[Fighter, ...]) -> Setup[Any]:
    """Whoever fills in an exported encounter by hand may well put its sheets among the file's `fighters`."""
    missing = {each.fighter for each in setup.encounter.combatants} - {each.name for each in setup.fighters}
    found = tuple(each for each in roster if each.name in missing) if missing else ()
    return Setup((*setup.fighters, *found), setup.encounter) if found else setup


def _format_of(plain: Any) -> int:
    if not isinstance(plain, dict) or "format" not in plain:
        raise BadInput('“format” is missing; a Tiltyard file looks like {"format": 1, "fighters": [...]}')
    number = plain["format"]
    if type(number) in (int, float) and number > FORMAT:
        raise BadInput(f"it is in format {number}, and needs a newer version of Tiltyard")
    if type(number) is not int or number < 1:
        raise BadInput(f"must be a whole number from 1 to {FORMAT}", "format")
    return number


def _listed(plain: dict[str, Any], key: str) -> Iterator[tuple[int, dict[str, Any]]]:
    entries = plain.get(key)
    for index, entry in enumerate(entries if isinstance(entries, list | tuple) else ()):
        if not isinstance(entry, dict):
            raise BadInput("must be an object in { }", f"{key}[{index}]")
        yield index, entry


@contextmanager
def _at(plain: Any, *steps: str | int) -> Iterator[None]:
    try:
        yield
    except BadInput as fault:
        raise BadInput(fault.cause, place_in(plain, (*steps, *steps_of(fault.place)))) from None


def _one_of(entry: dict[str, Any], key: str, known: list[str]) -> str:
    """In any letter case. The entry is left with the word as it is spelt."""
    words = ", ".join(dict.fromkeys(known))
    if key not in entry:
        raise BadInput(f"“{key}” is missing; it is one of: {words}")
    word = entry[key] = str(entry[key]).strip().lower()
    if word not in known:
        raise BadInput(f"“{word}” is not one of: {words}{suggestion(word, known)}", key)
    return word


def _gear(item: dict[str, Any]) -> Gear:
    name = _one_of(item, "ruleset", [name for name, _ in GEAR_TYPES])
    category = _one_of(item, "category", [category for owner, category in GEAR_TYPES if owner == name])
    fields = {key: value for key, value in item.items() if key not in ("ruleset", "category")}
    return checked(fields, GEAR_TYPES[name, category])


def _check_sheets(plain: Any, steps: Steps, sheets: tuple[Fighter, ...], encounter: Encounter | None) -> None:
    """Whether everybody has a place to stand is left until the fight begins: a draft can be filed too."""
    for index, sheet in enumerate(sheets):
        if sheet.portrait is not None:
            with _at(plain, *steps, "fighters", index, "portrait"):
                check_portrait(sheet.portrait)
    if encounter is None:
        return
    setup = Setup(sheets, encounter)
    for index, entrant in enumerate(encounter.combatants):
        with _at(plain, *steps, "encounter", "combatants", index, "fighter"):
            setup.sheet(entrant)
    if setup.ruleset:
        with _at(plain, *steps, "encounter", "ruleset"):
            ruleset = ruleset_named(setup.ruleset)
        with _at(plain, *steps, "encounter", "rules"):
            checked(encounter.rules, ruleset.house_rules_type)


def _check_house_rules(plain: Any, saved: tuple[SavedRules, ...]) -> None:
    defaults: dict[str, SavedRules] = {}
    for index, each in enumerate(saved):
        with _at(plain, "house_rules", index, "rules"):
            checked(each.rules, ruleset_named(each.ruleset).house_rules_type)
        if each.default and defaults.setdefault(each.ruleset, each) != each:
            cause = f"“{defaults[each.ruleset].name}” is the default too, and a ruleset has only one"
            raise BadInput(cause, place_in(plain, ("house_rules", index, "default")))
