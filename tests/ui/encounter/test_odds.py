import pytest

from desktop_app.fight.answers import ChoicePrompt
from desktop_app.fight.chances import percent
from desktop_app.odds.coach import stakes_of
from tests.ui.encounter.scenes import duel, entrant, scene
from tests.ui.player import click, press


def to_a_blow(window):
    session = window.play.session
    while not (isinstance(session.prompt, ChoicePrompt) and "switch" in session.prompt.choice.keys):
        if window.play.state.outcome:
            return False
        press("Space")
    return True


def test_a_duel_shows_its_exact_odds_and_their_line(fight, qtbot):
    window = fight(duel())
    qtbot.waitUntil(lambda: window.odds.strip.headline == "Bandits 99.2%")
    assert window.odds.strip.basis == "Exact · duellist against brawler"
    while not window.play.state.outcome:
        press("Shift+Space")
    played = window.play.state.segments_played
    qtbot.waitUntil(lambda: len(window.odds.line.points) == played + 1, timeout=60_000)
    assert window.odds.line.points[played + 1].win[window.play.state.outcome.winner] == 1


def test_the_coach_puts_a_chance_on_each_blow_and_can_be_switched_off(fight):
    window = fight(duel())
    assert to_a_blow(window)
    panel, play = window.bar.choice, window.play
    stakes = stakes_of(play.ruleset, play.state, play.session.prompt.choice)
    for key in ("wound", "switch"):
        assert f"{percent(stakes.win[key])} to win" in panel.buttons[key].text()
    assert "to knock down" in panel.buttons["impact"].text()
    press("C")
    assert not any("%" in each.text() for each in panel.buttons.values())


def test_the_review_names_a_poor_choice(fight, qtbot):
    knife = entrant("Knife fighter", "Us", (22, 25), player=True, tactics="brawler")
    window = fight(scene(knife, entrant("Mailed knight", "Them", (27, 25), "W")), seed=2)
    while to_a_blow(window):
        press("Space")
    qtbot.waitUntil(lambda: window.odds.review.review.judged > 0, timeout=60_000)
    assert window.odds.review.review.slips
    click(window, "Review")
    assert window.tabs.currentWidget() is window.odds.tab


@pytest.mark.parametrize("way_out", ["Cancel", "close"])
def test_odds_of_a_fight_that_cannot_end_are_a_draw_and_can_be_left(fight, qtbot, way_out):
    window = fight(duel(40, rows=("....#...",) * 5, player=False))
    report = window.odds.report
    qtbot.waitUntil(lambda: report.odds is not None, timeout=60_000)
    assert report.odds.draw == 1
    report.meter.cancel_button.click() if way_out == "Cancel" else window.close()
    assert not report.job.is_busy or not window.isVisible()
