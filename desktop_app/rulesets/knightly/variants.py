"""A fighter much like another, for a crowd that is not all alike."""

from random import Random

from msgspec.structs import replace

from desktop_app.rulesets.knightly.sheet import MOST_SKILL, MOST_STATISTIC, STATISTICS, KnightlyFighter
from desktop_app.rulesets.on_grid.sheets import varied


def vary(sheet: KnightlyFighter, random: Random) -> KnightlyFighter:
    statistics = {name: varied(random, getattr(sheet, name), 1, MOST_STATISTIC) for name in STATISTICS}
    weapons = tuple(replace(each, skill=varied(random, each.skill, 0, MOST_SKILL)) for each in sheet.weapons)
    return replace(sheet, weapons=weapons, allowances=(), **statistics)
