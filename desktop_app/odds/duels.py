"""Advice from duels on open ground: the chance against a foe, the best gear, and a foe to suit."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from enum import Enum
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.fight.state import State
from desktop_app.odds.estimates import FIGHTS, Estimates, Odds, estimates
from desktop_app.odds.progress import Progress, Reports, T, odds_of_each
from desktop_app.rulesets.ruleset import Ruleset
from desktop_app.rulesets.swaps import Swap, swaps

_FIGHTS_EACH = 400


class Rated(Struct, Generic[T], frozen=True):
    """`odds.first` is the chance of the fighter who asked."""

    item: T
    odds: Odds


class Challenge(Enum):
    """His chance to win."""

    EASY = 0.8
    EVEN = 0.5
    HARD = 0.25

    def miss(self, rated: Rated[Fighter]) -> float:
        return abs(rated.odds.first - self.value)


def against(ruleset: Ruleset[Any, Any], sheet: Fighter, foe: Fighter, fights: int = FIGHTS) -> Estimates:
    """The odds of their duel, in which he is the first side. Exact odds come once, and at once."""
    return estimates(ruleset, _duel(ruleset, sheet, foe), fights)


def best_swaps(
    ruleset: Ruleset[Any, Any],
    sheet: Fighter,
    foe: Fighter,
    armory: Iterable[Gear],
    fights: int = _FIGHTS_EACH,
    freely: bool = False,
) -> Reports[tuple[Rated[Swap], ...]]:
    """Each change of one item that he can afford in his role, or `freely` every one; the best first.

    His gear as it is has a place among them, above its equals.
    """
    career = ruleset.career
    found = (
        each
        for each in swaps(sheet, armory)
        if freely or (career.can_afford(sheet, each.sheet) and career.is_in_role(sheet, each.sheet))
    )
    options = [Swap("Keep the gear as it is", "", None, None, sheet), *found]
    return _ranked(
        ruleset,
        options,
        lambda swap: _duel(ruleset, swap.sheet, foe),
        lambda rated: (-round(rated.odds.first, 9), rated.item.sheet is not sheet),
        fights,
    )


def find_foes(
    ruleset: Ruleset[Any, Any],
    sheet: Fighter,
    among: Iterable[Fighter],
    challenge: Challenge,
    fights: int = _FIGHTS_EACH,
) -> Reports[tuple[Rated[Fighter], ...]]:
    """The others of his ruleset, those nearest to the challenge first."""
    foes = [
        foe
        for foe in among
        if foe.ruleset == sheet.ruleset and not (foe.id == sheet.id if sheet.id else foe == sheet)
    ]
    return _ranked(
        ruleset,
        foes,
        lambda foe: _duel(ruleset, sheet, foe),
        challenge.miss,
        fights,
    )


def practice(ruleset: Ruleset[Any, Any], sheet: Fighter, foe: Fighter, player: bool = True) -> Setup[Any]:
    """The duel whose odds are given here. Even if it must be sampled, it has the tactics of the exact."""
    setup = ruleset.duel(sheet, foe)
    entrants = tuple(
        replace(each, tactics=ruleset.perfect_tactics, player=player and each.fighter == sheet.name)
        for each in setup.encounter.combatants
    )
    return replace(setup, encounter=replace(setup.encounter, combatants=entrants))


def _duel(ruleset: Ruleset[Any, Any], sheet: Fighter, foe: Fighter) -> State[Any]:
    state: State[Any] = ruleset.begin(practice(ruleset, sheet, foe, player=False))
    return state


def _ranked(
    ruleset: Ruleset[Any, Any],
    items: Sequence[T],
    state_of: Callable[[T], State[Any]],
    rank: Callable[[Rated[T]], Any],
    fights: int,
) -> Reports[tuple[Rated[T], ...]]:
    ranking: list[Rated[T]] = []
    yield Progress(0, len(items), ())
    with closing(odds_of_each(ruleset, items, state_of, fights)) as results:
        for result in results:
            if result:
                insort(ranking, Rated(*result), key=rank)
            yield Progress(len(ranking), len(items), tuple(ranking))
