"""A bout's guide: who the foe is, and at the end what it has earned."""

from desktop_app.library.change import Kind, Notice, key_of
from desktop_app.practice import tourney
from desktop_app.ui.context import Context
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.practice.guide import Guide, say
from desktop_app.ui.widgets.controls import button, column
from desktop_app.ui.widgets.text import label, shortened

_RULES = (
    "There is no advice until it is over. Then each of your decisions is graded, whatever the dice did. "
    "You can close this window, and go on later."
)


class BoutPlay(Play):
    @property
    def is_advised(self) -> bool:
        return self.session.history.tip.state().outcome is not None


class BoutGuide(Guide):
    def __init__(self, context: Context, fight_id: str) -> None:
        found = tourney.of_fight(context.library, fight_id)
        assert found
        play = BoutPlay(context, fight_id)
        super().__init__(play)
        self._key, bout = key_of(found[0]), found[1]
        entrant = play.setup.encounter.combatants[1]
        foe = play.setup.sheet(entrant)
        gear = ", ".join(dict.fromkeys(each.name.lower() for each in foe.gear()))
        about = f"{play.ruleset.career.title(foe) or 'A stranger'}, with {gear}."
        chance = f"Your chance at the start is about {bout.chance:.0%}, with the best play by both."
        self.result, self._rules = label(role="task", wrap=True), label(_RULES, "small", wrap=True)
        self._enter = button("Enter the result", self._end, role="primary")
        self._back = button("Back to the tourney", self._go_back, role="primary")
        place = label(f"Tourney · rung {bout.rung} of {len(tourney.LADDER)}", "small")
        heading = column(place, label(f"Against {shortened(bout.foe)}", "heading", wrap=True), spacing=0)
        words = label(about, wrap=True), label(chance, wrap=True), self._rules
        self._lay_out(heading, *words, self.result, self._enter, self._back)
        self._has_ended = bool(play.state.outcome)  # a result that was undone is not entered again unasked
        context.changed.connect(self._heard)

    @property
    def takes_answers(self) -> bool:
        return not self.play.state.outcome

    def show_fight(self) -> None:
        outcome, library = self.play.state.outcome, self.play.context.library
        found = tourney.of_fight(library, self.play.id)
        is_waiting = bool(outcome and found and not found[1].ended)
        if is_waiting and not self._has_ended:
            self._has_ended = True
            self._end()
            return
        words = ""
        if found and found[1].ended:
            lost = f"You lost. That is {tourney.losses(found[0])} of the {tourney.LIVES} losses that end it."
            words = "You won." if found[1].won else lost
            if tourney.is_over(found[0]):
                words = "You have won the tourney!" if found[1].won else "You lost, and the tourney is over."
            words += " The sheet has gained experience, and keeps no wound."
        elif outcome and not outcome.winner:
            words = "A draw. The rung is fought again."
        say(self.result, words)
        self._rules.setVisible(not words)
        self._enter.setVisible(is_waiting)
        self._back.setVisible(bool(outcome or words) and not is_waiting)

    def _end(self) -> None:
        context = self.play.context
        with context.reporting("The result could not be entered."):
            context.commit(tourney.end_bout(context.library, self.play.id, self.play.state), self.play.id)
        self.show_fight()

    def _heard(self, notice: Notice) -> None:
        if notice.touches(Kind.PRACTICE) and self.isVisible():
            self.show_fight()

    def _go_back(self) -> None:
        self.window().close()
        self.play.context.record_wanted.emit(self._key)
