"""The bar under the stage, where the fight asks its questions."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from desktop_app.fight.answers import AS_SUGGESTED, ChoicePrompt, OrdersPrompt, RollsPrompt, ThinkingPrompt
from desktop_app.fight.questions import Choice, Decision
from desktop_app.ui.encounter.ending import EndPanel
from desktop_app.ui.encounter.keys import ALWAYS, NUMBERS
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.orders_panel import OrdersPanel
from desktop_app.ui.encounter.panel import Panel, empty, keyed
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.rolls_panel import RollsPanel
from desktop_app.ui.encounter.wording import percent
from desktop_app.ui.odds.coach import Coach
from desktop_app.ui.widgets.controls import button, column, row, scrolled
from desktop_app.ui.widgets.text import label, literal, sentence, shortened, tip

_USUAL_LINES, _MOST_LINES = 5, 16  # of text, in height


class ChoicePanel(Panel):
    def __init__(self, play: Play, coach: Coach) -> None:
        super().__init__(play)
        self._coach = coach
        self.heading, self.why = label(role="heading"), label(role="small", wrap=True)
        self.coach = label(role="small", wrap=True)
        self.buttons: dict[str, QPushButton] = {}  # by the option's key
        self._row, self._always = row(spacing=6), row(spacing=0)
        options = row(column(self._row, None), column(self.why, None), spacing=12)
        options.setStretch(1, 1)
        asking = row(self.heading, None, self._always, spacing=12)
        self.setLayout(column(asking, options, self.coach, None, spacing=2))

    def show_question(self) -> None:
        prompt, session = self.play.session.prompt, self.play.session
        assert isinstance(prompt, ChoicePrompt)
        told = partial(self.play.state.about, prompt.choice.actor)
        self.heading.setText(shortened(told(prompt.choice.prompt()), 100))
        self.onward = ""
        self.why.setText("Point at a button to read what it does.")
        empty(self._row)
        self.buttons = {}
        for number, option in enumerate(prompt.choice.options(), 1):
            option = replace(option, label=told(option.label), why=told(option.why))
            choose = partial(self.play.attempt, partial(session.choose, option.key))
            made = keyed(str(number) if number <= len(NUMBERS) else "", option.label, choose)
            effect = (
                f"{percent(option.chance)} {option.aim}. " if option.chance is not None and option.aim else ""
            )
            made.setToolTip(tip(effect + option.why))
            made.setAccessibleDescription(effect + option.why)
            if self._coach.is_on:  # room for the chance, so that no button shifts when it comes
                made.setMinimumWidth(self.fontMetrics().horizontalAdvance("00.0% ± 0.0% to win") + 16)
            made.setMinimumHeight(self.fontMetrics().height() * 2 + 4)
            self._row.addWidget(made)
            self.buttons[option.key] = made
        self.keys = dict(zip(NUMBERS, self.buttons.values(), strict=False))
        self._offer_standing_answers(prompt.choice)
        self.show_advice()

    def show_advice(self) -> None:
        prompt, advice = self.play.session.prompt, self._coach.advice
        assert isinstance(prompt, ChoicePrompt)
        told = partial(self.play.state.about, prompt.choice.actor)
        self.coach.setText(self._coach.words())
        self.coach.setToolTip(self._coach.details())
        self.coach.setVisible(self._coach.is_on)
        chances = {each.answer: each.chance_words() for each in advice.candidates} if advice else {}
        notes = {each.key: f"{words} to win" for each, words in chances.items() if isinstance(each, Decision)}
        for option in prompt.choice.options():
            made, is_suggested = (
                self.buttons[option.key],
                option.key == prompt.suggested.key and self.play.is_advised,
            )
            if self._coach.is_on:
                made.setText(f"{made.text().splitlines()[0]}\n{notes.get(option.key, '')}")
            made.setCheckable(is_suggested)
            made.setChecked(is_suggested)
            if is_suggested:
                self.onward = shortened(told(option.label), 20)
                self.why.setText(told(f"Suggested · {option.label}. {option.why}"))

    def _offer_standing_answers(self, choice: Choice) -> None:
        empty(self._always)
        players = sum(each.player for each in self.play.state.combatants.values())
        if not choice.routine or players < 2 or not self.play.is_advised:
            return
        self._always.addWidget(label("From now on, for all: ", "small"))
        for key in (AS_SUGGESTED, *choice.keys):
            choose = partial(self.play.attempt, partial(self.play.session.choose_always, key))
            made = (
                keyed("", sentence(key), choose, "flat")
                if key
                else keyed(ALWAYS, "As suggested", choose, "flat")
            )
            made.setAccessibleName(f"Always {key or 'as suggested'}")
            made.setToolTip(
                tip(f"Stop asking about {choice.purpose}. “Ask me again”, under Play, undoes this")
            )
            self._always.addWidget(made)
            self.keys.setdefault(ALWAYS, made)


class PausePanel(Panel):
    """Between two segments, when nobody is asked anything."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.heading, self._hint = label(role="heading"), label(role="muted", wrap=True)
        self.setLayout(column(self.heading, self._hint, None, spacing=6))

    def show_question(self) -> None:
        word, state = self.play.ruleset.segment_word, self.play.state
        self.onward = f"Next {word}"
        self.heading.setText(f"{sentence(word)} {state.segment} is about to be fought")
        history, hint = self.play.session.history, self.play.ruleset.pause_hint
        if history.line(history.head)[0].pool and history.head.pool:
            hint = "The orders and dice are those of the worked example. The log explains each step."
        elif not hint and not any(each.player for each in state.fighting()):
            hint = "Nobody is yours to order. To take over a side, use “Who plays”."
        self._hint.setText(hint)


