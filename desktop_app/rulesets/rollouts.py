"""Weighing answers by playing the fight on from each of them, again and again, with the same dice."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple
from zlib import crc32

from desktop_app.core.dice import Roller
from desktop_app.fight.chances import Unsolved
from desktop_app.fight.questions import Question, Roll
from desktop_app.fight.state import State
from desktop_app.fight.stepper import Autopilot, step
from desktop_app.rulesets.ruleset import Ruleset

_LONGEST = 80  # segments, after which a rollout counts as a draw

Line = Sequence[Any]  # answers to the first questions of a step


class Rollout(NamedTuple):
    chance: float  # 1 for a win and a half for a draw; between them where a solved duel was reached
    work: int  # a fighter for a segment is 1, so that a budget is the same on every machine


class CommonDice(Autopilot):
    """A roll depends on who makes it, when and for what, and not on what else has been rolled.

    So two lines of play share their luck as far as they can, and differ by less of it.
    """

    def __init__(self, ruleset: Ruleset[Any, Any], state: State[Any], seed: int, line: Line) -> None:
        self.engine = ruleset
        self.state = state
        self._seed = seed
        self._line = list(line)
        self._made = Counter[str]()

    def __call__(self, question: Question) -> Any:
        return self._line.pop(0) if self._line else super().__call__(question)

    def _roll(self, roll: Roll) -> int:
        key = f"{self._seed} {self.state.segment} {roll.actor} {roll.purpose.key}"
        self._made[key] += 1
        return roll.made(Roller(crc32(f"{key} {self._made[key]}".encode())))


def at_their_best(ruleset: Ruleset[Any, Any], state: State[Any]) -> State[Any]:
    """A copy, in which the computer plays everybody as well as it can without looking ahead."""
    copy, tactics = state.copy(), ruleset.quick_tactics(state)
    for each in copy.combatants.values():
        each.tactics = tactics
        each.player = each.real_dice = False
    return copy


def has_hidden(state: State[Any], side: str) -> bool:
    """Whether somebody is hidden from that side."""
    return len(state.seen_by(side).combatants) < len(state.combatants)


def rollouts(
    ruleset: Ruleset[Any, Any], start: State[Any], lines: Sequence[Line], side: str, seeds: range
) -> list[list[Rollout]]:
    """For each line, how it ends for `side` with each seed. Hidden foes are gone once the line is played."""
    is_blind = has_hidden(start, side)
    return [[_rollout(ruleset, start, line, side, seed, is_blind) for seed in seeds] for line in lines]


def lead(one: Sequence[Rollout], other: Sequence[Rollout]) -> tuple[float, float]:
    """How much better the first line is, and the standard error of that."""
    gains = [a.chance - b.chance for a, b in zip(one, other, strict=True)]
    return fmean(gains), _error(gains)


def mean(line: Sequence[Rollout]) -> tuple[float, float]:
    """The chance to win, and its standard error."""
    chances = [each.chance for each in line]
    return fmean(chances), _error(chances)


def _error(values: list[float]) -> float:
    """As if one more had gone quite otherwise, so that a few which agree are no certainty."""
    middle = fmean(values)
    return sqrt(sum((each - middle) ** 2 for each in values) + 1) / len(values)


def _rollout(
    ruleset: Ruleset[Any, Any], start: State[Any], line: Line, side: str, seed: int, is_blind: bool
) -> Rollout:
    state = start.copy()
    dice = CommonDice(ruleset, state, seed, line)
    work = len(state.fighting())
    is_pair = work == 2  # otherwise each pair that might be left would have to be solved
    while not state.outcome and state.segment < start.segment + _LONGEST:
        step(ruleset, state, dice)
        if is_blind:
            state = dice.state = state.seen_by(side)
            is_blind = False
        if not state.agenda and not state.outcome:
            work += len(state.fighting())
            if is_pair:
                with suppress(Unsolved):
                    return Rollout(ruleset.solved_chance(state, side), work)
    return Rollout(result(state, side), work)


def result(state: State[Any], side: str) -> float:
    """What the fight has come to for that side. A draw is half a win."""
    winner = state.outcome.winner if state.outcome else None
    return 0.5 if winner is None else float(winner == side)
