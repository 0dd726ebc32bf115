"""The pause after a spell whose effect the game master says.

It is a step of its own, since his ruling starts the open step again: the spell must stay cast.
"""

from desktop_app.core.words import listed
from desktop_app.fight.questions import Asking, Choice, Option, Purpose
from desktop_app.rulesets.oldschool import effects
from desktop_app.rulesets.oldschool.spell import BINDING, Effect
from desktop_app.rulesets.oldschool.state import Enchantment, SchoolState, Soldier

GO_ON = "go_on"


class RulingChoice(Choice, frozen=True):
    spell: str
    targets: tuple[str, ...]

    def prompt(self) -> str:
        whom = f" on {listed(list(self.targets))}" if self.targets else ""
        return f"{self.actor} has cast {self.spell}{whom}. The game master says what it does"

    def options(self) -> list[Option]:
        out = "Out of the fight, until the game master sets the status back"
        found = (
            Option(
                GO_ON, "Go on", why="First set any wounds, conditions or modifiers from a fighter's menu."
            ),
            Option(Effect.ASLEEP.value, "Asleep", why=out),
            Option(Effect.HELD.value, "Held", why=out),
        )
        return [each for each in found if each.key in self.keys]


def pause(state: SchoolState, caster: Soldier, targets: list[Soldier]) -> None:
    state.next_do([("ruling", (caster.name, *(each.name for each in targets)))])


def ask_game_master(state: SchoolState, name: str, *targets: str) -> Asking[None]:
    caster = state.combatants[name]
    spell = caster.order.called.strip() or "a spell"
    foes = [each for each in map(state.combatants.__getitem__, targets) if each.side != caster.side]
    foes = [each for each in foes if each.fighting]
    keys = (GO_ON, *(each.value for each in BINDING if foes))
    others = tuple(each for each in targets if each != name)
    decision = yield RulingChoice(name, Purpose("ruling", "what the spell does"), keys, spell, others)
    for foe in foes if decision.key != GO_ON else ():
        effects.bind(state, foe, Enchantment(spell, Effect(decision.key)))