class ThinkingPanel(Panel):
    onward = "Thinking…"

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        hint = label(
            "Meanwhile you can look about, go back, or use the Game master menu.", "muted", wrap=True
        )
        self.setLayout(column(label("The computer is thinking", "heading"), hint, None, spacing=6))

    def show_question(self) -> None:
        """It is always the same."""


class QuestionBar(QFrame):
    """It keeps one height as far as it can, so that the map stays still."""

    def __init__(self, play: Play, ordering: Ordering, pace: QWidget) -> None:
        super().__init__()
        self._play, self._pace = play, pace
        self._ordering = ordering
        self.coach = Coach(play, self)
        self.coach.advised.connect(self._show_advice)
        self.orders, self.choice, self.rolls = (
            OrdersPanel(play, ordering, self.coach),
            ChoicePanel(play, self.coach),
            RollsPanel(play),
        )
        self.pause, self.end = PausePanel(play), EndPanel(play)
        self.thinking = ThinkingPanel(play)
        self._panels = (self.orders, self.choice, self.rolls, self.pause, self.thinking, self.end)
        self.panel: Panel = self.pause
        self.onward = button("Play on", self.proceed, role="primary")
        self.onward.setMinimumSize(QSize(10, 2) * self.fontMetrics().height() + QSize(0, 8))
        self._area = scrolled(column(*self._panels, spacing=0))
        line = row(self._area, column(self.onward, pace, None, spacing=6), spacing=14)
        line.setStretch(0, 1)
        self.setLayout(line)

    def show_question(self) -> None:
        asked: dict[type, Panel] = {
            OrdersPrompt: self.orders,
            ChoicePrompt: self.choice,
            RollsPrompt: self.rolls,
            ThinkingPrompt: self.thinking,
        }
        resting = self.end if self._play.state.outcome else self.pause
        self.panel = asked.get(type(self._play.session.prompt), resting)
        self.coach.attend()
        self.panel.show_question()
        for each in self._panels:
            each.setVisible(each is self.panel)
        self._show_onward()
        line = self.fontMetrics().height()
        wanted = self.rolls.lines * line if self.panel is self.rolls else 0
        if self.panel is self.end:
            wanted = self.end.sizeHint().height()
        usual = _USUAL_LINES + (self._play.context.preferences.coach and self._play.is_advised)
        self.setFixedHeight(round(max(usual * line, min(wanted, _MOST_LINES * line))))

    def _show_onward(self) -> None:
        self.onward.setEnabled(self.panel is not self.thinking)
        self.onward.setText(literal(self.panel.onward) + ("  (Space)" if self.onward.isEnabled() else ""))
        self.onward.setAccessibleName(self.panel.onward)
        self.onward.setVisible(bool(self.panel.onward))
        self._pace.setVisible(bool(self.panel.onward) and self._play.is_advised)

    def _show_advice(self) -> None:
        """Whatever the user is in the middle of is left alone."""
        if self.panel is self.choice:
            self.choice.show_advice()
            self._show_onward()
        elif self.panel is self.orders:
            self.orders.show_advice()
            self._ordering.changed.emit()

    def proceed(self) -> None:
        if self.panel is self.rolls:
            self.rolls.enter(roll_the_rest=True)
        elif self.panel.onward and self.onward.isEnabled():
            self._play.attempt(self._play.session.proceed)

    def press(self, key: str) -> None:
        if pressed := self.panel.keys.get(key):
            pressed.click()
