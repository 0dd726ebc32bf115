from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Door, Ground, Map, Picture, Pillar
from desktop_app.grid.board import Board
from desktop_app.rulesets.staging import draft, drawing, lines, maps, pictures
from desktop_app.rulesets.staging.floor_plan import corridor, room

FIELD = Map(("." * 12,) * 8)
ROCK = Map(("#" * 12,) * 8)
TWO_ROOMS = room(room(FIELD, (10, 10), (40, 40)), (70, 10), (100, 40))
WEST, EAST, OUTSIDE = (15, 15), (95, 35), (2, 78)


def joined(map, start, end):
    return Board(map).route(start, end) is not None


def feet_of(walls):
    return round(sum(map(lines.length, walls)), 1)


def test_a_map_stays_in_squares_until_something_needs_less():
    square = [(2, 2), (3, 2), (2, 3), (3, 3)]
    assert drawing.paint(FIELD, square, 5, Ground.WATER) == FIELD.painted([(1, 1)], Ground.WATER)
    fine = drawing.paint(FIELD.painted([(0, 0)], Ground.WALL), square[:1], 5, Ground.LOW)
    assert (fine.cell_ft, [row[:4] for row in fine.rows[:3]]) == (5, ["##..", "##..", "..x."])
    assert drawing.paint(fine, [(1, 0)], 10, Ground.BRUSH).rows[1][:5] == "##bb."


@pytest.mark.parametrize("line", [(25, 25, 85, 25), (40, 25, 70, 25), (45, 25, 65, 25), (85, 25, 25, 25)])
def test_a_corridor_opens_into_rooms_that_it_enters_or_touches(line):
    map = corridor(TWO_ROOMS, line, 10)
    assert Board(map).clear((12, 25), (98, 25))
    assert not joined(map, WEST, OUTSIDE)
    assert feet_of(map.walls) == 240 - 20 + 60


def test_a_corridor_opens_into_a_room_that_was_traced_the_other_way_round():
    backward = replace(TWO_ROOMS, walls=tuple((*each[2:], *each[:2]) for each in TWO_ROOMS.walls))
    assert feet_of(corridor(backward, (25, 25, 85, 25), 10).walls) == 280


def test_a_corridor_keeps_its_walls_past_a_lone_wall_and_across_a_courtyard():
    assert feet_of(corridor(drawing.wall(FIELD, (50, 0, 50, 80)), (25, 25, 85, 25), 10).walls) == 70 + 160
    ring = corridor(corridor(TWO_ROOMS, (25, 12.5, 85, 12.5), 5), (25, 37.5, 85, 37.5), 5)
    assert feet_of(corridor(ring, (25, 22.5, 85, 22.5), 5).walls) == feet_of(ring.walls) - 10 + 60


def test_corridors_turn_a_corner_and_a_room_opens_onto_a_dead_end():
    bent = corridor(corridor(FIELD, (15, 15, 55, 15), 10), (55, 15, 55, 45), 10)
    assert feet_of(bent.walls) == 180
    map = room(bent, (40, 50), (80, 70))
    assert joined(map, WEST, (75, 65))
    assert not joined(map, WEST, OUTSIDE)


def test_rooms_that_overlap_are_one_and_those_that_touch_are_two():
    assert joined(room(TWO_ROOMS, (30, 20), (80, 60)), WEST, EAST)
    beside = room(TWO_ROOMS, (40, 10), (70, 40))
    assert not joined(beside, WEST, (55, 25))
    assert not joined(drawing.door(beside, (40, 20, 40, 25)), WEST, (55, 25))
    assert Board(drawing.door(beside, (40, 20, 40, 25))).unlocked.passable((35, 22), (45, 22))
    assert set(room(TWO_ROOMS, (5, 5), (110, 50)).walls) > set(TWO_ROOMS.walls)


def test_in_solid_wall_they_are_dug_out():
    map = corridor(room(room(ROCK, (10, 10), (40, 40)), (70, 10), (100, 40)), (25, 25, 85, 25), 10)
    assert (map.cell_ft, map.walls, map.rows[1:3]) == (10, (), ("#...###...##", "#.........##"))
    assert joined(corridor(ROCK, (12.5, 12.5, 97.5, 37.5), 5), (12, 12), (97, 37))


