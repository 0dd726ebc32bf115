"""The straight run of a charge."""

from collections.abc import Callable
from math import dist

from desktop_app.fight.events import Deed
from desktop_app.grid import holding, moving, paths
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


def why_no_run(state: GridState[G], figure: G, foe: G, least: int) -> str:
    """Why he cannot run straight at him for `least` feet or more."""
    spot = None if state.reaches(figure, foe) else paths.straight_run(state, figure, foe)
    if spot is None and not state.reaches(figure, foe):
        return f"there is no straight, clear run at {foe.name}"
    run, most = dist(figure.at, spot or figure.at), state.pace(figure, True)
    if run < least:
        return f"a charge needs a run of {least}', and this one is {int(run)}'"
    return f"{foe.name} is a run of {run:.0f}' away, and he runs {most}'" if run > most else ""


def run_in(
    state: GridState[G], chargers: list[tuple[G, G]], why_not: Callable[[G, G], str]
) -> tuple[list[G], set[str]]:
    """Move the chargers. Returns those who arrive, and all who are stopped: they and their targets."""
    able = {figure.name for figure, foe in chargers if not why_not(figure, foe)}
    arrived, stopped = list[G](), set[str]()
    for figure, foe in chargers:
        if figure.name in stopped:
            continue  # somebody has reached him first
        pair = [(figure, foe)]
        mutual = foe.name in able and foe.name not in stopped and foe.order.targets == (figure.name,)
        if figure.name in able and mutual:
            _meet_halfway(state, figure, foe)
            pair.append((foe, figure))
        elif why_not(figure, foe):
            figure.running = False
            state.tell(Deed(figure.name, "finds no run for a charge at", foe.name))
            continue
        for each, target in pair:
            is_met = state.reaches(each, target) or holding.is_held_up(state, each)
            if not is_met and (spot := paths.straight_run(state, each, target)):
                moving.follow(
                    state, each, [each.at, spot], state.pace(each, True) + 1, "charges", halts=False
                )
            state.face(each, moving.facing_toward(each, target.at))
            if state.reaches(each, target) or state.reaches(target, each):
                arrived.append(each)
            stopped |= {one.name for side in (each, target) for one in state.together(side)}
    return arrived, stopped


def _meet_halfway(state: GridState[G], one: G, other: G) -> None:
    gap = dist(one.at, other.at) - state.reach(one, other.width)
    for each, foe in ((one, other), (other, one)):
        share = state.pace(each, True) / (state.pace(each, True) + state.pace(foe, True))
        moving.follow(state, each, [each.at, foe.at], gap * share, "charges")
