"""Odds for any fight, by playing it again and again through the real engine, on all cores."""

import pickle
from collections import Counter
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, wait
from math import inf, sqrt
from time import perf_counter, thread_time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.dice import Roller
from desktop_app.core.errors import BadInput
from desktop_app.fight.state import State
from desktop_app.fight.stepper import Autopilot, step
from desktop_app.odds import pool
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.ruleset import MASTER, Ruleset

TURN_SECONDS = 0.05  # how long a batch is played before it is handed back, so that Cancel is prompt
_Z = 1.96  # standard errors in a 95% interval


class Totals(Struct, frozen=True):
    """Counts of fights. Every side and every combatant is listed, in the order of the encounter."""

    wins: dict[str, int]  # by side
    downs: dict[str, int]  # by combatant: put out, in any way
    lengths: dict[int, int] = {}  # by segments from the fight's very start

    @property
    def fights(self) -> int:
        return sum(self.lengths.values())

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def win(self) -> dict[str, float]:
        return {side: self._share(count) for side, count in self.wins.items()}

    @property
    def draw(self) -> float:
        return self._share(self.draws)

    @property
    def down(self) -> dict[str, float]:
        return {name: self._share(count) for name, count in self.downs.items()}

    @property
    def margin(self) -> float:
        """The widest 95% margin among the chances to win and to draw."""
        return max(margin(count, self.fights) for count in (*self.wins.values(), self.draws))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            {side: count + other.wins[side] for side, count in self.wins.items()},
            {name: count + other.downs[name] for name, count in self.downs.items()},
            dict(sorted((Counter(self.lengths) + Counter(other.lengths)).items())),
        )

    def _share(self, count: int) -> float:
        return count / self.fights if count else 0.0


def margin(count: int, fights: int) -> float:
    """How far the true chance may be from `count / fights`, with 95% confidence.

    It is the longer arm of the Agresti–Coull interval: the usual formula calls ten wins in ten a certainty.
    """
    if not fights:
        return 1.0
    centre = (count + _Z**2 / 2) / (fights + _Z**2)
    half = _Z * sqrt(centre * (1 - centre) / (fights + _Z**2))
    return abs(centre - count / fights) + half


def sample(
    ruleset_id: str,
    state: State[Any],
    fights: int,
    seed: int,
    earlier: Totals | None = None,
    seconds: float = inf,
) -> Generator[Totals, None, None]:
    """Ever sharper totals, until `fights` have been played on from `state`. Close it to cancel.

    The state is one between two steps, and everybody follows his tactics.
    The last totals depend on the seed alone. The first come at once, without waiting for the pool to start;
    in a battle so large that none has ended by then, they count no fights. The last totals of a smaller
    sample of the same seed, given as `earlier`, are gone on from. It stops short once it has taken
    `seconds` of processor time, on all cores together.
    """
    if not 1 <= fights <= limits.SAMPLED_FIGHTS:
        raise BadInput(f"odds take 1 to {limits.SAMPLED_FIGHTS:,} fights, not {fights:,}")
    start = pickle.dumps(_unthinking(ruleset_id, state))
    first = seed * limits.SAMPLED_FIGHTS  # so that two seeds share no fight
    seeds = range(first + (earlier.fights if earlier else 0), first + fights)
    return _sharpen(_Batch(ruleset_id, start, seeds), earlier, seconds)


def sampled_as(ruleset_id: str, state: State[Any], tactics: str) -> str:
    """A master who plays fights out in order to plan would take a thousand times as long."""
    return ruleset_named(ruleset_id).quick_tactics(state) if tactics == MASTER else tactics


def _unthinking(ruleset_id: str, state: State[Any]) -> State[Any]:
    copy = state.copy()
    for each in copy.combatants.values():
        each.tactics = sampled_as(ruleset_id, state, each.tactics)
    return copy


class _Batch(Struct, frozen=True):
    """Fights that are still to be played, each from its own seed."""

    ruleset_id: str
    start: bytes
    seeds: range
    begun: tuple[bytes, int] | None = None  # the state and the dice position of the first, if it was paused

    def dealt(self, hands: int) -> list["_Batch"]:
        return [
            replace(self, seeds=self.seeds[hand::hands], begun=None if hand else self.begun)
            for hand in range(min(hands, len(self.seeds)))
        ]


def _sharpen(batch: _Batch, earlier: Totals | None, seconds: float) -> Generator[Totals, None, None]:
    # Fights that are played here hold up the window's thread, so that is only to fill the wait for the pool.
    here = replace(batch, seeds=range(0)) if pool.has_started() else batch
    totals, left = _play_a_turn(here, TURN_SECONDS)
    totals, rest = totals + earlier if earlier else totals, left if here is batch else batch
    if here is batch or not rest.seeds:
        yield totals
    # Two batches for each worker, so that it has one to go on with while the other is being handed back.
    running = {pool.submit(_timed_turn, hand, TURN_SECONDS) for hand in rest.dealt(2 * pool.WORKERS)}
    try:
        while running and seconds > 0:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for future in done:
                more, rest, taken = future.result()
                seconds -= taken
                totals += more
                if rest.seeds:
                    running.add(pool.submit(_timed_turn, rest, TURN_SECONDS))
            yield totals
    finally:
        for future in running:
            future.cancel()


def _timed_turn(batch: _Batch, seconds: float) -> tuple[Totals, _Batch, float]:
    began = thread_time()
    return *_play_a_turn(batch, seconds), thread_time() - began


def _play_a_turn(batch: _Batch, seconds: float) -> tuple[Totals, _Batch]:
    """The totals of the fights that ended in about `seconds`, and what is left of the batch."""
    ruleset = ruleset_named(batch.ruleset_id)
    start = pickle.loads(batch.start)
    totals = Totals(dict.fromkeys(start.sides(), 0), dict.fromkeys(start.combatants, 0))
    time_up = perf_counter() + seconds
    while batch.seeds:
        # A copy shares its sheets with the start, and so the tables that have been worked out for them.
        state, position = (pickle.loads(batch.begun[0]), batch.begun[1]) if batch.begun else (start.copy(), 0)
        roller = Roller(batch.seeds[0], position)
        autopilot = Autopilot(ruleset, state, roller)
        while not state.outcome:
            step(ruleset, state, autopilot)
            if perf_counter() > time_up + seconds:  # only a long fight is worth the cost of saving it
                return totals, replace(batch, begun=(pickle.dumps(state), roller.position))
        _count(ruleset, state, totals)
        batch = replace(batch, seeds=batch.seeds[1:], begun=None)
        if perf_counter() > time_up:
            break
    return totals, batch


def _count(ruleset: Ruleset[Any, Any], ended: State[Any], totals: Totals) -> None:
    if ended.outcome and ended.outcome.winner is not None:
        totals.wins[ended.outcome.winner] += 1
    for name in ended.combatants:
        totals.downs[name] += ruleset.is_out(ended, name)
    totals.lengths[ended.segments_played] = totals.lengths.get(ended.segments_played, 0) + 1
