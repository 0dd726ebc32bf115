"""Numbers that explain themselves."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

Term = tuple[str, int]


class Score(Struct, frozen=True, array_like=True):
    """Labelled terms and their sum. Make one with `score`, so that the two cannot differ."""

    value: int
    terms: tuple[Term, ...]

    def plus(self, *terms: Term) -> "Score":
        """This score with further terms. Those of 0 explain nothing, and are left out."""
        value, kept = self.value, self.terms
        for term in terms:
            if term[1]:
                value += term[1]
                kept += (term,)
        return Score(value, kept) if kept is not self.terms else self

    def explain(self) -> str:
        """For instance `8 = size 3 + skill 2 + hand axe 2 + shield 2 − encumbrance 1`."""
        return f"{number(self.value)} = {sum_of(self.terms)}" if self.terms else number(self.value)


NOTHING = Score(0, ())


class Budget(Struct, frozen=True):
    """What he has spent, of what he may. Going over is shown, and never forbidden."""

    label: str
    spent: Score
    limit: Score | None = None  # none: nobody counts

    @property
    def left(self) -> int:
        return self.limit.value - self.spent.value if self.limit else 0

    def words(self) -> str:
        if not self.limit:
            return f"{self.spent.value:,}"
        rest = f", {-self.left:,} over" if self.left < 0 else f", {self.left:,} left" if self.left else ""
        return f"{number(self.spent.value)} of {number(self.limit.value)}{rest}"

    def explain(self) -> str:
        spent = f"Spent {self.spent.explain()}"
        return f"{spent}\nOf {self.limit.explain()}" if self.limit else spent


def score(*terms: Term) -> Score:
    return NOTHING.plus(*terms)


def against(terms: Iterable[Term]) -> list[Term]:
    """The same terms, counted the other way."""
    return [(label, -value) for label, value in terms]


@lru_cache(maxsize=4096)  # a keystroke changes few of the sums on a sheet
def sum_of(terms: tuple[Term, ...]) -> str:
    text = " ".join(f"{'−' if value < 0 else '+'} {label} {abs(value)}" for label, value in terms)
    return text.removeprefix("+ ")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
