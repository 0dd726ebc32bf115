"""The computer thinks off the window's thread, and once for each segment."""

import threading

import pytest

from desktop_app.fight.overrides import note
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.encounter import thinker
from tests.ui.encounter.scenes import ranks
from tests.ui.player import press


class Mind:
    """Notes each thought, and holds it back while `free` is not set."""

    def __init__(self):
        self.thoughts, self.free = [], threading.Event()
        self.free.set()


@pytest.fixture
def mind(context, monkeypatch):
    made, kind = Mind(), type(ruleset_named("styles"))
    orders = kind.orders

    def watched(self, state, actors):
        made.thoughts.append((state.segment, threading.current_thread().name))
        made.free.wait()
        return orders(self, state, actors)

    context.preferences.toggle("odds")  # they play fights of their own
    context.preferences.toggle("coach")
    monkeypatch.setattr(kind, "orders", watched)
    yield made
    made.free.set()


def hold_back(mind, monkeypatch):
    monkeypatch.setattr(thinker, "PATIENCE", 0)
    mind.free.clear()


def test_no_order_undo_or_note_makes_it_think_again(fight, mind):
    window = fight(ranks(3))
    press("4", "N", "5", "Ctrl+Z", "N")
    window.play.do(lambda: window.play.session.overrule(note("Rain")))
    press("Shift+Space", "Ctrl+Z", "Shift+Space", ",", ".", "4")
    assert mind.thoughts == [(1, "thinking"), (2, "thinking")]


def test_the_window_answers_while_it_thinks_and_nothing_is_played_unseen(fight, mind, monkeypatch, qtbot):
    window = fight(ranks(3))
    hold_back(mind, monkeypatch)
    press("Shift+Space")
    head = window.play.session.history.head
    assert window.bar.panel is window.bar.thinking
    press("Space", "Shift+Space", "4")
    assert window.play.session.history.head is head
    press("Ctrl+Z")
    assert window.bar.panel is window.bar.orders
    window.commands.redo.trigger()
    mind.free.set()
    qtbot.waitUntil(lambda: window.bar.panel is window.bar.orders)
    assert (window.play.state.segment, window.ordering.name, len(mind.thoughts)) == (2, "Us 1", 2)


def test_a_ruling_made_meanwhile_is_thought_about_afresh(fight, mind, monkeypatch, qtbot):
    hold_back(mind, monkeypatch)
    window = fight(ranks(3))
    window.play.amend(["Foe 1"], "Foe 1 runs off", status="fled")
    mind.free.set()
    qtbot.waitUntil(lambda: window.bar.panel is window.bar.orders)
    assert window.play.awaited.orders["Us 1"].targets == ("Foe 2",)


def test_auto_play_goes_on_after_each_thought(fight, mind, monkeypatch, qtbot):
    hold_back(mind, monkeypatch)
    window = fight(ranks(3))
    window.transport.speed.setCurrentText("Headlong")
    press("P")
    mind.free.set()
    qtbot.waitUntil(lambda: window.play.state.segment > 2, timeout=30_000)
