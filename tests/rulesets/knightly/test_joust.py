import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fate
from desktop_app.fight.overrides import Amend, Join, Leave, overrule
from desktop_app.grid.body import Size
from desktop_app.grid.orders import Attack
from desktop_app.rulesets.careers.aftermath import Aftermath
from desktop_app.rulesets.knightly.tilting import RunPass, Withdraw
from tests.fights import man, played_out, setup
from tests.rulesets.knightly.lists import SHIPPED, Lists, duel, knight

RIDER = knight("Sword", "Lance", "Chain", "Shield", "Charger", horsemanship=10)
FIELD = ["." * 12] * 5
LIGHT, HEAVY = [1] * 6, [5] * 6  # less than his SIZ, and more than twice it


def scene(ann=RIDER, bob=RIDER, *more, at=(105, 25), map=FIELD, **rules):
    riders = man("Ann", ann, "West", 15, 25, "E"), man("Bob", bob, "East", *at, "W")
    return setup(*riders, *more, map=map, ruleset="knightly", **{"joust_passes": 3} | rules)


def joust(*sheets, **options):
    return Lists(scene(*sheets, **options))


def lines(lists):
    return [lists.state.words(each) for each in lists.events]


def test_they_strike_once_change_ends_and_have_fresh_lances():
    lists = joust()
    rolls = lists.round(Ann=[7, *LIGHT])
    assert {pair: (each.style, each.need) for pair, each in rolls.items()} == {
        ("Ann", "Bob"): ("charge", 15),
        ("Bob", "Ann"): ("charge", 15),
    }
    assert [(each.at, each.facing) for each in (lists["Ann"], lists["Bob"])] == [
        ((105, 25), "W"),
        ((15, 25), "E"),
    ]
    assert (lists["Ann"].in_hand.name, lists["Ann"].sheet.weapons) == ("Lance", RIDER.weapons)
    assert "Pass 1 of 3 is run. Lances broken: Ann 1, Bob 0." in lines(lists)
    assert lists.ruleset.status_words(lists.state, "Ann") == ["pass 2 of 3", "1 lance broken"]


@pytest.mark.parametrize(("blunted", "wound", "glory"), [(True, 5, 3), (False, 20, 25)])
def test_a_blunted_lance_does_half_damage_and_unhorses_as_well(blunted, wound, glory):
    lists = joust(RIDER, replace(RIDER, con=30), blunted=blunted)
    lists.round(Ann=[8, *HEAVY])
    assert [points for _, points in lists.injuries("Bob")] == [wound, 1]  # and the fall
    assert (lists.state.outcome.winner, lists.state.outcome.why) == ("West", "Bob is unhorsed")
    assert (lists["Ann"].glory, lists["Bob"].glory) == (glory, 0)


def test_unhorsing_beats_any_number_of_lances():
    lists = joust()
    lists.round(Ann=[7, *LIGHT])
    lists.round(Ann=[7, *LIGHT])
    lists.round(Bob=[8, *HEAVY])
    assert lists.state.outcome.winner == "East"


def test_more_lances_win_and_a_fumble_breaks_none_that_counts():
    lists = joust()
    lists.round(Ann=[7, *LIGHT], Bob=[20])
    lists.round(Bob=[20])
    assert lists.state.outcome is None
    lists.round(Bob=[8, *LIGHT])
    assert lists.state.outcome.why == "both have kept their seats, and Ann has broken 1 lance to 0"


def test_equal_lances_are_a_draw_and_a_near_miss_pushes_nobody():
    lists = joust(joust_passes=1)
    lists.round(Ann=[16])
    assert (lists.state.outcome.winner, lists["Ann"].glory) == (None, 0)
    assert not any("push" in line for line in lines(lists))


