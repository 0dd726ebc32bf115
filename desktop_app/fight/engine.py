"""What the stepper, and whoever drives it, needs from a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Entrant
from desktop_app.fight.events import Event
from desktop_app.fight.order import Forecast, Order
from desktop_app.fight.questions import Asking, Choice, Decision
from desktop_app.fight.state import Outcome, State, Step
from desktop_app.fight.stored import Stored

S = TypeVar("S", bound=State[Any])


class Cue(Struct, frozen=True):
    """Somebody's turn to act."""

    when: str  # short: "17", "8½", "first"
    actor: str
    what: str
    now: bool = False  # it is being played


class Engine(ABC, Generic[S]):
    state_type: type[S]
    sheet_type: type[Fighter]
    stored: Stored
    order_types: tuple[type[Order], ...] = ()
    event_types: tuple[type[Event], ...]
    # A step takes the state and the names that it concerns. If it has something to ask, it is a generator.
    steps: Mapping[str, Callable[..., Asking[None] | None]]
    round: tuple[str, ...]  # the steps of a segment; each may put further ones on the agenda

    @abstractmethod
    def assess(self, state: S, name: str, order: Order) -> Forecast:
        """What the order would come to, or why it is refused. It never changes the state."""

    def options(self, state: S, name: str) -> list[Order]:
        """The sensible orders that he could be given now. Every one is allowed."""
        return []

    def carry_on(self, state: S, name: str, order: Order) -> Order | None:
        """What he does now about an order of an earlier segment. None if it is done, or cannot go on."""
        return None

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
        """Add combatants in mid-fight, all with one sheet."""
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

    def declared(self, state: S) -> None:
        """Called once the game master has set fields of the fight itself. It may refuse them."""

    def aftermath(self, state: S) -> list[Step]:
        """Steps still due once the fight is decided, such as first aid. They cannot change who won."""
        return []

    def order_type(self, verb: str) -> type[Order]:
        """The kind of order that has this stored key."""
        return {kind.__struct_config__.tag: kind for kind in self.order_types}[verb]
