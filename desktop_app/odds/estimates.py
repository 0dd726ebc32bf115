"""The odds of any fight: exact where its ruleset can solve it, and sampled otherwise."""

from collections.abc import Generator
from contextlib import closing
from math import inf
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved, percent, within
from desktop_app.fight.state import State
from desktop_app.odds.sampling import Totals, sample, sampled_as
from desktop_app.rulesets.ruleset import MASTER, Ruleset

FIGHTS = 1000
LIVE_SECONDS = 4.5  # of processor time, for odds that nobody has asked to sharpen


class Odds(Struct, frozen=True, kw_only=True):
    """Every side and every combatant is listed, in the order of the encounter."""

    method: Literal["exact", "sampled"]
    win: dict[str, float]  # by side
    draw: float
    down: dict[str, float]  # by combatant
    tactics: dict[str, tuple[str, ...]]  # those assumed, by side
    margin: float = 0  # at 95%, of every chance to win or draw
    why_sampled: str = ""  # reads after "because"
    lengths: dict[int, int] = {}  # how many sampled fights lasted so many segments, from the very start
    planned: int = 0  # the fights that will have been sampled in the end

    @property
    def fights(self) -> int:
        return sum(self.lengths.values())

    @property
    def first(self) -> float:
        """The first side's chance to win."""
        return next(iter(self.win.values()))

    def words(self, chance: float) -> str:
        """One of its chances to win or draw: `99.2%`, or `64% ± 3%`."""
        if self.method == "exact":
            return percent(chance)
        return within(chance, self.margin) if self.fights else "…"

    def basis(self, why: bool = True) -> str:
        """How they were found, and what they assume."""
        how = "Exact"
        if self.method == "sampled":
            how = f"Sampled from {self.fights:,} {'fight' if self.fights == 1 else 'fights'}"
            how += f", because {self.why_sampled}" if why and self.why_sampled else ""
        sides = {side: " and ".join(names) for side, names in self.tactics.items() if names}
        if len(kinds := set(sides.values())) == 1:
            return f"{how}. Tactics: {kinds.pop()} for all."
        each = "; ".join(f"{names} for {side}" for side, names in sides.items())
        return f"{how}. Tactics: {each}." if each else f"{how}."

    def length(self, share: float) -> int:
        """The segments within which this share of the sampled fights were over."""
        left = share * self.fights
        for segments, count in sorted(self.lengths.items()):
            if (left := left - count) <= 0:
                return segments
        return 0


Estimates = Generator[Odds, None, None]


def estimates(
    ruleset: Ruleset[Any, Any],
    state: State[Any],
    fights: int = FIGHTS,
    seed: int = 0,
    lengths: bool = False,
    seconds: float = inf,
) -> Estimates:
    """Ever sharper odds, of which the last are the answer. Close it to cancel.

    The state is one between two steps. It is copied before this returns, so
    the rest may run on another thread. Exact odds come once; with `lengths` they come again and again, as
    fights are sampled to see how long they last.
    """
    return _estimates(ruleset, left_to_tactics(ruleset, state), fights, seed, lengths, seconds)


def left_to_tactics(ruleset: Ruleset[Any, Any], state: State[Any], solvable: bool = False) -> State[Any]:
    """A copy, in which the computer plays everybody.

    With `solvable`, the user is taken to play the best tactics that can be solved, if all the others do too.
    """
    copy = state.copy()
    users = _solvable_against(ruleset, copy) if solvable else ""
    for each in copy.combatants.values():
        if users and each.player:
            each.tactics = users
        each.player = each.real_dice = False
    return copy


def _solvable_against(ruleset: Ruleset[Any, Any], state: State[Any]) -> str:
    computers = {each.tactics for each in state.fighting() if not each.player}
    if len(state.fighting()) != 2:
        return ""
    if computers <= {MASTER} and ruleset.quick_tactics(state) == MASTER:
        return MASTER
    return ruleset.perfect_tactics if computers <= set(ruleset.solved_tactics) else ""


def solved(ruleset: Ruleset[Any, Any], state: State[Any]) -> Odds:
    """Raises `Unsolved`."""
    found = ruleset.exact_odds(state)
    return Odds(method="exact", win=found.win, draw=found.draw, down=found.down, tactics=_tactics(state))


def sampled(
    ruleset: Ruleset[Any, Any], state: State[Any], fights: int, seed: int, why: str = "", seconds: float = inf
) -> Estimates:
    """Whether or not they could be exact."""
    with closing(sample(ruleset.id, state, fights, seed, seconds=seconds)) as batches:
        yield from (odds_from(ruleset, totals, state, fights, why) for totals in batches)


def odds_from(
    ruleset: Ruleset[Any, Any], totals: Totals, state: State[Any], planned: int, why: str = ""
) -> Odds:
    def assumed(tactics: str) -> str:
        stand_in = sampled_as(ruleset.id, state, tactics)
        return tactics if stand_in == tactics else f"{stand_in} (in place of {tactics})"

    return Odds(
        method="sampled",
        win=totals.win,
        draw=totals.draw,
        down=totals.down,
        tactics={side: tuple(map(assumed, names)) for side, names in _tactics(state).items()},
        margin=totals.margin,
        why_sampled=why,
        lengths=totals.lengths,
        planned=planned,
    )


def _estimates(
    ruleset: Ruleset[Any, Any], state: State[Any], fights: int, seed: int, lengths: bool, seconds: float
) -> Estimates:
    try:
        exact = solved(ruleset, state)
    except Unsolved as unsolved:
        why = str(unsolved)
    else:
        yield replace(exact, planned=fights * lengths)
        if lengths:
            with closing(sampled(ruleset, state, fights, seed, seconds=seconds)) as samples:
                yield from (replace(exact, lengths=each.lengths, planned=fights) for each in samples)
        return
    yield from sampled(ruleset, state, fights, seed, why, seconds)


def _tactics(state: State[Any]) -> dict[str, tuple[str, ...]]:
    fighting = state.fighting()
    return {
        side: tuple(dict.fromkeys(each.tactics for each in fighting if each.side == side))
        for side in state.sides()
    }
