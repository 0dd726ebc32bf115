"""Fighters and encounters to print."""

from msgspec.structs import replace

from desktop_app.core.sheet import Gear
from desktop_app.core.tray import Tray
from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.history import History
from desktop_app.fight.map import Map
from desktop_app.fight.session import Session, first_node
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.careers.career import TIERS, Recipe
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST

ROOM = ("##.####", "#..o.b#", "#....b#", "#.o...+", "##v####")


def ambush(**changes):
    """Three bandits against two farmers, with an archer hidden in the brush."""

    def entrant(name, fighter, side, at, facing, **more):
        return Entrant(
            name=name, fighter=fighter, side=side, at=at, facing=Facing(facing), tactics="brawler", **more
        )

    entrants = (
        *(entrant(f"Bandit {n + 1}", "Wulf", "Bandits", (21 + 4 * n, 15), "S") for n in range(3)),
        entrant("Frank", "Frank", "Farm", (24, 26), "N"),
        entrant("Hob", "Farmer", "Farm", (33, 33), "NW"),
        entrant("Lurker", "Robert", "Farm", (55, 15), "W", hidden=True),
    )
    fields = {"name": "Ambush at the mill", "map": Map(ROOM), "combatants": entrants} | changes
    return Setup(tuple(CAST.values()), Encounter(**fields))


def fought(segments=4):
    setup, ruleset = ambush(), ruleset_named("styles")
    session = Session(ruleset, History([first_node(ruleset.begin(setup), seed=1)]))
    for _ in range(segments):
        session.finish_segment()
    return setup, session


def random_fighter(ruleset, random):
    """One whom the guide might make, or else a shipped one, varied and given one to three weapons."""
    armory = {
        e.id: e for e in shipped().values() if isinstance(e, Gear) and e.ruleset == ruleset.sheet_ruleset
    }
    if random.random() < 0.5:
        recipe = Recipe(random.choice(list(ruleset.career.roles)), random.choice(TIERS))
        return ruleset.career.create(recipe, Tray(random), armory)
    sheet = ruleset.vary(random.choice(archetypes(ruleset.sheet_ruleset)), random)
    if weapons := [each for each in armory.values() if each.category == "weapon" and each.suits(sheet)]:
        return replace(sheet, weapons=tuple(random.sample(weapons, random.randint(1, 3))))
    return sheet
