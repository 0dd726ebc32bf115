"""Making an encounter fair: how many of a foe leave a side about the chance that is wanted."""

from contextlib import closing

from msgspec import Struct

from desktop_app.core.errors import BadInput
from desktop_app.fight.chances import Unsolved
from desktop_app.odds.estimates import Odds, left_to_tactics, odds_from, solved
from desktop_app.odds.progress import Progress, Reports
from desktop_app.odds.sampling import Totals, sample
from desktop_app.rulesets.staging import cast
from desktop_app.rulesets.staging.draft import Draft, entrant, rules_of, sides

MOST = 100
_GLANCE, _FIGHTS = 8, 200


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
    """Stride away from the present number until the chance is passed, and then halve the gap."""
    trials: dict[int, Trial] = {}
    played: dict[int, Totals] = {}
    present, ruleset = min(MOST, len(alike(setup, foe))), rules_of(setup)
    few, many, count, spent = 0, MOST + 1, present, 0

    def miss(trial: Trial) -> float:
        return abs(trial.chance - wanted)

    def nearest() -> Trial | None:
        return min(trials.values(), key=lambda trial: miss(trial) + trial.odds.margin / 2, default=None)

    def sharpen(number: int, draft: Draft, most: int) -> Reports[Trial | None]:
        nonlocal spent
        state = left_to_tactics(ruleset, ruleset.begin(draft))
        try:
            odds = solved(ruleset, state)
        except Unsolved:
            with closing(sample(ruleset.id, state, most, 0, played.get(number))) as batches:
                for played[number] in batches:
                    spent = sum(each.fights for each in played.values())
                    yield Progress(spent, max(2 * fights, spent + fights // 2), nearest())
            odds = odds_from(played[number], state, fights)
        trials[number] = Trial(number, draft, odds.win[side], odds)

    def is_rough(trial: Trial) -> bool:
        return 0 < trial.odds.fights < fights

    def sharpen_more(trial: Trial) -> Reports[Trial | None]:
        return sharpen(trial.count, trial.setup, min(fights, 2 * trial.odds.fights))

    while many - few > 1:
        if not (draft := _with_so_many(setup, foe, count)):
            many = count
        else:
            yield from sharpen(count, draft, min(fights, _GLANCE))
            while is_rough(trials[count]) and miss(trials[count]) < trials[count].odds.margin:
                yield from sharpen_more(trials[count])
            if miss(trials[count]) < trials[count].odds.margin:  # no other number could be told to be nearer
                few = many = count
                break
            few, many = (count, many) if trials[count].chance > wanted else (few, count)
        stride = max(1, present // 4, abs(count - present))
        count = few + stride if many > MOST else many - stride if not few else (few + many) // 2
        count = max(few + 1, min(many - 1, count))
    # A few fights can mislead, so the nearest is measured in full, and then against its neighbour.
    while best := nearest():
        other = best.count + (1 if best.chance > wanted else -1)
        rival = trials.get(other)
        if is_rough(best):
            yield from sharpen_more(best)
        elif miss(best) < best.odds.margin:
            break
        elif rival and is_rough(rival) and miss(rival) - rival.odds.margin < miss(best):
            yield from sharpen_more(rival)
        elif not rival and 0 < other <= MOST and (draft := _with_so_many(setup, foe, other)):
            yield from sharpen(other, draft, min(fights, _GLANCE))
        else:
            break
    yield Progress(spent + 1, spent + 1, best)


def alike(setup: Draft, foe: str) -> list[str]:
    """He, and then those of his side who have the same sheet."""
    model = entrant(setup, foe)
    same = (each.name for each in sides(setup)[model.side] if each.fighter == model.fighter)
    return list(dict.fromkeys([foe, *same]))


def _with_so_many(setup: Draft, foe: str, count: int) -> Draft | None:
    """None if there is no room for them."""
    model, there = entrant(setup, foe), alike(setup, foe)
    if count <= len(there):
        return cast.remove(setup, there[count:])
    try:
        return cast.add(setup, [setup.sheet(model)], model.side, count - len(there), model.at)
    except BadInput:
        return None
