"""The solution's answers for a real fight: its odds, and the chance after each blow and each order."""

from desktop_app.fight.chances import Chances, Unsolved
from desktop_app.fight.engine import Engine
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.styles.master.duel import End, Plan
from desktop_app.rulesets.styles.master.ends import Ends
from desktop_app.rulesets.styles.master.reading import Reading, reading
from desktop_app.rulesets.styles.sheet import CLOSE, DUEL
from desktop_app.rulesets.styles.solver.odds import at_the_first_roll
from desktop_app.rulesets.styles.solver.scope import why_not_there
from desktop_app.rulesets.styles.state import StylesState
from desktop_app.rulesets.styles.striking import BlowChoice

_LONGEST_FT = 12  # one who puts away a longer weapon may be too far off for the duel to go on


def why_inexact(state: StylesState) -> str:
    """What the solution leaves out of this fight, whoever plays it; or empty. It reads after "because"."""
    fighting = state.fighting()
    if len(fighting) > 2:
        return "more than two are fighting"
    if state.pins:
        return "somebody who is pinned may get free"
    bout = state.bout_of.get(fighting[0].name) if fighting else None
    if bout is None:
        return "they are not yet in a duel"
    for each in fighting:
        faults = {
            "is surprised": state.is_surprised(each),
            "is under a modifier that will lapse": each.lapses,
            "is prone in close combat": bout.close and each.prone and bout.holder != each.name,
            "may have to shorten his grip": state.rules.shortened_grip and any(w.spear for w in each.weapons),
            "has too long a weapon": any(weapon.length_ft > _LONGEST_FT for weapon in each.weapons),
        }
        if why := next((words for words, applies in faults.items() if applies), ""):
            return state.about(each.name, f"{each.name} {why}")
    return why_not_there(
        state, fighting[0], fighting[1], pushes=state.rules.pushback or state.rules.impact_push > 0
    )


def followed(state: StylesState) -> tuple[Ends, Reading]:
    """The ends of a fight between two masters that is not over. Raises `Unsolved`."""
    if why := why_inexact(state):
        raise Unsolved(why)
    if any(each.acted or each.order.yields or each.order.bashes for each in state.fighting()):
        raise Unsolved("one of them has other orders")
    found = reading(state, state.fighting()[0])
    quiet = max(0, min(state.segments_played - state.last_wound, state.rules.quiet_segments - 1))
    return Ends(found.duel, found.plan_given(), quiet, state.rules.quiet_segments), found


def exact_odds(engine: Engine[StylesState], state: StylesState) -> Chances:
    """Between two masters."""
    if len(state.fighting()) > 2:
        raise Unsolved("more than two are fighting")
    state = at_the_first_roll(engine, state)
    win = dict.fromkeys(state.sides(), 0.0)
    down = {name: float(not each.fighting) for name, each in state.combatants.items()}
    if state.outcome:
        winner = state.outcome.winner
        return Chances(win | ({winner: 1.0} if winner else {}), float(not winner), down)
    ends, found = followed(state)
    wins = [ends.chances[End(who)] + ends.chances[End(who, pinned=True)] for who in (0, 1)]
    for each, own, his in zip(found.pair, wins, wins[::-1], strict=True):
        win[each.side] = min(1.0, own)
        down[each.name] = min(1.0, his + ends.chances[End(None)])
    draw = 1 - sum(wins)
    return Chances(win, draw if draw > 1e-9 else 0.0, down)


def chance(state: StylesState, name: str) -> float:
    """His chance to win his bout to the finish, between two segments. It is quick. Raises `Unsolved`."""
    found = reading(state, state.combatants[name])
    first = found.duel.chance(found.position)
    return 1 - first if found.who(name) else first


def blow_chances(state: StylesState, choice: BlowChoice) -> tuple[dict[str, float], str]:
    """His chance to win his bout after each blow, and the blow that a master makes. Raises `Unsolved`."""
    found = reading(state, state.combatants[choice.actor])
    duel, at, who = found.duel, found.position, found.who(choice.actor)
    chances = duel.chances_of_blows(at, who)
    if chances.keys() != set(choice.keys) or choice.blows[0].style not in (DUEL, CLOSE):
        raise Unsolved("the blow is not one of a duel")
    return chances, str(duel.blow(at, who))


def order_chances(state: StylesState, name: str) -> list[tuple[GridOrder, float]]:
    """His chance to win his bout with each choice of weapon; a master's is first. Raises `Unsolved`.

    One who lacks the initiative expects the weapon that a master would hold against him.
    """
    found = reading(state, state.combatants[name])
    duel, at, who = found.duel, found.position, found.who(name)
    best = duel.plan(at)
    if who == (at.holder or 0):
        plans = list(duel.plans(at, who))
    elif best.regained is not None or (at.holder is not None and at.prone[at.holder]):
        plans = [best]
    else:
        both = (
            (best.position.arms[0], each) if who else (each, best.position.arms[1])
            for each in duel.arsenals[who].draws[at.arms[who]]
        )
        plans = [Plan(at._replace(arms=arms)) for arms in both]
    firsts = ((plan, duel.chance_of_plan(plan)) for plan in dict.fromkeys([best, *plans]))
    return [(found.order_for(who, plan), 1 - first if who else first) for plan, first in firsts]
