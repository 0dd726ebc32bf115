"""Shield side, frontage and the further options: what the ground does to a blow."""

from collections.abc import Iterable
from math import dist

from msgspec import Struct

from desktop_app.core.score import Term
from desktop_app.fight.map import Ground
from desktop_app.grid.bearing import FRONT, REAR, turn_between, unit
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState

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


def shield_counts(state: GridState[G], figure: G, attacker: G) -> bool:
    if not figure.body.shield:
        return False
    angle = figure.bearing(attacker)
    return angle in FRONT or angle == 2 * figure.body.shield if state.rules.shield_side else angle not in REAR


def rank(state: GridState[G], figure: G) -> Rank:
    found: Rank | None = state.memo.get(key := ("rank", figure.name))
    if found is None:
        found = state.memo[key] = _rank(state, state.combatants[figure.rider] if figure.rider else figure)
    return found


def attack_terms(state: GridState[G], figure: G, foe: G, shooting: bool = False) -> list[Term]:
    """The penalties that the grid puts on his attack."""
    return terms_in_rank(state, figure, foe, None if shooting else rank(state, figure))


def terms_in_rank(state: GridState[G], figure: G, foe: G, own: Rank | None) -> list[Term]:
    """The penalties on his attack if he stood in that rank. A shot has none."""
    terms: list[Term] = []
    shield = figure.body.shield
    if shield and state.rules.shield_side and figure.bearing(foe) in (shield, 2 * shield):
        terms.append(("across the shield", -1))
    if own is None:
        return terms
    if own.penalty:
        terms.append(("frontage", -own.penalty))
    shortens = state.rules.shortened_grip and figure.met and figure.body.pole_arm and not own.phalanx
    if shortens and dist(figure.at, foe.at) <= (figure.width + foe.width) / 2 + 2:
        terms.append(("shortened grip", -2))
    return terms


def brush_cover(state: GridState[G], figure: G) -> int:
    return state.rules.brush_cover if state.board.ground(figure.at) is Ground.BRUSH else 0


def slip_chance(state: GridState[G], level: int, foe_level: int) -> int:
    """The chance, in percent, that an attack gets past a shield that would count."""
    if not state.rules.shield_slip or level < foe_level:
        return 0
    return min(100, 15 * (level - foe_level)) or 5


def bash_damage(strength: int) -> int:
    return 1 + max(0, strength - 15)


def _rank(state: GridState[G], figure: G) -> Rank:
    if len(state.combatants) < 3 or not (
        state.rules.frontage and figure.standing and _in_the_fray(state, figure)
    ):
        return ALONE
    near = state.near(figure.at, RANK_FT + 1)
    allies = (each for each in near if each.side == figure.side)
    return rank_among(
        state, figure, [a for a in allies if _in_the_fray(state, a) or _levels_at(state, a, figure)]
    )


def _levels_at(state: GridState[G], ally: G, figure: G) -> bool:
    """A foe who is held off at one spear's point is a step beyond those beside it, which still count."""
    return (
        state.rules.holding_ground
        and ally.body.spear
        and figure.body.spear
        and any(
            dist(ally.at, f.at) <= state.reach(ally, f.width) + _ABREAST_FT for f in state.engaging(figure)
        )
    )


def rank_among(state: GridState[G], figure: G, allies: Iterable[G]) -> Rank:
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
            and state.board.clear(figure.at, ally.at)
        ):
            abreast.append((south * ahead_x - east * ahead_y, ally))
    if len(abreast) < 2:
        return ALONE
    abreast.sort(key=lambda pair: (pair[0], pair[1].name))
    stretches = (
        _measured(state, [ally for right, ally in abreast if left <= right < left + RANK_FT])
        for left, _ in abreast
        if -RANK_FT < left <= 0
    )
    # Of two equally crowded stretches the worse one counts, so that left and right are treated alike.
    return max(stretches, key=lambda each: (each.room, each.penalty, -each.phalanx, -each.defense))


def _in_the_fray(state: GridState[G], figure: G) -> bool:
    """Nobody is engaged with a hidden man, but he needs room for his blow all the same."""
    return state.is_engaged(figure) or (figure.hidden and bool(state.foes_in_reach(figure)))


def _measured(state: GridState[G], members: list[G]) -> Rank:
    names = tuple(each.name for each in members)
    room = sum(3 if each.body.two_handed else 2 for each in members)
    if not all(each.body.spear for each in members):
        penalty = 0 if room <= 4 else 2 if room <= 6 else 4 if room <= 8 else state.rules.crush_penalty
        return Rank(names, room, penalty)
    if len(members) < 3:
        return Rank(names, room)
    locked = (2 if len(members) == 3 else 4) if all(each.body.shield for each in members) else 0
    return Rank(names, room, phalanx=True, defense=locked)
