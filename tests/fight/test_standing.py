"""Orders that stand from one segment to the next, and modifiers that lapse."""

import pytest

from desktop_app.fight.overrides import Amend
from desktop_app.grid.orders import Attack, Hold, Shoot, Wait
from desktop_app.rulesets.styles.charge import Charge
from tests.fights import Arena, man, reopened, session, setup


def skirmish(sheet="Wulf"):
    foes = man("Near", "Frank", "B", 60, 50), man("Far", "Frank", "B", 150, 50)
    return session(setup(man("Me", sheet, "A", 20, 50, "E", player=True, tactics="brawler"), *foes))


def test_an_attack_stands_until_the_foe_is_out():
    fight = skirmish()
    fight.order("Me", Attack(("Far",), drop=("shield",)))
    fight.finish_segment()
    fight = reopened(fight)
    fight.finish_segment()
    assert (fight.prompt.orders, fight.prompt.given) == ({"Me": Attack(("Far",))}, {"Me"})
    fight.overrule(Amend(("Far",), {"status": "fled"}, "Far runs off"))
    assert (fight.prompt.orders, fight.prompt.given) == ({"Me": Attack(("Near",))}, set())


@pytest.mark.parametrize(("order", "then"), [(Hold(), Hold()), (Wait(), None), (None, None)])
def test_a_new_order_replaces_one_that_stands(order, then):
    fight = skirmish()
    fight.order("Me", Attack(("Far",)))
    fight.finish_segment()
    fight.order("Me", order)
    fight.finish_segment()
    assert (fight.prompt.orders["Me"] if fight.prompt.given else None) == then


def test_a_charge_goes_on_as_an_attack():
    arena = Arena(man("Me", "Wulf", "A", 20, 50, "E"), man("Foe", "Frank", "B", 50, 50))
    assert arena.ruleset.carry_on(arena.state, "Me", Charge(("Foe",))) == Attack(("Foe",))


def test_an_archer_holds_while_he_reloads_and_then_shoots_on():
    fight = skirmish("Robert")
    fight.order("Me", Shoot(("Far",)))
    fight.finish_segment()
    fight.overrule(Amend(("Me",), {"ready_at": 3}, "The string slips"))
    assert fight.prompt.orders["Me"] == Hold()
    fight.finish_segment()
    assert fight.prompt.orders["Me"] == Shoot(("Far",))


def test_the_computer_drops_an_order_that_stood_when_it_takes_over():
    fight = skirmish()
    fight.order("Me", Hold())
    fight.finish_segment()
    fight.overrule(Amend(("Me",), {"player": False}, "the computer plays"))
    fight.finish_segment()
    assert fight.state.combatants["Me"].at != (20, 50)


def test_a_correction_keeps_orders_as_they_stood_and_as_they_were_changed():
    fight = skirmish("Robert")
    fight.order("Me", Shoot(("Far",)))
    fight.finish_segment()
    fight.finish_segment()
    fight.order("Me", Hold())
    fight.finish_segment()
    fight.correct(0, 20)
    assert (fight.state.segment, fight.prompt.orders, fight.prompt.given) == (4, {"Me": Hold()}, {"Me"})


@pytest.mark.parametrize(
    ("sides", "strays", "risk"), [("AAA", 0.75, 0.75), ("AB", 0.5, 0.25), ("B", 0.25, 0)]
)
def test_a_shot_into_a_crowd_is_forecast_with_its_true_chance_and_its_risk(sides, strays, risk):
    pair = man("Me", "Robert", "A", 20, 50, "E"), man("Foe", "Frank", "B", 60, 50)
    places = (60, 46), (60, 54), (64, 50)
    crowd = [man(f"C{at}", "Farmer", side, *at) for side, at in zip(sides, places, strict=False)]
    alone, found = (Arena(*men).assess("Me", Shoot(("Foe",))) for men in (pair, (*pair, *crowd)))
    assert found.prospects[0].chance == pytest.approx(alone.prospects[0].chance * (1 - strays))
    assert found.risk == risk
    assert (f"{risk:.0%} to hit a friend" in found.note) == bool(risk)
