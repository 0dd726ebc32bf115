"""Five Styles fighters and scenes, made up at random."""

from random import Random
from typing import Any

from msgspec.structs import replace

from desktop_app.core.sheet import Fighter
from desktop_app.core.tray import Tray
from desktop_app.fight.encounter import Encounter, Entrant, Setup, unused_name
from desktop_app.fight.map import Map
from desktop_app.grid.bearing import direction
from desktop_app.library.shipped import shipped_armory
from desktop_app.rulesets.careers.career import Recipe
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.staging.duel import IN_REACH, Terms, staged

STYLES = ruleset_named("styles")  # the one game that is solved, and whose fighters grow by points
# Each has floor from 10' to 30' east, and from 10' to 20' south.
_GROUNDS = (
    ("vvvv", "....", "vvvv"),
    ("....", "....", "vvvv"),
    ("####", "v...", "####"),
    ("oooo", "...v", "...."),
)
_POSTS = ((12, 12), (12, 18), (19, 11), (20, 18), (27, 12), (28, 18))


def stranger(random: Random, tier: int, role: str = "") -> Fighter:
    recipe = Recipe(role or random.choice(STYLES.career.panel_roles), tier)
    made: Fighter = STYLES.career.create(recipe, Tray(random), shipped_armory())
    return made


def duel(random: Random) -> Setup[Any]:
    tier = random.randint(1, 3)
    return staged(STYLES, stranger(random, tier), stranger(random, tier), Terms(apart_ft=IN_REACH))


def skirmish(random: Random) -> Setup[Any]:
    """Two a side, a step apart, with something to fall down."""
    sheets: list[Fighter] = []
    for _ in range(4):
        made = stranger(random, 1)
        sheets.append(replace(made, name=unused_name(made.name, [each.name for each in sheets])))
    posts = random.sample(_POSTS, 4)
    entrants = tuple(
        Entrant(
            name=sheet.name,
            fighter=sheet.name,
            side=("Blue", "Red")[index // 2],
            at=posts[index],
            facing=direction(posts[index], posts[index - 2]),
        )
        for index, sheet in enumerate(sheets)
    )
    ground = Map(rows=random.choice(_GROUNDS))
    return Setup(tuple(sheets), Encounter(ruleset=STYLES.id, map=ground, combatants=entrants))
