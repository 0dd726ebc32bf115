"""A fighter much like another, for a crowd that is not all alike."""

from random import Random

from msgspec.structs import replace

from desktop_app.rulesets.knightly.sheet import KnightlyFighter
from desktop_app.rulesets.on_grid.sheets import varied


def vary(sheet: KnightlyFighter, random: Random) -> KnightlyFighter:
    names = ("siz", "dex", "str", "con", "app")
    statistics = {name: varied(random, getattr(sheet, name), 1, 99) for name in names}
    weapons = tuple(replace(each, skill=varied(random, each.skill, 0, 60)) for each in sheet.weapons)
    return replace(sheet, weapons=weapons, **statistics)
