"""Making an encounter fair: how many of a foe, and of what tier, leave a side the chance that is wanted."""

from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.core.tray import AverageTray
from desktop_app.fight.chances import Unsolved
from desktop_app.odds import pool
from desktop_app.odds.estimates import Odds, left_to_tactics, odds_from, solved
from desktop_app.odds.progress import Progress, Reports
from desktop_app.odds.sampling import Totals, sample
from desktop_app.rulesets.careers.career import TIERS, Armory, Recipe
from desktop_app.rulesets.registry import career_of
from desktop_app.rulesets.staging import cast
from desktop_app.rulesets.staging.draft import Draft, entrant, rules_of, sides

MOST = 100
SECONDS = 9.5
NEAR = 0.1  # to the chance that is wanted
_GLANCE, _FIGHTS = 8, 200
_STEPS = 100  # of the progress

Choice = tuple[int, int]  # how many there are, and by how many tiers they are raised between them


class Trial(Struct, frozen=True):
    count: int  # of that foe, in all
    setup: Draft  # with so many
    chance: float  # of the side that asked
    odds: Odds
    tiers: dict[int, int] = {}  # how many of them have been given each other tier


class Means(Struct, frozen=True):
    """What may be changed."""

    number: bool = True
    armory: Armory | None = None  # with it, their tier
    kept: int = 0  # the first so many of them stay as they are


_BY_NUMBER = Means()


def make_fair(
    setup: Draft,
    foe: str,
    side: str,
    chance: float = 0.5,
    fights: int = _FIGHTS,
    means: Means = _BY_NUMBER,
    seconds: float = SECONDS,
) -> Reports[Trial | None]:
    """The change to the combatant `foe` and his like that comes nearest to giving `side` that chance.

    Their number is tried first, and their tiers if no number is near. Those who are there keep their places.
    Even the nearest may be far off: one may be too many, or all that there is room for too few.
    """
    if side not in sides(setup) or side == entrant(setup, foe).side:
        raise BadInput(f"choose a side that fights against {foe}")
    return _Search(setup, foe, side, chance, fights, means, seconds).run()


def alike(setup: Draft, foe: str) -> list[str]:
    """He, and then those of his side who have the same sheet."""
    model = entrant(setup, foe)
    same = (each.name for each in sides(setup)[model.side] if each.fighter == model.fighter)
    return list(dict.fromkeys([foe, *same]))


def has_tiers(sheet: Fighter) -> bool:
    """Only one who was made for a role can be made again at another tier."""
    return sheet.role in career_of(sheet).roles


