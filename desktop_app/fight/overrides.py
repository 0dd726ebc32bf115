"""What the game master may do in mid-fight. Each is data, so that a corrected line can do it again."""

from typing import Any

from msgspec import Struct

from desktop_app.core import limits
from desktop_app.core.checking import set_fields
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Entrant
from desktop_app.fight.engine import Engine, S
from desktop_app.fight.events import Ruling
from desktop_app.fight.stepper import conclude


class Amend(Struct, frozen=True):
    """Set fields of these combatants, as plain data: `{"wounds": 3}`. `what` says so for the log."""

    names: tuple[str, ...]
    values: dict[str, Any]
    what: str


class Join(Struct, frozen=True):
    """Reinforcements: any number who have one sheet, and one side."""

    sheet: Fighter
    entrants: tuple[Entrant, ...]

    @property
    def what(self) -> str:
        first, last = self.entrants[0], self.entrants[-1]
        if first is last:
            return f"{first.name} joins {first.side}"
        return f"{len(self.entrants)} join {first.side}, from {first.name} to {last.name}"


class Leave(Struct, frozen=True):
    name: str

    @property
    def what(self) -> str:
        return f"{self.name} is taken out of the fight"


class Declare(Struct, frozen=True):
    """Set fields of the fight itself, as plain data: `{"phases": 8}`."""

    values: dict[str, Any]
    what: str


def note(text: str) -> Declare:
    """A line in the log, which changes nothing."""
    return Declare({}, text)


Override = Amend | Join | Leave | Declare


def overrule(engine: Engine[S], state: S, override: Override) -> None:
    match override:
        case Declare(values) if not values:
            # Not through `tell`: a note is no deed, and must not put off a draw.
            state.events.append(Ruling("", override.what, segment=state.segment))
            return
        case Join(sheet, entrants):
            names = tuple(each.name for each in entrants)
            if taken := next((name for name in names if name in state.combatants), None):
                raise BadInput(f"there is already somebody called “{taken}”")
            if len(state.combatants) + len(names) > limits.COMBATANTS:
                raise BadInput(f"a fight holds at most {limits.COMBATANTS} combatants")
            engine.reinforce(state, sheet, entrants)
        case Amend(names, values):
            for name in names:
                set_fields(_present(state, name), values)
                state.combatants[name].forget()
                engine.mend(state, name)
        case Leave(name):
            names = (_present(state, name).name,)
            del state.combatants[name]
            # The last step of a segment concerns nobody, so this never empties an agenda.
            state.agenda = [each for each in state.agenda if name not in each[1]]
            engine.mend(state, name)
        case Declare(values):
            names = ()
            set_fields(state, values)
            engine.declared(state)
    state.tell(Ruling(names[0] if names else "", override.what))
    if not state.agenda and engine.judge(state) != state.outcome:
        conclude(engine, state)


def _present(state: S, name: str) -> Any:
    if name not in state.combatants:
        raise BadInput(f"“{name}” is not in this fight")
    return state.combatants[name]
