"""The solver's answers for a real fight: the odds of a state, and of each option of a blow."""

from desktop_app.fight.chances import Chances, Unsolved
from desktop_app.fight.engine import Engine
from desktop_app.fight.order import Order
from desktop_app.fight.questions import Choice, Orders, Question
from desktop_app.fight.stepper import step
from desktop_app.rulesets.styles.blow import Blow
from desktop_app.rulesets.styles.solver.duel import duel_of
from desktop_app.rulesets.styles.solver.ends import Position, ends
from desktop_app.rulesets.styles.solver.scope import why_not_the_bout, why_not_the_pair
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import SWITCH, BlowChoice


def exact_odds(engine: Engine[StylesState], state: StylesState) -> Chances:
    if not state.outcome:
        if why := why_not_the_pair(state):
            raise Unsolved(why)
        state = at_the_first_roll(engine, state)
    win = dict.fromkeys(state.sides(), 0.0)
    down = {name: float(not each.fighting) for name, each in state.combatants.items()}
    if state.outcome:
        winner = state.outcome.winner
        return Chances(win | ({winner: 1.0} if winner else {}), float(not winner), down)
    if why := why_not_the_bout(state):
        raise Unsolved(why)
    duel, pair = duel_of(state, *state.fighting())
    found = ends(duel, {_position(state, pair): 1}, state.rules.quiet_segments)
    for each, wins, loses in zip(pair, found.wins, found.wins[::-1], strict=True):
        win[each.side] = min(1.0, wins)
        down[each.name] = min(1.0, loses + found.both_down)
    return Chances(win, found.both_down + found.called * (found.called > 1e-12), down)


def blow_in_a_pair(state: StylesState, choice: Choice) -> Blow | None:
    """The blow, if the choice is between wounding and switching in a duel or a one-to-one close combat."""
    if not isinstance(choice, BlowChoice) or SWITCH not in choice.keys:
        return None
    bout = state.bout_of.get(choice.actor)
    made = choice.blows[0]
    standing = made.attacker.wounds < made.attacker.health and made.target.wounds < made.target.health
    return made if bout and len(bout.others) == 1 and standing else None


def _position(state: StylesState, pair: tuple[Warrior, Warrior]) -> Position:
    bout = state.bout_of[pair[0].name]
    holder = int(bout.holder == pair[1].name) if bout.holder else None
    quiet = max(0, min(state.segments_played - state.last_wound, state.rules.quiet_segments - 1))
    return Position((pair[0].wounds, pair[1].wounds), holder, bout.close, quiet)


def at_the_first_roll(engine: Engine[StylesState], start: StylesState) -> StylesState:
    """A copy of the fight, played on through what takes no dice: walking, turning, drawing."""
    state = start.copy()

    def answer(question: Question) -> dict[str, Order]:
        if not isinstance(question, Orders):
            raise Unsolved("there is shooting or other fighting before any duel")
        return engine.orders(state, question.actors)

    while not (state.outcome or _bout_is_next(state)):
        step(engine, state, answer)
    return state


def _bout_is_next(state: StylesState) -> bool:
    if not state.agenda or state.agenda[0][0] != "bout":
        return False
    bout = state.bout_of.get(state.agenda[0][1][0])
    return bout is not None and bout.fought != state.segment
