"""Glory for a beaten foe."""

from desktop_app.fight.state import Status
from desktop_app.rulesets.knightly import joust
from desktop_app.rulesets.knightly.events import Renown
from desktop_app.rulesets.knightly.scores import nearest
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

_BY_MISSILES = 10
_FOR_SPORT = 10


def share_out(state: KnightlyState) -> None:
    """Award the Glory for each fighter who has left the fight since this was last done."""
    if state.is_joust:
        _honour_the_champion(state)
        return
    for loser in state.combatants.values():
        if loser.fighting or loser.counted:
            continue
        loser.counted = True
        winners = victors(state, loser)
        worth = loser.sheet.worth
        for name, hand_to_hand in winners.items():
            if points := nearest(worth, len(winners) * (1 if hand_to_hand else _BY_MISSILES)):
                state.combatants[name].glory += points
                why = f"the foe is worth {worth}"
                if len(winners) > 1:
                    why += f", shared among {len(winners)}"
                if not hand_to_hand:
                    why += "; a tenth for missiles"
                state.tell(Renown(name, loser.name, points, why))


def _honour_the_champion(state: KnightlyState) -> None:
    """It is worked out afresh each time, since the game master may yet change who has won."""
    outcome = state.outcome or joust.verdict(state)
    riders = joust.jousters(state)
    for knight in riders:
        had, knight.glory = knight.glory, 0
        for foe in riders:
            if outcome and outcome.winner == knight.side != foe.side:
                knight.glory = nearest(foe.sheet.worth, _FOR_SPORT if state.is_blunted else 1)
                why = f"the foe is worth {foe.sheet.worth}"
                if state.is_blunted:
                    why += "; a tenth for blunted lances"
                if knight.glory != had:
                    state.tell(Renown(knight.name, foe.name, knight.glory, why))


def victors(state: KnightlyState, loser: Knight) -> dict[str, bool]:
    """Who beat him, by name, and whether hand to hand.

    They are those who struck him; if nobody did and he has not run, those who have him in reach.
    """
    struck = {name: how for name, how in loser.beaten_by.items() if name in state.combatants}
    if struck or loser.status is Status.FLED:
        return struck
    return {foe.name: True for foe in state.foes(loser) if state.reaches(foe, loser)}
