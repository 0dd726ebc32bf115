"""A battle between two steps: its soldiers, each with what every phase has brought him."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from desktop_app.core.score import NOTHING, Score
from desktop_app.core.settings import setting
from desktop_app.core.units import decimal
from desktop_app.fight.state import Combatant, Modifier, State, Status
from desktop_app.rulesets.army.house_rules import MOST_DANGER, MOST_PHASES, ArmyRules
from desktop_app.rulesets.army.sheet import ArmyFighter

Danger = Annotated[int, Meta(ge=-MOST_DANGER, le=MOST_DANGER)]


class Result(StrEnum):
    """What a save comes to, in the order of the table's columns."""

    DEATH = "death"
    SERIOUS = "serious"
    LIGHT = "light"
    SURROUNDED = "surrounded"
    NONE = "none"

    @property
    def label(self) -> str:
        return "Unhurt" if self is Result.NONE else self.capitalize()


class Fate(StrEnum):
    """What a phase comes to, once every choice is made. The game master may decree any of these."""

    UNHURT = "unhurt"
    LIGHT = "light wound"
    HEAD = "serious wound"
    CHEST = "heavy blow"
    DEATH = "killed"
    BREAKS_OUT = "breaks out"
    LET_GO = "surrenders"
    PRISONER = "taken prisoner"

    @property
    def is_wound(self) -> bool:
        return self in (Fate.LIGHT, Fate.HEAD, Fate.CHEST)


class Limit(Struct, frozen=True):
    """A save of at most `value` brings `result`. The `terms` add up to it."""

    result: Result
    value: float
    terms: tuple[tuple[str, float], ...]

    def explain(self) -> str:
        sums = " ".join(f"{'−' if n < 0 else '+'} {label} {written(abs(n))}" for label, n in self.terms)
        return f"{written(self.value)} = {sums.removeprefix('+ ')}"


def written(value: float) -> str:
    return decimal(value, 2).replace("-", "−")


class PhaseRecord(Struct, frozen=True, kw_only=True):
    """One soldier's phase. It keeps what the rules made of it, so that a later rule cannot change it."""

    phase: int
    success: Score
    danger: Score
    save: int
    defeated: bool
    modifiers: tuple[Modifier, ...]
    limits: tuple[Limit, ...]
    result: Result
    experience: float
    why_earned: str
    fate: Fate | None = None  # none while it is being settled
    second_save: int | None = None  # if he fought on
    second_limits: tuple[Limit, ...] = ()
    dice: tuple[int, ...] = ()  # of his wound
    damage: Score = NOTHING
    hp_left: int = 0
    status: Status = Status.FIGHTING  # in which it left him
    overruled: bool = False


class Verdict(Struct, frozen=True):
    """The game master's word on one phase. A wound needs its `dice`."""

    phase: int
    fate: Fate
    dice: tuple[int, ...] = ()


class Soldier(Combatant, kw_only=True):
    sheet: ArmyFighter
    shift: Annotated[int, setting("Added to the Danger", least=-MOST_DANGER, most=MOST_DANGER)] = 0
    danger: Annotated[Danger | None, setting("Danger that is set, in place of a roll")] = None
    records: tuple[PhaseRecord, ...] = ()
    verdict: Verdict | None = None  # just given; mending carries it out

    @property
    def health(self) -> int:
        return self.sheet.hp

    @property
    def dead(self) -> bool:
        return self.wounds >= self.sheet.hp

    @property
    def experience(self) -> float:
        """The experience that he has earned in this battle."""
        return round(sum(record.experience for record in self.records), 2)

    def conditions(self) -> list[str]:
        if self.status is Status.DOWN:
            return ["dead" if self.dead else "out of the battle"]
        return ["surrendered"] if self.status is Status.YIELDED else super().conditions()


class Battle(State[Soldier], kw_only=True):
    rules: ArmyRules
    phases: Annotated[int, Meta(ge=0, le=MOST_PHASES)]  # that it is to last, as things stand
    fought: int = 0
    defeats: dict[str, int] = {}  # by side, the phase from which it is defeated; replaced, never changed

    def is_defeated(self, side: str) -> bool:
        """Whether the side is defeated in the current or next phase; after the battle, as it ended."""
        return side in self.defeats and self.defeats[side] <= min(self.fought + 1, max(1, self.phases))
