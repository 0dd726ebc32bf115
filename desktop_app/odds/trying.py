"""Rollouts on the pool of processes, in rounds, until their budget of work is spent."""

import pickle
from collections.abc import Generator, Sequence
from typing import Any

from desktop_app.fight.state import State
from desktop_app.odds import pool
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.rollouts import Line, Rollout, rollouts
from desktop_app.rulesets.ruleset import Ruleset

Z = 1.96  # standard errors in a 95% interval
_FEWEST, _MOST = 8, 300  # tries of each line; fewer say nothing
_ALIKE = 32  # tries, after which lines that have never differed are left at that
_SHORTEST = 5  # segments, that a fight is expected to last before one has been played
_ROUND = 1_200  # work between two reports, so that cancelling is prompt


def tried(
    ruleset: Ruleset[Any, Any],
    start: State[Any],
    lines: Sequence[Line],
    side: str,
    work: int,
    at_least: int = 0,
) -> Generator[list[list[Rollout]], None, None]:
    """Ever more rollouts of each line. What comes depends on `work`, and not on the clock or the cores."""
    results: list[list[Rollout]] = [[] for _ in lines]
    packed = pickle.dumps((start, lines))
    done = spent = 0
    each = len(lines) * len(start.fighting()) * _SHORTEST  # the work of one try of them all
    while done < at_least or (done < _MOST and spent + each * max(1, _FEWEST - done) <= work):
        count = min(_MOST - done, max(1, min(_ROUND, work - spent) // each), max(2, 3 * done))
        share = -(-count // pool.WORKERS)
        seeds = range(done, done + count)
        jobs = [
            pool.submit(_play, ruleset.id, packed, side, seeds[n : n + share]) for n in range(0, count, share)
        ]
        for job in jobs:
            results = [line + more for line, more in zip(results, job.result(), strict=True)]
        done += count
        spent = sum(rollout.work for line in results for rollout in line)
        each = -(-spent // done)
        if done >= (at_least or _FEWEST):
            yield results
        if done >= _ALIKE and all(line == results[0] for line in results) and len(lines) > 1:
            return


def _play(ruleset_id: str, packed: bytes, side: str, seeds: range) -> list[list[Rollout]]:
    start, lines = pickle.loads(packed)
    return rollouts(ruleset_named(ruleset_id), start, lines, side, seeds)
