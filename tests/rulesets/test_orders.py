"""What every order does alike, in every ruleset on the grid."""

from random import Random

import pytest
from msgspec import msgpack

from desktop_app.core.dice import Roller
from desktop_app.fight.position import Position
from desktop_app.fight.questions import Choice, Orders
from desktop_app.fight.stepper import Autopilot
from desktop_app.grid import moving, situation
from desktop_app.grid.march import quarry
from desktop_app.grid.order import WAIT, GridOrder, Wait
from desktop_app.grid.orders import Attack, Hold, Move
from desktop_app.grid.state import GridState
from desktop_app.rulesets.registry import ruleset_named
from tests.fights import Arena, man, played_out, restored, setup
from tests.rulesets.scenes import random_encounter, stock
from tests.rulesets.styles.test_properties import random_encounter as random_styles
from tests.rulesets.whims import check_bodies

GAMES = ["styles", "oldschool", "count", "knightly"]
pytestmark = pytest.mark.parametrize("game", GAMES)

_GEAR = {
    "styles": ("Longsword", "Hand axe", "Infantry shield"),
    "oldschool": ("Sword", "Short sword", "Shield"),
    "count": ("Sword", "Short sword", "Shield"),
    "knightly": ("Sword", "Axe", "Shield"),
}


def shield_bearer(game):
    gear, ruleset = stock(game)[1], ruleset_named(game)
    first, second, shield = (gear[name] for name in _GEAR[game])
    more = {"dexterity": 10, "hp": 50} if ruleset.sheet_ruleset == "oldschool" else {}
    return ruleset.sheet_type(name="Man", weapons=(first, second), shield=shield, **more)


def pair(game, tactics="brawler", *others, **options):
    """Bob faces west, so that his weapon side is to the north."""
    sheet = shield_bearer(game)
    men = man("Ann", sheet, "a", 50, 47, "E"), man("Bob", sheet, "b", 54, 50, "W", tactics=tactics)
    more = (man(name, sheet, side, x, y, facing) for name, side, x, y, facing in others)
    return Arena(*men, *more, ruleset=game, pushback=False, shield_slip=False, **options)


def scene_of(game, seed):
    return random_styles(seed) if game == "styles" else random_encounter(game, seed)


def misses(asked):
    """Old School rolls high to hit, and the others low."""
    rolls_high = asked.need is None or "armor class" in dict(asked.need.terms)
    return 1 if rolls_high else 19


def is_flanked(arena):
    return not situation.shield_counts(arena.state, arena["Bob"], arena["Ann"])


@pytest.mark.parametrize("order", [None, Hold(), Wait()])
def test_one_who_has_a_single_foe_turns_with_him_for_free(game, order):
    arena = pair(game)
    step = Move(to=(54, 46)) if game == "count" else Attack(("Bob",), to=(54, 46))
    arena.segment(orders={"Ann": step} | ({"Bob": order} if order else {}), otherwise=misses)
    assert (arena["Ann"].at, is_flanked(arena)) == ((54, 46), False)
    assert "turning" not in arena.log()


@pytest.mark.parametrize(
    "options",
    [
        {"tactics": "hold"},
        {"surprised": ("b",)},
    ],
    ids=["hold", "surprise"],
)
def test_hold_never_turns_and_nor_does_the_surprised(game, options):
    arena = pair(game, **options)
    arena.segment(orders={"Ann": Move(to=(54, 46))}, otherwise=misses)
    assert is_flanked(arena)


def test_a_second_man_can_flank(game):
    arena = pair(game, "brawler", ("Cid", "a", 50, 51, "E"))
    arena.segment(orders={"Ann": Move(to=(54, 46)), "Bob": Attack(("Cid",))}, otherwise=misses)
    assert is_flanked(arena)


def test_drawing_a_weapon_is_free_and_taking_one_back_costs_an_attack(game):
    arena = pair(game, "hold", ("Cid", "b", 46, 47, "E"))
    attacked = []
    for weapon in (1, 0, None, 2):  # the last is bare hands
        attacks = arena.segment(orders={"Ann": Attack(("Bob",), weapon=weapon)}, otherwise=misses)
        attacked.append(("Ann", "Bob") in attacks)
    assert attacked == [True, False, True, True]
    assert "costs an attack" in arena.assess("Ann", Attack(("Bob",), weapon=1)).note


