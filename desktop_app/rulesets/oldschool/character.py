"""The part of a profile that is not about weapons: abilities, saves, spells and experience."""

from desktop_app.core.profile import Cell, Fact, Section
from desktop_app.core.score import signed
from desktop_app.rulesets.oldschool import scores
from desktop_app.rulesets.oldschool.classes import Peril
from desktop_app.rulesets.oldschool.house_rules import SchoolRules
from desktop_app.rulesets.oldschool.sheet import SchoolFighter
from desktop_app.rulesets.oldschool.spell import Spell

_NO_PART = "It plays no part in a fight"


def facts(sheet: SchoolFighter) -> list[Fact]:
    kind = sheet.character_class
    if kind is None:
        return []
    why = f"Level {sheet.level + 1} takes {kind.experience_for(sheet.level + 1):,}"
    return [Fact("Experience", Cell(f"{scores.experience(sheet):,}", why))]


def sections(sheet: SchoolFighter, rules: SchoolRules) -> list[Section]:
    found = [Section("Saves", tuple(_save(sheet, peril) for peril in Peril), is_weapon=False)]
    if sheet.character_class:
        found.append(Section("Abilities", abilities(sheet, rules), is_weapon=False))
    return found + [_spell(sheet, each) for each in sheet.spellbook.values()]


def _save(sheet: SchoolFighter, peril: Peril) -> Fact:
    need = scores.save(sheet, peril)
    why = f"A d20 at or over {need.explain()}"
    if sheet.character_class is None and sheet.rank:
        why += "; with no class he saves as a fighter"
    return Fact(peril.capitalize(), Cell(str(need.value), why))


def abilities(sheet: SchoolFighter, rules: SchoolRules) -> tuple[Fact, ...]:
    strength = str(sheet.strength)
    if sheet.exceptional_strength and sheet.may_be_exceptional:
        strength += f"/{sheet.exceptional_strength % 100:02}"
    to_hit, damage = map(signed, scores.strength_bonus(sheet, rules))
    hit_die = signed(scores.constitution_bonus(sheet.constitution))
    return (
        Fact("Str", Cell(strength, f"Strength: {to_hit} to hit with a blow, and {damage} to its damage")),
        Fact("Int", Cell(str(sheet.intelligence), f"Intelligence. {_NO_PART}")),
        Fact("Wis", Cell(str(sheet.wisdom), f"Wisdom. {_NO_PART}")),
        Fact("Con", Cell(str(sheet.constitution), f"Constitution: {hit_die} to each hit die that he rolls")),
        Fact("Dex", Cell(str(sheet.dexterity or "3d6"), "Dexterity: the higher acts first")),
        Fact("Cha", Cell(str(sheet.charisma), f"Charisma. {_NO_PART}")),
    )


def _spell(sheet: SchoolFighter, spell: Spell) -> Section:
    about = f"A spell of level {spell.level}. {spell.notes}".strip()
    found = [
        Fact("Effect", Cell(spell.effect_words(sheet.rank), about)),
        Fact("On", Cell(spell.target_words(), "There is no roll to hit")),
    ]
    if spell.targets:
        found.append(Fact("Range", Cell(spell.range_words(), "At most, and in his sight")))
    if spell.allows_save:
        found.append(Fact("Save", Cell(spell.save_words(), "Each target rolls against spell")))
    return Section(spell.name, tuple(found))
