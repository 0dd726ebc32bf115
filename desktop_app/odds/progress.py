"""Long advice comes from a generator, which reports often so that it can be closed at any time."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, Generic, TypeVar

from msgspec import Struct

from desktop_app.fight.chances import Unsolved
from desktop_app.fight.state import State
from desktop_app.odds.estimates import Odds, sampled, solved
from desktop_app.rulesets.ruleset import Ruleset

T = TypeVar("T")


class Progress(Struct, Generic[T], frozen=True):
    done: int
    total: int
    found: T  # so far; the last is the answer


Reports = Generator[Progress[T], None, None]


def odds_of_each(
    ruleset: Ruleset[Any, Any], items: Sequence[T], state_of: Callable[[T], State[Any]], fights: int
) -> Generator[tuple[T, Odds] | None, None, None]:
    """Each item once, with its odds, the exact ones first. None is a sign of life in between."""
    unsolved = []
    for item in items:
        try:
            yield item, solved(ruleset, state_of(item))
        except Unsolved as why:
            unsolved.append((item, str(why)))
            yield None
    for item, because in unsolved:
        # One seed for all, so that they differ by less luck.
        with closing(sampled(ruleset, state_of(item), fights, 0, because)) as samples:
            for odds in samples:
                yield (item, odds) if odds.fights == fights else None
