from PySide6.QtWidgets import QApplication

from desktop_app.library.change import Key, Kind
from desktop_app.library.fights import playing
from desktop_app.library.fights.examples import examples
from desktop_app.rulesets.staging.maps import ready_maps
from tests.ui.builder.hands import kept, pick_map, turn_to
from tests.ui.player import back_to, click, dialog, fill, names, press, trigger


def titles(shelf):
    return [entry.title for entry in shelf.list.entry_model.entries]


def test_each_ready_made_map_starts_an_encounter(page):
    for ready in ready_maps():
        trigger(page.new_menu, "On a map")
        pick_map(ready.name)
        assert (kept(page).name, kept(page).map) == (ready.name, ready.map)


def test_search_duplicate_delete_and_undo(page):
    library = page.context.library
    fill(page, "Search encounters", "bridge")
    assert titles(page) == ["Hold the bridge"]
    original = kept(page)
    click(page, "Duplicate")
    assert (kept(page).name, kept(page).combatants) == ("Hold the bridge 2", original.combatants)
    click(page, "Delete")
    assert "Hold the bridge 2" not in names(library, Kind.ENCOUNTER)
    press("Ctrl+Z")
    assert kept(page).name == "Hold the bridge 2"


def test_the_list_follows_a_new_name(corridor, qtbot):
    fill(corridor, "Name", "A bottleneck")
    qtbot.waitUntil(lambda: titles(corridor)[0] == "A bottleneck")
    assert QApplication.focusWidget() is corridor.editor.name.edit


def test_a_fight_is_resumed_replayed_renamed_and_deleted(corridor, opened, window):
    page, library = corridor, corridor.context.library
    click(window, "Fight")
    playing.open_fight(library, opened[0])[1].finish_segment()
    turn_to(page.tabs, "Fights")
    assert page.fights.about.text().startswith("Under way, in segment 2")
    assert page.selected_keys() == [Key(Kind.FIGHT, opened[0])]
    click(page, "Resume")
    click(page, "Replay with fresh dice")
    first, resumed, replayed = opened
    assert first == resumed != replayed
    assert playing.open_fight(library, replayed)[1].state.segment == 1
    click(page, "Rename")
    fill(dialog(), "Name of the fight", "Second try")
    press("Return")
    back_to(window)
    assert titles(page.fights) == ["Second try", "Three abreast"]
    click(page, "Delete")
    assert [each.id for each in library.fights()] == [first]
    turn_to(page.tabs, "Encounters")
    click(window, "Undo")
    assert (page.shelf, page.fights.current_id) == (page.fights, replayed)


def test_the_edit_menu_leaves_encounters_alone_while_fights_are_shown(page):
    turn_to(page.tabs, "Fights")
    assert not page.delete_action.isEnabled()
    turn_to(page.tabs, "Encounters")
    assert page.delete_action.isEnabled()


def test_each_example_starts_with_its_own_dice(page, opened):
    turn_to(page.tabs, "Examples")
    page.examples.list.setFocus()
    for example in examples().values():
        press("Return", "Down")
        session = playing.open_fight(page.context.library, opened[-1])[1]
        for _ in example.segments:
            session.finish_segment()
        assert session.events == example.played().events
    assert len(opened) >= 5


def test_an_example_is_copied_to_an_encounter(page):
    turn_to(page.tabs, "Examples")
    click(page, "Copy to an encounter")
    assert page.shelf is None
    assert kept(page).combatants == next(iter(examples().values())).setup.encounter.combatants


def test_print_opens_the_dialog_on_the_encounter(corridor, window):
    click(window, "Print")
    assert dialog().windowTitle() == "Print: Three abreast"