class _Search:
    def __init__(
        self, setup: Draft, foe: str, side: str, wanted: float, fights: int, means: Means, seconds: float
    ) -> None:
        self._setup = setup
        self._foe = foe
        self._side = side
        self._wanted = wanted
        self._fights = fights
        self._means = means
        self._seconds = seconds
        self._ruleset = rules_of(setup)
        self._sheet = setup.sheet(entrant(setup, foe))
        self._tier = career_of(self._sheet).tier_of(self._sheet)
        self._trials: dict[Choice, Trial | None] = {}  # None: there is no room
        self._played: dict[Choice, Totals] = {}
        self._began = monotonic(), pool.processor_seconds()

    def run(self) -> Reports[Trial | None]:
        self._began = monotonic(), pool.processor_seconds()
        means, count = self._means, min(MOST, len(alike(self._setup, self._foe)))
        by_tier = means.armory is not None and has_tiers(self._sheet)
        if means.number:
            least = min(count, max(1, means.kept))
            yield from self._climb(lambda n: (n, 0), count, least, MOST, 0.45 if by_tier else 1)
        best = self._nearest()
        if by_tier and not (best and self._miss(best) < NEAR / 2):
            if best:
                count = self._count_to_retier(best)
            free = max(0, count - means.kept)
            lowest, highest = free * (TIERS[0] - self._tier), free * (TIERS[-1] - self._tier)
            yield from self._climb(lambda n: (count, n), 0, lowest, highest, 1)
        while (best := self._nearest()) and self._is_rough(best) and self._spent() < 1:
            yield from self._sharpen(next(key for key, each in self._trials.items() if each is best))
        yield Progress(_STEPS, _STEPS, best)

    def _count_to_retier(self, best: Trial) -> int:
        """The nearest, unless their tier cannot go the way that it would have to."""
        if best.chance <= self._wanted and self._tier == TIERS[0] and best.count > self._means.kept + 1:
            return best.count - 1
        if best.chance > self._wanted and self._tier == TIERS[-1] and self._trials.get((best.count + 1, 0)):
            return best.count + 1
        return best.count

    def _climb(
        self, choice: Callable[[int], Choice], start: int, least: int, most: int, until: float
    ) -> Reports[Trial | None]:
        """Each rung is harder than the last. Stride until the chance is passed, and then halve the gap.

        A few fights can mislead, so the two rungs on either side are fought until they can be told from it.
        """
        rung: int | None = start
        while rung is not None and self._spent() < until:
            yield from self._sharpen(choice(rung))
            tried = {n: self._trials[choice(n)] for n in range(least, most + 1) if choice(n) in self._trials}
            easy = max(
                (n for n, each in tried.items() if each and each.chance > self._wanted), default=least - 1
            )
            hard = min((n for n in tried if n > easy), default=most + 1)
            if hard - easy > 1:
                stride = max(1, abs(start) // 4, abs(rung - start))
                rung = easy + stride if hard > most else hard - stride if easy < least else (easy + hard) // 2
                rung = max(easy + 1, min(hard - 1, rung))
                continue
            unsure = {
                n: each.odds.fights
                for n in (easy, hard)
                if (each := tried.get(n)) and self._is_rough(each) and self._miss(each) < each.odds.margin
            }
            rung = min(unsure, key=unsure.__getitem__, default=None)

    def _sharpen(self, choice: Choice) -> Reports[Trial | None]:
        known = self._trials.get(choice)
        try:
            draft, tiers = (known.setup, known.tiers) if known else self._changed(*choice)
            state = left_to_tactics(self._ruleset, self._ruleset.begin(draft))
        except BadInput:
            self._trials[choice] = None
            return
        try:
            odds = solved(self._ruleset, state)
        except Unsolved:
            earlier = self._played.get(choice)
            done = earlier.fights if earlier else 0
            most = min(self._fights, done + max(_GLANCE, done // 2))
            with closing(sample(self._ruleset.id, state, most, 0, earlier)) as batches:
                for self._played[choice] in batches:
                    yield Progress(min(_STEPS - 1, int(_STEPS * self._spent())), _STEPS, self._nearest())
                    if self._spent() >= 1:
                        break
            if not (totals := self._played[choice]).fights:
                return
            odds = odds_from(self._ruleset, totals, state, self._fights)
        self._trials[choice] = Trial(choice[0], draft, odds.win[self._side], odds, tiers)

    def _changed(self, count: int, raised: int) -> tuple[Draft, dict[int, int]]:
        """Raises `BadInput` if there is no room."""
        setup, model, there = self._setup, entrant(self._setup, self._foe), alike(self._setup, self._foe)
        if count <= len(there):
            setup = cast.remove(setup, there[count:])
        else:
            setup = cast.add(setup, [self._sheet], model.side, count - len(there), model.at)
        names = alike(setup, self._foe)[self._means.kept :]
        tiers = {name: self._tier + (raised + n) // len(names) for n, name in enumerate(names)}
        tiers = {name: tier for name, tier in tiers.items() if tier != self._tier}
        sheets = {tier: self._at_tier(tier) for tier in sorted(set(tiers.values()))}
        entrants = tuple(
            replace(each, fighter=sheets[tiers[each.name]].name) if each.name in tiers else each
            for each in setup.encounter.combatants
        )
        filed = {each.name: each for each in (*sheets.values(), *setup.fighters)}
        used = {each.fighter for each in entrants}
        setup = replace(
            setup,
            fighters=tuple(each for name, each in filed.items() if name in used) if tiers else setup.fighters,
            encounter=replace(setup.encounter, combatants=entrants),
        )
        return setup, {tier: list(tiers.values()).count(tier) for tier in sheets}

    def _at_tier(self, tier: int) -> Any:
        sheet, career = self._sheet, career_of(self._sheet)
        made = career.begin(Recipe(sheet.role, tier), AverageTray(), self._means.armory or {})
        name = f"{sheet.name[: limits.NAME_LENGTH - 20]} ({career.tier_word} {tier})"
        return replace(made, name=name, role=sheet.role, emblem=sheet.emblem, pronoun=sheet.pronoun)

    def _nearest(self) -> Trial | None:
        trials = filter(None, reversed(self._trials.values()))  # of equals, the last went furthest
        return min(trials, key=lambda each: self._miss(each) + each.odds.margin / 2, default=None)

    def _miss(self, trial: Trial) -> float:
        return abs(trial.chance - self._wanted)

    def _is_rough(self, trial: Trial) -> bool:
        return 0 < trial.odds.fights < self._fights

    def _spent(self) -> float:
        """The share of the time. What a busy machine gives to other programs does not count."""
        clock, processor = self._began
        return min(monotonic() - clock, pool.processor_seconds() - processor) / self._seconds
