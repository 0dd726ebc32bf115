"""Encounters made from what ships with any ruleset on the grid."""

from math import dist
from random import Random

from msgspec.structs import asdict, replace

from desktop_app.core.sheet import Gear
from desktop_app.fight.map import Map
from desktop_app.grid.bearing import FACINGS
from desktop_app.grid.board import board_of
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.registry import ruleset_named
from tests.fights import man, setup
from tests.rulesets.army import recruit as army
from tests.rulesets.knightly import recruit as knightly
from tests.rulesets.oldschool import recruit as oldschool
from tests.rulesets.styles import recruit as styles

RECRUITS = {
    "styles": styles.recruit,
    "oldschool": oldschool.recruit,
    "knightly": knightly.recruit,
    "army": army.recruit,
}


def stock(game):
    """Its shipped fighters and its gear, each by name."""
    sheets = ruleset_named(game).sheet_ruleset
    gear = [each for each in shipped().values() if isinstance(each, Gear) and each.ruleset == sheets]
    return {each.name: each for each in archetypes(sheets)}, {each.name: each for each in gear}


def random_encounter(game, seed):
    """Shipped and random fighters of up to three sides on rough ground, some hidden or mounted."""
    random, ruleset, (fighters, gear) = Random(seed), ruleset_named(game), stock(game)
    rows = ["".join(random.choices(".#ovb+", (40, 3, 3, 2, 2, 1), k=6)) for _ in range(5)]
    board, men, sides = board_of(Map(tuple(rows))), [], "ab" if seed % 4 else "abc"
    for number in range(random.randint(3, 8)):
        at = (-1, -1)
        while board.is_solid(at) or any(dist(at, entrant.at) < 8 for _, entrant in men):
            at = random.randrange(60), random.randrange(50)
        sheet = random.choice(
            [
                *fighters.values(),
                *(RECRUITS[ruleset.sheet_ruleset](random, [*gear.values()]) for _ in range(9)),
            ]
        )
        side, place = sides[number % len(sides)], (*at, random.choice(FACINGS))
        more = {"tactics": random.choice(("hold", "brawler", "veteran", "veteran"))}
        men.append(man(f"m{number}", sheet, side, *place, hidden=random.random() < 0.1, **more))
        if rider := {"Ogre": "Elf ranger", "Wild boar": "Knight errant"}.get(sheet.name):
            men.append(man(f"r{number}", fighters[rider], side, *place, rides=f"m{number}", **more))
    switches = [name for name, value in asdict(ruleset.house_rules_type()).items() if isinstance(value, bool)]
    house = {name: random.random() < 0.5 for name in random.sample(switches, 4)}
    return setup(*men, map=rows, ruleset=game, surprised=("a",) * (seed % 5 == 0), **house)


def mirror(game, names, apart=60, **rules):
    """The same shipped fighters on both sides, in line."""
    fighters, _ = stock(game)
    return setup(
        *(
            man(f"{side}{number}", fighters[name], side, x, 22 + 9 * number, facing)
            for side, x, facing in (("a", 20, "E"), ("b", 19 + apart, "W"))
            for number, name in enumerate(names)
        ),
        map=["." * (4 + apart // 10)] * 9,
        ruleset=game,
        **rules,
    )


def led_by(scene, side, tactics, others):
    entrants = tuple(
        replace(each, tactics=tactics if each.side == side else others, player=False)
        for each in scene.encounter.combatants
    )
    return replace(scene, encounter=replace(scene.encounter, combatants=entrants))
