"""What happens in a battle."""

from desktop_app.core.score import Term, number, sum_of
from desktop_app.fight.events import Event
from desktop_app.rulesets.army.state import Fate, Limit, Result, written

_RESULTS = {
    Result.DEATH: "he is killed",
    Result.SERIOUS: "a serious wound",
    Result.LIGHT: "a light wound",
    Result.SURROUNDED: "he is surrounded",
    Result.NONE: "unhurt",
}


def _limit_words(limits: tuple[Limit, ...], result: Result) -> str:
    """The limits in words, with the sum of the one that he fell under, or else of the last."""
    deciding = next((each for each in limits if each.result is result), limits[-1])
    listed = ", ".join(
        f"{each.result} {each.explain() if each is deciding else written(each.value)}" for each in limits
    )
    return f"Limits: {listed}"


class Phase(Event, tag="phase"):
    actor: str
    result: Result
    experience: float
    success: int
    danger: int
    save: int
    defeated: bool
    limits: tuple[Limit, ...]

    def words(self) -> str:
        defeat = " in defeat" if self.defeated else ""
        return (
            f"{self.actor} has Success {number(self.success)}, Danger {number(self.danger)} and save "
            f"{number(self.save)}{defeat}: {_RESULTS[self.result]}. "
            f"Experience {written(self.experience)}."
        )

    def arithmetic(self) -> str:
        return _limit_words(self.limits, self.result)


class FightsOn(Event, tag="fights_on"):
    actor: str
    result: Result
    danger: int  # doubled
    save: int
    limits: tuple[Limit, ...]

    def words(self) -> str:
        escapes = self.result in (Result.SURROUNDED, Result.NONE)
        return (
            f"{self.actor} fights on at Danger {number(self.danger)}, with save {number(self.save)}: "
            f"{'he breaks out' if escapes else _RESULTS[self.result]}."
        )

    def arithmetic(self) -> str:
        return _limit_words(self.limits, self.result)


class Wound(Event, tag="wound"):
    actor: str
    kind: Fate
    dice: tuple[int, ...]
    damage: int
    terms: tuple[Term, ...]
    hp_left: int
    out: bool

    def words(self) -> str:
        ending = ""
        if self.hp_left <= 0:
            ending = ", and dies of his wounds"
        elif self.out:
            ending = ", which ends his battle"
        return f"{self.actor} loses {self.damage} hp to a {self.kind}{ending}."

    def arithmetic(self) -> str:
        return f"{self.damage} = {sum_of(self.terms)}"


ARMY_EVENTS = (Phase, FightsOn, Wound)
