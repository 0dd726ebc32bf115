from random import Random

import pytest
from msgspec.structs import astuple

from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.rulesets.registry import career_of
from tests.ui.careers.lives import duel, latest_fight, make, play_out, wound
from tests.ui.player import back_to, choose, click, dialog, fill, stored


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(playing, "fresh_seed", lambda: 1)
    monkeypatch.setattr("desktop_app.core.tray.Random", lambda seed=1: Random(seed))


def enter(window, foe):
    """Army Combat has no duels, so he goes there with a party of one."""
    if foe:
        return duel(window, foe)
    window.show_page("Parties").show_record("Ours")
    click(window, "Put into an encounter…")
    choose(dialog(), "Encounter", "A new one, on open ground")
    click(dialog(), "Put them in")
    back_to(window)
    click(window, "Fight")
    return latest_fight(window)


@pytest.mark.parametrize(
    ("ruleset", "foe", "award", "amount", "rises"),
    [
        (
            "Five Styles",
            "Farmer",
            "Experience",
            12,
            lambda sheet: sum(astuple(sheet.skills)) + sheet.strength,
        ),
        ("Old School", "Goblin", "Experience", 9000, lambda sheet: sheet.level),
        ("Knightly", "Road bandit", "Glory", 1000, lambda sheet: sheet.years),
        ("Army Combat", "", "Experience", 50, lambda sheet: sheet.level),
    ],
)
def test_he_is_made_fights_rests_advances_and_fights_again_after_a_restart(
    start, ruleset, foe, award, amount, rises
):
    window = start()
    library = window.context.library
    make(window, ruleset, "Aldous")
    fill(window.current_page, "Parties", "Ours")
    new = stored(library, "Aldous")
    career, stock = career_of(new), library.all(Kind.FIGHTER)

    fight = enter(window, foe)
    wound(fight, "Aldous", 5)
    play_out(fight)
    assert library.all(Kind.FIGHTER) == stock  # so far it is practice
    click(fight, "Aftermath…")
    line = dialog().lines["Aldous"]
    choose(line, "Fate of Aldous", "Lives")
    if line.healer.isVisible():
        choose(line, "First aid by", "Nobody yet")
    fill(line, award, str(amount))
    click(dialog(), "Write it on the sheets")
    hurt = stored(library, "Aldous")
    assert career.wounds(hurt) >= 5
    assert [each for each in library.all(Kind.FIGHTER) if each not in stock] == [hurt]
    fight.close()

    back_to(window)
    roster = window.show_page("Fighters")
    assert roster.describe(hurt).alert.startswith("Hurt")
    click(roster, "Rest…")
    if dialog().healer.isVisible():
        choose(dialog(), "First aid by", "Nobody")
    choose(dialog(), "In", "Weeks" if career.rest_days > 1 else "Days")
    fill(dialog(), "How long", "1")
    click(dialog(), "Rest")
    back_to(window)
    click(roster, f"{career.advance_word}…")
    click(dialog(), "Write it on the sheet")
    grown = stored(library, "Aldous")
    assert 0 < career.wounds(grown) < career.wounds(hurt)
    assert rises(grown) > rises(new)
    made, fought, rest, advance = grown.journal
    assert made.what.startswith("Made")
    assert f"+{amount:,} {career.award_word}" in fought.what
    assert (rest.why[:8], advance.why) == ("Rested 1", career.advance_word)

    window = start()
    window.current_page.show_record(grown.id)
    assert window.current_page.editor.record == grown
    again = enter(window, foe).play.state.combatants["Aldous"]
    assert (again.wounds, rises(again.sheet)) == (career.wounds(grown), rises(grown))
