"""Exact chances of one exchange, counted over the faces of the dice."""

from collections import Counter
from functools import cache

from msgspec import Struct

from desktop_app.rulesets.knightly.scores import grade, strength

D20 = range(1, 21)


class Wins(Struct, frozen=True):
    """The chances of each way to win: by whether it is a critical, and whether the loser succeeded."""

    ways: dict[tuple[bool, bool], float]
    tie: float

    @property
    def chance(self) -> float:
        return sum(self.ways.values())


def success(need: int) -> float:
    return sum(grade(need, roll).succeeded for roll in D20) / 20


@cache
def wins(need: int, foe_need: int | None = None) -> Wins:
    """The chances of winning and of tying against `foe_need`, or unopposed if that is None."""
    answers = [0] if foe_need is None else [strength(foe_need, roll) for roll in D20]
    pairs = [(strength(need, roll), answer) for roll in D20 for answer in answers]
    ways = Counter((own == 20, answer > 0) for own, answer in pairs if own > answer)
    ties = sum(own == answer > 0 for own, answer in pairs)
    return Wins({way: count / len(pairs) for way, count in ways.items()}, ties / len(pairs))
