"""Fighters and scenes for the tests of Old School and Dexterity Count."""

from msgspec.structs import replace

from desktop_app.core.sheet import Gear
from desktop_app.fight.events import Attack
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.oldschool.sheet import Armor, SchoolFighter, Shield, Weapon
from desktop_app.rulesets.oldschool.spell import Spell
from tests.fights import Arena, man, setup

SHIPPED = {each.name: each for each in archetypes("oldschool")}
GEAR = {each.name: each for each in shipped().values() if isinstance(each, Weapon | Armor | Shield)}
ARMORY = {each.id: each for each in shipped().values() if isinstance(each, Gear)}
SPELLS = {each.name: each for each in ARMORY.values() if isinstance(each, Spell)}


def fighter(*gear, **fields):
    """Of the first level, average, and hard to kill. `gear` is named as in the armory."""
    things = [GEAR[name] for name in gear]
    worn = {each.category: each for each in things if not isinstance(each, Weapon)}
    weapons = tuple(each for each in things if isinstance(each, Weapon)) or (GEAR["Sword"],)
    return SchoolFighter(**{"name": "Man", "hp": 50, "dexterity": 10, "weapons": weapons} | worn | fields)


def caster(*spells, uses=1, **fields):
    """Of the class of his first spell, and quicker than a `fighter`."""
    book = tuple(replace(SPELLS[name], uses=uses) for name in spells)
    return fighter("Club", **{"role": book[0].caster.value, "dexterity": 12, "spells": book} | fields)


def pair(game, first, second, apart=5, player=False, tactics="hold", **options):
    """Ann and Bob, face to face."""
    return setup(
        man("Ann", first, "West", 42, 45, "E", player=player, tactics=tactics),
        man("Bob", second, "East", 42 + apart, 45, "W", tactics=tactics),
        ruleset=game,
        **options,
    )


class Bout(Arena):
    """Past the scripted dice, every die shows 1: a miss that pushes nobody."""

    def round(self, orders=None, choices=None, **dice):
        self.segment(dice, orders, choices, otherwise=lambda asked: 1)
        return self.told(Attack)

    def told(self, kind):
        return [each for each in self.events if isinstance(each, kind)]

    def cues(self, **orders):
        return [(cue.when, cue.actor) for cue in self.ruleset.upcoming(self.state, orders)]


def school(*sheets, **options):
    return Bout(pair("oldschool", *sheets, **options))


def count(*sheets, **options):
    return Bout(pair("count", *sheets, **options))
