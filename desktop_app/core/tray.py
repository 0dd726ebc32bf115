"""Dice that are rolled outside a fight: for a new fighter, first aid, a level or a winter."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from desktop_app.core.dice import Dice
from desktop_app.core.errors import BadInput


class Throw(NamedTuple):
    name: str
    dice: Dice
    dropped: int = 0  # so many of the lowest dice do not count

    @property
    def least(self) -> int:
        return self.dice.count - self.dropped

    @property
    def most(self) -> int:
        return self.least * self.dice.sides

    @property
    def notation(self) -> str:
        return f"{Dice(self.dice.count, self.dice.sides)}{' less the lowest' if self.dropped else ''}"


class Tray:
    """Each throw keeps its result, so the same work can be done again with one of them changed.

    That is how real dice come in: the user types what his show over what the tray rolled.
    """

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or Random()
        self.asked: dict[Throw, int] = {}  # since `sweep`, in order
        self._shown: dict[Throw, int] = {}
        self._arranged: list[Throw] = []

    def roll(self, name: str, dice: Dice, dropped: int = 0) -> int:
        throw = Throw(name, dice, dropped)
        if throw not in self._shown:
            self._shown[throw] = self._made(throw)
        self.asked[throw] = self._shown[throw]
        return self._shown[throw] + dice.plus

    def arrange(self, names: Sequence[str], dice: Dice, dropped: int = 0) -> None:
        """Give the best of these throws to the first name, and so on. What is set afterwards stays."""
        throws = [Throw(name, dice, dropped) for name in names]
        if throws != self._arranged:
            shown = sorted((self._shown.get(each) or self._made(each) for each in throws), reverse=True)
            self._shown.update(zip(throws, shown, strict=True))
            self._arranged = throws

    def set(self, throw: Throw, shown: int) -> None:
        """`shown` is the sum of the dice, before their plus."""
        if not throw.least <= shown <= throw.most:
            raise BadInput(f"must be from {throw.least} to {throw.most}")
        self._shown[throw] = shown

    def sweep(self) -> None:
        """Call it before doing the work again."""
        self.asked = {}

    def shake(self) -> None:
        """Everything will be rolled afresh."""
        self._shown = {}
        self._arranged = []

    def _made(self, throw: Throw) -> int:
        faces = sorted(self.random.randint(1, throw.dice.sides) for _ in range(throw.dice.count))
        return sum(faces[throw.dropped :])


class AverageTray(Tray):
    """For somebody ordinary, who is the same each time."""

    def __init__(self) -> None:
        super().__init__(Random(0))

    def _made(self, throw: Throw) -> int:
        return (throw.least + throw.most + 1) // 2
