"""Set-ups for the fight window's tests."""

from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.map import Map
from tests.cast import CAST

FIELD = ("." * 8,) * 5


def entrant(name, side, at, facing="E", fighter=None, tactics="brawler", **more):
    return Entrant(
        name=name, fighter=fighter or name, side=side, at=at, facing=Facing(facing), tactics=tactics, **more
    )


def scene(*entrants, rows=FIELD, name="Skirmish", **more):
    sheets = tuple(CAST[each] for each in dict.fromkeys(e.fighter for e in entrants))
    return Setup(sheets, Encounter(name=name, map=Map(tuple(rows)), combatants=entrants, **more))


def duel(apart=5, rows=FIELD, player=True, **wulf):
    return scene(
        entrant("Wulf", "Bandits", (22, 25), player=player, **wulf),
        entrant("Frank", "Farm", (22 + apart, 25), "W"),
        rows=rows,
    )
