"""What each kind of spell does, in both games."""

import pytest
from msgspec.structs import replace

from desktop_app.core.sheet import Pronoun
from desktop_app.fight.overrides import Amend, overrule
from desktop_app.fight.state import Status
from desktop_app.grid.order import Wait
from desktop_app.rulesets.oldschool.casting import order_for
from desktop_app.rulesets.oldschool.events import Saved
from desktop_app.rulesets.oldschool.free_casting import Cast
from tests.fights import OPEN, man
from tests.rulesets.oldschool.company import SPELLS, Bout, caster, fighter, pair
from tests.rulesets.whims import check_bodies

pytestmark = pytest.mark.parametrize("game", ["oldschool", "count"])
MAN = fighter()


def cast(name, *targets):
    return {"Ann": order_for(SPELLS[name])(targets, called=name)}


def field(game, ann, map=OPEN, **others):
    """Ann is at (10, 45). Each of the others is a sheet, a side and how far east of her he stands."""
    men = (man(name, sheet, side, 10 + feet, 45, "W") for name, (sheet, side, feet) in others.items())
    return Bout(man("Ann", ann, "a", 10, 45, "E"), *men, ruleset=game, map=map)


def amend(fight, name, **changes):
    overrule(fight.ruleset, fight.state, Amend((name,), changes, ""))


def test_a_missile_never_misses_and_its_uses_run_out(game):
    fight = field(game, caster("Magic missile", uses=2), Bob=(MAN, "b", 100))
    order = cast("Magic missile", "Bob")
    assert fight.assess("Ann", order["Ann"]).note == "d6+1 damage; 2 casts left"
    for roll in (3, 6):
        fight.round(order, Ann=[roll])
    assert fight["Bob"].wounds == 11
    assert fight.assess("Ann", order["Ann"]).refusal == "he has no Magic missile left today"


def test_a_fireball_is_a_die_a_level_on_friend_and_foe_and_a_save_halves_it(game):
    others = {"Bob": (MAN, "b", 60), "Cid": (MAN, "b", 80), "Far": (MAN, "b", 85), "Pal": (MAN, "a", 45)}
    fight = field(game, caster("Fireball", level=5), **others)
    assert "his friend Pal" in fight.assess("Ann", cast("Fireball", "Bob")["Ann"]).note
    fight.round(cast("Fireball", "Bob"), Ann=[3] * 5, Bob=[15], Cid=[16])
    assert [fight[name].wounds for name in ("Ann", *others)] == [0, 15, 7, 0, 15]


def test_a_wall_shelters_from_a_blast(game):
    rows = ["......#....."] * 9
    fight = field(game, caster("Hailstorm"), rows, Bob=(MAN, "b", 48), Cid=(MAN, "b", 62))
    fight.round(cast("Hailstorm", "Bob"))
    assert (fight["Bob"].wounds, fight["Cid"].wounds) == (4, 0)


def test_sleep_takes_effect_before_its_target_acts(game):
    fight = Bout(pair(game, caster("Sleep"), MAN))
    assert fight.round(cast("Sleep", "Bob")) == []
    assert (fight["Bob"].conditions(), fight.state.outcome.winner) == (["asleep"], "West")
    assert "spellbound" in fight.state.outcome.why


def test_sleep_spares_those_who_save_and_those_over_4_hit_dice(game):
    others = {"Bob": (MAN, "b", 60), "Cid": (MAN, "b", 65), "Troll": (fighter(hit_dice=5), "b", 70)}
    fight = field(game, caster("Sleep"), **others)
    fight.round(cast("Sleep", "Bob"), Bob=[15], Cid=[16])
    assert [fight[name].fighting for name in others] == [False, True, True]
    assert [each.actor for each in fight.told(Saved)] == ["Bob", "Cid"]


def test_a_sleeper_whom_the_game_master_wakes_is_prone(game):
    fight = field(game, caster("Sleep"), Bob=(MAN, "b", 60), Cid=(MAN, "b", 100))
    fight.round(cast("Sleep", "Bob"))
    amend(fight, "Bob", status="fighting")
    assert (fight["Bob"].fighting, fight["Bob"].prone, fight["Bob"].binding) == (True, True, None)


def test_a_hold_wears_off(game):
    brief = replace(caster("Hold person"), spells=(replace(SPELLS["Hold person"], rounds=2),))
    fight = field(game, brief, Bob=(MAN, "b", 60), Cid=(MAN, "b", 100))
    fight.round(cast("Hold person", "Bob"))
    assert fight["Bob"].conditions() == ["held"]
    fight.round()
    assert (fight["Bob"].standing, fight["Bob"].enchantments) == (True, ())
    assert "Bob can move again" in fight.log()


