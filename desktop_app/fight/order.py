"""What one combatant means to do in a segment, and what that would come to."""

from typing import ClassVar, Literal

from msgspec import Struct

from desktop_app.core.score import Score
from desktop_app.fight.encounter import Facing, Point

Aim = Literal["nothing", "place", "foe", "foes", "friend"]  # what the user must point at to complete an order


class Amount(Struct, frozen=True):
    """A number that an order needs, in `Order.amounts`; or a whole that is divided among its targets."""

    label: str
    least: int
    most: int
    default: int
    per_target: bool = False


class Order(Struct, frozen=True, tag_field="verb", omit_defaults=True):
    """Each kind of order is a subclass, whose tag is its stored key. `grid/order.py` says what one can do."""

    label: ClassVar[str]  # on its button
    hint: ClassVar[str]
    phrase: ClassVar[str] = ""  # reads before its targets, if the label does not
    aim: ClassVar[Aim] = "nothing"
    may_walk: ClassVar[bool] = False  # it may also have a place `to` walk to
    needs: ClassVar[tuple[Amount, ...]] = ()
    name_label: ClassVar[str] = ""  # if the user names the deed, in `called`: the label of that box
    leaves: ClassVar[bool] = False  # it takes him out of the fight

    targets: tuple[str, ...] = ()
    to: Point | None = None
    facing: Facing | None = None
    weapon: int | None = None  # which of his weapons he takes in hand first
    drop: tuple[str, ...] = ()
    yields: bool = False  # at the end of the segment
    amounts: tuple[int, ...] = ()
    called: str = ""
    reason: str = ""

    @property
    def title(self) -> str:
        """Reads before its targets."""
        return self.phrase or self.label

    @property
    def gives_up(self) -> bool:
        return self.yields or self.leaves


class Verb(Struct, frozen=True):
    """A kind of order as it is offered to one fighter, for whom a ruleset may reword or narrow it."""

    kind: type[Order]
    hint: str
    aim: Aim
    may_walk: bool
    called: str = ""  # if there is a verb of this kind for each of several deeds, such as spells

    @property
    def label(self) -> str:
        return self.called or self.kind.label

    def gives(self, order: Order) -> bool:
        return type(order) is self.kind and self.called in ("", order.called)


class Prospect(Struct, frozen=True):
    """A roll that an order should lead to."""

    target: str
    style: str
    need: Score
    chance: float
    note: str = ""  # such as the damage die


class Forecast(Struct, frozen=True, kw_only=True):
    """What an order would come to if nobody else moved, or why it is not allowed."""

    refusal: str = ""
    path: tuple[Point, ...] = ()  # the corners of his way, without the place where he stands
    facing: Facing | None = None
    prospects: tuple[Prospect, ...] = ()
    note: str = ""
    risk: float = 0  # the chance that he hits a friend
    shares: tuple[tuple[str, int], ...] = ()  # by target, of an amount that the order divides
