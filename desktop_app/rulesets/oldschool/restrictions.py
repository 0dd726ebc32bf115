"""What a class may not use. It is warned of, and never forbidden."""

from collections import Counter
from collections.abc import Iterator

from desktop_app.rulesets.oldschool.classes import CLERIC, FIGHTER, MAGIC_USER, THIEF, CharacterClass
from desktop_app.rulesets.oldschool.scores import dice_of, mean
from desktop_app.rulesets.oldschool.sheet import SchoolFighter

_LEATHER = 6  # armor class
_D4 = 2.5  # on average


def breaches(sheet: SchoolFighter) -> list[str]:
    """A sentence for each."""
    kind = sheet.character_class
    return list(dict.fromkeys((*_of_gear(sheet, kind), *_of_spells(sheet, kind)))) if kind else []


def _of_gear(sheet: SchoolFighter, kind: CharacterClass) -> Iterator[str]:
    for weapon in (each for each in sheet.weapons if not each.natural):
        if kind is CLERIC and not weapon.blunt:
            yield f"{weapon.name}: a cleric uses only blunt weapons."
        if kind is MAGIC_USER and mean(dice_of(weapon.damage)) - dice_of(weapon.damage).plus > _D4:
            yield f"{weapon.name}: a magic-user uses only weapons of a d4, such as a dagger or a staff."
    if sheet.armor and kind is MAGIC_USER:
        yield f"{sheet.armor.name}: a magic-user wears no armor."
    if sheet.armor and kind is THIEF and sheet.armor.ac < _LEATHER:
        yield f"{sheet.armor.name}: a thief wears nothing heavier than leather."
    if sheet.shield and kind in (MAGIC_USER, THIEF):
        yield f"{sheet.shield.name}: a {kind.name} carries no shield."


def _of_spells(sheet: SchoolFighter, kind: CharacterClass) -> Iterator[str]:
    for spell in sheet.spells:
        if kind in (FIGHTER, THIEF):
            yield f"{spell.name}: a {kind.name} casts no spells."
        elif spell.caster not in (None, kind.name):
            yield f"{spell.name}: it is a {spell.caster}'s spell."
    allowed = kind.spells_a_day(sheet.level)
    for level, uses in sorted(uses_by_level(sheet).items()) if kind in (CLERIC, MAGIC_USER) else ():
        if uses > allowed.get(level, 0):
            yield (
                f"Spells of level {level}: he has {uses} a day, "
                f"and a level {sheet.level} {kind.name} has {allowed.get(level, 'none')}."
            )


def uses_by_level(sheet: SchoolFighter) -> Counter[int]:
    return Counter(spell.level for spell in sheet.spells for _ in range(spell.uses))
