"""Shield side, frontage and the further options: what the ground does to a blow."""

from collections.abc import Iterable
from math import dist

from msgspec import Struct

from desktop_app.core.score import Term
from desktop_app.grid.bearing import FRONT, REAR, turn_between, unit
from desktop_app.grid.board import Ground
from desktop_app.grid.field import Field
from desktop_app.grid.figure import G

RANK_FT = 10
_ABREAST_FT = 3
BASH_BONUS = 4


class Rank(Struct, frozen=True):
    """Those who fight side by side with somebody, himself included."""

    names: tuple[str, ...] = ()
    room: int = 0
    penalty: int = 0  # on attack
    phalanx: bool = False
    defense: int = 0  # from locked shields


ALONE = Rank()


def shield_counts(field: Field[G], figure: G, attacker: G) -> bool:
    if not figure.body.shield:
        return False
    angle = figure.bearing(attacker)
    return angle in FRONT or angle == 2 * figure.body.shield if field.rules.shield_side else angle not in REAR


def rank(field: Field[G], figure: G) -> Rank:
    found: Rank | None = field.memo.get(key := ("rank", figure.name))
    if found is None:
        found = field.memo[key] = _rank(field, field.combatants[figure.rider] if figure.rider else figure)
    return found


def attack_terms(field: Field[G], figure: G, foe: G, shooting: bool = False) -> list[Term]:
    """The penalties that the grid puts on his attack."""
    return terms_in_rank(field, figure, foe, None if shooting else rank(field, figure))


def terms_in_rank(field: Field[G], figure: G, foe: G, own: Rank | None) -> list[Term]:
    """The same, if he stood in that rank. A shot has none."""
    terms: list[Term] = []
    shield = figure.body.shield
    if shield and field.rules.shield_side and figure.bearing(foe) in (shield, 2 * shield):
        terms.append(("across his shield", -1))
    if own is None:
        return terms
    if own.penalty:
        terms.append(("frontage", -own.penalty))
    if field.rules.shortened_grip and figure.met and figure.body.pole_arm and not own.phalanx:
        inside = dist(figure.at, foe.at) <= (figure.width + foe.width) / 2 + 2
        terms += [("shortened grip", -2)] * inside
    return terms


def brush_cover(field: Field[G], figure: G) -> int:
    return field.rules.brush_cover if field.board.ground(figure.at) is Ground.BRUSH else 0


def slip_chance(field: Field[G], level: int, foe_level: int) -> int:
    """In percent, that an attack ignores a shield that would count."""
    if not field.rules.shield_slip or level < foe_level:
        return 0
    return min(100, 15 * (level - foe_level)) or 5


def bash_damage(strength: int) -> int:
    return 1 + max(0, strength - 15)


def _rank(field: Field[G], figure: G) -> Rank:
    if len(field.combatants) < 3 or not (
        field.rules.frontage and figure.standing and _in_the_fray(field, figure)
    ):
        return ALONE
    near = field.near(figure.at, RANK_FT + 1)
    return rank_among(field, figure, [a for a in near if a.side == figure.side and _in_the_fray(field, a)])


def rank_among(field: Field[G], figure: G, allies: Iterable[G]) -> Rank:
    """His rank, if he and these allies were all engaged."""
    (x, y), (ahead_x, ahead_y) = figure.at, unit(figure.facing)
    abreast = [(0.0, figure)]
    for ally in allies:
        east, south = ally.at[0] - x, ally.at[1] - y
        if (
            abs(east * ahead_x + south * ahead_y) < _ABREAST_FT
            and ally.name != figure.name
            and ally.standing
            and not ally.rider
            and turn_between(figure.facing, ally.facing) in FRONT
            and field.board.clear(figure.at, ally.at)
        ):
            abreast.append((south * ahead_x - east * ahead_y, ally))
    if len(abreast) < 2:
        return ALONE
    abreast.sort(key=lambda pair: (pair[0], pair[1].name))
    stretches = (
        _measured(field, [ally for right, ally in abreast if left <= right < left + RANK_FT])
        for left, _ in abreast
        if -RANK_FT < left <= 0
    )
    # Of two equally crowded stretches the worse one counts, so that left and right are treated alike.
    return max(stretches, key=lambda each: (each.room, each.penalty, -each.phalanx, -each.defense))


def _in_the_fray(field: Field[G], figure: G) -> bool:
    """Nobody is engaged with a hidden man, but he needs room for his blow all the same."""
    return field.is_engaged(figure) or (figure.hidden and bool(field.foes_in_reach(figure)))


def _measured(field: Field[G], members: list[G]) -> Rank:
    names = tuple(each.name for each in members)
    room = sum(3 if each.body.two_handed else 2 for each in members)
    if not all(each.body.spear for each in members):
        penalty = 0 if room <= 4 else 2 if room <= 6 else 4 if room <= 8 else field.rules.crush_penalty
        return Rank(names, room, penalty)
    if len(members) < 3:
        return Rank(names, room)
    locked = (2 if len(members) == 3 else 4) if all(each.body.shield for each in members) else 0
    return Rank(names, room, phalanx=True, defense=locked)
