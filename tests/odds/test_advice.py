import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.library.shipped import shipped_armory
from desktop_app.odds.duels import Challenge, against, best_swaps, find_foes
from desktop_app.odds.fairness import Means, make_fair
from desktop_app.rulesets.army.sheet import ArmyFighter
from desktop_app.rulesets.staging import cast
from tests.cast import CAST
from tests.duels import STYLES, duel_setup, last
from tests.odds.bands import band

WULF, KNIGHT = CAST["Wulf"], CAST["Mailed knight"]


def test_against_a_foe_is_exact_with_perfect_play():
    (odds,) = against(STYLES, WULF, KNIGHT)
    assert odds.first == pytest.approx(0.647629879, abs=1e-9)
    (odds,) = against(STYLES, WULF, WULF)
    assert odds.first == pytest.approx(0.5, abs=0.001)


def test_archers_are_sampled():
    odds = last(against(STYLES, CAST["Robert"], CAST["Akhoi"], 30))
    assert (odds.method, odds.fights, next(iter(odds.win))) == ("sampled", 30, "Robert")


def test_swaps_are_ranked_by_the_chance_to_win():
    sword = CAST["Mounted knight"].weapons[1]
    useless_close = replace(sword, name="Flail", combat=(None, 0, 0, 0, 0))
    reports = list(best_swaps(STYLES, KNIGHT, WULF, [useless_close, sword], fights=20, freely=True))
    assert [each.done for each in reports] == sorted(each.done for each in reports)
    assert reports[-1].done == reports[-1].total == 5
    ranked = {each.item.words: each.odds for each in reports[-1].found}
    chances = [round(odds.first, 9) for odds in ranked.values()]
    assert chances == sorted(chances, reverse=True)
    words = [each for each, odds in ranked.items() if odds.method == "exact"]
    assert words[:3] == [
        "Swap Light mace for Longsword",
        "Leave off Cavalry shield",
        "Keep the gear as it is",
    ]
    assert ranked["Keep the gear as it is"].first == pytest.approx(1 - 0.647629879, abs=1e-4)
    assert ranked["Swap Light mace for Flail"].method == "sampled"


def test_a_foe_to_suit():
    among = [*CAST.values(), ArmyFighter(name="Of another game")]
    found = {each: last(find_foes(STYLES, KNIGHT, among, each, fights=5)).found for each in Challenge}
    easy, even, hard = (found[each][0].odds.first for each in Challenge)
    assert easy >= even >= hard
    assert easy > 0.6 > 0.4 > hard
    assert {each.item.name for each in found[Challenge.EVEN]} == set(CAST) - {KNIGHT.name}


def fair(setup, foe, side, chance):
    reports = list(make_fair(setup, foe, side, chance, fights=60, seconds=3600))
    assert all(each.done < each.total for each in reports[:-1])
    assert reports[-1].done == reports[-1].total
    return reports[-1].found


def test_more_foes_for_a_smaller_chance():
    setup = duel_setup(replace(WULF, health=6), replace(CAST["Frank"], health=4), "brawler")
    easy, hard = fair(setup, "Frank", "Wulf", 0.99), fair(setup, "Frank", "Wulf", 0.25)
    assert easy.count == 1 < hard.count
    assert hard.chance == pytest.approx(0.25, abs=0.25)
    assert hard.odds.fights == 60
    assert hard.setup.encounter.combatants[:2] == setup.encounter.combatants
    assert len(STYLES.begin(hard.setup).combatants) == 1 + hard.count


def test_a_crowd_is_thinned_even_if_one_is_too_many():
    setup = cast.add(duel_setup("Frank", "Minotaur", "brawler"), [CAST["Minotaur"]], "Minotaur", 3)
    found = fair(setup, "Minotaur", "Frank", 0.5)
    assert (found.count, len(found.setup.encounter.combatants)) == (1, 2)
    assert found.chance < 0.05


def test_no_more_than_there_is_room_for():
    huge = replace(CAST["Farmer"], size=type(WULF.size).HUGE, health=1, strength=1)
    places = {"one": {"at": (2, 5)}, "other": {"at": (9, 5)}}
    found = fair(duel_setup("Minotaur", huge, "brawler", map=("..",), **places), "Farmer", "Minotaur", 0.01)
    assert found.count < 6


def test_a_side_cannot_be_matched_against_itself():
    with pytest.raises(BadInput, match="fights against Frank"):
        make_fair(duel_setup("Wulf", "Frank"), "Frank", "Frank")


def test_foes_of_another_tier_make_it_fair_and_the_first_stays_as_he_is():
    setup, means = band(2, 2, ours=4, theirs=4), Means(number=False, armory=shipped_armory(), kept=1)
    found = last(make_fair(setup, "b0", "a", 0.99, fights=8, means=means, seconds=3600)).found
    kept, lowered = (found.setup.sheet(each) for each in found.setup.encounter.combatants[2:])
    assert kept == setup.sheet(setup.encounter.combatants[2])
    assert found.tiers == {STYLES.career.tier_of(lowered): 1}
    assert STYLES.career.tier_of(lowered) < 4
