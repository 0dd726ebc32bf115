"""One order for several, orders that stand, and how few inputs a segment takes."""

import pytest

from desktop_app.grid import orders
from tests.ui.encounter.scenes import entrant, pick, ranks, scene
from tests.ui.map.pointer import hover, point
from tests.ui.player import click, press, trigger


def ours(window):
    return [each for each in window.play.state.combatants.values() if each.player]


@pytest.mark.parametrize("seed", range(4))
def test_a_segment_for_seven_takes_five_inputs_or_fewer(fight, seed):
    window = fight(ranks(7, apart=5), seed)
    play, asked = window.play, set()
    while not play.state.outcome and (segment := play.state.segment) <= 4:
        foe = next(each for each in play.state.fighting() if not each.player)
        inputs = [lambda: pick(window, "Us"), lambda at=foe.at: point(window.stage.view, at)]
        for each in inputs:
            each()
        assert {
            order.targets for name, order in play.awaited.orders.items() if name in play.awaited.given
        } == {(foe.name,)}
        count = len(inputs)
        while play.state.segment == segment:
            if window.bar.panel is window.bar.choice:
                asked.add(play.session.prompt.choice.purpose.key)
            press("A" if window.bar.panel is window.bar.choice else "Space")
            count += 1
        assert count <= 5
    assert "blow" in asked


def test_a_standing_answer_serves_all_until_it_is_taken_back(fight, reopen):
    window = fight(ranks(7, apart=5))
    press("Space")
    click(window, "Always impact")
    while window.play.state.segment == 1:
        press("Space")
    window = reopen(window.play.id)
    press("Shift+Space")
    blows = [e.do for e in window.play.session.events if hasattr(e, "do") and e.actor.startswith("Us")]
    assert len(blows) > 3
    assert set(blows) == {"impact"}
    trigger(window.commands.menus["Play"], "Ask me again")
    while window.bar.panel is window.bar.orders:
        press("Space")
    assert window.play.session.prompt.choice.routine
    assert not window.play.session.standing_answers()


def test_each_attacks_in_his_own_way_and_one_step_takes_it_back(fight):
    men = entrant("Robert", "A", (5, 25), player=True), entrant("Wulf", "A", (5, 35), player=True)
    window = fight(scene(*men, entrant("Frank", "B", (65, 25), "W")))
    press("Ctrl+A")
    hover(window.stage.view, (65, 25))
    assert window.bar.orders.outlook.text() == "Shoot Frank (1); Attack Frank (1)."
    point(window.stage.view, (65, 25))
    assert window.play.awaited.orders == {
        "Robert": orders.Shoot(("Frank",)),
        "Wulf": orders.Attack(("Frank",)),
    }
    press("Ctrl+Z")
    assert not window.play.awaited.given


def test_a_line_is_formed_far_off_and_then_held(fight, reopen):
    window = fight(ranks(4, apart=170, rows=("." * 20,) * 5))
    press("Ctrl+A", "L")
    window.ordering.point((130, 20), "")
    press("Space")
    assert all(each.at[0] < 130 for each in ours(window))
    window = reopen(window.play.id)
    press(*["Space"] * 7)
    assert [each.at for each in ours(window)] == [(130, y) for y in range(ours(window)[0].at[1], 99, 5)][:4]
    assert {each.facing for each in ours(window)} == {"E"}
    assert set(window.play.awaited.orders.values()) == {orders.Hold()}
    press("Ctrl+A")
    click(window, "As suggested")
    press("Space")
    assert not window.play.awaited.given


def test_those_who_cannot_keep_their_orders_and_are_named(fight):
    men = entrant("Wulf", "A", (22, 25), player=True), entrant("Farmer", "A", (5, 45), player=True)
    window = fight(scene(*men, entrant("Frank", "B", (26, 25), "W")))
    press("Ctrl+A")
    window.ordering.point((5, 5), "")
    assert window.play.awaited.given == {"Farmer"}
    assert window.notice.words.text().startswith("Wulf cannot do that. Wulf: he is engaged")


def test_a_far_move_goes_on_and_then_the_suggestion_returns(fight):
    men = entrant("Wulf", "A", (5, 5), player=True), entrant("Frank", "B", (195, 45), tactics="hold")
    window = fight(scene(*men, rows=("." * 20,) * 5))
    window.ordering.point((150, 5), "")
    assert "goes on next segment" in window.bar.orders.outlook.text()
    while window.play.awaited.given:
        press("Space")
    assert ours(window)[0].at == (150, 5)
    assert window.play.awaited.orders["Wulf"] == orders.Attack(("Frank",))
