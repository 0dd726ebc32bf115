"""A player who tries anything, and what must hold whatever he tries."""

from itertools import combinations
from math import dist
from random import Random

from msgspec import msgpack

from desktop_app.core.dice import Roller
from desktop_app.fight.questions import Choice, Decision, Orders
from desktop_app.fight.stepper import Autopilot
from desktop_app.grid.bearing import FACINGS
from desktop_app.grid.orders import Attack


def whimsical(ruleset, state, seed):
    """Answers like a player who tries anything that he is allowed."""
    random, autopilot = Random(seed), Autopilot(ruleset, state, Roller(seed))

    def any_order(name):
        verb, own = random.choice(ruleset.verbs(state, name)), state.combatants[name]
        to = tuple(a + random.randint(-9, 9) for a in own.at)
        kind = Attack if verb.kind.leaves and random.random() < 0.8 else verb.kind
        return kind(
            tuple(random.sample(list(state.combatants), random.choice((0, 1, 1, 1, 2)))),
            to if verb.aim == "place" or random.random() < 0.2 else None,
            random.choice((None,) * 20 + FACINGS),
            random.choice((None, None, None, 0, 1, 2)),
            random.choice(((),) * 9 + (("shield",), ("pack",))),
            random.random() < 0.01,
            tuple(random.randint(0, 3) for _ in kind.needs),
        )

    def answer(question):
        if isinstance(question, Choice):
            assert sorted(option.key for option in question.options()) == sorted(question.keys)
            return Decision(random.choice(question.keys))
        given = autopilot(question)
        if isinstance(question, Orders):
            before = msgpack.encode(state)
            for name in question.actors:
                assert ruleset.assess(state, name, given[name]).refusal == "", (name, given[name])
                if not ruleset.assess(state, name, order := any_order(name)).refusal:
                    given[name] = order
            assert all(cue.actor in state.combatants for cue in ruleset.upcoming(state, given))
            assert msgpack.encode(state) == before
        return given

    return answer


def check_bodies(state):
    for each in state.combatants.values():
        assert not state.board.is_solid(each.at)
        assert each.at == state.carrier(each).at
    standing = [each for each in state.combatants.values() if each.standing and not each.rides]
    for one, other in combinations(standing, 2):
        assert dist(one.at, other.at) >= (one.width + other.width) / 2, (one.name, other.name)
