"""Fighters and scenes for the tests of Knightly."""

from msgspec.structs import replace

from desktop_app.core.tray import AverageTray, Tray
from desktop_app.fight.questions import Roll
from desktop_app.library.shipped import shipped_armory
from desktop_app.rulesets.careers.career import Recipe
from desktop_app.rulesets.knightly.career import KnightlyCareer
from desktop_app.rulesets.knightly.sheet import KnightlyFighter, Weapon
from tests.fights import Arena, man
from tests.rulesets.scenes import stock

SHIPPED, GEAR = stock("knightly")
CAREER = KnightlyCareer()
FIVE_DICE = {10: [2] * 5, 13: [3, 3, 3, 2, 2], 15: [3] * 5, 20: [4] * 5, 25: [5] * 5, 30: [6] * 5}


def knight(*gear, skill=15, **fields):
    """14/11/14/14: five dice and 28 hit points. Unless told otherwise, in chain with sword and shield."""
    things = [GEAR[name] for name in gear or ("Sword", "Chain", "Shield")]
    worn = {each.category: each for each in things if not isinstance(each, Weapon)}
    weapons = tuple(replace(each, skill=skill) for each in things if isinstance(each, Weapon))
    sheet = {"name": "Knight", "siz": 14, "dex": 11, "str": 14, "con": 14, "weapons": weapons}
    return KnightlyFighter(**sheet | worn | fields)


def made(role="swordsman", tier=1, method="", tray=None):
    return CAREER.begin(Recipe(role, tier, method), tray or AverageTray(), shipped_armory())


class Loaded(Tray):
    """Its throws show these sums, in order. One throw too many is an error."""

    def __init__(self, *shown):
        super().__init__()
        self.left = list(shown)

    def _made(self, throw):
        assert throw.least <= self.left[0] <= throw.most, throw
        return self.left.pop(0)


class Lists(Arena):
    def round(self, orders=None, choices=None, **dice):
        """Past the scripted dice a d20 for a weapon shows 19, a plain failure, and any other die 1."""

        def otherwise(asked: Roll):
            return 19 if asked.sides == 20 and asked.target else 1

        return self.segment(dice, orders, choices, otherwise)

    def injuries(self, name):
        return [(each.kind.value, each.points) for each in self[name].injuries]


def duel(ann=None, bob=None, apart=5, **options):
    return Lists(
        man("Ann", ann or knight(), "West", 42, 45, "E"),
        man("Bob", bob or knight(), "East", 42 + apart, 45, "W"),
        ruleset="knightly",
        **options,
    )


def beset(ann=None, **options):
    """Ann has Bob ahead of her, and Cid ahead to her right."""
    return Lists(
        man("Ann", ann or knight(), "West", 42, 45, "E"),
        man("Bob", knight(), "East", 47, 45, "W"),
        man("Cid", knight(), "East", 46, 49, "NW"),
        ruleset="knightly",
        frontage=False,
        **options,
    )
