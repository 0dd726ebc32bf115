"""The Fight popup."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop_app.fight.map import Map
from desktop_app.library import maps
from desktop_app.ui.shell.fights import FightWindows
from tests.ui.player import choose, click, fill, press, stored


@pytest.fixture
def popup(window, roster):
    def opened(id):
        roster.show_record(id)
        click(window, "Fight")
        return QApplication.activePopupWidget()

    return opened


def find(picker, foe):
    fill(picker, "Search for a foe", foe)


def fights(window):
    return list(window.findChild(FightWindows).windows.values())


def test_the_start_suits_the_foe_and_is_told_beforehand(window, popup):
    picker = popup("styles-wulf")
    find(picker, "frank")
    assert picker.start.text() == "Against Frank: in reach."
    find(picker, "robert")
    assert picker.start.text() == "Against Robert: 100' apart."
    assert not picker.terms.isVisible()
    press("Return")
    (fight,) = fights(window)
    assert not fight.play.state.contacts


def test_he_is_lent_a_horse_on_a_map_and_his_sheet_stays_as_it_was(window, popup):
    picker = popup("styles-wulf")
    click(picker, "Level, distance, map and mounts…")
    choose(picker, "Wulf rides", "Courser")
    choose(picker, "Map", "Bridge")
    choose(picker, "Distance", "60' apart")
    find(picker, "frank")
    assert picker.start.text() == "Against Frank: 60' apart, with Wulf mounted."
    press("Return")
    (fight,) = fights(window)
    everybody = fight.play.state.combatants
    assert [(name, each.player) for name, each in everybody.items() if not each.owner] == [
        ("Wulf", True),
        ("Frank", False),
    ]
    assert everybody["Wulf"].rides == "Wulf's horse"
    assert stored(window.context.library, "Wulf").horse is None


def test_a_joust_is_refused_in_place_until_the_foe_can_ride_one(window, popup):
    picker = popup("knightly-knight-errant")
    click(picker, "Level, distance, map, mounts or a joust…")
    choose(picker, "Fought as", "A joust of 5 passes")
    find(picker, "squire")
    press("Return")
    assert (picker.isVisible(), fights(window)) == (True, [])
    assert picker.start.text() == "A joust is fought from the saddle, and Squire is on foot."
    find(picker, "black")
    press("Return")
    (fight,) = fights(window)
    assert fight.play.state.rules.joust_passes == 5


def test_a_stored_map_is_offered(window, popup):
    library, pond = window.context.library, Map(("......", "..~~..", "......"))
    library.apply(maps.store_as(library, pond, "Pond"))
    picker = popup("styles-wulf")
    click(picker, "Level, distance, map and mounts…")
    choose(picker, "Map", "Pond")
    find(picker, "frank")
    press("Return")
    (fight,) = fights(window)
    assert fight.play.state.map == pond


def test_a_master_is_offered_as_the_foe(window, popup):
    picker = popup("styles-wulf")
    click(picker, "Level, distance, map and mounts…")
    choose(picker, "Computer's level", "Master")
    find(picker, "frank")
    press("Return")
    (fight,) = fights(window)
    assert fight.play.state.combatants["Frank"].tactics == "master"
