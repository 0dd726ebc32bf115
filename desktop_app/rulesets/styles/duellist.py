"""The tactics `duellist`: a brawler who knows when to switch."""

from desktop_app.fight.chances import percent
from desktop_app.fight.questions import Choice, Decision
from desktop_app.rulesets.on_grid.tactics import Brawler
from desktop_app.rulesets.styles.blow import Blow, damage_die, margin
from desktop_app.rulesets.styles.sheet import Harm, Style
from desktop_app.rulesets.styles.solver.duel import duel_of
from desktop_app.rulesets.styles.solver.odds import blow_in_a_pair
from desktop_app.rulesets.styles.state import StylesState
from desktop_app.rulesets.styles.striking import SWITCH


class Duellist(Brawler):
    summary = "A brawler who, one to one, wounds or switches style, whichever is likelier to win"

    def decide(self, state: StylesState, choice: Choice) -> Decision:
        made = blow_in_a_pair(state, choice)
        return wound_or_switch(state, made) if made else super().decide(state, choice)


def wound_or_switch(state: StylesState, made: Blow) -> Decision:
    """Wound or switch, whichever is likelier to win a duel to the finish on open ground."""
    duel, (first, second) = duel_of(state, made.attacker, made.target)
    close = made.style is Style.CLOSE
    wounds = (first.wounds, second.wounds)
    turn = 2 * close + (made.attacker is second)
    succeeds = damage_die(margin(state, made, Harm.WOUND).value).chance
    wound, switch = map(percent, duel.stakes(wounds, turn, succeeds))
    other = "break away" if close else "close in"
    if duel.policy(*wounds) >> turn & 1:
        return Decision(SWITCH, f"tries to {other}: {switch} to win their duel, against {wound} by wounding")
    return Decision(
        Harm.WOUND.value, f"wounds: {wound} to win their duel, against {switch} if he tried to {other}"
    )
