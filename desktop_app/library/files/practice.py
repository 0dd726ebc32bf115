"""What the user has done on the Practice page."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from desktop_app.core.sheet import Id, Name, Record

When = Annotated[datetime, Meta(tz=True)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Practice(Record, frozen=True, kw_only=True, tag_field="practice"):
    name: Name
    id: Id = ""
    when: When


class LessonPassed(Practice, frozen=True, kw_only=True, tag="lesson"):
    lesson: Id


class PuzzleTried(Practice, frozen=True, kw_only=True, tag="puzzle"):
    cost: Chance = 0  # what his answer gave away, against the best
    mistake: Id = ""  # if it was a mistake of his own: which


class Bout(Record, frozen=True, kw_only=True):
    fight: Id
    foe: Name
    rung: Annotated[int, Meta(ge=1, le=99)]
    chance: Chance  # his own, at the start
    ended: When | None = None  # when its result was entered
    won: bool = False
    decisions: Count | None = None  # of his, that could be judged; none until it is graded
    errors: Annotated[float, Meta(ge=0, le=1_000_000)] = 0  # the chance that they gave away, in all


class Tourney(Practice, frozen=True, kw_only=True, tag="tourney"):
    """Its name is its fighter's."""

    fighter: Id
    bouts: tuple[Bout, ...] = ()
    withdrawn: bool = False


AnyPractice = LessonPassed | PuzzleTried | Tourney
