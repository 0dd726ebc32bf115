"""How a duel ends: every way that it can go, followed forward with its chance."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from desktop_app.fight.chances import Unsolved
from desktop_app.rulesets.styles.solver.duel import Duel, Wounds
from desktop_app.rulesets.styles.solver.exchange import TURNS
from desktop_app.rulesets.styles.solver.initiative import NO_LIMIT, NOTHING, after_rolling, next_wound

SLIGHT = 0.0005  # a chance that rounds to 0.0%
_MOST_TIES = 1_000_000  # outcomes of tied initiative to follow, which is about a quarter of a second


class Position(Struct, frozen=True):
    """How a duel stands at the start of a segment."""

    wounds: Wounds
    holder: int | None  # nobody, until the initiative is rolled
    close: bool
    quiet: int = 0  # segments since the last wound


class Ends(Struct):
    wins: list[float]
    both_down: float = 0
    called: float = 0  # a draw, for want of wounds


def ends(duel: Duel, starts: Mapping[Position, float], quiet_segments: int) -> Ends:
    """The chance of each end. If a called draw has only a slight chance, they fight to the finish."""
    found = _Flow(duel, quiet_segments).follow(starts)
    # Below 1e-12 the two answers are the same, to the last figure that means anything.
    return _Flow(duel, NO_LIMIT).follow(starts) if 1e-12 < found.called < SLIGHT else found


class _Flow:
    """Chance flows from each pair of wound totals to greater ones, and at last into an end."""

    def __init__(self, duel: Duel, limit: int) -> None:
        self._duel = duel
        self._limit = limit
        healths = duel.healths
        # By turn, the holder's wounds, and his foe's.
        self._held = [[[0.0] * healths[1 - turn % 2] for _ in range(healths[turn % 2])] for turn in TURNS]
        self._tied = [[0.0] * healths[1] for _ in range(healths[0])]
        self._close = False  # nobody switches on a tie, so the initiative is only ever rolled in one style
        self._ties_left = _MOST_TIES
        self._ends = Ends([0.0, 0.0])

    def follow(self, starts: Mapping[Position, float]) -> Ends:
        healths = self._duel.healths
        limit = self._limit
        for start, chance in starts.items():
            a, b = start.wounds
            held = [0.0] * 4
            left = limit if limit == NO_LIMIT else max(0, limit - start.quiet)
            if a >= healths[0] or b >= healths[1]:
                self._ends.wins[a >= healths[0]] += chance
            elif start.holder is None:
                self._close = start.close
                self._leave(a, b, held, chance, left)
            else:
                held[2 * start.close + start.holder] = chance
                self._leave(a, b, held, 0, left)
        first, second, third, fourth = self._held
        for a, ties in enumerate(self._tied):
            for b, tied in enumerate(ties):
                held = [first[a][b], second[b][a], third[a][b], fourth[b][a]]
                if tied + sum(held) > NOTHING:
                    self._leave(a, b, held, tied, limit)
        found = self._ends
        found.called = max(0, 1 - sum(found.wins) - found.both_down)
        return found

    def _leave(self, a: int, b: int, held: Sequence[float], tied: float, segments: int) -> None:
        exchange = self._duel.exchange(a, b)
        policy = self._duel.policy(a, b)
        faces = exchange.faces
        w = x = y = z = 0.0  # the chance that the next wound is dealt on each of the four turns
        if tied > NOTHING:
            (w, x, y, z), both = after_rolling(exchange, policy, self._close, segments)
            w, x, y, z = tied * w, tied * x, tied * y, tied * z
            if both:
                self._wound_both(a, b, tied * both, faces[2 * self._close], faces[2 * self._close + 1])
        for chance, (p, q, r, s) in zip(held, next_wound(exchange, policy, segments), strict=True):
            if chance:
                w, x, y, z = w + chance * p, x + chance * q, y + chance * r, z + chance * s
        # Written out, since this is where the time goes.
        if w:
            self._wound(self._held[0][a], b, w, faces[0], 0)
        if x:
            self._wound(self._held[1][b], a, x, faces[1], 1)
        if y:
            self._wound(self._held[2][a], b, y, faces[2], 0)
        if z:
            self._wound(self._held[3][b], a, z, faces[3], 1)

    def _wound(self, row: list[float], wounds: int, chance: float, faces: int, winner: int) -> None:
        share = chance / faces
        end = wounds + 1 + faces
        health = len(row)
        if end > health:
            self._ends.wins[winner] += share * (end - health)
            end = health
        for total in range(wounds + 1, end):
            row[total] += share

    def _wound_both(self, a: int, b: int, chance: float, firsts_faces: int, seconds_faces: int) -> None:
        share = chance / seconds_faces
        standing = self._tied[a + 1 : a + 1 + seconds_faces]
        self._ties_left -= len(standing) * firsts_faces
        if self._ties_left < 0:
            raise Unsolved("so much health and such large dice make too many outcomes to follow")
        for row in standing:
            self._wound(row, b, share, firsts_faces, 0)
        fallen = share * (seconds_faces - len(standing))
        survives = min(firsts_faces, self._duel.healths[1] - 1 - b) / firsts_faces
        self._ends.wins[1] += fallen * survives
        self._ends.both_down += fallen * (1 - survives)
