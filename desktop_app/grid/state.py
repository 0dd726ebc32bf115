"""A fight on the grid: where everybody stands, and who is engaged with whom."""

from collections import defaultdict
from functools import cached_property
from math import dist
from typing import Any, ClassVar, Self

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.events import Event, Reason
from desktop_app.fight.map import Map
from desktop_app.fight.state import FIGHTING, State
from desktop_app.grid.bearing import REAR
from desktop_app.grid.board import Board, board_of
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.figure import G
from desktop_app.grid.house_rules import GridRules
from desktop_app.grid.order import WAIT

_CELL_FT = 20  # of the index by which neighbours are found without looking at everybody
_FEW = 20  # among so many, it is quicker to look at everybody


class GridState(State[G], kw_only=True):
    """Move figures only through `put`, and call `changed` when reach or status changes: it caches."""

    takes_turns: ClassVar[bool] = False  # if not, all act at once, and shots and flight come before moves

    map: Map
    rules: GridRules
    surprised: tuple[str, ...] = ()
    revealed: tuple[tuple[int, int, int, int], ...] = ()  # to the players: west, north, east and south
    last_wound: int = 0  # the segments of the last damage and of the last deed, by which a draw is called
    last_deed: int = 0

    def tell(self, event: Event) -> None:
        event.segment = self.segment
        self.events.append(event)
        if type(event) is not Reason:
            self.last_deed = self.segment

    def seen_by(self, side: str) -> Self:
        """A copy without the hidden foes of that side, and without any foe's order."""
        seen = self.copy()
        for figure in self.combatants.values():
            if figure.side != side and any(each.hidden for each in self.together(figure)):
                del seen.combatants[figure.name]
            elif figure.side != side:
                seen.combatants[figure.name].order = WAIT
        seen.agenda = [step for step in seen.agenda if all(name in seen.combatants for name in step[1])]
        return seen

    def forget(self) -> None:
        self.__dict__.clear()

    def changed(self) -> None:
        self.__dict__.pop("contacts", None)
        self.__dict__.pop("longest", None)
        self.memo.clear()

    @cached_property
    def board(self) -> Board:
        return board_of(self.map)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """A cache, which is emptied when somebody moves, turns, falls or changes weapons."""
        return {}

    def is_surprised(self, figure: G) -> bool:
        """One who is unaware counts as surprised."""
        return figure.unaware or (self.segment == 1 and figure.side in self.surprised)

    def awake(self, figures: list[G]) -> tuple[str, ...]:
        """The names of those who are neither surprised nor unaware."""
        return tuple([each.name for each in figures if not self.is_surprised(each)])

    def wound(self, figure: G, points: int, by: G) -> None:
        """Every wound goes through here. A ruleset adds whatever else it brings about."""
        if points:
            figure.wounds += points
            by.dealt += points
            self.last_wound = self.segment

    def hurt_by_fall(self, figure: G, points: int, pusher: G) -> None:
        self.wound(figure, points, pusher)

    def rearm(self, figure: G) -> None:
        """To be called when his gear, what he has in hand, or whom he carries has changed."""
        figure.forget()
        self.changed()

    def waits_for_turn(self, figure: G) -> bool:
        """Whether he may have no attack in this segment, and so must wait for one to spend it."""
        return False

    def spend_shot(self, figure: G) -> None:
        weapon = figure.in_hand
        figure.shots = figure.shots | {weapon.name: figure.shots.get(weapon.name, 0) + 1}
        figure.ready_at = self.segment + weapon.rof
        if weapon.strikes and figure.shots_left(weapon) == 0:
            self.rearm(figure)

    @property
    def allows_missiles(self) -> bool:
        return True

    def is_free_to_shoot(self, figure: G) -> bool:
        return self.allows_missiles and not self.is_engaged(figure)

    def why_no_shot(self, figure: G) -> str:
        if not self.allows_missiles:
            return "missiles are off in the house rules"
        if not figure.in_hand.carries_ft:
            return "he has no missile weapon in hand"
        if figure.shots_left(figure.in_hand) == 0:
            return "he has no shots left"
        if not self.is_free_to_shoot(figure):
            return "he is engaged, and cannot shoot"
        if figure.ready_at > self.segment:
            return "he is still reloading"
        return "he must stand up first" if figure.prone else ""

    def why_not_wield(self, figure: G, weapon: Any, /) -> str:
        return ""

    def pace(self, figure: G, running: bool = False) -> int:
        """The feet that he covers when he is not engaged. Unless he is running, he may also attack."""
        raise NotImplementedError

    def is_rooted(self, figure: G) -> bool:
        """Whether some rule keeps him from moving, turning and being pushed."""
        return False

    def is_engaged(self, figure: G) -> bool:
        return figure.name in self.contacts or (figure.rides or figure.rider) in self.contacts

    def litter(self) -> list[tuple[str, Point]]:
        """What lies on the ground, and where."""
        return []

    # Places

    def carrier(self, figure: G) -> G:
        """His mount, or else he himself."""
        return self.combatants[figure.rides] if figure.rides else figure

    def together(self, figure: G) -> tuple[G, ...]:
        """A list of him and his mount or his rider."""
        other = figure.rides or figure.rider
        return (figure, self.combatants[other]) if other else (figure,)

    def put(self, figure: G, at: Point) -> None:
        cells = self._cells
        for each in self.together(figure):
            del cells[each.at[0] // _CELL_FT, each.at[1] // _CELL_FT][each.name]
            cells[at[0] // _CELL_FT, at[1] // _CELL_FT][each.name] = each
            each.at = at
        self.memo.clear()
        if "contacts" in self.__dict__:
            for each in self.together(figure):
                self._meet_anew(each)

    def welcome(self, figure: G) -> None:
        """Take note of somebody who has just been added to `combatants`."""
        self._cells[figure.at[0] // _CELL_FT, figure.at[1] // _CELL_FT][figure.name] = figure
        self.numbers.setdefault(figure.name, len(self.numbers))
        self.changed()

    def face(self, figure: G, facing: Facing) -> None:
        for each in self.together(figure):
            each.facing = facing
        self.memo.clear()

    def near(self, at: Point, feet: float) -> list[G]:
        """Everybody within so many feet, whatever his status, in no fixed order."""
        if len(self.combatants) <= _FEW:
            return [each for each in self.combatants.values() if dist(each.at, at) <= feet]
        (x, y), cells, span = at, self._cells, int(feet)
        rows = range((y - span) // _CELL_FT, (y + span) // _CELL_FT + 1)
        return [
            each
            for column in range((x - span) // _CELL_FT, (x + span) // _CELL_FT + 1)
            for row in rows
            if (column, row) in cells
            for each in cells[column, row].values()
            if dist(each.at, at) <= feet
        ]

    def overlapping(self, figure: G, at: Point) -> list[G]:
        """Those whose bodies he would be inside of, there."""
        own = (figure.name, figure.rides, figure.rider)
        return [
            other
            for other in self.near(at, (figure.width + WIDEST_FT) / 2)
            if 2 * dist(other.at, at) < figure.width + other.width and other.name not in own
        ]

    def bodies_near(self, figure: G, at: Point, feet: float) -> list[tuple[Point, float]]:
        """Those who take room within so many feet: the place of each, and how far from it he must keep."""
        own = (figure.name, figure.rides, figure.rider)
        return [
            (each.at, (figure.width + each.width) / 2)
            for each in self.near(at, feet + (figure.width + WIDEST_FT) / 2)
            if each.status is FIGHTING and each.name not in own
        ]

    def has_room(self, figure: G, at: Point) -> bool:
        """Whether he may end a move there. Those who are out of the fight take no room."""
        return not self.board.is_solid(at) and not any(o.fighting for o in self.overlapping(figure, at))

    @cached_property
    def _cells(self) -> dict[Point, dict[str, G]]:
        cells: dict[Point, dict[str, G]] = defaultdict(dict)
        for each in self.combatants.values():
            cells[each.at[0] // _CELL_FT, each.at[1] // _CELL_FT][each.name] = each
        return cells

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each one's place in the order of the encounter."""
        return {name: number for number, name in enumerate(self.combatants)}

    # Reach

    def reach(self, figure: G, foe_width: int) -> float:
        """How far he reaches, from his centre to his foe's."""
        length, least = figure.body.length, self.rules.least_reach
        return (figure.width + foe_width) / 2 + (length if length > least else least)

    def reaches(self, figure: G, foe: G) -> bool:
        return dist(figure.at, foe.at) <= self.reach(figure, foe.width) and self.board.clear(
            figure.at, foe.at
        )

    def can_strike(self, figure: G, foe: G) -> bool:
        return self.reaches(figure, foe) and figure.bearing(foe) not in REAR

    def foes(self, figure: G) -> list[G]:
        """The foes whom he knows of, in the order of the encounter."""
        side = figure.side
        return [
            c for c in self.combatants.values() if c.side != side and c.status is FIGHTING and not c.hidden
        ]

    def foes_in_reach(self, figure: G) -> list[G]:
        """The foes whom his weapon reaches, nearest first."""
        near = self.nearest_first(figure, self.foes(figure)) if figure.hidden else self.engaging(figure)
        return [foe for foe in near if self.reaches(figure, foe)]

    def engaging(self, figure: G) -> list[G]:
        """The foes with whom he is engaged, nearest first."""
        return self.contacts.get(figure.name) or []

    def nearest_first(self, figure: G, others: list[G]) -> list[G]:
        if len(others) > 1:
            others.sort(key=lambda other: (dist(figure.at, other.at), self.numbers[other.name]))
        return others

    @cached_property
    def longest(self) -> float:
        """Of all the weapons in hand."""
        return max([self.rules.least_reach, *(each.body.length for each in self.combatants.values())])

    def _touching(self, figure: G) -> list[G]:
        return [
            foe
            for foe in self.near(figure.at, (figure.width + WIDEST_FT) / 2 + self.longest)
            if foe.side != figure.side
            and foe.status is FIGHTING
            and not foe.hidden
            and (self.reaches(figure, foe) or self.reaches(foe, figure))
        ]

    def _meet_anew(self, figure: G) -> None:
        """After he has moved. A list is replaced, not changed, since a caller may be going through it."""
        contacts = self.contacts
        old = contacts.pop(figure.name, [])
        new = self._touching(figure) if figure.status is FIGHTING and not figure.hidden else []
        for foe in old:
            if others := [each for each in contacts.pop(foe.name, ()) if each is not figure]:
                contacts[foe.name] = others
        for foe in new:
            contacts[foe.name] = self.nearest_first(foe, [*contacts.get(foe.name, ()), figure])
        if new:
            contacts[figure.name] = self.nearest_first(figure, new)

    @cached_property
    def contacts(self) -> dict[str, list[G]]:
        """For each one who is engaged, with whom. The keys are in no fixed order."""
        # Every such pair has somebody outside the largest side.
        seen = [each for each in self.combatants.values() if each.status is FIGHTING and not each.hidden]
        sides = [each.side for each in seen]
        largest = max(dict.fromkeys(sides), key=sides.count, default="")
        found: dict[str, list[G]] = defaultdict(list)
        for figure in seen:
            for foe in self._touching(figure) if figure.side != largest else ():
                found[figure.name].append(foe)
                if foe.side == largest:
                    found[foe.name].append(figure)
        return {name: self.nearest_first(self.combatants[name], foes) for name, foes in found.items()}

    def engaged(self) -> list[G]:
        """In the order of the encounter."""
        return [each for each in self.combatants.values() if each.name in self.contacts]
