"""The rulesets that the app plays. Adding one takes a line here."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Any

from desktop_app.core.checking import suggestion
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.rulesets.army.ruleset import ArmyCombat
from desktop_app.rulesets.careers.career import Career
from desktop_app.rulesets.knightly.ruleset import Knightly
from desktop_app.rulesets.oldschool.ruleset import DexterityCount, OldSchool
from desktop_app.rulesets.ruleset import Ruleset
from desktop_app.rulesets.styles.ruleset import FiveStyles

_ALL: tuple[Ruleset[Any, Any], ...] = (
    FiveStyles(),
    OldSchool(),
    DexterityCount(),
    Knightly(),
    ArmyCombat(),
)

RULESETS = {each.id: each for each in _ALL}
GEAR_TYPES: dict[tuple[str, str], type[Gear]] = {
    (kind.ruleset, kind.category): kind for each in _ALL for kind in each.gear_types
}

if TYPE_CHECKING:
    AnyFighter = Fighter
else:
    # For decoding: a sheet's `ruleset` key says which of these it is.
    AnyFighter = reduce(operator.or_, (each.sheet_type for each in _ALL))


def ruleset_named(name: str) -> Ruleset[Any, Any]:
    if name not in RULESETS:
        known = list(RULESETS)
        raise BadInput(f"the rulesets are {', '.join(known)}, not “{name}”{suggestion(name, known)}")
    return RULESETS[name]


def career_of(sheet: Fighter) -> Career[Any]:
    return RULESETS[sheet.ruleset].career