class HelpUp(GridOrder, frozen=True, tag="help_up"):
    """The example in docs/development.md."""

    label = "Help up"
    hint = "Walk up to a fallen friend and pull him to his feet, in place of an attack"
    aim = "friend"
    attacks = False
    approaches = True

    @classmethod
    def is_offered(cls, state, figure):
        return any(each.prone and each.side == figure.side for each in state.fighting())

    def refusal(self, state, figure):
        return "" if state.combatants[self.targets[0]].prone else "he is standing already"

    def after_moving(self, state, figure):
        friend = quarry(state, figure)
        if friend and friend.prone and state.reaches(figure, friend):
            moving.stand_up(state, friend)


def test_a_new_order_needs_only_its_class_and_a_place_in_the_list(game, monkeypatch):
    ruleset = ruleset_named(game)
    monkeypatch.setattr(type(ruleset), "order_types", (*ruleset.order_types, HelpUp))
    sheet = shield_bearer(game)
    fallen = man("Cid", sheet, "a", 20, 35, condition={"prone": True})
    arena = Arena(man("Ann", sheet, "a", 20, 20), fallen, man("Bob", sheet, "b", 150, 150), ruleset=game)
    assert HelpUp in [verb.kind for verb in ruleset.verbs(arena.state, "Ann")]
    assert [each for each in ruleset.options(arena.state, "Ann") if isinstance(each, HelpUp)] == [
        HelpUp(("Cid",))
    ]
    arena.segment(orders={"Ann": HelpUp(("Cid",)), "Cid": Wait()})
    assert not arena["Cid"].prone
    assert restored(ruleset, arena.state).combatants["Ann"].order == HelpUp(("Cid",))


@pytest.mark.parametrize("seed", range(4))
def test_any_position_lists_options_and_can_be_played_on_in_several_ways(game, seed):
    random, ruleset = Random(seed), ruleset_named(game)
    position = Position(ruleset, ruleset.begin(scene_of(game, seed)))

    def any_answer(question):
        if isinstance(question, Orders):
            given = ruleset.orders(position.state, question.actors)
            name = random.choice(question.actors)
            return given | {name: random.choice(position.options(name))}
        if isinstance(question, Choice):
            return random.choice(position.options(question.actor))
        return Autopilot(ruleset, position.state, Roller(random.randrange(10**6)))(question)

    while position.question is not None and position.state.segment <= 3:
        before, answer = msgpack.encode(position.state), any_answer(position.question)
        position.after(any_answer(position.question))
        assert msgpack.encode(position.state) == before
        assert position.after(answer).state == position.after(answer).state
        position = position.after(answer)
    check_bodies(position.state)


def test_a_side_sees_no_hidden_foe_and_no_foes_order(game):
    sheet, ruleset = shield_bearer(game), ruleset_named(game)
    men = (
        man("Ann", sheet, "a", 20, 20),
        man("Bob", sheet, "b", 60, 20),
        man("Cid", sheet, "b", 20, 40, hidden=True),
    )
    position = Position(ruleset, ruleset.begin(setup(*men, ruleset=game)))
    assert {name for order in position.options("Ann") for name in order.targets} - {"Ann"} == {"Bob"}
    state = position.state.copy()
    state.combatants["Bob"].order = Attack(("Ann",))
    assert [(each.name, each.order) for each in state.seen_by("a").combatants.values()] == [
        ("Ann", WAIT),
        ("Bob", WAIT),
    ]
    assert state.seen_by("b") == state


@pytest.mark.parametrize("seed", range(6))
def test_the_rules_do_not_read_their_own_log(game, seed, monkeypatch):
    told, _ = played_out(scene_of(game, seed), seed)
    tell = GridState.tell

    def forget(state, event):
        tell(state, event)
        state.events.clear()

    monkeypatch.setattr(GridState, "tell", forget)
    assert played_out(scene_of(game, seed), seed) == (told, [])
