"""Hints on what to carry: small changes to a sheet are tried, and those that better his tables are told."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.pronouns import about
from desktop_app.core.sheet import Gear
from desktop_app.core.units import Units, grams
from desktop_app.core.words import listed
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.load import OVERLOADED, encumbrance, load, unencumbered
from desktop_app.rulesets.styles.scores import scores
from desktop_app.rulesets.styles.sheet import (
    BARE_HANDS,
    HAND_STYLES,
    Armor,
    Harm,
    Item,
    Shield,
    Style,
    StylesFighter,
    Weapon,
)
from desktop_app.rulesets.swaps import Hint, swaps

_ARMOR_WORTH = 2  # a point of absorption, in points of attack or defense
_HEAVIEST = 8  # of his things, that are also tried two at a time
_STATES = (
    "unencumbered",
    "lightly encumbered",
    "at medium encumbrance",
    "heavily encumbered",
    "very heavily encumbered",
    "overloaded",
)

_Thing = Weapon | Armor | Shield | Item


class _Change(Struct, frozen=True):
    kind: str  # only the best of each kind is told
    action: str
    lead: str  # reads before "he is lightly encumbered"
    sheet: StylesFighter


class _Gain(Struct, frozen=True):
    """What a change adds to his scores with his first hand-to-hand weapon."""

    attack: int  # the same in every style
    defense: dict[Style, int]
    absorption: int
    cover: int

    @property
    def worth(self) -> float:
        return self.attack + sum(self.defense.values()) / len(self.defense) + _ARMOR_WORTH * self.absorption

    @property
    def costs(self) -> bool:
        return min(self.attack, self.absorption, *self.defense.values()) < 0


def hints(sheet: StylesFighter, armory: Iterable[Gear], units: Units, rules: StylesRules) -> list[Hint]:
    """The changes of gear that would better his scores.

    First come those that need nothing new; then those that cost no score; then by what they are worth.
    """
    best: dict[str, tuple[tuple[bool, float, int], _Change, _Gain]] = {}
    for change in (*_lighter(sheet, units, rules), *_swapped(sheet, armory)):
        gain = _gain(sheet, change.sheet, rules)
        added = load(change.sheet).value - load(sheet).value
        rank = gain.costs, -gain.worth, abs(added)
        # Whether heavier gear is worth what it costs him depends on the foe.
        pays = gain.worth > 0 and not (gain.costs and added > 0)
        if pays and (change.kind not in best or rank < best[change.kind][0]):
            best[change.kind] = rank, change, gain
    told = sorted(best.values(), key=lambda found: (found[1].kind.startswith("swap"), found[0]))
    return [Hint(each.action, _words(sheet, each, gain, rules), each.sheet) for _, each, gain in told]


def _lighter(sheet: StylesFighter, units: Units, rules: StylesRules) -> Iterator[_Change]:
    """Ways to carry less. Only those that lower his encumbrance, or shed armor, can gain anything."""
    level = encumbrance(sheet, rules)
    carried = load(sheet).value
    spares = list(sheet.weapons[1:])
    if _arm(sheet) in spares and sheet.weapons[0].combat is None:
        spares.remove(_arm(sheet))  # an archer keeps his sword
    things: list[_Thing] = [gear for gear in (sheet.shield, sheet.armor) if gear]
    things += [*spares, *sheet.pack]
    idle = []
    for thing in things:
        change = _without(sheet, thing)
        if encumbrance(change.sheet, rules) < level or thing is sheet.armor:
            yield change
        else:
            idle.append((load(change.sheet).value, thing))
    idle.sort(key=lambda pair: pair[0])
    for (_, one), (_, other) in combinations(idle[:_HEAVIEST], 2):
        yield _without(sheet, one, other)
    excess = carried - min(level, OVERLOADED) * unencumbered(sheet, rules)
    if level and excess <= grams(sheet.other_kg):
        lighter = replace(sheet, other_kg=(grams(sheet.other_kg) - excess) / 1000)
        less = f"{units.weight(excess)} less"
        yield _Change("other", f"Carry {less}", f"With {less} of other equipment", lighter)


def _without(sheet: StylesFighter, *things: _Thing) -> _Change:
    for thing in things:
        if isinstance(thing, Weapon):
            index = sheet.weapons.index(thing, 1)
            sheet = replace(sheet, weapons=sheet.weapons[:index] + sheet.weapons[index + 1 :])
        elif isinstance(thing, Item):
            index = sheet.pack.index(thing)
            sheet = replace(sheet, pack=sheet.pack[:index] + sheet.pack[index + 1 :])
        else:
            sheet = replace(sheet, **{thing.category: None})
    names = " and ".join(thing.name for thing in things)
    kind = type(things[0]).__name__ if len(things) == 1 else "two things"
    named = " and ".join(f"his {t.category}" if isinstance(t, Armor | Shield) else t.name for t in things)
    return _Change(kind, f"Leave off {names}", f"Without {named}", sheet)


def _swapped(sheet: StylesFighter, armory: Iterable[Gear]) -> Iterator[_Change]:
    """Swaps of armor or shield for another from the armory.

    Not of weapons, whose worth depends on the foe; nor where he has nothing, for he may be a wolf.
    """
    for swap in swaps(sheet, armory):
        if swap.old and isinstance(swap.new, Armor | Shield):
            lead = f"With {swap.new.name} in place of {swap.old.name}"
            yield _Change(f"swap {swap.field}", swap.words, lead, cast(StylesFighter, swap.sheet))


def _arm(sheet: StylesFighter) -> Weapon:
    return next((weapon for weapon in sheet.weapons if weapon.combat), BARE_HANDS)


def _gain(sheet: StylesFighter, changed: StylesFighter, rules: StylesRules) -> _Gain:
    # These sheets are passing thoughts, and would only crowd the real ones out of the cache.
    old = scores(sheet, _arm(sheet), rules)
    new = scores.__wrapped__(changed, _arm(sheet), rules)
    attacks = ((old.combat[style].attack, new.combat[style].attack) for style in HAND_STYLES)
    defense = {s: new.combat[s].defense.value - old.combat[s].defense.value for s in HAND_STYLES}
    was, now = (each.damage[Style.DUEL][Harm.WOUND].defense.value for each in (old, new))
    cover = new.shield[Style.MISSILE] - old.shield[Style.MISSILE]
    return _Gain(next((b.value - a.value for a, b in attacks if a and b), 0), defense, now - was, cover)


def _words(sheet: StylesFighter, change: _Change, gain: _Gain, rules: StylesRules) -> str:
    level = encumbrance(change.sheet, rules)
    main = [f"is {_STATES[level]}"] if level != encumbrance(sheet, rules) else []
    shoots = any(weapon.missile for weapon in sheet.weapons)
    main += _moves(gain.attack, "every hand-to-hand attack" if shoots else "every attack")
    # A shield does not count in close combat, so that is the one style that can differ.
    defense = gain.defense[Style.DUEL]
    close = gain.defense[Style.CLOSE]
    further: list[str] = []
    if defense == close:
        main += _moves(defense, "every defense")
    else:
        main += _moves(defense, "defense outside close combat")
        (main if defense or close < 0 else further).extend(_moves(close, "close combat defense"))
    main += _moves(gain.absorption, "wound defense")
    if gain.attack and not (defense or gain.absorption or gain.costs):
        main.append("loses no defense")
    if gain.cover:
        further.append(
            f"{'gains' if gain.cover > 0 else 'gives up'} {abs(gain.cover)} cover against missiles"
        )
    told = f"{change.lead} he {listed(main)}." + (f" He {listed(further)}." if further else "")
    return about(sheet, told)


def _moves(points: int, what: str) -> list[str]:
    return [f"{'gains' if points > 0 else 'loses'} {abs(points)} on {what}"] if points else []
