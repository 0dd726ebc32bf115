"""The keys of the question bar. One that gives an order means that order for everybody, in every ruleset."""

from desktop_app.fight.order import Verb
from desktop_app.grid.formation import Formation
from desktop_app.ui.encounter.group import FORMING

SPELLS = "S"
ALWAYS = "A"
NUMBERS = tuple("123456789")  # also the options of a choice, in their order
OF_ORDERS = {  # by the order's tag
    "attack": "1",
    "move": "2",
    "shoot": "3",
    "hold": "4",
    "wait": "5",
    "charge": "6",
    "bash": "7",
    "break_off": "8",
    "flee": "9",
    "stand": "U",
    "open": "D",
    "mount": "H",
    "pick_up": "G",
}
_OF_FORMATIONS = {Formation.LINE: "L", Formation.PHALANX: "X"}
LETTERS = (
    SPELLS,
    ALWAYS,
    *_OF_FORMATIONS.values(),
    *(key for key in OF_ORDERS.values() if key not in NUMBERS),
)


def key_of(verb: Verb) -> str:
    """Empty for the orders that have none."""
    if verb in FORMING:
        return _OF_FORMATIONS[FORMING[verb]]
    return OF_ORDERS.get(str(verb.kind.__struct_config__.tag), "")


def in_key_order(verbs: list[Verb]) -> list[Verb]:
    """Those up to 6; then what only some are offered, so that it stays in sight; then the rest."""
    return sorted(verbs, key=lambda verb: key_of(verb) if key_of(verb) in NUMBERS else "6+")
