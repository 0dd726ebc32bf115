"""What shared code may ask of an order on the grid. `orders.py` has those that every ruleset offers."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from desktop_app.fight.encounter import Point
from desktop_app.fight.order import Forecast, Order


class GridOrder(Order, frozen=True):
    """Each method is given the fight and the fighter, and a subclass overrides only what it needs."""

    deed: ClassVar[str] = "acts"  # in a list of whose turn it is
    attacks: ClassVar[bool] = True  # if not, it takes the place of his attack
    strikes: ClassVar[bool] = False  # he fights hand to hand with whoever is in reach
    from_afar: ClassVar[bool] = False  # he shoots, breathes or casts
    approaches: ClassVar[bool] = False  # he walks up to its target
    stands_fast: ClassVar[bool] = False  # he does not so much as turn toward its target
    needs_legs: ClassVar[bool] = False  # he must be standing and free to move, even if he goes nowhere
    makes_for: ClassVar[bool] = False  # its place may be too far for one segment, or taken for now
    may_run: ClassVar[bool] = False
    flees: ClassVar[bool] = False  # he runs out of any engagement, and foes may strike at his back
    # The orders for which each ruleset has numbers of its own:
    shoots: ClassVar[bool] = False
    charges: ClassVar[bool] = False
    bashes: ClassVar[bool] = False

    # When it is offered, and at whom

    @classmethod
    def is_offered(cls, state: Any, figure: Any, /) -> bool:
        """Whether it has anything to do with him. If it has, it gets a button, even while it is refused."""
        return True

    @classmethod
    def candidates(cls, state: Any, figure: Any, /) -> Iterator[Self]:
        """An order of this kind for each sensible target or place. Some may be refused."""
        if cls.aim == "nothing":
            yield cls()
        elif cls.aim != "place":
            for other in state.nearest_first(figure, list(state.combatants.values())):
                if cls.can_name(other) and (other.side == figure.side) == (cls.aim == "friend"):
                    yield cls((other.name,))

    @classmethod
    def can_name(cls, other: Any, /) -> bool:
        """Whether `other` is in a state to be its target."""
        return bool(other.fighting)

    # Why it is refused, and what it forecasts. These are given a copy of the fight, in which he has taken it.

    def refusal(self, state: Any, figure: Any, /) -> str:
        """Why he may not do it, judged before he moves; empty if he may."""
        return ""

    def refusal_there(self, state: Any, figure: Any, /) -> str:
        """Why he may not do it, judged from the place where he would carry it out."""
        return ""

    def forecast(self, state: Any, figure: Any, attack: Forecast, /) -> Forecast:
        """`attack` is the ruleset's forecast of the blow or shot that he would make from there, if any."""
        return attack

    def turn_words(self) -> str:
        return self.deed

    # What it does

    def runs(self, state: Any, figure: Any, /) -> bool:
        """Whether he counts as running in this segment."""
        return self.charges or self.flees

    def destination(self, state: Any, figure: Any, /) -> Point | None:
        return self.to

    def after_moving(self, state: Any, figure: Any, /) -> None:
        """Its effect, if that comes once he has moved and turned."""

    def finish(self, state: Any, figure: Any, /) -> None:
        """Its effect, if that comes at the end of the segment. He is still fighting."""


class Wait(GridOrder, frozen=True, tag="wait"):
    label = "Wait"
    hint = "Make no attack"
    deed = "waits"
    may_walk = True
    attacks = False
    stands_fast = True


WAIT = Wait()
