"""An Old School round, with the first and last steps that it shares with a melee turn of Dexterity Count."""

from collections.abc import Callable, Iterable
from itertools import islice

from desktop_app.core.dice import Dice
from desktop_app.fight.questions import Asking, Purpose, handful
from desktop_app.grid.march import stays_put
from desktop_app.grid.taking import ask_for_orders, finish_orders
from desktop_app.rulesets.oldschool.acting import act, move, next_blow
from desktop_app.rulesets.oldschool.effects import wear_off
from desktop_app.rulesets.oldschool.events import Dexterity
from desktop_app.rulesets.oldschool.morale import check_morale
from desktop_app.rulesets.oldschool.ruling import ask_game_master
from desktop_app.rulesets.oldschool.state import Beat, SchoolState
from desktop_app.rulesets.oldschool.striking import strike
from desktop_app.rulesets.on_grid.leaving import keep_seats, retire_the_willing


def give_orders(state: SchoolState) -> Asking[None]:
    fighting = state.fighting()
    if unknown := [each for each in fighting if each.dexterity is None]:
        purpose = Purpose("dexterity", "dexterity")
        shown = iter((yield [roll for each in unknown for roll in handful(each.name, purpose, Dice(3, 6))]))
        for soldier in unknown:
            rolls = tuple(islice(shown, 3))
            soldier.dexterity = sum(rolls)
            state.tell(Dexterity(soldier.name, rolls))
    yield from ask_for_orders(state)


def line_up(state: SchoolState) -> None:
    """Set the order of turns: missiles and spells go first, and each group by falling dexterity."""
    beats = []
    for each in state.fighting():
        if each.acted and stays_put(state, each):
            each.moved = False
        else:
            beats.append(
                Beat(each.name, each.order.turn_words(), state.dexterity(each), float(each.order.from_afar))
            )
    set_beats(state, sorted(beats, key=lambda beat: (-beat.first, -beat.count)))


def set_beats(state: SchoolState, beats: Iterable[Beat]) -> None:
    state.beats = tuple(beats)
    state.lined_up = state.segment
    go_on(state)


def go_on(state: SchoolState, played: int = 0) -> None:
    state.strike_off(played)
    if state.beats:
        state.agenda.insert(-1, ("turn", ()))  # after any pause for a ruling, and before the end


def take_turns(state: SchoolState) -> Asking[None]:
    equals = state.due()
    soldiers = [state.combatants[beat.actor] for beat in equals]
    move(state, soldiers)
    blows = []
    for soldier in soldiers:
        if not soldier.acted and (made := (yield from act(state, soldier))):
            more = (next_blow(state, soldier, index) for index in range(1, len(soldier.natural_attacks)))
            blows += [made, *filter(None, more)]
    yield from strike(state, blows)
    go_on(state, len(equals))


def end_segment(state: SchoolState) -> Asking[None]:
    finish_orders(state)
    fighting = state.fighting()
    retire_the_willing(state, fighting)
    keep_seats(state, fighting)
    yield from check_morale(state)
    wear_off(state)
    for soldier in fighting:
        soldier.met = soldier.name in state.contacts


ROUND = ("orders", "line up", "end")
STEPS: dict[str, Callable[..., Asking[None] | None]] = {
    "orders": give_orders,
    "line up": line_up,
    "turn": take_turns,
    "ruling": ask_game_master,
    "end": end_segment,
}
