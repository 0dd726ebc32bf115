"""The four classes. The figures are BLUEHOLME's, but the fighter's experience is from Mazes & Perils."""

from bisect import bisect_left
from enum import StrEnum

from msgspec import Struct

from desktop_app.core.sheet import Word


class ClassName(Word):
    FIGHTER = "fighter"
    CLERIC = "cleric"
    MAGIC_USER = "magic-user"
    THIEF = "thief"


class Peril(StrEnum):
    """What a save is against."""

    BREATH = "breath"
    WAND = "wand"
    GAZE = "gaze"
    POISON = "poison"
    SPELL = "spell"


Saves = tuple[int, int, int, int, int]  # in the order of `Peril`
LEVEL_0_SAVES: Saves = (16, 14, 15, 13, 17)


class CharacterClass(Struct, frozen=True, kw_only=True):
    name: ClassName
    hit_die: int
    most_dice: int  # past this level he rolls no more
    hp_after: int  # for each level past it
    thresholds: tuple[int, ...]  # of experience, from level 1
    saves: dict[int, Saves]  # by the last level of each band
    slots: tuple[str, ...] = ("",)  # from level 1: a digit for each level of spell

    def experience_for(self, level: int) -> int:
        """Past the table, each level takes as much as its last did."""
        *_, before, last = self.thresholds
        beyond = level - len(self.thresholds)
        return last + beyond * (last - before) if beyond > 0 else self.thresholds[max(0, level - 1)]

    def saves_at(self, level: int) -> Saves:
        if level < 1:
            return LEVEL_0_SAVES
        bands = list(self.saves)
        return self.saves[bands[min(bisect_left(bands, level), len(bands) - 1)]]

    def spells_a_day(self, level: int) -> dict[int, int]:
        """By the level of the spell."""
        row = self.slots[min(level, len(self.slots)) - 1] if level else ""
        return dict(enumerate(map(int, row), 1))


_CLERIC_SAVES = {
    4: (16, 12, 14, 11, 15),
    8: (14, 10, 12, 9, 12),
    12: (11, 7, 9, 6, 9),
    16: (8, 5, 7, 3, 7),
    20: (5, 3, 4, 2, 5),
}
FIGHTER = CharacterClass(
    name=ClassName.FIGHTER,
    hit_die=8,
    most_dice=10,
    hp_after=2,
    thresholds=(0, 2001, 4002, 8004, 16_000, 36_000, 60_000, 140_000, 300_000, 410_000, 520_000, 630_000),
    saves={
        3: (15, 13, 14, 12, 16),
        6: (13, 11, 12, 10, 14),
        9: (10, 9, 10, 8, 12),
        12: (8, 7, 8, 6, 10),
        15: (6, 5, 6, 4, 8),
        18: (4, 3, 4, 2, 6),
        20: (2, 2, 2, 2, 4),
    },
)
CLERIC = CharacterClass(
    name=ClassName.CLERIC,
    hit_die=6,
    most_dice=8,
    hp_after=1,
    thresholds=(0, 1501, 3001, 6001, 12_001, 25_001, 50_001, 100_001, 200_001),
    saves=_CLERIC_SAVES,
    slots=(
        *("", "1", "2", "21", "22", "2211", "22211", "22222", "33322", "33333", "44433", "444441"),
        *("555441", "555552", "666552", "666662", "7776631", "7777741", "8887742", "8888852"),
    ),
)
MAGIC_USER = CharacterClass(
    name=ClassName.MAGIC_USER,
    hit_die=4,
    most_dice=11,
    hp_after=1,
    thresholds=(0, 2501, 5001, 10_001, 20_001, 35_001, 50_001, 75_001, 100_001, 200_001),
    saves={5: (16, 14, 13, 13, 15), 10: (14, 12, 11, 11, 12), 15: (11, 9, 8, 8, 8), 20: (8, 6, 5, 5, 3)},
    slots=(
        *("1", "2", "21", "42", "421", "422", "4321", "4332", "43321", "44332", "44433", "444441"),
        *("555442", "5554421", "5554431", "55555521", "66655522", "666666221", "777666322", "777777332"),
    ),
)
THIEF = CharacterClass(
    name=ClassName.THIEF,
    hit_die=4,
    most_dice=10,
    hp_after=1,
    thresholds=(0, 1201, 2401, 4801, 9601, 20_001, 40_001, 60_001, 90_001, 125_001, 250_001),
    saves=_CLERIC_SAVES,
)
CLASSES: dict[str, CharacterClass] = {each.name: each for each in (FIGHTER, CLERIC, MAGIC_USER, THIEF)}
NO_CLASS = ("", "none")


def class_key(role: str) -> str:
    """`Magic User` is `magic-user`."""
    return "-".join(role.lower().split())
