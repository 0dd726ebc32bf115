"""A pin lasts while somebody holds the man down, or until he is bound or yields."""

import pytest
from msgspec.structs import replace

from desktop_app.fight.overrides import Join, Leave, overrule
from desktop_app.grid.orders import Attack, Hold, Move
from desktop_app.rulesets.styles.pinning import Bind
from desktop_app.rulesets.styles.state import Bout
from tests.cast import CAST
from tests.fights import Arena, man


def pinned(pinner="Wulf", friend_at=(150, 150), **choices):
    """Frank has just been pinned, and his friend Hob fights on."""
    arena = Arena(
        man("Ann", pinner, "a", 50, 50, "E", tactics="brawler"),
        man("Frank", "Frank", "b", 54, 50, "W", condition={"grapple": 13}),
        man("Hob", "Farmer", "b", *friend_at, "E"),
    )
    arena.state.add_bout(Bout(True, "Frank", ("Ann",), holder="Ann"))
    arena.segment(choices=choices)
    return arena


@pytest.mark.parametrize("order", [Attack(("Hob",)), Move(to=(30, 50))])
def test_he_fights_on_from_the_ground_once_his_foe_walks_off(order):
    arena = pinned()
    assert arena["Frank"].status == "pinned"
    arena.segment(orders={"Ann": order})
    assert (arena["Frank"].status, arena["Frank"].prone, arena["Frank"].grapple) == ("fighting", True, 0)


def test_he_stays_down_while_he_is_held():
    arena = pinned()
    for _ in range(2):
        arena.segment(orders={"Ann": Hold()})
    assert arena.ruleset.status_words(arena.state, "Frank") == ["pinned", "not yet bound"]


def test_the_computer_binds_him_and_may_then_walk_off():
    arena = pinned()
    assert Bind(("Frank",)) in arena.ruleset.options(arena.state, "Ann")
    arena.segment()
    arena.segment()
    assert arena["Ann"].at != (50, 50)
    assert arena.ruleset.status_words(arena.state, "Frank") == ["pinned", "bound"]


def test_a_wound_interrupts_the_binding_and_a_blow_at_another_lets_him_go():
    arena = pinned(friend_at=(46, 50))
    arena.state.add_bout(Bout(False, "Ann", ("Hob",), holder="Hob"))
    arena.segment(otherwise=lambda asked: 1)
    assert arena["Ann"].wounds
    assert "Frank" in arena.state.pins
    while not arena.segment(orders={"Ann": Attack(("Hob",))}).get(("Ann", "Hob")):
        pass
    assert arena["Frank"].fighting


def test_a_beast_can_only_hold_him():
    arena = pinned(replace(CAST["Wolf"], beast=True))
    arena.segment()
    assert "Ann holds down Frank" in arena.log()
    assert "Frank" in arena.state.pins


def test_he_may_yield():
    assert pinned(Frank="yield")["Frank"].status == "yielded"


def test_he_gets_free_if_the_game_master_takes_his_holder_out():
    arena = pinned()
    overrule(arena.ruleset, arena.state, Join(CAST["Wulf"], (man("Far", "Wulf", "a", 10, 10)[1],)))
    overrule(arena.ruleset, arena.state, Leave("Ann"))
    arena.segment()
    assert arena["Frank"].fighting
