"""Menus that say who plays and who rolls, for a side or for one fighter."""

from functools import partial

from PySide6.QtWidgets import QMenu

from desktop_app.fight.state import Combatant
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.widgets.controls import action
from desktop_app.ui.widgets.text import literal, shortened, tip


def fill_controllers(menu: QMenu, play: Play) -> None:
    for side in play.sides:
        if members := [each for each in play.state.combatants.values() if each.side == side]:
            add_controller(menu.addMenu(literal(shortened(side))), play, side, members)
    if fighter := play.chosen:
        menu.addSeparator()
        add_controller(
            menu.addMenu(literal(f"Only {shortened(fighter.name)}")), play, fighter.name, [fighter]
        )


def add_controller(menu: QMenu, play: Play, whom: str, members: list[Combatant]) -> None:
    def offer(text: str, what: str, hint: str = "", **values: object) -> None:
        holds = all(getattr(each, name) == value for each in members for name, value in values.items())
        amend = partial(play.amend, [each.name for each in members], what, **values)
        made = action(menu, text, (lambda: None) if holds else amend)
        made.setCheckable(True)
        made.setChecked(holds)
        made.setToolTip(tip(hint))
        menu.addAction(made)

    menu.setToolTipsVisible(True)
    offer("I give the orders", f"the user plays {whom}", player=True)
    for level, summary in play.ruleset.tactics.items():
        offer(
            f"Computer: {level}", f"the computer plays {whom} ({level})", summary, player=False, tactics=level
        )
    menu.addSeparator()
    offer("The app rolls", f"the app rolls for {whom}", real_dice=False)
    offer("Real dice, typed in", f"real dice are rolled for {whom}", real_dice=True)
