"""Shooting into a crowd."""

from math import dist

from msgspec.structs import replace

from desktop_app.fight.order import Forecast
from desktop_app.fight.questions import Asking, Purpose, Roll
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.events import Stray
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


def bystanders(state: GridState[G], shooter: G, target: G) -> list[G]:
    """Those who might be hit in the target's place."""
    return around(state, shooter, target) if state.rules.friendly_fire else []


def around(state: GridState[G], shooter: G, target: G) -> list[G]:
    """The others who stand near the target, but for the shooter himself. Grid lines do not part them."""
    gap, spared = state.rules.crowd_ft, (target.name, shooter.name, shooter.rides, shooter.rider)
    crowd = [
        each
        for each in state.near(target.at, gap + (target.width + WIDEST_FT) / 2)
        if each.standing
        and each.name not in spared
        and dist(each.at, target.at) <= gap + (target.width + each.width) / 2
        and state.board.clear(each.at, target.at)
    ]
    return sorted(crowd, key=lambda each: state.numbers[each.name])


def stray_chance(crowd: list[G]) -> int:
    """The chance, in percent, that a shot hits a bystander."""
    return min(100, 25 * len(crowd))


def with_strays(state: GridState[G], shooter: G, target: G, shot: Forecast) -> Forecast:
    """The forecast of a shot, with the chance that it hits the one whom it is meant for."""
    crowd = [
        each for each in bystanders(state, shooter, target) if each.side == shooter.side or not each.hidden
    ]
    if not crowd:
        return shot
    strays = stray_chance(crowd) / 100
    risk = strays * sum(each.side == shooter.side for each in crowd) / len(crowd)
    instead = {"a friend": risk, "another foe": strays - risk}
    note = " and ".join(f"{chance:.0%} to hit {whom}" for whom, chance in instead.items() if chance > 1e-9)
    prospects = tuple(replace(each, chance=each.chance * (1 - strays)) for each in shot.prospects)
    return replace(shot, prospects=prospects, note=f"{note} instead", risk=risk)


def stray(state: GridState[G], shooter: G, target: G) -> Asking[G | None]:
    """Whom the shot hits instead, with no attack roll; None if it flies true."""
    crowd = bystanders(state, shooter, target)
    if not crowd:
        return None
    chance, victim = stray_chance(crowd), None
    roll = (
        (yield Roll(shooter.name, Purpose("stray", "a stray shot"), 100, target.name))
        if chance < 100
        else None
    )
    if roll is None or roll <= chance:
        faces = ", ".join(f"{face}: {each.name}" for face, each in enumerate(crowd, 1))
        pick: int = (
            (yield Roll(shooter.name, Purpose("victim", f"whom it hits ({faces})"), len(crowd)))
            if len(crowd) > 1
            else 1
        )
        victim = crowd[pick - 1]
    state.tell(Stray(shooter.name, target.name, chance, roll, victim.name if victim else None))
    return victim
