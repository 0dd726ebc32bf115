"""Duels to ask the odds of, and the same question put to icepool, which shares no code with the solver."""

import icepool
from msgspec.structs import replace

from desktop_app.fight.map import Map
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.styles.house_rules import DEFAULT_RULES
from desktop_app.rulesets.styles.scores import scores
from desktop_app.rulesets.styles.sheet import Harm, Style
from tests.cast import CAST

STYLES = ruleset_named("styles")
_SIZES = ("tiny", "small", "medium", "large", "huge")


def duel_setup(first, second, tactics="duellist", one=None, other=None, **encounter):
    """Fighters by name or by sheet. `tactics` may be a pair; `one` and `other` change their entries."""
    setup = STYLES.duel(*(CAST.get(each, each) for each in (first, second)))
    both = (tactics, tactics) if isinstance(tactics, str) else tactics
    entrants = tuple(
        replace(entrant, tactics=own, **(changes or {}))
        for entrant, own, changes in zip(setup.encounter.combatants, both, (one, other), strict=True)
    )
    if "map" in encounter:
        encounter["map"] = Map(tuple(encounter["map"]))
    return replace(setup, encounter=replace(setup.encounter, combatants=entrants, **encounter))


def duel(*arguments, **named):
    return STYLES.begin(duel_setup(*arguments, **named))


def last(reports):
    *_, final = reports
    return final


def by_icepool(first, second):
    """The chances, as fractions, that the first wins, that the second does, and that both go down.

    Two brawlers, as an absorbing chain over (the first's wounds, the second's, who has the initiative).
    """
    sheets = (first, second)
    tables = [scores(sheet, sheet.weapons[0], DEFAULT_RULES) for sheet in sheets]
    combat = [each.combat[Style.DUEL] for each in tables]
    damage = [each.damage[Style.DUEL][Harm.WOUND] for each in tables]
    initiative = [_SIZES.index(s.size) + c.attack.value for s, c in zip(sheets, combat, strict=True)]

    def blow(who, wounds):
        edge = wounds[1 - who] // 3 - wounds[who] // 3
        need = 10 + combat[who].attack.value - combat[1 - who].defense.value + edge
        over = damage[who].attack.value - damage[1 - who].defense.value + edge
        points = icepool.d(over) if over > 0 else (2 - icepool.d(2 - over)).clip(0, None)
        return (icepool.d20 <= min(19, max(1, need))).if_else(points, 0).simplify()

    def after(a, b, holder):
        return min(a, first.health), min(b, second.health), holder

    def segment(a, b, holder):
        if a >= first.health or b >= second.health:
            return a, b, holder
        if holder == 0:
            return blow(0, (a, b)).map(lambda points: after(a, b + points, 0 if points else 1))
        if holder == 1:
            return blow(1, (a, b)).map(lambda points: after(a + points, b, 1 if points else 0))
        tie = icepool.map(
            lambda x, y: after(a + y, b + x, 2 if bool(x) == bool(y) else 0 if x else 1),
            blow(0, (a, b)),
            blow(1, (a, b)),
        )
        lead = (icepool.d6 + initiative[0] - a // 3) - (icepool.d6 + initiative[1] - b // 3)
        return lead.map(lambda by: tie if by == 0 else (a, b, 0 if by > 0 else 1)).simplify()

    ended = icepool.Die([(0, 0, 2)]).map(segment, star=True, repeat="inf")
    down = ended.map(lambda a, b, _: (a >= first.health) + 2 * (b >= second.health), star=True)
    return down.probability(2), down.probability(1), down.probability(3)
