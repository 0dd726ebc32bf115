"""Encounters to print."""

from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.history import History
from desktop_app.fight.map import Map
from desktop_app.fight.session import Session, first_node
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
