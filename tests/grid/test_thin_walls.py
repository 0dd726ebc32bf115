from fractions import Fraction
from itertools import pairwise, product
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.map import Door, Ground, Map, Pillar
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.grid.bearing import FACINGS
from desktop_app.grid.board import Board
from desktop_app.grid.events import Moved, Push
from desktop_app.grid.orders import HOLD, Attack
from desktop_app.grid.paths import length
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST
from tests.fights import Arena, man, played_out, setup
from tests.grid.maps import maze, mirrored, thin_walled
from tests.rulesets.scenes import stock
from tests.rulesets.whims import check_bodies

SIDE = 60


def places(seed, count):
    random = Random(seed)
    return [(random.randrange(SIDE), random.randrange(SIDE)) for _ in range(count)]


def exact(*values):
    return [Fraction(str(each)) for each in values]


def apart(spot, start, end):
    """The square of the distance from a spot to a segment."""
    (x, y), (east, south) = (spot[0] - start[0], spot[1] - start[1]), (end[0] - start[0], end[1] - start[1])
    share = min(1, max(0, (x * east + y * south) / (east**2 + south**2))) if east or south else 0
    return (x - share * east) ** 2 + (y - share * south) ** 2


def cross(a, b, c, d):
    """By solving for where the two lines meet; parallel ones meet only if an end of one is on the other."""
    (e, s), (east, south) = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1])
    if not (turn := e * south - s * east):
        return 0 in (apart(a, c, d), apart(b, c, d), apart(c, a, b), apart(d, a, b))
    x, y = c[0] - a[0], c[1] - a[1]
    return 0 <= (x * south - y * east) / turn <= 1 and 0 <= (x * s - y * e) / turn <= 1


def slowly_clear(map, start, end, low=False):
    """Every barrier is tried, in exact fractions."""
    a, b = (exact(x + 0.5, y + 0.5) for x, y in (start, end))
    lines = [*map.walls, *(door.line for door in map.doors if not door.open), *(map.low_walls if low else ())]
    for column, row in map.cells(Ground.WALL, Ground.DOOR, *([Ground.LOW] if low else [])):
        x, y, side = column * map.cell_ft, row * map.cell_ft, map.cell_ft
        if x <= a[0] <= x + side and y <= a[1] <= y + side:
            return False
        corners = (x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)
        lines += [(*one, *other) for one, other in pairwise(corners)]
    return not (
        any(cross(a, b, exact(*each[:2]), exact(*each[2:])) for each in lines)
        or any(apart(exact(*each.at), a, b) <= Fraction(each.width) ** 2 / 4 for each in map.pillars)
    )


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_what_the_slow_way_finds_the_same_both_ways_and_mirrored(seed):
    map = thin_walled(seed)
    board, other = Board(map), Board(mirrored(map))
    for start, end in pairwise(places(seed, 120)):
        twins = [(SIDE - 1 - x, y) for x, y in (start, end)]
        assert board.clear(start, end) == slowly_clear(map, start, end), (start, end)
        assert board.clear(start, end) == board.clear(end, start) == other.clear(*twins)
        assert board.passable(start, end) == board.passable(end, start) == other.passable(*twins)
        assert board.is_solid(start) == other.is_solid(twins[0])


@pytest.mark.parametrize("seed", range(30))
def test_every_leg_of_a_route_can_be_walked(seed):
    board = Board(thin_walled(seed))
    free = [each for each in places(seed, 60) if not board.is_solid(each)]
    routes = [[start, *route] for start, end in pairwise(free) if (route := board.route(start, end))]
    assert routes
    for route in routes:
        assert all(board.passable(*leg) for leg in pairwise(route)), route
        assert board.least_feet(route[0], route[-1]) <= sum(dist(*leg) for leg in pairwise(route)) + 5


@pytest.mark.parametrize("loops", [0, 0.05])
def test_a_walker_who_plans_afresh_at_each_move_gets_through_a_maze(loops):
    board, at, goal = Board(maze(61, loops=loops)), (5, 5), (605, 605)
    for _ in range(2000):
        if at != goal:
            corner = board.route(at, goal, 30)[0]
            assert board.passable(at, corner)
            at = corner
    assert at == goal


