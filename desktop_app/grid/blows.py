"""What goes with a blow in every ruleset on the grid: whom he can strike, height, slipping and bashing."""

from typing import Any

from desktop_app.core.score import Term
from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Purpose, Roll
from desktop_app.grid import moving, pushback
from desktop_app.grid.bearing import REAR
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.events import Chance
from desktop_app.grid.figure import Figure, G
from desktop_app.grid.state import GridState

_SLIP = Purpose("slip", "slipping past the shield")


def open_to(state: GridState[G], figure: G) -> list[G]:
    """The foes in his reach and not in his rear, nearest first."""
    foes: list[G] | None = state.memo.get(key := ("open to", figure.name))
    if foes is None:
        foes = [foe for foe in state.foes_in_reach(figure) if figure.bearing(foe) not in REAR]
        state.memo[key] = foes
    return list(foes)


def take_attack(state: GridState[G], attacker: G) -> None:
    attacker.acted = True
    if attacker.hidden:
        attacker.hidden = False
        state.changed()
        state.tell(Deed(attacker.name, "comes out of hiding"))


def height(attacker: Figure[Any], target: Figure[Any], points: int, rear: bool = False) -> Term:
    """On the attack: a rider's advantage over somebody on foot. It does not guard his back."""
    if attacker.rides and not (target.rides or target.rider):
        return "height", points
    below = target.rides and not (attacker.rides or attacker.rider)
    return "height", -points if below and not rear and target.bearing(attacker) not in REAR else 0


def slips_past(state: GridState[G], pairs: list[tuple[G, G, int]]) -> Asking[list[bool]]:
    """For each attacker, target and chance in percent: whether the blow ignores the shield."""
    rolls = yield [Roll(attacker.name, _SLIP, 100, foe.name) for attacker, foe, _ in pairs]
    for (attacker, foe, chance), roll in zip(pairs, rolls, strict=True):
        state.tell(Chance(attacker.name, f"slip past the shield of {foe.name}", chance, roll))
    return [roll <= chance for (_, _, chance), roll in zip(pairs, rolls, strict=True)]


def bowl_over(
    state: GridState[G], attacker: G, target: G, level: int, shoves: list[pushback.Shove]
) -> Asking[None]:
    """What a shield bash does besides its damage. The push is added to `shoves`."""
    if SIZE_POINTS[state.carrier(target).body.size] > SIZE_POINTS[attacker.body.size]:
        return
    if not state.is_rooted(target):
        shoves.append(pushback.shove(attacker, target))
    if chance := 2 * level:
        roll = yield Roll(attacker.name, Purpose("knock_down", "the knockdown"), 100, target.name)
        state.tell(Chance(attacker.name, f"knock {target.name} down", chance, roll))
        if roll <= chance:
            fell(state, target)


def fell(state: GridState[G], target: G) -> None:
    if not target.prone:
        state.tell(Deed(target.name, "is knocked down"))
        moving.knock_down(state, target)