spots = st.tuples(st.integers(3, 21), st.integers(3, 12)).map(lambda at: (5 * at[0], 5 * at[1]))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(spots, min_size=2, max_size=5, unique=True), st.sampled_from((5, 10)))
def test_any_chain_of_corridors_is_open_along_it_and_closed_to_the_outside(corners, width):
    map = TWO_ROOMS
    for start, end in pairwise(corners):
        map = corridor(map, (*start, *end), width)
        assert Board(map).passable(start, end)
        assert not joined(map, end, OUTSIDE)


def test_a_wall_is_cut_at_the_edge_and_replaces_what_it_lies_along_but_no_door():
    assert drawing.wall(FIELD, (-10, 5, 500, 5)).walls == ((0, 5, 120, 5),)
    assert drawing.wall(FIELD, (-10, -5, 500, -5)) == FIELD
    map = drawing.door(drawing.wall(FIELD, (0, 10, 40, 10)), (20, 10, 25, 10))
    map = drawing.wall(map, (10, 10, 40, 10), low=True)
    assert (map.walls, map.low_walls) == (((0, 10, 10, 10),), ((10, 10, 20, 10), (25, 10, 40, 10)))


def test_a_door_goes_in_a_wall_at_any_angle_or_across_a_gap():
    slanted = drawing.wall(FIELD, (10, 10, 50, 40))
    map = drawing.door(slanted, drawing.place_for_door(slanted, (30, 25.5), 1))
    assert (feet_of(map.walls), feet_of([map.doors[0].line])) == (45, 5)
    mouth = drawing.place_for_door(corridor(TWO_ROOMS, (25, 25, 85, 25), 10), (40.4, 24), 1)
    assert sorted(lines.ends(mouth)) == [(40, 20), (40, 30)]
    assert drawing.place_for_door(TWO_ROOMS, (25, 25), 1) is None


def test_erasing_takes_one_thing_or_all_in_a_box():
    map = drawing.pillar(drawing.door(TWO_ROOMS, (40, 20, 40, 25)), (25, 25), 3).painted(
        [(2, 2)], Ground.WATER
    )
    assert drawing.erase_at(map, (25, 25), 1) == replace(map, pillars=())
    assert drawing.erase_at(map, (40, 22), 1) == replace(map, doors=())
    assert drawing.erase_at(map, (21, 21), 1) == replace(map, rows=FIELD.rows)
    assert feet_of(drawing.erase_at(map, (22, 10), 1).walls) == feet_of(map.walls) - 5
    assert drawing.erase(map, (50, 50), (-5, -5)) == room(FIELD, (70, 10), (100, 40))


def test_shrinking_a_map_cuts_off_what_stands_beyond_it():
    map = drawing.pillar(drawing.door(TWO_ROOMS, (70, 20, 70, 25)), (85, 25), 3)
    small = maps.resize(draft.blank("Keep", "styles", map), 3, 3).encounter.map
    assert small == Map(("...",) * 3, walls=((10, 10, 30, 10), (10, 30, 10, 10)))


def test_a_rough_drag_lines_up_a_picture_that_is_cut_along_its_grid():
    map = pictures.over_picture(b"image", (3000, 2100))  # 30 by 21 squares, guessed at 150' across
    map = pictures.lined_up(map, (3000, 2100), (10.2, 19.9, 25.5, 21), 3, 10)
    assert (map.picture, drawing.size_of(map), map.cell_ft) == (Picture(b"image", 300), (300, 210), 10)


def test_a_picture_with_a_margin_is_shifted_and_what_was_traced_goes_with_it():
    map = replace(
        pictures.over_picture(b"image", (2000, 1000)),
        walls=((13, 6, 33, 6),),
        doors=(Door((33, 6, 43, 6), open=True),),
        pillars=(Pillar((23, 16), 4),),
    ).painted([(9, 4)], Ground.WATER)
    map = pictures.lined_up(map, (2000, 1000), (13, 6, 13, 46), 4, 5)
    assert map.picture == Picture(b"image", 50, (3.5, 2))
    assert (map.walls, map.doors) == (((10, 5, 20, 5),), (Door((20, 5, 25, 5), open=True),))
    assert (map.pillars, map.cells(Ground.WATER)) == ((Pillar((15, 10), 2),), [(10, 4)])


@pytest.mark.parametrize(
    ("squares", "cause"), [(0, "more than 0"), (500, "would be 25,000'"), (0.01, "may be 5'")]
)
def test_a_scale_that_makes_no_sense_is_refused(squares, cause):
    with pytest.raises(BadInput, match=cause):
        pictures.lined_up(
            pictures.over_picture(b"image", (2000, 1000)), (2000, 1000), (0, 0, 10, 0), squares, 5
        )
