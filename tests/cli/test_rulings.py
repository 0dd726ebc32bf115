"""Files that once showed a wrong rule, played as a user would play them."""

import pytest

from tests.cast import CASES, case


@pytest.fixture
def fight(run, file):
    def fight(name, *options, change=None, segments=1):
        path = str(CASES / "faults" / f"{name}.json")
        if change:
            change(data := case(f"faults/{name}.json"))
            path = file(data)
        return run("fight", path, "--seed", "1", "--segments", str(segments), "--json", *options)

    return fight


def told(found, kind):
    return [each for each in found["events"] if each["event"] == kind]


@pytest.mark.parametrize(
    ("rof", "elf", "segments"), [(1, False, [1, 2, 3, 4]), (1, True, [1, 2, 3, 4]), (2, False, [1, 3])]
)
def test_a_quick_hand_shoots_no_faster_than_his_weapon(fight, rof, elf, segments):
    def change(data):
        data["fighters"][0]["elf"] = elf
        data["fighters"][0]["weapons"][0]["rof"] = rof

    found = fight("crossbow", "--tactics", "brawler", change=change, segments=4)
    assert [each["segment"] for each in told(found, "attack")] == segments


@pytest.mark.parametrize("shift", range(10))
def test_the_crowd_is_whoever_is_near_the_target_wherever_the_lines_fall(fight, shift):
    def change(data):
        for each in data["encounter"]["combatants"]:
            each["at"] = [feet + shift for feet in each["at"]]

    assert [
        each["chance"]
        for each in told(fight("friend-in-the-way", "--tactics", "hold", change=change), "stray")
    ] == [25]


def test_one_in_the_same_square_but_well_clear_is_no_crowd(fight):
    def change(data):
        data["encounter"]["combatants"][1]["at"] = [59, 29]

    assert not told(fight("friend-in-the-way", "--tactics", "hold", change=change), "stray")


def test_it_takes_several_light_wounds_to_end_his_battle(fight):
    dice = "Blank=50,50,10,1,2,50,50,10,1,1"
    once, twice = (fight("one-light-wound", "--dice", dice, segments=n)["combatants"][0] for n in (1, 2))
    assert [(each["wounds"], each["status"]) for each in (once, twice)] == [(5, "fighting"), (9, "down")]


def test_one_with_no_hit_points_left_takes_no_second_mortal_wound(fight):
    found = fight("second-mortal-wound", "--dice", "A=15,6,6,6,6,6,6", "--dice", "B=18,1")
    assert [each["kind"] for each in found["combatants"][1]["injuries"]] == ["mortal", "light"]


def test_a_winner_who_is_outreached_rolls_damage(fight):
    found = fight("outreached", "--tactics", "hold", "--dice", "A=3", "--dice", "B=15,3,3,3,3,3")
    assert [(each["actor"], each["damage"]) for each in told(found, "attack") if each["hit"]] == [("B", 14)]