def test_a_ward_is_not_doubled_and_lasts_its_rounds(game):
    fight = Bout(pair(game, caster("Ward", uses=2), MAN))
    quiet = {"Ann": Wait()}
    needs = [fight.round(orders)[0].need for orders in [cast("Ward")] * 2 + [quiet] * 10]
    assert needs == [14] * 11 + [10]


def test_his_status_counts_a_ward_in_his_armor_class(game):
    fight = Bout(pair(game, caster("Ward"), MAN))
    fight.round(cast("Ward"))
    assert {"AC 5", "0 spells left"} <= set(fight.ruleset.status_words(fight.state, "Ann"))


def test_a_blessing_is_for_friends_nearby_and_a_curse_for_a_foe(game):
    others = {"Pal": (MAN, "a", 15), "Bob": (MAN, "b", 20), "Far": (MAN, "a", 90)}
    fight = field(game, caster("Bless", "Curse", level=6), **others)
    amend(fight, "Pal", facing="E")
    fight.round(cast("Bless"))
    attacks = fight.round(cast("Curse", "Bob"))
    assert {each.actor: each.need for each in attacks} == {"Pal": 9, "Bob": 14}
    assert [len(fight[name].modifiers) for name in ("Ann", "Far")] == [1, 0]


def test_a_healer_walks_up_to_a_friend_who_is_down_and_brings_him_round(game):
    fight = field(game, caster("Cure wounds"), Pal=(MAN, "a", 30), Bob=(MAN, "b", 150))
    amend(fight, "Pal", wounds=51)
    if game == "count":  # where walking takes the whole turn
        fight.round(cast("Cure wounds", "Pal"))
        assert (fight["Pal"].status, len(fight["Ann"].spells_ready())) == (Status.DOWN, 1)
    fight.round(cast("Cure wounds", "Pal"), Ann=[4])
    assert (fight["Pal"].hp, fight["Pal"].fighting, fight["Pal"].prone) == (4, True, True)
    check_bodies(fight.state)


def test_healing_stops_at_his_full_hit_points(game):
    fight = field(game, caster("Cure wounds", wounds=2), Bob=(MAN, "b", 150))
    fight.round(cast("Cure wounds", "Ann"), Ann=[6])
    assert fight["Ann"].hp == 50


@pytest.mark.parametrize("free", [True, False], ids=["with 0 dice", "from the sheet"])
@pytest.mark.parametrize(("ruling", "blows"), [("asleep", 0), ("held", 0), ("go_on", 1)])
def test_the_round_pauses_for_the_game_master_before_the_target_acts(game, free, ruling, blows):
    fight = Bout(pair(game, fighter(dexterity=12) if free else caster("Charm"), MAN))
    order = {"Ann": Cast(("Bob",), amounts=(0, 6, 0), called="Sleep")} if free else cast("Charm", "Bob")
    assert len(fight.round(order, {"Ann": ruling})) == blows
    assert fight.offered["Ann"] == ("go_on", "asleep", "held")


def test_there_is_nothing_to_rule_on_after_a_save(game):
    fight = field(game, caster("Charm"), Bob=(MAN, "b", 60))
    fight.round(cast("Charm", "Bob"), Bob=[16])
    assert (fight.offered, fight["Ann"].spells_ready()) == ({}, [])


def test_she_keeps_a_spell_whose_target_has_fallen(game):
    ann = caster("Magic missile", pronoun=Pronoun.SHE)
    quick = caster("Magic missile", dexterity=18)
    fight = field(game, ann, Pal=(quick, "a", 80), Bob=(fighter(hp=1), "b", 60), Cid=(MAN, "b", 150))
    order = cast("Magic missile", "Bob")
    fight.round(order | {"Pal": order["Ann"]})
    assert len(fight["Ann"].spells_ready()) == 1
    assert any("keeps her Magic missile" in fight.state.words(each) for each in fight.events)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (cast("Sleep", "Bob"), "no such spell"),
        (cast("Web", "Bob"), "30'"),
        (cast("Hold person", "Troll"), "more than 4 levels or hit dice"),
        (cast("Hold person", "Bob", "Cid", "Troll"), "2 targets at most"),
        (cast("Cure wounds", "Bob"), "side"),
    ],
)
def test_a_refusal_says_why(game, order, refusal):
    others = {"Bob": (MAN, "b", 60), "Cid": (MAN, "b", 70), "Troll": (fighter(hit_dice=5), "b", 80)}
    fight = field(game, caster("Web", "Hold person", "Cure wounds"), **others)
    assert refusal in fight.assess("Ann", order["Ann"]).refusal
