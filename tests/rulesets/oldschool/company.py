"""Fighters and scenes for the tests of Old School and Dexterity Count."""

from math import dist
from random import Random

from msgspec.structs import replace

from desktop_app.fight.encounter import Setup
from desktop_app.fight.events import Attack
from desktop_app.grid.bearing import FACINGS
from desktop_app.grid.board import board_of
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.oldschool.sheet import Armor, SchoolFighter, Shield, Weapon
from desktop_app.rulesets.registry import ruleset
from tests.fights import Arena, man, setup

SHIPPED = {each.name: each for each in archetypes("oldschool")}
GEAR = {each.name: each for each in shipped().values() if isinstance(each, Weapon | Armor | Shield)}
ENCOUNTERS = {
    each.encounter.name: each
    for each in shipped().values()
    if isinstance(each, Setup) and each.ruleset in ("oldschool", "count")
}


def fighter(*gear, **fields):
    """Of the first level, average, and hard to kill. `gear` is named as in the armory."""
    things = [GEAR[name] for name in gear]
    worn = {each.category: each for each in things if not isinstance(each, Weapon)}
    weapons = tuple(each for each in things if isinstance(each, Weapon)) or (GEAR["Sword"],)
    return SchoolFighter(**{"name": "Man", "hp": 50, "dexterity": 10, "weapons": weapons} | worn | fields)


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
        return [(cue.when, cue.actor) for cue in self.rules.upcoming(self.state, orders)]


def school(*sheets, **options):
    return Bout(pair("oldschool", *sheets, **options))


def count(*sheets, **options):
    return Bout(pair("count", *sheets, **options))


def random_encounter(game, seed):
    """Shipped and random fighters of up to three sides on rough ground, some hidden or mounted."""
    random, rules = Random(seed), ruleset(game)
    rows = ["".join(random.choices(".#ovb+", (40, 3, 3, 2, 2, 1), k=6)) for _ in range(5)]
    board, men, sides = board_of(tuple(rows)), [], "ab" if seed % 4 else "abc"
    for number in range(random.randint(3, 8)):
        at = (-1, -1)
        while board.is_solid(at) or any(dist(at, entrant.at) < 8 for _, entrant in men):
            at = random.randrange(60), random.randrange(50)
        sheet = random.choice(
            [*SHIPPED.values(), *(rules.generate(random, [*GEAR.values()]) for _ in range(9))]
        )
        side, place = sides[number % len(sides)], (*at, random.choice(FACINGS))
        more = {"tactics": random.choice(("hold", "brawler", "veteran", "veteran"))}
        men.append(man(f"m{number}", sheet, side, *place, hidden=random.random() < 0.1, **more))
        if sheet.name == "Ogre":
            men.append(man(f"r{number}", SHIPPED["Elf ranger"], side, *place, rides=f"m{number}", **more))
    house = {name: random.random() < 0.5 for name in ("range_modifiers", "shoot_engaged", "shield_bash")}
    return setup(*men, map=rows, ruleset=game, surprised=("a",) * (seed % 5 == 0), **house)


def led_by(scene, side, tactics, others):
    entrants = tuple(
        replace(each, tactics=tactics if each.side == side else others, player=False)
        for each in scene.encounter.combatants
    )
    return replace(scene, encounter=replace(scene.encounter, combatants=entrants))


def mirror(game, names, apart=60, **rules):
    """The same shipped fighters on both sides, in line."""
    return setup(
        *(
            man(f"{side}{number}", SHIPPED[name], side, x, 22 + 9 * number, facing)
            for side, x, facing in (("a", 20, "E"), ("b", 19 + apart, "W"))
            for number, name in enumerate(names)
        ),
        map=["." * (4 + apart // 10)] * 9,
        ruleset=game,
        **rules,
    )
