import pytest

from tests.fights import Arena, man


def pushed(behind=".", *others, dice=(), tactics="hold", attacker="Wulf", **rules):
    """A misses B by 1, and B has his back to the last square."""
    men = (
        man("A", attacker, "a", 13, 15, "E", tactics=tactics),
        man("B", "Minotaur", "b", 18, 15, "W"),
        *others,
    )
    men += (man("C", "Farmer", "a", 18, 10, "S"),)
    arena = Arena(*men, map=["....", f"..{behind}.", "...."], frontage=False, **rules)
    need = arena.assess("A", arena.ruleset.orders(arena.state, ("A",))["A"]).prospects[0].need.value
    arena.segment({"A": [need + 1], "B": [20, *dice]})
    return arena


def test_he_is_pushed_three_feet_and_a_brawler_follows_up():
    assert [each.at for each in (pushed()["A"], pushed()["B"])] == [(13, 15), (21, 15)]
    assert pushed(tactics="brawler")["A"].at == (16, 15)


@pytest.mark.parametrize("behind", ["#", "+"])
def test_a_wall_or_door_stops_him(behind):
    assert pushed(behind)["B"].at == (18, 15)


def test_somebody_standing_stops_him():
    assert pushed(".", man("D", "Farmer", "b", 24, 15))["B"].at == (18, 15)


@pytest.mark.parametrize(("roll", "prone"), [(10, False), (11, True)])
def test_he_may_trip_on_rubble_or_a_body(roll, prone):
    assert pushed("o", dice=[roll])["B"].prone is prone
    body = man("D", "Farmer", "b", 24, 15, condition={"wounds": 11})
    assert pushed(".", body, dice=[roll])["B"].prone is prone


def test_not_by_somebody_two_sizes_smaller_nor_with_the_switch_off():
    assert pushed(attacker="Wolf")["B"].at == (18, 15)
    assert pushed(pushback=False)["B"].at == (18, 15)


def test_only_the_first_near_miss_of_a_step_pushes_him():
    arena = Arena(
        man("A", "Farmer", "a", 45, 50, "E"),
        man("C", "Farmer", "a", 50, 45, "S"),
        man("B", "Farmer", "b", 50, 50),
    )
    arena.segment({"A": [11], "C": [11]})
    assert arena["B"].at == (53, 50)