def scene_on(map, game, seed):
    random, board, men = Random(seed), Board(map), []
    fighters = list(stock(game)[0].values())
    for at in places(seed, 40):
        if len(men) < 6 and not board.is_solid(at) and all(dist(at, each.at) >= 8 for _, each in men):
            more = {"tactics": random.choice(("brawler", "veteran")), "unaware": random.random() < 0.2}
            men.append(man(f"m{len(men)}", random.choice(fighters), "ab"[len(men) % 2], *at, **more))
    return setup(*men, map=map, ruleset=game)


@pytest.mark.parametrize(
    ("game", "seed"), list(product(("styles", "oldschool", "count", "knightly"), range(8)))
)
def test_nobody_crosses_or_strikes_through_a_wall_and_the_fight_ends(game, seed):
    scene = scene_on(thin_walled(seed), game, seed)
    ruleset = ruleset_named(game)
    state = ruleset.begin(scene)
    tell, seen = type(state).tell, []

    def told(self, event):
        if self is state:
            legs = pairwise(event.path) if isinstance(event, Moved) else ()
            legs = [(event.start, event.end)] if isinstance(event, Push) else legs
            assert all(slowly_clear(self.map, *leg, low=True) for leg in legs), event
            if event.__struct_config__.tag == "attack" and event.target:
                ends = (self.combatants[each].at for each in (event.actor, event.target))
                assert slowly_clear(self.map, *ends), event
            seen.append(event)
        tell(self, event)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(state), "tell", told)
        play(ruleset, state, Autopilot(ruleset, state, Roller(seed)), 2000)
    check_bodies(state)
    assert state.outcome
    assert seen or all(each.unaware for each in state.combatants.values())


@pytest.mark.parametrize("seed", range(12))
def test_a_mirrored_map_gives_the_mirrored_numbers(seed):
    def numbers(map, flip):
        random, board, men = Random(seed), Board(thin_walled(seed)), []
        for x, y in places(seed, 400):
            near = dist((x, y), (30, 30)) < 12 and all(dist((x, y), at) >= 3 for at, _ in men)
            if near and len(men) < 10 and not board.is_solid((x, y)):
                men.append(((x, y), random.randrange(8)))
        sheet = replace(CAST["Wulf"], left_handed=flip)
        entrants = (
            man(
                f"m{n}",
                sheet,
                "ab"[n % 2],
                SIDE - 1 - x if flip else x,
                y,
                FACINGS[-way if flip else way],
                tactics="hold",
            )
            for n, ((x, y), way) in enumerate(men)
        )
        arena = Arena(*entrants, map=map)
        return {pair: each.need for pair, each in arena.segment().items()}

    found = numbers(thin_walled(seed), flip=False)
    assert found
    assert found == numbers(mirrored(thin_walled(seed)), flip=True)


FIELD = ("....",) * 4


def test_something_low_stops_a_move_and_not_a_shot():
    board = Board(Map(FIELD, low_walls=((20, 0, 20, 40),)))
    assert (board.clear((5, 5), (35, 5)), board.route((5, 5), (35, 5))) == (True, None)


def test_nobody_slips_through_the_crack_between_two_traced_walls():
    assert Board(Map(FIELD, walls=((20, 0.6, 20, 20), (20, 21, 20, 40)))).route((5, 20), (35, 20)) is None
    assert Board(Map(FIELD, walls=((20, 0, 20, 20), (20, 23, 20, 40)))).route((5, 5), (35, 5))


def test_a_pillar_hides_and_is_walked_round():
    board = Board(Map(FIELD, pillars=(Pillar((20, 20), 5),)))
    assert not board.clear((10, 20), (30, 20))
    assert 20 < length([(10, 20), *board.route((10, 20), (30, 20))]) < 26


def test_slow_going_halves_a_move():
    arena = Arena(man("A", "Frank", "a", 0, 5, "E"), man("B", "Frank", "b", 95, 5), map=[".~~~~~~~~~"])
    arena.segment(orders={"A": Attack(("B",)), "B": HOLD})
    assert arena["A"].at == (19, 5)


def test_a_thin_door_is_opened_by_whoever_must_get_through():
    map = Map(FIELD, walls=((20, 0, 20, 18), (20, 23, 20, 40)), doors=(Door((20, 18, 20, 23)),))
    scene = setup(
        man("A", "Wulf", "a", 5, 5, tactics="brawler"), man("B", "Frank", "b", 35, 5, tactics="hold"), map=map
    )
    state = played_out(scene, 1)[0]
    assert state.map.doors[0].open
    assert state.outcome.winner
