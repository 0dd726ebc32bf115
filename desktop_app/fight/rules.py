"""What the stepper, and whoever drives it, needs from a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from desktop_app.core.score import Score
from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Entrant, Facing, Point
from desktop_app.fight.events import Event
from desktop_app.fight.questions import Asking, Choice, Decision, Order
from desktop_app.fight.state import Outcome, State, Step
from desktop_app.fight.stored import Stored

S = TypeVar("S", bound=State[Any])


class Amount(Struct, frozen=True):
    """A number that an order needs, in `Order.amounts`; or a whole that is divided among its targets."""

    label: str
    least: int
    most: int
    default: int
    per_target: bool = False


class Verb(Struct, frozen=True):
    """An order that a window can offer. `aim` is what the user must point at to complete it."""

    key: str
    label: str
    hint: str
    aim: Literal["nothing", "place", "foe", "foes", "friend"] = "nothing"
    may_walk: bool = False  # the order may also have a place `to` walk to
    amounts: tuple[Amount, ...] = ()
    called: str = ""  # if the user names the deed, in `Order.called`: the label of that field


class Cue(Struct, frozen=True):
    """Somebody's turn to act."""

    when: str  # short: "17", "8½", "first"
    actor: str
    what: str
    now: bool = False  # it is being played


class Prospect(Struct, frozen=True):
    """A roll that an order should lead to."""

    target: str
    style: str
    need: Score
    chance: float
    note: str = ""  # such as the damage die


class Forecast(Struct, frozen=True):
    """What an order would come to if nobody else moved, or why it is not allowed."""

    refusal: str = ""
    path: tuple[Point, ...] = ()  # the corners of his way, without the place where he stands
    facing: Facing | None = None
    prospects: tuple[Prospect, ...] = ()
    note: str = ""
    shares: tuple[tuple[str, int], ...] = ()  # by target, of an amount that the order divides


class Rules(ABC, Generic[S]):
    state_type: type[S]
    sheet_type: type[Fighter]
    stored: Stored
    event_types: tuple[type[Event], ...]
    # A step takes the state and the names that it concerns. If it has something to ask, it is a generator.
    steps: Mapping[str, Callable[..., Asking[None] | None]]
    round: tuple[str, ...]  # the steps of a segment; each may put further ones on the agenda

    @abstractmethod
    def assess(self, state: S, name: str, order: Order) -> Forecast:
        """Pure: it never changes the state."""

    @abstractmethod
    def orders(self, state: S, actors: tuple[str, ...]) -> dict[str, Order]:
        """What each one's tactics would have him do. Tactics never roll."""

    @abstractmethod
    def decide(self, state: S, choice: Choice) -> Decision:
        """What the chooser's tactics would choose."""

    @abstractmethod
    def enter(self, state: S, sheet: Any, entrant: Entrant) -> None:
        """Add a combatant, at the start or in mid-fight."""

    def reinforce(self, state: S, sheet: Any, entrants: Sequence[Entrant]) -> None:
        """Add these in mid-fight."""
        for entrant in entrants:
            self.enter(state, sheet, entrant)
            self.mend(state, entrant.name)

    @abstractmethod
    def mend(self, state: S, name: str) -> None:
        """Make the state whole again after the game master has changed or removed `name`.

        Raises `BadInput` if the change cannot stand.
        """

    @abstractmethod
    def judge(self, state: S) -> Outcome | None:
        """Whether the fight is over, between two segments."""

    def aftermath(self, state: S) -> list[Step]:
        """Steps still due once the fight is decided, such as first aid. They cannot change who won."""
        return []
