"""The shading of a move, and the outline of what is seen, against the engine's own verdicts."""

from itertools import pairwise, product
from math import dist
from random import Random

import pytest

from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.map import Door, Map, Pillar
from desktop_app.grid import footing, situation
from desktop_app.grid.board import board_of
from desktop_app.grid.footing import Gain
from desktop_app.grid.march import allowance
from desktop_app.grid.orders import Move
from desktop_app.grid.taking import rehearsal
from desktop_app.grid.vista import vista
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.staging import places
from tests.cast import CAST

STYLES = ruleset_named("styles")
OPEN = Map(("....",) * 4)
WALLED = Map(
    ("....", ".~..", "...#", "...."), walls=((20, 0, 20, 14), (20, 24, 26, 40)), pillars=(Pillar((8, 28)),)
)


def field(map, *figures):
    entrants = tuple(
        Entrant(name=f"{side}{n}", fighter=fighter, side=side, at=at, facing=Facing(facing))
        for n, (fighter, side, at, facing) in enumerate(figures)
    )
    sheets = tuple(CAST[name] for name in {each.fighter for each in entrants})
    state = places.preview(Setup(sheets, Encounter(map=map, combatants=entrants)))
    return state, state.combatants["A0"]


def arrives(state, at):
    forecast = STYLES.assess(state, "A0", Move(to=at))
    return not forecast.refusal and forecast.path[-1:] == (at,)


def verdicts(state, figure, feet):
    everywhere = set(product(range(40), repeat=2)) - {figure.at}
    allowed = {at for at in everywhere if dist(at, figure.at) <= feet and arrives(state, at)}
    return set(footing.footing(state, figure, feet).costs) - {figure.at}, allowed


def test_an_engaged_man_is_shown_exactly_his_step():
    state, figure = field(
        OPEN, ("Wulf", "A", (20, 20), "E"), ("Frank", "B", (24, 20), "W"), ("Frank", "A", (19, 23), "E")
    )
    shaded, allowed = verdicts(state, figure, allowance(state, figure))
    assert shaded == allowed != set()


@pytest.mark.parametrize("foes", [[((34, 8), "N")], [((24, 19), "W")], [((22, 17), "W"), ((10, 35), "N")]])
def test_walls_water_bodies_and_reach_count_as_the_engine_counts_them(foes):
    state, figure = field(WALLED, ("Wulf", "A", (5, 15), "E"), *(("Frank", "B", *each) for each in foes))
    shaded, allowed = verdicts(state, figure, allowance(state, figure, running=True))
    # The engine tries only a few detours, so the two may differ at the rim of a foe's reach.
    assert len(shaded ^ allowed) < len(allowed) / 20


def test_slow_going_and_a_way_round_cost_what_they_do():
    state, figure = field(WALLED, ("Wulf", "A", (9, 15), "E"), ("Frank", "B", (38, 38), "S"))
    costs = footing.footing(state, figure, 35).costs
    assert costs[12, 15] == state.board.cost([(9, 15), (12, 15)]) == 6
    assert costs[21, 5] > dist((9, 15), (21, 5)) + 5
    assert (35, 25) not in costs


def test_two_men_hold_a_corridor():
    corridor = Map(("####", "....", "####"))
    state, figure = field(
        corridor, ("Wulf", "A", (3, 15), "E"), ("Frank", "B", (25, 12), "W"), ("Frank", "B", (25, 17), "W")
    )
    assert 14 < max(x for x, _ in footing.footing(state, figure, 60).costs) < 22


def gains(state, figure, gain):
    found = footing.gains(state, figure, footing.footing(state, figure, allowance(state, figure)))
    return [at for at, there in found.items() if gain in there]


def after_moving(state, at):
    trial = rehearsal(state, "A0", Move(to=at))
    STYLES.rehearse_move(trial, trial.combatants["A0"])
    assert trial.combatants["A0"].at == at
    return trial, trial.combatants["A0"]


def test_a_shield_is_passed_only_while_a_friend_holds_its_bearer():
    duel = ("Wulf", "A", (20, 17), "E"), ("Mailed knight", "B", (24, 20), "W")
    assert not gains(*field(OPEN, *duel), Gain.SHIELD)
    state, figure = field(OPEN, *duel, ("Wulf", "A", (20, 21), "E"))
    spots = gains(state, figure, Gain.SHIELD)
    assert spots
    for at in spots:
        trial, moved = after_moving(state, at)
        assert not situation.shield_counts(trial, trial.combatants["B1"], moved)


def test_a_marked_place_eases_the_rank():
    rank = [("Wulf", "A", (20, y), "E") for y in (17, 20, 23)]
    state, figure = field(OPEN, *rank, ("Frank", "B", (24, 20), "W"))
    spots = gains(state, figure, Gain.RANK)
    assert spots
    for at in spots:
        assert situation.rank(*after_moving(state, at)).penalty < situation.rank(state, figure).penalty


def test_a_drop_is_marked_from_the_far_side():
    state, figure = field(
        Map(("....", "....", "....", "vvvv")), ("Wulf", "A", (16, 26), "E"), ("Frank", "B", (20, 27), "W")
    )
    spots = gains(state, figure, Gain.DROP)
    assert (20, 23) in spots
    assert all(y < 27 for _, y in spots)


def is_inside(corners, x, y):
    sides = pairwise((*corners, corners[0]))
    return (
        sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in sides) % 2 == 1
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_vista_holds_what_the_engine_sees(seed):
    random = Random(seed)
    lines = [tuple(random.uniform(0, 40) for _ in range(4)) for _ in range(3)]
    rows = tuple("".join(random.choices(".#", (12, 1), k=8)) for _ in range(8))
    board = board_of(Map(rows, 5, tuple(lines[1:]), doors=(Door(lines[0]),), pillars=(Pillar((20, 20)),)))
    free = [at for at in product(range(40), repeat=2) if not board.is_solid(at)]
    eye = random.choice(free)
    wrong = [
        (x, y) for x, y in free if is_inside(vista(board, eye), x + 0.5, y + 0.5) != board.clear(eye, (x, y))
    ]
    assert len(wrong) < len(free) / 50  # those on the very edge of a shadow
