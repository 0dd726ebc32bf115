"""The chance to win from every position in which one of the two has the initiative, and stands.

Wounds only grow, so positions are solved backward from the most wounded. Among those with the same wounds
play can go in circles, so there the chances are swept over until they settle. Every array is seen from the
holder: by his arms, his foe's, the stance, and their wounds.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from desktop_app.fight.chances import Unsolved
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.master.arms import Arsenal
from desktop_app.rulesets.styles.master.numbers import NEED, Numbers
from desktop_app.rulesets.styles.sheet import DISARM, GRAPPLE, HARMS, IMPACT, WOUND
from desktop_app.rulesets.styles.striking import SWITCH

# Stances. After `CLOSE` come the foe held at each number of points, and then the holder held at each.
APART, OVER_HIM, CLOSE = range(3)  # `OVER_HIM`: apart, and the foe is prone
BLOWS = (*HARMS, SWITCH)
TRIFLE = 4e-6  # a later option must gain this much, so that a sure winner does not toy with his foe
_SETTLED = 2e-7
_MOST_SWEEPS = 300
_MOST_POSITIONS = 3_000_000
_WOUND, _IMPACT, _GRAPPLE, _DISARM = (HARMS.index(each) for each in (WOUND, IMPACT, GRAPPLE, DISARM))

Values = NDArray[np.float64]


class Side:
    """The positions in which one of the two holds the initiative."""

    def __init__(self, own: Arsenal, his: Arsenal, rules: StylesRules) -> None:
        me, foe = own.kits[0].warrior, his.kits[0].warrior
        self.own, self.his = own, his
        self.to_pin, self.to_be_pinned = foe.sheet.strength, me.sheet.strength
        self.to_disarm = rules.disarm_points
        stances = CLOSE + self.to_pin + self.to_be_pinned - 1
        shape = len(own.kits), len(his.kits), stances, me.health, foe.health
        if 2 * np.prod(shape, dtype=float) > _MOST_POSITIONS:
            raise Unsolved("so much health and strength, and so many weapons, make too many positions")
        self.numbers = Numbers(own, his, rules)
        self.before = np.full(shape, 0.5)  # before they choose their weapons for the segment
        self.after = np.empty(shape)  # once they have, if he attacks
        self.best = np.empty(shape, np.int8)  # his blow, in `BLOWS`, if he then breaks through
        # For the foe's wounds and all greater ones, the sum of his chances to lose.
        self.tails = np.zeros((*shape[:-1], foe.health + 1))
        self.foe_held = slice(CLOSE, CLOSE + self.to_pin)  # at 0 points and up
        self.held = slice(CLOSE + self.to_pin, stances)  # at 1 and up
        self.is_close = (np.arange(stances) >= CLOSE).astype(int)
        self.terms = np.zeros((stances, self.numbers.base.shape[-1]), int)
        self.terms[OVER_HIM] = self.numbers.his_prone
        self.terms[self.foe_held] = self.numbers.his_hold
        self.terms[self.held] = self.numbers.own_hold[1:]
        # The same stances as the foe sees them. `_gains` sees to a prone foe, who only rises.
        self.turned = np.array(
            [
                *(APART, APART, CLOSE),
                *range(CLOSE + self.to_be_pinned, stances),
                *range(CLOSE + 1, CLOSE + self.to_be_pinned),
            ]
        )

    def stance(self, close: bool, foe_is_prone: bool, own_hold: int, foes_hold: int) -> int:
        """The holds are the grapple points that each has on him."""
        if not close:
            return OVER_HIM if foe_is_prone else APART
        return self.held.start + own_hold - 1 if own_hold else CLOSE + foes_hold


def solved(first: Arsenal, second: Arsenal, rules: StylesRules) -> tuple[Side, Side]:
    sides = Side(first, second, rules), Side(second, first, rules)
    healths = sides[0].before.shape[-2:]
    for total in reversed(range(sum(healths) - 1)):
        a = np.arange(max(0, total - healths[1] + 1), min(healths[0], total + 1))
        one, other = _Level(sides[0], a, total - a), _Level(sides[1], total - a, a)
        for _ in range(_MOST_SWEEPS):
            if max(one.sweep(other), other.sweep(one)) < _SETTLED:
                break
        one.store(other)
        other.store(one)
    return sides


class _Level:
    """One side's positions at which the wounds of the two add up to the same. The last axis lists those."""

    def __init__(self, side: Side, own: NDArray[np.int64], his: NDArray[np.int64]) -> None:
        self._side, self._own, self._his = side, own, his
        numbers, close = side.numbers, side.is_close
        hurts = numbers.own_wounds[own] + numbers.his_wounds[his]
        sums = numbers.base[:, :, close, None] + side.terms[:, None] + hurts
        can = np.repeat(numbers.can[:, :, close, None], len(own), axis=3)
        can[:, :, side.held, :, _GRAPPLE] = False
        may_switch = can[..., _WOUND].copy()
        may_switch[:, :, side.held] = False
        self._through = can.any(-1) * numbers.through(
            sums[..., NEED], numbers.shield[:, :, close, None], numbers.slip[:, :, close, None]
        )
        # Each die does from 1 to `faces` points, all equally likely; or with the rest of its chance, none.
        faces = np.maximum(sums[..., :NEED], 1)
        tells = can / np.maximum(2 - sums[..., :NEED], 1)
        # Added to the gain of a blow that he cannot make, it puts that below any other.
        self._bars = [np.where(each, 0, -9.0) for each in (*np.moveaxis(can, -1, 0), may_switch)]
        self._tells = list(np.moveaxis(tells, -1, 0).copy())
        self._fells = _at_least(faces[..., _IMPACT], numbers.to_fell)
        self._fells[:, :, OVER_HIM] = 0
        self._disarms = _at_least(faces[..., _DISARM], side.to_disarm)
        self._pins = _at_least(faces[:, :, :CLOSE, :, _GRAPPLE], side.to_pin)
        self._grips = faces[:, :, side.foe_held, :, _GRAPPLE]
        self._gripped_to = self._flat(self._grips)
        self._wounded = self._after_wounding(faces[..., _WOUND])
        self._draws, self._his_draws = _padded(side.own.draws), _padded(side.his.draws)
        self._regains = [(arms, other) for arms, each in enumerate(side.own.regains) for other in each]
        self._lost = np.array(side.his.lost)
        # Those with a wound more are solved, and are a good first guess.
        last = side.before.shape[-2:]
        nearest = (
            side.before[..., np.minimum(own + 1, last[0] - 1), his],
            side.before[..., own, np.minimum(his + 1, last[1] - 1)],
        )
        self.before = np.ascontiguousarray(nearest[0] + nearest[1]) / 2

    def sweep(self, foe: "_Level") -> float:
        """Look one segment ahead, and return the greatest change that this makes."""
        passed, gains = self._gains(foe)
        after = passed + self._through * reduce(np.maximum, gains)
        against = reduce(np.minimum, (after.take(each, 1) for each in self._his_draws))
        before = reduce(np.maximum, (against.take(each, 0) for each in self._draws))
        for arms, regained in self._regains:
            np.maximum(before[arms, :, :CLOSE], passed[regained, :, :CLOSE], out=before[arms, :, :CLOSE])
        change = float(np.abs(before - self.before).max())
        self.before = before
        return change

    def store(self, foe: "_Level") -> None:
        side, at = self._side, (..., self._own, self._his)
        passed, gains = self._gains(foe)
        side.before[at] = self.before
        side.after[at] = passed + self._through * reduce(np.maximum, gains)
        side.best[at] = np.argmax([gain + TRIFLE * (index == _WOUND) for index, gain in enumerate(gains)], 0)
        side.tails[at] = side.tails[..., self._own, self._his + 1] + 1 - self.before

    def _gains(self, foe: "_Level") -> tuple[Values, list[Values]]:
        """His chance if the initiative passes, and what each of `BLOWS` would add to that."""
        side, kept = self._side, self.before
        passed = 1 - foe.before.take(side.turned, 2).swapaxes(0, 1)
        passed[:, :, OVER_HIM] = kept[:, :, APART]
        grappled = kept.copy()
        grappled[:, :, :CLOSE] += self._pins * (1 - kept[:, :, :CLOSE])
        grappled[:, :, side.foe_held] = self._after_grappling(kept[:, :, side.foe_held])
        switched = np.empty_like(kept)
        switched[:, :, APART] = passed[:, :, CLOSE]
        switched[:, :, OVER_HIM] = kept[:, :, CLOSE]
        switched[:, :, CLOSE:] = passed[:, :, APART, None]
        told = [kept] * len(HARMS)
        told[_WOUND] = self._wounded
        told[_IMPACT] = kept + self._fells * (kept[:, :, OVER_HIM, None] - kept)
        told[_GRAPPLE] = grappled
        told[_DISARM] = kept + self._disarms * (kept.take(self._lost, 1) - kept)
        blows = zip((*told, switched), (*self._tells, self._tells[_WOUND]), self._bars, strict=True)
        return passed, [(value - passed) * tells + bar for value, tells, bar in blows]

    def _after_wounding(self, faces: NDArray[np.int64]) -> Values:
        """A wound shakes off a foe who holds him."""
        side = self._side
        stances = np.arange(faces.shape[2])
        stances[side.held] = APART
        tails = side.tails[:, :, stances][..., self._own, :]
        first = np.broadcast_to(self._his + 1, faces.shape)
        past = np.minimum(first + faces, tails.shape[-1] - 1)
        lost = [np.take_along_axis(tails, each[..., None], -1)[..., 0] for each in (first, past)]
        return np.asarray(1 - (lost[0] - lost[1]) / faces)

    def _after_grappling(self, kept: Values) -> Values:
        sums = np.cumsum(1 - kept, 2)  # a pin adds nothing to his chances to lose
        return np.asarray(1 - (sums.take(self._gripped_to) - sums) / self._grips)

    def _flat(self, faces: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each hold, the place in a flattened array of the tightest that one roll can make it."""
        own, his, hold, cell = np.indices(faces.shape)
        tightest = np.minimum(hold + faces, faces.shape[2] - 1)
        return np.asarray(np.ravel_multi_index((own, his, tightest, cell), faces.shape))


def _at_least(faces: NDArray[np.int64], points: int) -> Values:
    return np.asarray(np.maximum(faces - points + 1, 0) / faces)


def _padded(choices: list[list[int]]) -> NDArray[np.int64]:
    """A row for the first choice of each, a row for the second, and so on. One with fewer repeats his."""
    return np.array([[each[n % len(each)] for each in choices] for n in range(max(map(len, choices)))])
