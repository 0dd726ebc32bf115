"""The coach: what each option of a choice is worth, and afterwards the choices that cost most."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.core.words import counted
from desktop_app.fight.chances import percent
from desktop_app.fight.history import History, Node
from desktop_app.fight.questions import Choice
from desktop_app.odds.coach import Review, Slip, review, stakes_of
from desktop_app.odds.progress import Progress
from desktop_app.ui.encounter import wording
from desktop_app.ui.encounter.panel import empty
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.odds.job import Job
from desktop_app.ui.widgets.controls import button, column, frame, row
from desktop_app.ui.widgets.text import label, tip

_MOST_SLIPS = 5


class Advice(Struct, frozen=True):
    notes: dict[str, str] = {}  # to follow each option's label, by its key
    words: str = ""


def advise(play: Play, choice: Choice) -> Advice:
    """It is worked out at once, as the suggestion is: buttons must not shift under the pointer."""
    if not (play.context.preferences.coach and play.is_advised):
        return Advice()
    options = choice.options()
    chances = {
        each.key: f"{wording.percent(each.chance)} {each.aim}".strip()
        for each in options
        if each.chance is not None
    }
    stakes = stakes_of(play.ruleset, play.state, choice)
    notes = {each.key: f"\n{chances.get(each.key, '')}" for each in options}
    if not stakes:
        return Advice(notes if chances else {})
    write = _roughly if stakes.caveat else percent
    notes |= {key: f"\n{write(chance)} to win" for key, chance in stakes.win.items()}
    best = max((each for each in options if each.key in stakes.win), key=lambda each: stakes.win[each.key])
    lead = stakes.win[best.key] - min(stakes.win.values())
    name = play.state.about(choice.actor, best.label)
    verdict = f"{name} is better by {_points(lead)}" if lead >= 0.0005 else "There is nothing in it"
    return Advice(notes, f"Coach · {verdict}. {_basis(play, stakes.caveat)}")


def _roughly(chance: float) -> str:
    written = percent(chance, 0)
    return f"about {written}" if written[0].isdigit() else written


def _basis(play: Play, caveat: str) -> str:
    if caveat:
        return f"Reckoned for perfect play, but not exact, because {caveat}."
    levels = dict.fromkeys(each.tactics for each in play.state.combatants.values() if not each.player)
    computer = f", and the computer as a {' or '.join(levels)}" if levels else ""
    return f"Exact, if you play perfectly afterwards{computer}."


def _points(chance: float) -> str:
    return f"{chance * 100:.1f} points"


class ReviewView(QWidget):
    """Shown once the fight is over, if the user made any choice that can be judged."""

    changed = Signal()

    def __init__(self, play: Play, viewer: QWidget) -> None:
        super().__init__()
        self._play = play
        self._asked: Node | None = None
        self.review = Review()
        self.summary, self._slips = label(wrap=True), column(spacing=6)
        self._basis = label(role="small", wrap=True)
        self.setLayout(column(label("Review", "heading"), self.summary, self._slips, self._basis, spacing=6))
        self.job = Job(viewer)
        self.job.reported.connect(self._heard)
        self.hide()

    def show_fight(self) -> None:
        play, history = self._play, self._play.session.history
        ended = history.head if play.state.outcome and play.context.preferences.coach else None
        if ended is self._asked:
            return
        self._asked = ended
        self._show(Review())
        if ended:
            line = History(history.line(ended), ended.number, ended.number)  # the other thread's own
            self.job.start(partial(review, play.ruleset, line))
        else:
            self.job.cancel()

    def _heard(self, progress: Progress[Review]) -> None:
        if progress.done == progress.total:
            self._show(progress.found)

    def _show(self, found: Review) -> None:
        self.review, judged = found, counted(found.judged, "choice")
        verdict = (
            f"{len(found.slips)} cost you some of your chance" if found.slips else "none cost you anything"
        )
        self.summary.setText(f"Of {judged} that can be judged, {verdict}.")
        empty(self._slips)
        for slip in found.slips[:_MOST_SLIPS]:
            self._slips.addWidget(self._card(slip))
        self._basis.setText(f"{_basis(self._play, found.caveat)} How the dice then fell does not count.")
        self.setVisible(found.judged > 0)
        self.changed.emit()

    def _card(self, slip: Slip) -> QWidget:
        play = self._play
        back = partial(play.attempt, lambda: play.session.rewind(slip.segment))
        place = button(f"{play.ruleset.segment_word.capitalize()} {slip.segment}", back, "history", "flat")
        place.setToolTip(tip("Go back there, to look or to play on differently"))
        head = row(place, None, label(f"−{_points(slip.cost)}", "warning"))
        head.setContentsMargins(0, 0, 8, 0)
        words = label(slip.words(), wrap=True)
        words.setContentsMargins(9, 0, 6, 6)
        return frame(column(head, words, spacing=0, margin=2), "card")
