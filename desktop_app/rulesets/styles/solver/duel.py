"""Perfect play: on which turns each should switch, worked out backward from the last wound."""

from functools import cached_property, lru_cache

from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.scores import WOUND_STEP
from desktop_app.rulesets.styles.sheet import Style
from desktop_app.rulesets.styles.solver.exchange import (
    PASSED,
    SWITCHED,
    TURNS,
    Contender,
    Exchange,
    Pair,
    exchanges,
)
from desktop_app.rulesets.styles.solver.initiative import next_wound
from desktop_app.rulesets.styles.state import StylesState, Warrior

PLAIN_TACTICS = ("hold", "brawler")
Wounds = tuple[int, int]
# A value is both their chances to win, as one number that adds and scales: the first's + the second's × i.
_VICTORY = (1, 1j)
_FIRSTS_TURNS, _SECONDS_TURNS = 0b0101, 0b1010
_GAIN = 1e-13  # a switch must gain more than rounding could
_TRIES = 32  # twice the number of policies: only a duel that can go on for ever may have no best one

_Values = list[list[list[complex]]]  # by turn, the holder's wounds, and his foe's


class Duel:
    """A duel to the finish, solved for perfect play. Get one from `duel_of`, to share its solution."""

    def __init__(self, pair: Pair, rules: StylesRules, styles: tuple[Style, ...]) -> None:
        self.healths = pair[0].sheet.health, pair[1].sheet.health
        self._exchanges = exchanges(pair, rules, styles)
        self._may_switch = _FIRSTS_TURNS * pair[0].switches | _SECONDS_TURNS * pair[1].switches

    def exchange(self, first: int, second: int) -> Exchange:
        """The numbers of a segment when the two have these wounds."""
        return self._exchanges[first // WOUND_STEP][second // WOUND_STEP]

    def policy(self, first: int, second: int) -> int:
        """When to switch at these wounds: bit `1 << turn` is set for each turn on which the holder does."""
        return self._may_switch and self._solution[1][first][second]

    def chance(self, who: int, wounds: Wounds, turn: int) -> float:
        """The chance that the first (`who` is 0) or the second (1) wins from these wounds and this turn."""
        value = self._solution[0][turn][wounds[turn % 2]][wounds[1 - turn % 2]]
        return value.imag if who else value.real

    def stakes(self, wounds: Wounds, turn: int, succeeds: float) -> tuple[float, float]:
        """The holder's chance to win if he wounds, and if he switches, given the chance of his damage die."""
        holder = turn % 2
        row = self._solution[0][turn][wounds[holder]]
        faces = self.exchange(*wounds).faces[turn]
        wounded = _after_wounding(row, wounds[1 - holder], faces, _VICTORY[holder])
        fails = (1 - succeeds) * self.chance(holder, wounds, turn ^ PASSED)
        return (
            fails + succeeds * (wounded.imag if holder else wounded.real),
            fails + succeeds * self.chance(holder, wounds, turn ^ SWITCHED),
        )

    @cached_property
    def _solution(self) -> tuple[_Values, list[bytearray]]:
        healths = self.healths
        values = [[[0j] * healths[1 - turn % 2] for _ in range(healths[turn % 2])] for turn in TURNS]
        policies = [bytearray(healths[1]) for _ in range(healths[0])]
        policy = 0
        for a in reversed(range(healths[0])):
            for b in reversed(range(healths[1])):
                exchange = self.exchange(a, b)
                rows = (values[0][a], values[1][b], values[2][a], values[3][b])
                faces = exchange.faces
                wounding = (
                    _after_wounding(rows[0], b, faces[0], 1),
                    _after_wounding(rows[1], a, faces[1], 1j),
                    _after_wounding(rows[2], b, faces[2], 1),
                    _after_wounding(rows[3], a, faces[3], 1j),
                )
                policy, found = _best_policy(exchange, wounding, self._may_switch, policy)
                rows[0][b], rows[1][a], rows[2][b], rows[3][a] = found
                policies[a][b] = policy
        return values, policies


_duel = lru_cache(maxsize=64)(Duel)


def duel_of(state: StylesState, one: Warrior, other: Warrior) -> tuple[Duel, tuple[Warrior, Warrior]]:
    """Their duel as it would be on open ground, and the two in its order, which is the encounter's."""
    if state.numbers[one.name] > state.numbers[other.name]:
        one, other = other, one
    pair = _contender(one), _contender(other)
    return _duel(pair, state.rules, styles_ahead(state, one, other)), (one, other)


def styles_ahead(state: StylesState, one: Warrior, other: Warrior) -> tuple[Style, ...]:
    """The styles in which the two may yet fight."""
    if may_switch(one) or may_switch(other):
        return Style.DUEL, Style.CLOSE
    return (Style.CLOSE if state.in_close(one) else Style.DUEL,)


def may_switch(warrior: Warrior) -> bool:
    """Whether his foe must expect him to switch. The user may, whatever his tactics suggest."""
    return warrior.player or warrior.tactics not in PLAIN_TACTICS


def _contender(warrior: Warrior) -> Contender:
    return Contender(warrior.sheet, warrior.weapon, warrior.modifiers, warrior.grapple, may_switch(warrior))


def _after_wounding(row: list[complex], wounds: int, faces: int, victory: complex) -> complex:
    standing = row[wounds + 1 : wounds + 1 + faces]
    return (sum(standing) + (faces - len(standing)) * victory) / faces


def _best_policy(
    exchange: Exchange, wounding: tuple[complex, ...], allowed: int, guess: int
) -> tuple[int, list[complex]]:
    """The policy that neither can better alone, and the value of each turn under it."""
    w, x, y, z = wounding
    for _ in range(_TRIES):
        policy = guess
        values = [a * w + b * x + c * y + d * z for a, b, c, d in next_wound(exchange, policy)]
        wanted = allowed & (
            ((values[3] - w).real > _GAIN)
            | ((values[2] - x).imag > _GAIN) << 1
            | ((values[1] - y).real > _GAIN) << 2
            | ((values[0] - z).imag > _GAIN) << 3
        )
        if wanted == policy:
            break
        # The second changes his mind only once the first has his best reply, or they could go in circles.
        guess = policy ^ ((wanted ^ policy) & _FIRSTS_TURNS or wanted ^ policy)
    return policy, values
