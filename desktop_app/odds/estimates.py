"""The odds of any fight: exact where its ruleset can solve it, and sampled otherwise."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved, percent
from desktop_app.fight.state import Combatant, State
from desktop_app.odds.sampling import Totals, sample
from desktop_app.rulesets.ruleset import Ruleset

FIGHTS = 1000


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
        places = int(self.margin < 0.02)
        return f"{chance:.{places}%} ± {self.margin:.{places}%}" if self.fights else "…"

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
) -> Estimates:
    """Ever sharper odds, of which the last are the answer. Close it to cancel.

    The state is one between two steps. It is copied before this returns, so
    the rest may run on another thread. Exact odds come once; with `lengths` they come again and again, as
    fights are sampled to see how long they last.
    """
    return _estimates(ruleset, left_to_tactics(ruleset, state), fights, seed, lengths)


def left_to_tactics(ruleset: Ruleset[Any, Any], state: State[Any], solvable: bool = False) -> State[Any]:
    """A copy, in which the computer plays everybody.

    With `solvable`, the user is taken to play the best tactics that can be solved, if all the others do too.
    """
    copy = state.copy()
    solvable = solvable and len(copy.fighting()) == 2 and not beyond_solving(ruleset, copy)
    for each in copy.combatants.values():
        if solvable and each.player:
            each.tactics = ruleset.perfect_tactics or each.tactics
        each.player = each.real_dice = False
    return copy


def beyond_solving(ruleset: Ruleset[Any, Any], state: State[Any]) -> list[Combatant]:
    """The computer's fighters whose tactics are better than any that can be solved."""
    return [
        each for each in state.fighting() if not each.player and each.tactics not in ruleset.solved_tactics
    ]


def solved(ruleset: Ruleset[Any, Any], state: State[Any]) -> Odds:
    """Raises `Unsolved`."""
    found = ruleset.exact_odds(state)
    return Odds(method="exact", win=found.win, draw=found.draw, down=found.down, tactics=_tactics(state))


def sampled(
    ruleset: Ruleset[Any, Any], state: State[Any], fights: int, seed: int, why: str = ""
) -> Estimates:
    """Whether or not they could be exact."""
    with closing(sample(ruleset.id, state, fights, seed)) as batches:
        yield from (odds_from(totals, state, fights, why) for totals in batches)


def odds_from(totals: Totals, state: State[Any], planned: int, why: str = "") -> Odds:
    return Odds(
        method="sampled",
        win=totals.win,
        draw=totals.draw,
        down=totals.down,
        tactics=_tactics(state),
        margin=totals.margin,
        why_sampled=why,
        lengths=totals.lengths,
        planned=planned,
    )


def _estimates(
    ruleset: Ruleset[Any, Any], state: State[Any], fights: int, seed: int, lengths: bool
) -> Estimates:
    try:
        exact = solved(ruleset, state)
    except Unsolved as unsolved:
        why = str(unsolved)
    else:
        yield replace(exact, planned=fights * lengths)
        if lengths:
            with closing(sampled(ruleset, state, fights, seed)) as samples:
                yield from (replace(exact, lengths=each.lengths, planned=fights) for each in samples)
        return
    yield from sampled(ruleset, state, fights, seed, why)


def _tactics(state: State[Any]) -> dict[str, tuple[str, ...]]:
    fighting = state.fighting()
    return {
        side: tuple(dict.fromkeys(each.tactics for each in fighting if each.side == side))
        for side in state.sides()
    }
