"""Finding a foe against whom a fighter has a given chance, on the very ground where they will meet."""

from collections.abc import Generator
from contextlib import closing
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Setup
from desktop_app.odds.estimates import estimates
from desktop_app.practice.strangers import STYLES, stranger
from desktop_app.rulesets.careers.career import TIERS, Trial
from desktop_app.rulesets.staging.draft import recast
from desktop_app.rulesets.staging.duel import Terms, staged
from desktop_app.rulesets.staging.maps import NamedMap, ready_maps

NEAR = 0.05  # to the chance that is wanted
_APART_FT = 15
_FIGHTS, _LAST_FIGHTS = 120, 400
_HEALTH = range(5, 19)
_ROLES = 3  # that are tried, before the nearest will do


class Match(NamedTuple):
    setup: Setup[Any]
    chance: float  # the hero's, if both play by the foe's tactics
    ground: str

    @property
    def foe(self) -> Fighter:
        sheet: Fighter = self.setup.sheet(self.setup.encounter.combatants[1])
        return sheet


def match(hero: Fighter, wanted: float, tactics: str, random: Random) -> Generator[Match | None, None, None]:
    """None, so that it can be closed at any time, and last the match. The tier is found first, and then health."""
    career, ground = STYLES.career, random.choice(ready_maps())
    hero, tried = career.whole(hero), list[Match]()

    def weigh(foe: Fighter) -> Generator[None, None, Match]:
        setup = _staged(hero, foe, ground, tactics)
        tried.append(Match(setup, (yield from _chance(setup, _FIGHTS, 0)), ground.name))
        return tried[-1]

    def miss(each: Match) -> float:
        return abs(each.chance - wanted)

    for role in random.sample(career.panel_roles, _ROLES):
        tier = career.tier_of(hero)
        found = yield from weigh(stranger(random, tier, role))
        harder = 1 if found.chance > wanted else -1
        while (found.chance - wanted) * harder > 2 * NEAR and tier + harder in TIERS:
            tier += harder
            other = yield from weigh(stranger(random, tier, role))
            if miss(other) > miss(found) + NEAR:
                break
            found = other
        healths = list(_HEALTH)
        while miss(found) > NEAR:
            now = career.health(found.foe)
            healths = [each for each in healths if (each - now) * (found.chance - wanted) > 0]
            if not healths:
                break
            found = yield from weigh(replace(found.foe, health=healths[len(healths) // 2]))
        if miss(min(tried, key=miss)) <= NEAR:
            break
    best = min(tried, key=miss)
    # With other dice, since those by which he was picked flatter the match.
    yield best._replace(chance=(yield from _chance(best.setup, _LAST_FIGHTS, 1)))


def _staged(hero: Fighter, foe: Fighter, ground: NamedMap, tactics: str) -> Setup[Any]:
    apart = None if STYLES.career.home_trial(hero) is Trial.RANGE else _APART_FT
    setup = staged(STYLES, hero, foe, Terms(apart_ft=apart, map=ground.map))
    return recast(setup, (replace(each, tactics=tactics) for each in setup.encounter.combatants))


def _chance(setup: Setup[Any], fights: int, seed: int) -> Generator[None, None, float]:
    with closing(estimates(STYLES, STYLES.begin(setup), fights, seed)) as sharper:
        for odds in sharper:  # noqa: B007
            yield
    return odds.first
