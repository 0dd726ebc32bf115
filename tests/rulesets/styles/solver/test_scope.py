"""Exact odds are claimed only for what the solver models in full."""

import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.core.errors import BadInput
from desktop_app.fight.chances import Unsolved
from desktop_app.fight.encounter import Entrant, Facing
from desktop_app.fight.events import Attack
from desktop_app.fight.state import Status
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.grid.body import Size
from desktop_app.grid.events import Fall, Trip
from tests.cast import CAST
from tests.duels import STYLES, duel

OPEN = STYLES.exact_odds(duel("Wulf", "Frank")).win
ASLANT = {"one": {"at": (30, 22), "facing": Facing.SE}, "other": {"at": (33, 25), "facing": Facing.NW}}


def field(row, elsewhere="......."):
    """They stand in the fourth square of `row`."""
    return (elsewhere, elsewhere, row, elsewhere)


def armed_with(**changes):
    return replace(CAST["Frank"], weapons=(replace(CAST["Frank"].weapons[0], **changes),))


def with_third(at, status):
    state = duel("Wulf", "Frank")
    entrant = Entrant(name="Hob", fighter="Farmer", side="Frank", at=at, facing=Facing.W)
    STYLES.enter(state, CAST["Farmer"], entrant)
    state.combatants["Hob"].status = status
    STYLES.mend(state, "Hob")
    return state


@pytest.mark.parametrize(
    ("changes", "because"),
    [
        ({"map": field("v......")}, "rubble or a drop"),
        ({"map": field("....o..")}, "rubble or a drop"),
        (ASLANT, "aslant"),
        ({"tactics": "hold", "one": {"facing": Facing.NE}}, "not face to face"),
        ({"one": {"condition": {"prone": True}}}, "Wulf is prone"),
        ({"one": {"condition": {"grapple": 1}}}, "Wulf is grappled"),
        ({"one": {"condition": {"disarm": 3}}}, "Wulf is losing his weapon"),
        ({"one": {"hidden": True}}, "before any duel"),
        ({"surprised": ("Frank",)}, "Frank is surprised"),
        ({"tactics": "brawler", "one": {"player": True}}, "need not keep to his tactics"),
    ],
)
def test_what_is_not_modelled_is_named(changes, because):
    with pytest.raises(Unsolved, match=because):
        STYLES.exact_odds(duel("Wulf", "Frank", **changes))


@pytest.mark.parametrize(
    "changes",
    [
        {"map": field("v#..b#o", "vvvvvvv")},
        {"map": field("...vv.."), "rules": {"pushback": False}},
        {**ASLANT, "rules": {"pushback": False}},
        {"one": {"condition": {"disarm": 2}}, "rules": {"disarm_points": 3}},
        {"rules": {"shortened_grip": True, "shield_bash": True}},
    ],
)
def test_what_cannot_matter_does_not(changes):
    assert STYLES.exact_odds(duel("Wulf", "Frank", **changes)).win == pytest.approx(OPEN)


@pytest.mark.parametrize(
    ("state", "because"),
    [
        (duel("Akhoi", "Robert"), "shooting"),
        (duel("Wulf", armed_with(damage=(None, 1, 1, 1))), "cannot wound"),
        (duel("Wulf", armed_with(combat=(None, 1, 1, 1, 1))), "change weapons"),
        (duel("Wulf", armed_with(spear=True), rules={"shortened_grip": True}), "shorten his grip"),
        (with_third((60, 5), Status.FIGHTING), "more than two"),
        (with_third((60, 26), Status.DOWN), "over Hob"),
    ],
)
def test_other_arms_and_other_people(state, because):
    with pytest.raises(Unsolved, match=because):
        STYLES.exact_odds(state)


def test_the_last_two_of_a_larger_fight_are_a_duel():
    found = STYLES.exact_odds(with_third((60, 5), Status.DOWN))
    assert found.win == pytest.approx(OPEN)
    assert found.down["Hob"] == 1


def test_brawlers_never_need_their_close_combat_values():
    pikeman = armed_with(combat=(None, 0, 1, 0, 0))
    assert STYLES.exact_odds(duel("Wulf", pikeman, "brawler")).win == pytest.approx(OPEN)


def test_two_who_never_meet_draw():
    assert STYLES.exact_odds(duel("Wulf", "Frank", "hold", one={"at": (2, 2)})).draw == 1


def anywhere(random):
    """Any two bodies and weapons, somewhere on a rough map; None if they cannot stand there."""

    def fighter(name):
        sheet = CAST[name]
        weapon = replace(sheet.weapons[0], length_ft=random.choice((0, 1, 2.5, 6, 18)))
        return replace(
            sheet, size=random.choice(list(Size)), weapons=(weapon,), left_handed=random.random() < 0.5
        )

    x, y, row = random.randrange(50), random.randrange(50), random.random()
    there = (
        (random.randrange(50), y) if row < 0.4 else (x, random.randrange(50)) if row < 0.8 else (x + 4, y + 3)
    )
    one, other = ({"at": at, "facing": random.choice(list(Facing))} for at in ((x, y), there))
    rows = tuple("".join(random.choices(".#ovb", (30, 1, 1, 1, 2), k=5)) for _ in range(5))
    rules = {"pushback": random.random() < 0.8, "engaged_step": random.choice((0, 5))}
    tactics = random.choices(("hold", "brawler", "duellist"), k=2)
    with suppress(BadInput):
        return duel(fighter("Wulf"), fighter("Mailed knight"), tactics, one, other, map=rows, rules=rules)


def test_wherever_odds_are_exact_the_ground_never_touches_a_blow():
    fought = 0
    for seed in range(150):
        state = anywhere(Random(seed))
        try:
            if not state or STYLES.exact_odds(state).draw == 1:
                continue
        except Unsolved:
            continue
        fought += 1
        events = play(STYLES, state, Autopilot(STYLES, state, Roller(seed)))
        attacks = [each for each in events if isinstance(each, Attack)]
        assert {each.segment for each in attacks} == set(range(attacks[0].segment, state.segment)), seed
        for label in {label for each in attacks for label, _ in each.terms}:
            assert re.fullmatch("base|(duel|close) (attack|defense)|(foe's )?wounds", label), seed
        assert not any(isinstance(each, Fall | Trip) for each in events), seed
    assert fought > 20
