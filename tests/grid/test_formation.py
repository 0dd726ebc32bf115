from itertools import combinations
from math import dist

import pytest

from desktop_app.fight.encounter import Facing
from desktop_app.grid.formation import Formation, front, places
from tests.fights import Arena, man


def company(count, **more):
    men = [man(f"M{n}", "Wulf", "Us", 5 + 4 * n, 15) for n in range(count)]
    arena = Arena(*men, man("Foe", "Frank", "Them", 95, 15), **more)
    return arena.state, [arena[f"M{n}"] for n in range(count)]


@pytest.mark.parametrize("formation", Formation)
@pytest.mark.parametrize("facing", Facing)
@pytest.mark.parametrize("at", [(60, 60), (15, 15), (94, 15), (0, 0)])
def test_no_place_is_in_another_or_in_a_foe_or_off_the_map(formation, facing, at):
    state, men = company(7)
    found = list(places(state, men, at, facing, formation).values())
    assert len(found) == 7 or at == (0, 0)
    assert all(dist(a, b) >= 3 for a, b in combinations([*found, (95, 15)], 2))
    assert not any(map(state.board.is_solid, found))


@pytest.mark.parametrize(("formation", "abreast"), [(Formation.PHALANX, 4), (Formation.LINE, 2)])
def test_a_corridor_is_filled_from_wall_to_wall_with_the_rest_behind(formation, abreast):
    state, men = company(6, map=("#" * 10, "." * 10, "#" * 10))
    assert front(state, men, (60, 15)) is Facing.E
    found = places(state, men, (60, 15), Facing.E, formation)
    assert len(found) == 6
    assert {name for name, (x, _) in found.items() if x == 60} == {f"M{5 - n}" for n in range(abreast)}
    assert all(x <= 60 and 10 <= y < 20 for x, y in found.values())
