"""The odds in the fight window: a strip over the log, a tab with the rest, and their switches."""

from functools import partial

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from desktop_app.odds.estimates import Estimates, Odds, estimates, left_to_tactics
from desktop_app.ui import theme
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.transport import Timeline
from desktop_app.ui.odds.line import OddsLine
from desktop_app.ui.odds.plots import Share, draw_bar, outcomes
from desktop_app.ui.odds.report import Report
from desktop_app.ui.odds.review import ReviewView
from desktop_app.ui.widgets.controls import action, button, column, scrolled
from desktop_app.ui.widgets.text import shortened, tip

_FIGHTS = 400  # few, since every step asks again
_DELAY_MS = 40


class Strip(QPushButton):
    """Who leads, over a bar and how that is known."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The odds now")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        theme.set_role(self, "flat")
        self.headline, self.basis = "", ""
        self.shares: list[Share] = []

    def show_words(self, headline: str, basis: str, shares: list[Share]) -> None:
        self.headline, self.basis, self.shares = headline, basis, shares
        self.setAccessibleDescription(f"{headline}. {basis}")
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 19, line * 2 + 8)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 8, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room, line = self.rect().adjusted(8, 2, -8, -1), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_bar(
                painter, QRect(room.left(), room.top() + line + 1, room.width(), 4).toRectF(), self.shares
            )
            for text, font, role, edge in (
                (self.headline, theme.scaled(self.font(), bold=True), "text", Qt.AlignmentFlag.AlignTop),
                (self.basis, theme.scaled(self.font(), 0.87), "muted", Qt.AlignmentFlag.AlignBottom),
            ):
                painter.setFont(font)
                painter.setPen(theme.colour(role))
                fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
                painter.drawText(room, edge, fitted)


class FightOdds(QObject):
    """The window lays out `heading` and `tab`, and puts `switches` in a menu."""

    tab_wanted = Signal()

    def __init__(self, window: QWidget, play: Play, timeline: Timeline) -> None:
        super().__init__(window)
        self._play = play
        self._asked: bytes | None = None
        self.strip = Strip()
        self.report = Report(_DELAY_MS, self.strip)
        self.review = ReviewView(play)
        self.line = OddsLine(play, timeline)
        self.review_button = button("Review the fight", self.tab_wanted.emit, "lightbulb", "flat")
        self.review_button.hide()
        self.tab = scrolled(column(self.review, self.report, None, margin=6))
        self.heading = column(self.strip, self.review_button, spacing=0)
        self.switches = {
            "odds": self._switch("Show the &odds", "odds", ""),
            "coach": self._switch("&Coach", "coach", "C"),
        }
        self.strip.clicked.connect(self.tab_wanted)
        self.report.changed.connect(self._show_strip)
        self.review.changed.connect(self._offer_review)
        self._play.context.preferences.advice_changed.connect(self._switched)

    def show_fight(self) -> None:
        self.line.show_fight()
        self.review.show_fight()
        play, saved = self._play, self._play.session.history.head.state()
        is_wanted, ruleset = play.context.preferences.odds and play.is_advised, play.ruleset
        self.strip.setVisible(is_wanted and not play.state.outcome)
        if play.state.outcome or not is_wanted:
            self._asked = None
            off = "The odds are switched off. The View menu shows them again."
            self.report.decline(
                "The fight is over. Go back along the timeline for its odds." if is_wanted else off
            )
        elif saved != self._asked:
            self._asked = saved

            def estimate(fights: int, seconds: float) -> Estimates:
                return estimates(
                    ruleset, left_to_tactics(ruleset, saved, solvable=True), fights, seconds=seconds
                )

            side_of = {name: each.side for name, each in play.state.combatants.items()}
            self.report.ask(ruleset, estimate, _FIGHTS, play.sides, side_of)

    def _show_strip(self) -> None:
        odds, full = self.report.odds, self.report.basis.text()
        self.strip.setToolTip(tip(f"{full}\nClick for each fighter's chance to be put out."))
        if odds is None:
            self.strip.show_words("…", full, [])
        elif self._play.ruleset.contest:
            shares = outcomes(odds, self._play.sides)
            best = max(shares, key=lambda each: each.chance)
            self.strip.show_words(f"{shortened(best.name, 20)} {best.words}", _in_brief(odds), shares)
        else:
            down, count = sum(odds.down.values()), len(odds.down)
            lost = [Share("Down", down / count, "", None)]
            self.strip.show_words(f"{down:.1f} of {count} are put out, on average", _in_brief(odds), lost)

    def _offer_review(self) -> None:
        self.review_button.setVisible(self.review.is_offered)

    def _switch(self, text: str, name: str, key: str) -> QAction:
        preferences = self._play.context.preferences
        made = action(self, text, partial(preferences.toggle, name), key)
        made.setCheckable(True)
        made.setChecked(getattr(preferences, name))
        return made

    def _switched(self) -> None:
        for name, each in self.switches.items():
            each.setChecked(getattr(self._play.context.preferences, name))
        self.show_fight()


def _in_brief(odds: Odds) -> str:
    """`Exact · duellist against brawler`."""
    kinds = dict.fromkeys(" and ".join(names) for names in odds.tactics.values() if names)
    tactics = " against ".join(kinds) + (" for all" if len(kinds) == 1 else "")
    return f"{odds.method.capitalize()} · {tactics}"
