"""Set-ups for the fight window's tests."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.map import Map
from tests.cast import CAST

CTRL = Qt.KeyboardModifier.ControlModifier
FIELD = ("." * 8,) * 5


def entrant(name, side, at, facing="E", fighter=None, tactics="brawler", **more):
    return Entrant(
        name=name, fighter=fighter or name, side=side, at=at, facing=Facing(facing), tactics=tactics, **more
    )


def scene(*entrants, rows=FIELD, name="Skirmish", **more):
    sheets = tuple(CAST[each] for each in dict.fromkeys(e.fighter for e in entrants))
    return Setup(sheets, Encounter(name=name, map=Map(tuple(rows)), combatants=entrants, **more))


def ranks(count=7, apart=10, fighter="Wulf", foe="Frank", **more):
    """The user's men, face to face with as many of the computer's."""
    places = [(n, 6 + 5 * n) for n in range(1, count + 1)]
    ours = [entrant(f"Us {n}", "Us", (12, y), fighter=fighter, player=True) for n, y in places]
    theirs = [entrant(f"Foe {n}", "Foes", (12 + apart, y), "W", foe, "hold") for n, y in places]
    return scene(*ours, *theirs, **more)


def pick(window, title, keys=Qt.KeyboardModifier.NoModifier):
    """Click a fighter or a side in the list."""
    sides = window.sides
    item = sides.item([each.title for each in sides.rows].index(title))
    sides.scrollToItem(item)
    QTest.mouseClick(sides.viewport(), Qt.MouseButton.LeftButton, keys, sides.visualItemRect(item).center())


def duel(apart=5, rows=FIELD, player=True, **wulf):
    return scene(
        entrant("Wulf", "Bandits", (22, 25), player=player, **wulf),
        entrant("Frank", "Farm", (22 + apart, 25), "W"),
        rows=rows,
    )
