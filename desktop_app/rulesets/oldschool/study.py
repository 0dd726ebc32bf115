"""The spells that a caster gains with his levels."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.rulesets.careers.career import Armory, Pick, from_armory
from desktop_app.rulesets.oldschool.classes import ClassName
from desktop_app.rulesets.oldschool.restrictions import uses_by_level
from desktop_app.rulesets.oldschool.sheet import SchoolFighter
from desktop_app.rulesets.oldschool.spell import Spell

LATER = "None for now"
# The shipped spells by level. He takes by turns those that the computer can cast; the rest are only offered.
_USUAL: dict[str, dict[int, tuple[str, ...]]] = {
    ClassName.CLERIC: {
        1: ("Cure wounds", "Protection"),
        2: ("Hold person", "Bless"),
        3: ("Curse",),
        4: ("Cure grave wounds",),
        5: ("Pillar of fire",),
    },
    ClassName.MAGIC_USER: {
        1: ("Sleep", "Magic missile"),
        2: ("Web",),
        3: ("Fireball", "Lightning"),
        4: ("Hailstorm",),
        5: ("Hold monster",),
    },
}
_OTHERS: dict[str, dict[int, tuple[str, ...]]] = {
    ClassName.CLERIC: {1: ("Light",)},
    ClassName.MAGIC_USER: {1: ("Ward", "Charm"), 2: ("Invisibility",)},
}


def picks(sheet: SchoolFighter) -> Iterator[Pick]:
    """One for each spell a day that his level allows, and that he lacks."""
    kind = sheet.character_class
    if kind is None:
        return
    had, uses = uses_by_level(sheet), Counter({name: each.uses for name, each in sheet.spellbook.items()})
    for level, allowed in kind.spells_a_day(sheet.level).items():
        usual = _USUAL[kind.name].get(level, ())
        for number in range(had[level] + 1, allowed + 1) if usual else ():
            names = sorted(usual, key=uses.__getitem__)
            uses[names[0]] += 1
            yield Pick(
                f"Spell {number} of level {level}", (*names, *_OTHERS[kind.name].get(level, ()), LATER)
            )


def learned(sheet: SchoolFighter, names: Iterable[str], armory: Armory) -> SchoolFighter:
    """With one more use a day of each of these shipped spells."""
    spells = list(sheet.spells)
    for name in names:
        model = from_armory(armory, f"oldschool-spell-{name.lower().replace(' ', '-')}", Spell)
        index = next((index for index, each in enumerate(spells) if each.name == model.name), None)
        if index is None:
            spells.append(replace(model, uses=1))
        else:
            spells[index] = replace(spells[index], uses=min(99, spells[index].uses + 1))
    return replace(sheet, spells=tuple(spells[: limits.LIST_LENGTH]))
