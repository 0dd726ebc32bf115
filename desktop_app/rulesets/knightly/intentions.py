"""Whom each fighter rolls against, given what everybody has said that he will do."""

from collections.abc import Sequence

from desktop_app.grid import aiming
from desktop_app.grid.bearing import REAR
from desktop_app.grid.blows import open_to
from desktop_app.rulesets.knightly.blow import BASH, BERSERK, CHARGE, GUARD, MELEE, Blow, blow
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

DIVIDE, GO_BERSERK, DODGE = "divide_skill_among", "go_berserk_at", "dodge"
FIGHTS = ("attack", "hold", "move", DIVIDE, BASH, GO_BERSERK, CHARGE)


def divided(skill: int, weights: Sequence[int]) -> list[int]:
    """In those proportions, or evenly if they are all 0. What is left over goes to the first."""
    weights = weights if any(weights) else [1] * len(weights)
    shares = [skill * weight // sum(weights) for weight in weights]
    for index in [i for i, weight in enumerate(weights) if weight][: skill - sum(shares)]:
        shares[index] += 1
    return shares


def shares(knight: Knight, foes: list[Knight]) -> list[int]:
    """Of his skill. The share of a foe who is not among these goes to the others."""
    meant = dict(zip(knight.order.targets, knight.order.amounts, strict=False))
    return divided(knight.arm.skill, [meant.get(foe.name, 0) for foe in foes])


def is_ready(knight: Knight) -> bool:
    return knight.fighting and not knight.acted and knight.order.verb in FIGHTS


def aims(state: KnightlyState, knight: Knight) -> list[Knight]:
    """The foes whom he can strike, and means to."""
    if knight.order.verb == DIVIDE:
        foes = open_to(state, knight)
        if several := [foe for foe in aiming.named(state, knight) if foe in foes]:
            return several
    return [foe] if (foe := aiming.opponent(state, knight)) else []


def blows_at(state: KnightlyState, knight: Knight, foes: list[Knight]) -> list[Blow]:
    parts: Sequence[int | None] = shares(knight, foes) if len(foes) > 1 else [None] * len(foes)
    pairs = zip(foes, parts, strict=True)
    return [blow(state, knight, foe, _style(state, knight, foe), share) for foe, share in pairs]


def intended(state: KnightlyState, knights: list[Knight]) -> list[Blow]:
    """Their rolls. One who is attacked from beyond his own reach opposes that, unless he is busy."""
    aimed = {knight.name: aims(state, knight) for knight in knights}
    assailants: dict[str, list[Knight]] = {}
    for knight in knights:
        for foe in aimed[knight.name]:
            if foe.bearing(knight) not in REAR and not knight.hidden:
                assailants.setdefault(foe.name, []).append(knight)
    blows = []
    for knight in knights:
        foes, others = aimed[knight.name], assailants.get(knight.name, [])
        meant = [each for each in others if each.name in knight.order.targets and each not in foes]
        if knight.order.verb == DIVIDE and meant:
            foes = [foe for foe in foes if foe.name in knight.order.targets] + meant
        elif not foes and knight.order.verb not in (GO_BERSERK, BASH):
            foes = (meant or state.nearest_first(knight, others))[:1]
        blows += blows_at(state, knight, foes)
    return blows


def _style(state: KnightlyState, knight: Knight, foe: Knight) -> str:
    verb = knight.order.verb
    if knight.charging and foe.name in knight.order.targets:
        return CHARGE
    if verb == GO_BERSERK or (verb == BASH and knight.body.shield):
        return BASH if verb == BASH else BERSERK
    # A charge carries the rider past the weapon of the man whom he rides at.
    return MELEE if foe.charging or state.reaches(knight, foe) else GUARD
