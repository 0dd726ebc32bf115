"""A pin lasts while somebody holds the man down, or until he is bound or yields."""

from desktop_app.fight.events import Deed
from desktop_app.fight.order import Forecast
from desktop_app.fight.questions import Asking, Choice, Option, Purpose
from desktop_app.fight.state import Status
from desktop_app.grid.aiming import shortfall
from desktop_app.grid.leaving import retire
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.styles.state import StylesState, Warrior

STRUGGLE, YIELD = "struggle", "yield"


class Bind(GridOrder, frozen=True, tag="bind"):
    label = "Bind"
    hint = "Hold down a pinned foe and tie the ropes, in place of an attack. A wound interrupts it"
    aim = "foe"
    attacks = False
    approaches = True

    @classmethod
    def is_offered(cls, state: StylesState, warrior: Warrior) -> bool:
        return any(state.combatants[name].side != warrior.side for name in state.pins)

    @classmethod
    def can_name(cls, other: Warrior) -> bool:
        return other.status is Status.PINNED

    def refusal(self, state: StylesState, warrior: Warrior) -> str:
        if self.targets[0] not in state.pins:
            return f"{self.targets[0]} is bound already"
        if state.in_close(warrior):
            return "he cannot do that in close combat"
        return "he must stand up first" if warrior.prone else ""

    def forecast(self, state: StylesState, warrior: Warrior, attack: Forecast) -> Forecast:
        name = self.targets[0]
        if warrior.name not in state.pins[name]:
            return Forecast(note=shortfall(state, warrior, state.combatants[name]))
        if warrior.sheet.beast:
            return Forecast(note="a beast can only hold a foe down")
        return Forecast(note=f"{name} is out for good, unless {warrior.name} is wounded meanwhile")

    def after_moving(self, state: StylesState, warrior: Warrior) -> None:
        name = self.targets[0]
        if name in state.pins and state.reaches(warrior, state.combatants[name]):
            state.let_go(warrior.name)
            state.pins = state.pins | {name: (warrior.name, *state.pins[name])}

    def finish(self, state: StylesState, warrior: Warrior) -> None:
        name = self.targets[0]
        if warrior.name not in state.pins.get(name, ()) or not _can_hold(state, warrior.name):
            return
        if warrior.sheet.beast or warrior.fresh_wounds:
            state.tell(Deed(warrior.name, "holds down", name))
        else:
            end_pin(state, name)
            state.tell(Deed(warrior.name, "binds", name))


class Pinned(Choice, frozen=True):
    def prompt(self) -> str:
        return f"{self.actor} is pinned"

    def options(self) -> list[Option]:
        return [
            Option(STRUGGLE, "Struggle", why="He fights again if they let go of him before he is bound"),
            Option(YIELD, "Yield", why="He is out of the fight"),
        ]


def offer_surrender(state: StylesState, pinned: list[Warrior]) -> Asking[None]:
    """Ask those who have just been pinned whether they yield, if their side fights on."""
    for warrior in pinned:
        if warrior.name in state.pins and any(each.side == warrior.side for each in state.fighting()):
            decision = yield Pinned(warrior.name, Purpose("pinned", "being pinned"), (STRUGGLE, YIELD))
            if decision.key == YIELD:
                end_pin(state, warrior.name)
                retire(state, warrior, Status.YIELDED)


def free_the_unheld(state: StylesState) -> None:
    for name, holders in state.pins.items():
        if not any(_can_hold(state, each) for each in holders):
            warrior = state.combatants[name]
            end_pin(state, name)
            warrior.status = Status.FIGHTING
            warrior.prone = warrior.was_prone = True
            state.changed()
            state.tell(Deed(name, "is no longer held down, and fights on"))


def end_pin(state: StylesState, name: str) -> None:
    state.pins = {pinned: holders for pinned, holders in state.pins.items() if pinned != name}


def binding(state: StylesState, warrior: Warrior) -> Bind | None:
    """The computer's order for the first who holds a pinned man. A beast lets go when it is attacked."""
    for name, holders in state.pins.items():
        first = next((each for each in holders if _can_hold(state, each)), None)
        if first == warrior.name and not (warrior.sheet.beast and state.is_engaged(warrior)):
            return Bind((name,))
    return None


def _can_hold(state: StylesState, name: str) -> bool:
    holder = state.combatants.get(name)
    return holder is not None and holder.standing and not state.in_close(holder)
