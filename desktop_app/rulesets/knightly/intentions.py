"""Whom each fighter rolls against, given what everybody has said that he will do."""

from collections.abc import Sequence

from desktop_app.grid import aiming
from desktop_app.grid.bearing import REAR
from desktop_app.grid.blows import open_to
from desktop_app.grid.orders import Bash
from desktop_app.rulesets.knightly.blow import BASH, BERSERK, CHARGE, MELEE, Blow, blow
from desktop_app.rulesets.knightly.orders import Berserk, Divide, shares
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def is_ready(knight: Knight) -> bool:
    return knight.fighting and not knight.acted and knight.order.strikes


def aims(state: KnightlyState, knight: Knight) -> list[Knight]:
    """The foes whom he can strike, and means to."""
    if isinstance(knight.order, Divide):
        foes = open_to(state, knight)
        if several := [foe for foe in aiming.named(state, knight) if foe in foes]:
            return several
    return [foe] if (foe := aiming.opponent(state, knight)) else []


def blows_at(state: KnightlyState, knight: Knight, foes: list[Knight]) -> list[Blow]:
    parts: Sequence[int | None] = shares(knight, foes) if len(foes) > 1 else [None] * len(foes)
    pairs = zip(foes, parts, strict=True)
    return [blow(state, knight, foe, _style(knight, foe), share) for foe, share in pairs]


def intended(state: KnightlyState, knights: list[Knight]) -> list[Blow]:
    """The rolls that these knights make. One who can reach no foe still opposes somebody who attacks him."""
    aimed = {knight.name: aims(state, knight) for knight in knights}
    assailants: dict[str, list[Knight]] = {}
    for knight in knights:
        for foe in aimed[knight.name]:
            if foe.bearing(knight) not in REAR and not knight.hidden:
                assailants.setdefault(foe.name, []).append(knight)
    blows = []
    for knight in knights:
        foes = aimed[knight.name]
        others = assailants.get(knight.name, [])
        meant = [each for each in others if each.name in knight.order.targets and each not in foes]
        if isinstance(knight.order, Divide) and meant:
            foes = [foe for foe in foes if foe.name in knight.order.targets] + meant
        elif not foes and not isinstance(knight.order, Berserk | Bash):
            foes = (meant or state.nearest_first(knight, others))[:1]
        blows += blows_at(state, knight, foes)
    return blows


def _style(knight: Knight, foe: Knight) -> str:
    if knight.charging and foe.name in knight.order.targets:
        return CHARGE
    if isinstance(knight.order, Berserk):
        return BERSERK
    return BASH if knight.order.bashes and knight.body.shield else MELEE
