"""What the orders given so far in a segment will bring about, so that the next can fit in with them."""

from collections import Counter, defaultdict
from math import dist

from msgspec.structs import replace

from desktop_app.fight.encounter import Facing, Point
from desktop_app.rulesets.styles.room import Room
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.veteran.rating import Rating, rating_of


class Plan:
    """What one side's orders so far will bring about.

    It never changes the fight: whoever means to move has a double, a copy of him, at his new place.
    """

    def __init__(self, state: StylesState, member: Warrior) -> None:
        self.state = state
        self.room = Room(state)
        self.foes = state.foes(member)
        self.friends = [each for each in state.fighting() if each.side == member.side]
        self.attackers = Counter[str]()  # by their target
        self.tolls: dict[str, float] = defaultdict(float)  # the sum of theirs, by their target
        self._doubles: dict[str, Warrior] = {}
        self._ratings: dict[str, Rating] = {}

    def rating(self, warrior: Warrior) -> Rating:
        found = self._ratings.get(warrior.name)
        if found is None:
            found = self._ratings[warrior.name] = rating_of(warrior, self.state)
        return found

    def nearest(self, warrior: Warrior, most: int) -> list[Warrior]:
        at = warrior.at
        return sorted(self.foes, key=lambda foe: dist(at, foe.at))[:most]

    def aim(self, warrior: Warrior, foe: Warrior, toll: float) -> None:
        self.room.take(warrior, foe)
        self.attackers[foe.name] += 1
        self.tolls[foe.name] += toll

    def place(self, warrior: Warrior, at: Point, facing: Facing) -> None:
        self._doubles[warrior.name] = replace(warrior, at=at, facing=facing)

    def is_taken(self, warrior: Warrior, at: Point) -> bool:
        """Whether a friend already means to stand there."""
        return any(2 * dist(at, each.at) < warrior.width + each.width for each in self._doubles.values())

    def comrades(self, warrior: Warrior, feet: float) -> list[Warrior]:
        """The friends near him who will be in the thick of it, where they will be."""
        state = self.state
        doubles = self._doubles
        staying = [
            each
            for each in state.near(warrior.at, feet)
            if each.side == warrior.side and each.name not in doubles and state.is_engaged(each)
        ]
        return staying + [each for each in doubles.values() if dist(each.at, warrior.at) <= feet]
