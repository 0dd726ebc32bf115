"""When to go into close combat, and when to get out of it, with others in the fight."""

from desktop_app.rulesets.styles.blow import Blow, chance_to_break, in_phalanx
from desktop_app.rulesets.styles.sheet import CLOSE, DUEL, MELEE
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.veteran.arms import best_arm
from desktop_app.rulesets.styles.veteran.rating import Rating, is_wily, rating_of
from desktop_app.rulesets.styles.veteran.worth import close_trade, lead, toll, trade

_PAYBACK = 3  # the segments in which a switch must make up for the blow that it costs
_HELPERS = 2  # the most who can pile in on a foe of their own size
_NEAR_FT = 15


def why_switch(state: StylesState, made: Blow, rating: Rating, his: Rating) -> str:
    """The reason why he should switch into or out of close combat; empty if he should not."""
    warrior, foe = made.attacker, made.target
    if warrior.wounds >= warrior.health:
        return ""
    cost = toll(rating, his, made.style, made.guard) / max(
        0.05, chance_to_break(made.need.value, state.rules)
    )
    if made.style is CLOSE:
        gain = _PAYBACK * _breaking_away(state, warrior, foe, rating, his)
        why = f"breaks away: {foe.name} is the better at close quarters"
    elif warrior.rides or warrior.rider or in_phalanx(state, warrior):
        return ""
    elif state.in_close(foe):
        gain = _PAYBACK * _piling_in(state, foe, rating, his)
        why = f"piles in on {foe.name}: his weight counts for more than his blows"
    else:
        gain = _PAYBACK * _closing(state, warrior, foe, rating, his, made.style is DUEL)
        why = f"closes with {foe.name}: he does better body to body than trading blows"
    return why if gain > cost else ""


def _closing(
    state: StylesState, warrior: Warrior, foe: Warrior, rating: Rating, his: Rating, duel: bool
) -> float:
    """What closing with the foe gains him each segment. Friends who are at the foe may follow him in."""
    mine, theirs = trade(rating, his, DUEL if duel else MELEE)
    friends = max(0, len(state.engaging(foe)) - 1)
    gains = []
    for helpers in {0, min(friends, _HELPERS)}:
        hands = best_arm(rating, his, CLOSE, helpers)
        grips = best_arm(his, hands, CLOSE, 0, helpers) if is_wily(foe) else his
        after = lead(close_trade(hands, grips, helpers)) - _bared(state, warrior, foe, rating, hands)
        gains.append((after + theirs) / (1 + helpers) - mine)
    return max(gains)


def _bared(state: StylesState, warrior: Warrior, foe: Warrior, rating: Rating, hands: Rating) -> float:
    """The further toll that nearby foes take of him once he is in close combat and cannot answer them."""
    total = 0.0
    for other in state.near(warrior.at, _NEAR_FT):
        if (
            other.side != warrior.side
            and other.fighting
            and other is not foe
            and not (other.hidden or state.in_close(other))
        ):
            outsider = rating_of(other, state)
            among = max(1, len(state.engaging(other)))
            blows = toll(outsider, hands, MELEE, MELEE) - toll(outsider, rating, MELEE, MELEE) / 2
            total += blows / among / (1 if state.reaches(other, warrior) else 3)
    return total


def _piling_in(state: StylesState, foe: Warrior, rating: Rating, his: Rating) -> float:
    rivals = state.bout_of[foe.name].against(foe.name)
    leader = rating_of(state.combatants[rivals[0]], state)
    helpers = len(rivals) - 1
    before, after = (lead(close_trade(leader, his, each)) for each in (helpers, helpers + 1))
    return after - before - toll(rating, his, MELEE, MELEE)


def _breaking_away(state: StylesState, warrior: Warrior, foe: Warrior, rating: Rating, his: Rating) -> float:
    if len(state.bout_of[warrior.name].others) > 1:
        return 0  # it would part only one of several
    style = MELEE if len(state.engaging(warrior)) > 1 or len(state.engaging(foe)) > 1 else DUEL
    free, loose = rating.grappled(0), his.grappled(0)
    loose = best_arm(loose, free, style) if is_wily(foe) else loose
    return lead(trade(best_arm(free, loose, style), loose, style)) - lead(close_trade(rating, his))
