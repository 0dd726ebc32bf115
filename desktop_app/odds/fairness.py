"""Making an encounter fair: how many of a foe leave a side about the chance that is wanted."""

from collections.abc import Generator
from contextlib import closing

from msgspec import Struct

from desktop_app.core.errors import BadInput
from desktop_app.odds.estimates import Odds, estimates
from desktop_app.odds.progress import Progress, Reports
from desktop_app.rulesets.staging import cast
from desktop_app.rulesets.staging.draft import Draft, entrant, rules_of, sides

MOST = 100
_GLANCE, _FIGHTS = 30, 300


class Trial(Struct, frozen=True):
    count: int  # of that foe, in all
    setup: Draft  # with so many
    chance: float  # of the side that asked
    odds: Odds


def make_fair(
    setup: Draft, foe: str, side: str, chance: float = 0.5, fights: int = _FIGHTS
) -> Reports[Trial | None]:
    """How many of the combatant `foe` and his like, from 1 up, come nearest to giving `side` that chance.

    Those who are there keep their places. Even the nearest may be far off: one may be too many, or all that
    there is room for too few.
    """
    if side not in sides(setup) or side == entrant(setup, foe).side:
        raise BadInput(f"choose a side that fights against {foe}")
    return _search(setup, foe, side, chance, fights)


def _search(setup: Draft, foe: str, side: str, wanted: float, fights: int) -> Reports[Trial | None]:
    """Double the number until it is too many, and then halve the gap."""
    trials: dict[int, Trial] = {}
    few, many, tried = 0, MOST + 1, 0

    def nearest() -> Trial | None:
        return min(trials.values(), key=lambda trial: abs(trial.chance - wanted), default=None)

    def attempt(count: int, draft: Draft, fights: int) -> Generator[Progress[Trial | None], None, Trial]:
        rules = rules_of(draft)
        with closing(estimates(rules, rules.begin(draft), fights)) as sharper:
            for odds in sharper:  # noqa: B007 (the last is wanted)
                yield Progress(tried, tried + (many - few).bit_length() + 1, nearest())
        trials[count] = Trial(count, draft, odds.win[side], odds)
        return trials[count]

    while many - few > 1:
        count = min(MOST, max(1, 2 * few)) if many > MOST else (few + many) // 2
        try:
            draft = _with_so_many(setup, foe, count)
        except BadInput:  # there is no room for them
            many = count
            continue
        trial = yield from attempt(count, draft, min(fights, _GLANCE))
        if abs(trial.chance - wanted) < trial.odds.margin:
            trial = yield from attempt(count, draft, fights)
        few, many = (count, many) if trial.chance > wanted else (few, count)
        tried += 1
    # The answer is one of the two that bracket the chance, and a glance cannot tell which.
    trials = {count: trial for count, trial in trials.items() if count in (few, many)}
    for trial in list(trials.values()):
        if 0 < trial.odds.fights < fights:
            yield from attempt(trial.count, trial.setup, fights)
    yield Progress(tried + 1, tried + 1, nearest())


def _with_so_many(setup: Draft, foe: str, count: int) -> Draft:
    model = entrant(setup, foe)
    others = (
        each for each in sides(setup)[model.side] if each.fighter == model.fighter and each is not model
    )
    alike = [foe, *(each.name for each in others)]
    if count <= len(alike):
        return cast.remove(setup, alike[count:])
    return cast.add(setup, [setup.sheet(model)], model.side, count - len(alike), model.at)
