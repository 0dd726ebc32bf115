"""The solver's answers for a real fight: the odds of a state, and of each option of a blow."""

from collections import Counter

from msgspec.structs import replace

from desktop_app.fight.chances import Chances, Stakes, Unsolved
from desktop_app.fight.engine import Engine
from desktop_app.fight.order import Order
from desktop_app.fight.questions import Choice, Orders, Question
from desktop_app.fight.state import Status
from desktop_app.fight.stepper import step
from desktop_app.rulesets.styles.blow import Blow, damage_die, margin
from desktop_app.rulesets.styles.sheet import Harm
from desktop_app.rulesets.styles.solver.duel import duel_of, may_switch
from desktop_app.rulesets.styles.solver.ends import Position, ends
from desktop_app.rulesets.styles.solver.scope import PERFECT, why_not_the_bout, why_not_the_pair
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import SWITCH, BlowChoice


def exact_odds(engine: Engine[StylesState], state: StylesState) -> Chances:
    if not state.outcome:
        if why := why_not_the_pair(state):
            raise Unsolved(why)
        state = at_the_first_roll(engine, state)
    win = dict.fromkeys(state.sides(), 0.0)
    down = {name: float(each.status is Status.DOWN) for name, each in state.combatants.items()}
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


def stakes(state: StylesState, choice: Choice) -> Stakes | None:
    made = blow_in_a_pair(state, choice)
    if made is None:
        return None
    die = damage_die(margin(state, made, Harm.WOUND).value)
    state = state.copy()
    attacker = state.combatants[made.attacker.name]
    target = state.combatants[made.target.name]
    attacker.acted = False
    attacker.tactics = PERFECT
    if may_switch(target):
        target.tactics = PERFECT
    duel, pair = duel_of(state, attacker, target)
    now = _position(state, pair)
    who = int(pair[1] is attacker)
    failed = replace(now, holder=1 - who, quiet=now.quiet + 1)
    starts = {Harm.WOUND.value: Counter[Position](), SWITCH: Counter[Position]()}
    for points in map(die.points, range(1, die.sides + 1)):
        wounds = now.wounds[0] + points * who, now.wounds[1] + points * (1 - who)
        starts[Harm.WOUND][Position(wounds, who, now.close) if points else failed] += 1
        starts[SWITCH][replace(failed, close=not now.close) if points else failed] += 1
    limit = state.rules.quiet_segments
    win = {
        key: ends(duel, {start: count / die.sides for start, count in counts.items()}, limit).wins[who]
        for key, counts in starts.items()
    }
    return Stakes(win, why_not_the_pair(state) or why_not_the_bout(state))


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
