"""How a duel between two masters ends: every way that it can go, followed forward with its chance."""

from collections import defaultdict

import numpy as np

from desktop_app.rulesets.styles.master.duel import Both, Duel, End, Next, Plan, Position

_NOTHING = 1e-14
_SLIGHT = 1e-7  # a position that is less likely is given its chances in the table, and not followed
_SLIGHT_TIE = 2e-4  # likewise after one tie upon another, each of which takes long to weigh


class Ends:
    """`chances` has each `End`; the rest is a draw for want of wounds. `blows` counts each kind made."""

    def __init__(self, duel: Duel, start: Plan, quiet: int, quiet_segments: int) -> None:
        """`quiet` segments have passed since the last wound."""
        self._duel = duel
        self.chances: dict[End, float] = defaultdict(float)
        self.blows: dict[str, float] = defaultdict(float)
        self._waiting: dict[Both, dict[Position, float]] = defaultdict(lambda: defaultdict(float))
        wounds = start.position.wounds
        for chance, at in duel.outcomes(start):
            self._reach(at, chance)
        self._follow(self._waiting.pop(wounds, {}), max(0, quiet_segments - quiet - 1))
        while self._waiting:
            self._follow(self._waiting.pop(min(self._waiting)), quiet_segments)

    def _reach(self, at: Next, chance: float) -> None:
        if isinstance(at, End):
            self.chances[at] += chance
        else:
            self._waiting[at.wounds][at] += chance

    def _follow(self, entered: dict[Position, float], segments: int) -> None:
        """From positions that all have the same wounds, until the next wound or for so many segments."""
        duel, positions = self._duel, []
        for at, chance in entered.items():
            if chance > (_SLIGHT_TIE if at.holder is None else _SLIGHT):
                positions.append(at)
            else:
                self.chances[End(0)] += chance * duel.roughly(at)
                self.chances[End(1)] += chance * (1 - duel.roughly(at))
        starts = [entered[at] for at in positions]
        numbers = {at: number for number, at in enumerate(positions)}
        plans, stays, leaves = [], [], []
        for number, at in enumerate(positions):  # which grows meanwhile
            plans.append(duel.plan(at))
            for chance, then in duel.outcomes(plans[-1]):
                if isinstance(then, End) or then.wounds != at.wounds:
                    leaves.append((number, chance, then))
                    continue
                if then not in numbers:
                    numbers[then] = len(positions)
                    positions.append(then)
                stays.append((number, numbers[then], chance))
        visits = _visits(starts, stays, len(positions), segments)
        for number, chance, then in leaves:
            self._reach(then, visits[number] * chance)
        for (at, regained), count in zip(plans, visits, strict=True):
            attacks = at.holder is not None and regained is None and not at.prone[at.holder]
            if attacks and (through := duel.swing(at, who := at.holder or 0).through):
                self.blows[duel.blow(at, who)] += count * through


def _visits(
    starts: list[float], stays: list[tuple[int, int, float]], count: int, segments: int
) -> list[float]:
    """How often each position is played from within so many segments, on average."""
    sources, targets = (np.array([each[index] for each in stays], int) for index in (0, 1))
    chances = np.array([each[2] for each in stays])
    now, total = np.zeros(count), np.zeros(count)
    now[: len(starts)] = starts
    for _ in range(segments):
        total += now
        now = np.bincount(targets, now[sources] * chances, count).astype(float)
        if now.sum() < _NOTHING:
            break
    return list(total.tolist())
