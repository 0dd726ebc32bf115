"""The melee: room, sweeping blows, closing in, hiding and flight."""

from msgspec.structs import replace

from desktop_app.grid.bearing import direction
from desktop_app.grid.order import Wait
from desktop_app.grid.orders import Attack, BreakOff, Flee, Hold, Move
from desktop_app.rulesets.styles.charge import Charge
from tests.cast import CAST
from tests.fights import OPEN, Arena, man, terms

RING = [(5, 0), (-5, 0), (0, 5), (3, 3), (-3, 3), (3, -3), (-3, -3), (0, -5)]


def ringed(count, sheet="Wulf", foes="Farmer", y=55, **options):
    around = [
        man(f"F{n}", foes, "b", 55 + x, y + dy, direction((x, dy), (0, 0)))
        for n, (x, dy) in enumerate(RING[:count])
    ]
    return Arena(man("Hero", sheet, "a", 55, y, "S"), *around, frontage=False, **options)


def attackers(attacks):
    return [actor for actor, target in attacks if target == "Hero"]


def test_six_can_get_at_a_man_and_latecomers_wait():
    arena = ringed(8)
    assert attackers(arena.segment(orders={"F0": Wait()})) == ["F1", "F2", "F3", "F4", "F5", "F6"]
    assert "F0" not in attackers(arena.segment())


def test_a_wall_at_his_back_leaves_room_for_four():
    assert len(attackers(ringed(5, y=2).segment())) == 4
    assert len(attackers(ringed(5, y=3).segment())) == 5


def test_close_combat_halves_the_room_and_those_in_it_support_their_leader():
    arena = ringed(6)
    arena.segment({"F0": [1], "F1": [1]}, choices={"F0": "switch", "F1": "switch"})
    attacks = arena.segment({"Hero": [1], "F0": [6]})
    assert attackers(attacks) == ["F0", "F2"]
    assert terms(attacks["F0", "Hero"])["support"] == 1
    assert attacks["F2", "Hero"].style == "melee"
    assert "outside" in arena.assess("Hero", Hold(("F2",))).refusal


def test_a_switch_fails_when_there_is_no_room():
    arena = ringed(4)
    names = ["F0", "F1", "F2", "F3"]
    arena.segment({name: [1] for name in names}, choices=dict.fromkeys(names, "switch"))
    assert arena.state.bout_of["Hero"].others == ("F0", "F1", "F2")


def test_the_next_to_have_closed_succeeds_a_leader_who_leaves():
    arena = ringed(2)
    arena.segment({"F0": [1], "F1": [1]}, choices={"F0": "switch", "F1": "switch"})
    arena.segment({"Hero": [6], "F0": [1]}, {"F0": Hold(yields=True)})
    assert "support" not in terms(arena.segment()["F1", "Hero"])


def test_two_who_close_with_each_other_make_one_pair():
    arena = ringed(3)
    arena.segment({"Hero": [1], "F0": [1]}, {"Hero": Hold(("F0",))}, {"Hero": "switch", "F0": "switch"})
    assert [set(bout.members) for bout in arena.state.bouts] == [{"Hero", "F0"}]


def test_one_who_goes_down_still_strikes_in_that_segment():
    arena = ringed(2, foes=replace(CAST["Farmer"], health=1))
    attacks = arena.segment({"Hero": [1, 5], "F0": [1, 1]})
    assert (attacks["F0", "Hero"].damage, arena["F0"].status) == (1, "down")
    assert "wounds" not in terms(attacks["F0", "Hero"])


def test_a_sweep_takes_as_many_as_the_difference_in_size():
    wolves = ringed(3, "Minotaur", "Wolf")
    assert len(wolves.assess("Hero", Attack(("F0", "F1"))).prospects) == 2
    assert "3 sizes larger" in wolves.assess("Hero", Attack(("F0", "F1", "F2"))).refusal
    assert ringed(2, "Minotaur").assess("Hero", Attack(("F0", "F1"))).refusal


def test_foes_may_strike_one_who_flees_from_his_rear_and_then_he_is_gone():
    arena = ringed(3)
    attacks = arena.segment(orders={"Hero": Flee()}, choices={"F1": "spare"})
    assert attackers(attacks) == ["F0", "F2"]
    assert terms(attacks["F2", "Hero"])["past the shield"] == 2
    assert (arena["Hero"].status, arena.state.outcome.winner) == ("fled", "b")


def test_one_who_breaks_off_stays_in_the_fight():
    arena = ringed(1)
    assert "at most 5'" in arena.assess("Hero", Move(to=(20, 55))).refusal
    assert attackers(arena.segment(orders={"Hero": BreakOff(to=(20, 55))})) == ["F0"]
    assert (arena["Hero"].at, arena["Hero"].status) == ((20, 55), "fighting")


def test_a_hidden_fighter_is_ignored_until_he_strikes():
    arena = Arena(
        man("Hero", "Wulf", "a", 55, 55, tactics="brawler"),
        man("Lurker", "Frank", "b", 55, 50, "S", hidden=True),
        map=OPEN,
    )
    assert not arena.segment(orders={"Lurker": Wait()})
    assert arena.assess("Hero", Attack(("Lurker",))).refusal == "he sees nobody there"
    assert list(arena.segment()) == [("Lurker", "Hero")]
    assert not arena["Lurker"].hidden


def test_an_engaged_archer_draws_his_other_weapon_or_uses_his_hands():
    armed = replace(CAST["Robert"], weapons=CAST["Robert"].weapons + CAST["Wulf"].weapons)
    for sheet, attack in ((CAST["Robert"], 4), (armed, 6)):
        assert terms(ringed(2, sheet).segment()["Hero", "F0"])["melee attack"] == attack


def test_chargers_and_the_melee_share_the_room_around_a_man():
    def with_a_charger():
        ring = [
            man(f"F{n}", "Farmer", "b", 55 + x, 55 + y, direction((x, y), (0, 0)))
            for n, (x, y) in enumerate(RING[:6])
        ]
        charger = man("Late", "Frank", "b", 55, 15, "S")
        return Arena(man("Hero", "Wulf", "a", 55, 55, "S"), *ring, charger, frontage=False)

    charge = {"Late": Charge(("Hero",))}
    assert attackers(with_a_charger().segment(orders=charge)) == ["Late", "F0", "F1", "F2", "F3", "F4"]
    arena = with_a_charger()
    arena.segment()
    assert attackers(arena.segment(orders=charge)) == ["F0", "F1", "F2", "F3", "F4", "F5"]
