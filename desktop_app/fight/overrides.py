"""What the game master may do in mid-fight. Each is data, so that a corrected line can do it again."""

from typing import Any

from msgspec import Struct

from desktop_app.core import limits
from desktop_app.core.checking import checked, edited
from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Entrant
from desktop_app.fight.events import Ruling
from desktop_app.fight.rules import Rules, S
from desktop_app.fight.stepper import conclude


class Amend(Struct, frozen=True, tag=True):
    """Set fields of these combatants, as plain data: `{"wounds": 3}`. `what` says so for the log."""

    names: tuple[str, ...]
    values: dict[str, Any]
    what: str


class Join(Struct, frozen=True, tag=True):
    sheet: dict[str, Any]  # as in a file
    entrant: Entrant

    @property
    def what(self) -> str:
        return f"{self.entrant.name} joins {self.entrant.side}"


class Leave(Struct, frozen=True, tag=True):
    name: str

    @property
    def what(self) -> str:
        return f"{self.name} is taken out of the fight"


class Declare(Struct, frozen=True, tag=True):
    """Set fields of the fight itself, as plain data: `{"phases": 8}`."""

    values: dict[str, Any]
    what: str


Override = Amend | Join | Leave | Declare


def overrule(rules: Rules[S], state: S, override: Override) -> None:
    match override:
        case Join(sheet, entrant):
            names: tuple[str, ...] = (entrant.name,)
            if entrant.name in state.combatants:
                raise BadInput(f"there is already somebody called “{entrant.name}”")
            if len(state.combatants) >= limits.COMBATANTS:
                raise BadInput(f"a fight holds at most {limits.COMBATANTS} combatants")
            rules.enter(state, checked(sheet, rules.sheet_type), entrant)
        case Amend(names, values):
            for name in names:
                state.combatants[name] = edited(_present(state, name), **values)
        case Leave(name):
            names = (_present(state, name).name,)
            del state.combatants[name]
            # The last step of a segment concerns nobody, so this never empties an agenda.
            state.agenda = [each for each in state.agenda if name not in each[1]]
        case Declare(values):
            names, declared = (), edited(state, **values)
            for field in values:
                setattr(state, field, getattr(declared, field))
    for name in names:
        rules.mend(state, name)
    state.tell(Ruling(names[0] if names else "", override.what))
    if not state.agenda and rules.judge(state) != state.outcome:
        conclude(rules, state)


def _present(state: S, name: str) -> Any:
    if name not in state.combatants:
        raise BadInput(f"“{name}” is not in this fight")
    return state.combatants[name]
