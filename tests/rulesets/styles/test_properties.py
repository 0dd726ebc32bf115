"""What holds in every encounter, tried on random ones."""

from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.answers import RollsPrompt
from desktop_app.fight.events import Attack
from desktop_app.fight.map import Map
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.grid.bearing import EIGHTHS, FACINGS
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST
from tests.fights import man, played_out, reopened, session, setup, with_all
from tests.rulesets.whims import check_bodies, whimsical

STYLES = ruleset_named("styles")
SIDE = 5  # squares each way
SEEDS = range(30)


def random_encounter(seed, spread=SIDE * 10):
    random = Random(seed)
    rows = ["".join(random.choices(".#ovb+", (24, 3, 2, 2, 1, 1), k=SIDE)) for _ in range(SIDE)]
    rows[0] = ".." + rows[0][2:]
    men, wanted = [], random.randint(2, 9)
    for _ in range(300):
        x, y = random.randrange(spread), random.randrange(spread)
        if (
            len(men) < wanted
            and rows[y // 10][x // 10] not in "#+"
            and all(dist((x, y), e.at) >= 5 for _, e in men)
        ):
            sheet = replace(random.choice(list(CAST.values())), left_handed=random.random() < 0.3)
            side, tactics = "abc"[len(men) % random.randint(2, 3)], random.choice(list(STYLES.tactics))
            men.append(
                man(
                    f"M{len(men)}",
                    sheet,
                    side,
                    x,
                    y,
                    random.choice(FACINGS),
                    tactics=tactics,
                    hidden=random.random() < 0.1,
                )
            )
            if sheet.pack_animal and random.random() < 0.7:
                men.append(
                    man(f"M{len(men)}", "Mounted knight", side, x, y, rides=men[-1][1].name, tactics=tactics)
                )
    options = dict.fromkeys(random.sample(["shield_slip", "shield_bash", "shortened_grip"], 2), True)
    return setup(*men, map=rows, surprised=("a",) * (seed % 5 == 0), **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_ordered_terms_add_up_and_nobody_ends_in_a_wall_or_a_body(seed):
    state = STYLES.begin(random_encounter(seed))
    answer = whimsical(STYLES, state, seed)
    while not state.outcome and state.segment <= 25:
        for event in play(STYLES, state, answer, state.segment):
            assert event.words()
            assert not isinstance(event, Attack) or sum(value for _, value in event.terms) == event.need
        check_bodies(state)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_fight_ends_and_a_seed_repeats_it(seed):
    scene = random_encounter(seed)
    state, events = played_out(scene, seed)
    assert state.outcome
    check_bodies(state)
    assert played_out(scene, seed)[1] == events


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_saving_and_resuming_at_every_question_changes_nothing(seed):
    scene = with_all(random_encounter(seed), player=True, real_dice=seed % 2 == 0)
    resumed = session(scene, seed)
    while not resumed.state.outcome and resumed.state.segment <= 12:
        resumed.proceed()
        again = reopened(resumed)
        assert again.state == resumed.state
        assert type(again.prompt) is type(resumed.prompt)
        assert not isinstance(again.prompt, RollsPrompt) or again.prompt == resumed.prompt
    straight = STYLES.begin(scene)
    assert play(STYLES, straight, Autopilot(STYLES, straight, Roller(seed)), 12) == resumed.events


def transformed(scene, how):
    rows, last = scene.encounter.map.rows, SIDE * 10 - 1
    place, turn, rows = {
        "shifted": (
            lambda x, y: (x + 20, y + 10),
            lambda n: n,
            ["#" * (SIDE + 2), *("##" + row for row in rows)],
        ),
        "mirrored": (lambda x, y: (last - x, y), lambda n: -n, [row[::-1] for row in rows]),
        "rotated": (
            lambda x, y: (last - y, x),
            lambda n: n + 2,
            ["".join(c) for c in zip(*rows[::-1], strict=True)],
        ),
    }[how]
    entrants = [
        replace(e, at=place(*e.at), facing=FACINGS[turn(EIGHTHS[e.facing]) % 8])
        for e in scene.encounter.combatants
    ]
    sheets = [
        replace(sheet, left_handed=sheet.left_handed != (how == "mirrored")) for sheet in scene.fighters
    ]
    return replace(
        scene,
        fighters=tuple(sheets),
        encounter=replace(scene.encounter, map=Map(tuple(rows)), combatants=tuple(entrants)),
    )


@pytest.mark.parametrize("how", ["shifted", "mirrored", "rotated"])
def test_a_shifted_mirrored_or_rotated_set_up_gives_the_same_numbers(how):
    def numbers(scene, seed):
        state = STYLES.begin(scene)
        return [
            e for e in play(STYLES, state, Autopilot(STYLES, state, Roller(seed)), 2) if isinstance(e, Attack)
        ]

    compared = 0
    for seed in range(120):
        scene = with_all(random_encounter(seed, spread=22), tactics="hold")
        expected = numbers(scene, seed)
        assert numbers(transformed(scene, how), seed) == expected, seed
        compared += len(expected)
    assert compared > 200


def test_neither_side_of_a_mirrored_battle_is_favoured():
    ranks = [
        man(f"{side}{n}", "Frank", side, x, 40 + 6 * n, tactics="brawler")
        for side, x in (("a", 30), ("b", 79))
        for n in range(3)
    ]
    winners = [played_out(setup(*ranks), seed)[0].outcome.winner for seed in range(300)]
    assert abs(winners.count("a") - winners.count("b")) < 4 * 300**0.5