def test_he_runs_the_pass_or_withdraws():
    lists = joust()
    assert lists.ruleset.options(lists.state, "Ann") == [RunPass(), Withdraw()]
    assert "runs the pass" in lists.assess("Ann", Attack(("Bob",))).refusal
    assert "lances" in lists.assess("Ann", RunPass(weapon=0)).refusal
    (prospect,) = lists.assess("Ann", RunPass()).prospects
    assert (prospect.need.value, prospect.note) == (15, "damage 6d6, halved; against the foe's 15")
    assert lists.round({"Ann": Withdraw()}) == {}
    assert (lists.state.outcome.winner, lists.state.outcome.why) == ("East", "Ann has withdrawn")
    assert duel().assess("Ann", RunPass()).refusal
    assert duel().assess("Ann", Withdraw()).refusal


@pytest.mark.parametrize(
    ("made", "why"),
    [
        (scene(RIDER, RIDER, man("Cid", RIDER, "East", 105, 40)), "two riders, and this encounter has 3"),
        (scene(RIDER, replace(RIDER, on_foot=True)), "Bob is on foot"),
        (scene(knight("Sword", "Charger")), "Ann has none"),
        (scene(at=(50, 25)), "at least 50' apart, and these are 35'"),
        (scene(map=[".....#......"] * 5), "straight, clear run"),
        (scene(map=[".....x......"] * 5), "straight, clear run"),
        (scene(surprised=("East",)), "Bob cannot be hidden, surprised or unaware"),
    ],
)
def test_what_cannot_be_a_joust_is_refused(made, why):
    with pytest.raises(BadInput, match=why):
        Lists(made)


def test_the_printed_matchups_are_those_of_a_pass():
    lists = joust()
    rows = [row for table in lists.ruleset.matchups(lists.state) for row in table.rows]
    assert [[cell.text for cell in row.cells[:2]] for row in rows] == [["15", "6d6, halved"]] * 2


def test_a_mount_may_be_a_fighter():
    horse = replace(SHIPPED["Wild boar"], size=Size.LARGE)
    lists = Lists(
        man("Ann", RIDER, "West", 15, 25, "E"),
        man("Bob", RIDER, "East", 105, 25, "W", rides="Bayard"),
        man("Bayard", horse, "East", 105, 25, "W"),
        map=FIELD,
        ruleset="knightly",
        joust_passes=3,
    )
    lists.round()
    assert lists["Bayard"].at == lists["Bob"].at == (15, 25)
    lists.round(Ann=[8, *HEAVY])
    assert lists.state.outcome.why == "Bob is unhorsed"


def test_the_game_master_may_step_in_but_nobody_may_join():
    lists = joust()
    with pytest.raises(BadInput, match="nobody can join"):
        overrule(lists.ruleset, lists.state, Join(RIDER, (man("Cid", RIDER, "East", 60, 5)[1],)))
    overrule(lists.ruleset, lists.state, Amend(("Bob",), {"at": (30, 25)}, what="a ruling"))
    assert "at least 50' apart" in lists.assess("Ann", RunPass()).note
    assert lists.round() == {}
    overrule(lists.ruleset, lists.state, Leave("Bob"))
    assert lists.state.outcome.winner == "West"


@pytest.mark.parametrize("dice", [{"Ann": [8, *HEAVY]}, {"Ann": [15, *HEAVY], "Bob": [19, 6]}])
def test_nobody_is_taken_or_looted_but_injuries_and_glory_stay(dice):
    lists = joust()
    lists.round(**dice)
    aftermath = Aftermath(lists.ruleset, scene(), lists.state, {})
    aftermath.choices.kept, aftermath.choices.healers = {"Ann", "Bob"}, {"Bob": ""}
    ann, bob = (each.sheet for each in aftermath.updates().values())
    assert (ann.glory, bob.fate, aftermath.piles()) == (3, Fate.FREE, [])
    assert bob.injuries == lists["Bob"].injuries != ()
    assert (ann.weapons, bob.horse) == (RIDER.weapons, RIDER.horse)


@pytest.mark.parametrize("at", [(105, 25), (60, 47), (100, 2), (65, 25)])
def test_every_joust_ends_within_its_passes_at_any_angle(at):
    for seed in range(25):
        state, events = played_out(scene(at=at, blunted=seed % 2 == 0), seed)
        assert state.outcome
        assert 1 <= state.passes_run == state.segments_played <= 3
        assert {each.need for each in events if hasattr(each, "opposed")} == {15}
