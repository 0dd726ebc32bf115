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
_BRINK, _FIELD = ("....", "....", "vvvv"), ("......",) * 3
_LONG, _SHORT = ("spearman", "two-hander"), ("duellist", "knife fighter", "shield bearer")
_SCENES = (  # the ground; and for each fighter his likely roles, his place, and the health that he has left
    (_FIELD, ((_LONG, (8, 15), 1), (_SHORT, (52, 15), 1))),
    (_FIELD, ((_SHORT, (8, 15), 1), (_LONG, (52, 15), 1))),
    (_BRINK, ((_SHORT, (20, 15), 6), (_SHORT, (16, 13), 3), (_LONG, (24, 19), 1))),
    (_FIELD, ((_SHORT, (30, 15), 6), (_SHORT, (26, 14), 3), (_LONG, (35, 17), 1))),
)
_SPARES = ("dagger", "short-sword", "heavy-mace", "flail", "hand-axe", "sabre", "battle-axe")


def stranger(random: Random, tier: int, role: str = "") -> Fighter:
    recipe = Recipe(role or random.choice(STYLES.career.panel_roles), tier)
    made: Fighter = STYLES.career.create(recipe, Tray(random), shipped_armory())
    return made


def duel(random: Random, spare_weapons: bool = False) -> Setup[Any]:
    tier = random.randint(1, 3)
    pair: list[Any] = [stranger(random, tier), stranger(random, tier)]
    if spare_weapons:
        spares = [shipped_armory()[f"styles-weapon-{id}"] for id in random.sample(_SPARES, 2)]
        pair = [
            replace(each, weapons=(each.weapons[0], spare)) for each, spare in zip(pair, spares, strict=True)
        ]
    return staged(STYLES, pair[0], pair[1], Terms(apart_ft=IN_REACH))


def last_gasp(random: Random) -> Setup[Any]:
    """Fighters so hurt that the ground or the first blow will settle it. The first is to be asked."""
    rows, places = random.choice(_SCENES)
    sheets: list[Fighter] = []
    for role, _, _ in places:
        made = stranger(random, 1, random.choice(role))
        sheets.append(replace(made, name=unused_name(made.name, [each.name for each in sheets])))
    entrants = tuple(
        Entrant(
            name=sheet.name,
            fighter=sheet.name,
            side="Foes" if index else "You",
            at=at,
            facing=direction(at, places[0 if index else 1][1]),
            condition={"wounds": STYLES.career.health(sheet) - left},
        )
        for index, (sheet, (_, at, left)) in enumerate(zip(sheets, places, strict=True))
    )
    return Setup(tuple(sheets), Encounter(ruleset=STYLES.id, map=Map(rows=rows), combatants=entrants))
