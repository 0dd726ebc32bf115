import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Map
from desktop_app.grid.barriers import tenths, touched
from desktop_app.grid.board import Board
from desktop_app.grid.orders import Move
from tests.fights import Arena, man, played_out, setup

places = st.tuples(st.integers(0, 59), st.integers(0, 59))


@settings(derandomize=True)
@given(places, places)
def test_a_line_crosses_the_squares_that_a_fine_walk_along_it_finds(start, end):
    walked = {
        tuple(int((a + 0.5 + (b - a) * n / 997) // 10) for a, b in zip(start, end, strict=True))
        for n in range(998)
    }
    crossed = set(squares_crossed(start, end))
    assert walked <= crossed
    assert {(5 - y, x) for x, y in crossed} == set(squares_crossed(*((59 - y, x) for x, y in (end, start))))


def test_nothing_passes_between_two_walls_that_touch_at_a_corner():
    board = Board(Map((".#", "#.")))
    assert not board.clear((5, 5), (14, 14))
    assert board.route((5, 5), (14, 14)) is None


@pytest.mark.parametrize(
    ("rows", "cause"), [(("..", "."), "map row 2: it has 1 squares"), ((".q",), "“q” is not one of")]
)
def test_a_faulty_map_is_named(rows, cause):
    with pytest.raises(BadInput, match=cause):
        Board(Map(rows))


def brawl(rows, there, seed=1):
    men = man("A", "Wulf", "a", 5, 5, tactics="brawler"), man("B", "Frank", "b", *there)
    return played_out(setup(*men, map=rows), seed)[0]


def test_a_brawler_finds_his_way_through_a_maze():
    assert brawl([".#...", ".#.#.", ".#.#.", "...#."], (45, 35)).outcome.winner


def test_a_brawler_opens_a_door():
    state = brawl([".#.", ".+.", ".#."], (25, 25))
    assert state.outcome.winner
    assert state.map.rows[1] == "./."


def test_with_no_way_between_them_it_is_a_prompt_draw():
    state = brawl([".#."], (25, 5))
    assert (state.outcome.winner, state.segments_played) == (None, 3)


def test_a_hundred_segments_without_a_wound_are_a_draw():
    arena = Arena(man("A", "Wulf", "a", 5, 5, "E"), man("B", "Frank", "b", 10, 5, "W"))
    while not arena.state.outcome:
        arena.segment()
    assert (arena.state.outcome.winner, arena.state.segments_played) == (None, 100)


@pytest.mark.parametrize(("side", "refusal"), [("a", ""), ("b", "walls or foes bar the way")])
def test_he_passes_through_friends_but_not_foes(side, refusal):
    line = [man(f"L{x}", "Farmer", side, x, 25) for x in (12, 15, 18)]
    arena = Arena(man("A", "Frank", "a", 15, 10), *line, man("B", "Farmer", "b", 15, 58), map=["#.#"] * 6)
    assert arena.assess("A", Move(to=(15, 35))).refusal == refusal


def test_he_goes_around_a_foe():
    arena = Arena(man("A", "Frank", "a", 30, 50), man("B", "Minotaur", "b", 45, 50))
    assert len(arena.assess("A", Move(to=(58, 50))).path) > 1


def test_he_walks_and_strikes_or_runs_and_does_not():
    for start, attacks in ((23, 1), (22, 0)):
        arena = Arena(
            man("A", "Wulf", "a", start, 50),
            man("B", "Frank", "b", 55, 50),
            man("C", "Farmer", "b", 50, 55, "S"),
        )
        assert sum(actor == "A" for actor, _ in arena.segment(orders={"A": Move(to=(50, 50))})) == attacks
    assert "he runs 108'" in Arena(man("A", "Wulf", "a", 5, 5)).assess("A", Move(to=(114, 5))).refusal


def test_two_who_make_for_each_other_meet_in_the_middle():
    arena = Arena(
        man("A", "Frank", "a", 30, 50, tactics="brawler"), man("B", "Frank", "b", 70, 50, tactics="brawler")
    )
    arena.segment()
    assert [(arena[n].at, arena[n].facing) for n in "AB"] == [((46, 50), "E"), ((54, 50), "W")]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (man("B", "Frank", "b", 15, 5), "B: .* inside a wall"),
        (man("B", "Frank", "b", 99, 5), "B: .* off the map"),
        (man("B", "Frank", "b", 6, 6), "inside the body of"),
        (man("B", "Frank", "b", 25, 5, rides="Dobbin"), "B: the mount “Dobbin”"),
        (man("B", "Frank", "b", 25, 5, tactics="brawl"), "did you mean “brawler”"),
    ],
)
def test_a_set_up_that_cannot_stand_is_refused(other, cause):
    with pytest.raises(BadInput, match=cause):
        Arena(man("A", "Wulf", "a", 5, 5), other, map=[".#."])


def squares_crossed(start, end):
    return touched((*tenths(start), *tenths(end)), 100)
