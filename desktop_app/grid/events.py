"""What happens on the grid, whatever the ruleset."""

from itertools import pairwise
from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Event


class Moved(Event, tag="move"):
    minor = True

    actor: str
    how: str  # "walks", "runs", "charges"
    path: tuple[Point, ...]  # from where he stood

    def words(self) -> str:
        return f"{self.actor} {self.how} {round(sum(dist(a, b) for a, b in pairwise(self.path)))}'."


class Push(Event, tag="push"):
    actor: str
    target: str
    start: Point
    end: Point
    stopped_by: str = ""

    def words(self) -> str:
        if self.stopped_by:
            return f"{self.actor} presses {self.target} against {self.stopped_by}."
        return f"{self.actor} pushes {self.target} back."


class Trip(Event, tag="trip"):
    actor: str
    over: str
    need: int
    roll: int

    def words(self) -> str:
        result = "falls" if self.roll > self.need else "keeps his feet"
        return (
            f"{self.actor} stumbles over {self.over}: needs {self.need} or less, rolls {self.roll}: {result}."
        )


class Fall(Event, tag="fall"):
    actor: str
    sides: int
    damage: int

    def words(self) -> str:
        return f"{self.actor} falls down the drop: d{self.sides} does {self.damage}, past any armor."


class Stray(Event, tag="stray"):
    """A shot into a crowd. `victim` is None if it flew true; `roll` is None if it could not."""

    actor: str
    target: str
    chance: int
    roll: int | None
    victim: str | None

    def words(self) -> str:
        rolled = f", rolls {self.roll}" if self.roll else ""
        result = f"it hits {self.victim} instead" if self.victim else "it flies true"
        return (
            f"{self.actor} shoots into the crowd at {self.target}: {self.chance}% to stray{rolled}: {result}."
        )


class Chance(Event, tag="chance"):
    """A d100 against a percentage. `what` reads after "to"."""

    actor: str
    what: str
    chance: int
    roll: int

    def words(self) -> str:
        result = "he does" if self.roll <= self.chance else "he does not"
        return f"{self.actor} has {self.chance}% to {self.what}, rolls {self.roll}: {result}."


class Bashed(Event, tag="bash"):
    actor: str
    target: str
    points: int

    def words(self) -> str:
        return f"{self.actor} bashes {self.target} with his shield for {self.points}."

    def upshot(self) -> str:
        return f"a bash for {self.points}"


GRID_EVENTS = (Moved, Push, Trip, Fall, Stray, Chance, Bashed)
