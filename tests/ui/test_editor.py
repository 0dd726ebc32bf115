import msgspec
import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from desktop_app.core.units import Units
from desktop_app.library.change import Kind
from desktop_app.rulesets.registry import GEAR_TYPES, RULESETS
from desktop_app.rulesets.styles.sheet import Applies, Item, Style, StyleModifier, StylesFighter
from desktop_app.ui.forms.registry import GEAR_FORMS, SHEET_FORMS
from tests.ui.player import (
    back_to,
    choose,
    click,
    control,
    dialog,
    figure,
    fill,
    focused,
    press,
    reason,
    stored,
    type_text,
)


def wulf(roster):
    return stored(roster.context.library, "Wulf")


def test_every_ruleset_has_its_forms():
    assert set(SHEET_FORMS) == {each.sheet_ruleset for each in RULESETS.values()}
    assert set(GEAR_FORMS) == set(GEAR_TYPES)


def test_the_form_has_every_field_of_the_sheet(roster):
    form = roster.editor.form
    bound = {path.partition(".")[0] for path in [*form.inputs, *form.inputs[""].inputs]}
    assert bound - {""} == set(StylesFighter.__struct_fields__) - {"id", "role", "spent", "journal"}


def test_a_keystroke_is_stored_and_marks_the_cells_that_it_changed(roster):
    widgets = set(roster.findChildren(QWidget))
    fill(roster, "Duel", "9")
    combat = roster.editor.profile_view.tables[0]
    assert wulf(roster).skills.duel == 9
    assert [combat.cells[i].cell.text for i in sorted(combat.marked)] == ["7", "9"]
    assert control(roster, "Duel").accessibleDescription() == "+3; 3 more for +4"
    assert set(roster.findChildren(QWidget)) == widgets


def test_a_cell_explains_itself_on_focus_and_on_hover(roster):
    view = roster.editor.profile_view
    view.tables[0].setFocus()
    press("Right", "Right", "Right")
    assert view.why.text().endswith("8 = size 3 + skill 2 + Hand axe 2 + shield 2 − encumbrance 1")
    QTest.mouseMove(view.tables[1], view.tables[1].boxes()[1].center().toPoint())
    assert view.why.text().endswith("8 = size 3 + skill 2 + Brigandine 3")


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("Strength", "99", "Must be at most 60"),
        ("Strength", "1x", "“1x” is not a number"),
        ("Health", "7.5", "Must be a whole number"),
        ("Name", "", "Must not be empty"),
        ("Other equipment", "1,300", "“1,300” could mean 1300 or 1.300; write one of those"),
    ],
)
def test_an_invalid_field_says_why_and_not_even_its_valid_beginning_is_stored(roster, name, text, why):
    before = wulf(roster)
    fill(roster, name, text)
    assert reason(roster, name) == why
    assert wulf(roster) == before
    assert not roster.context.undo_stack.canUndo()
    press("Ctrl+Z")
    assert not reason(roster, name)


@pytest.mark.parametrize("text", ["1,3", "1.3", "1,3 kg", "1.3KG"])
def test_a_decimal_comma_means_the_same_in_any_locale(roster, start, text):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        fill(roster, "Other equipment", text)
    finally:
        QLocale.setDefault(QLocale.system())
    assert stored(start().context.library, "Wulf").other_kg == 1.3


def test_switching_units_changes_only_what_is_shown(roster):
    before, preferences = wulf(roster), roster.context.preferences
    control(roster, "Other equipment").setFocus()
    for units in [Units.METRIC, Units.IMPERIAL] * 10:
        preferences.units = units
    assert control(roster, "Other equipment").text() == "11"
    assert roster.editor.profile_view.gauge.cells[0].cell.text == "63.5 lb, light"
    assert wulf(roster) == before
    fill(roster, "Other equipment", "10")
    assert wulf(roster).other_kg == 4.536


@pytest.mark.parametrize("name", ["Strength", "Size", "Shield"])
def test_the_wheel_edits_nothing(roster, name):
    before, at = wulf(roster), QPointF(5, 5)
    buttons = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(control(roster, name), QWheelEvent(at, at, QPoint(), QPoint(0, -120), *buttons))
    assert wulf(roster) == before


def test_arrow_keys_step_a_number_as_far_as_its_limit(roster):
    fill(roster, "Strength", "58")
    press("Up", "Up", "Up")
    assert (wulf(roster).strength, control(roster, "Strength").text()) == (60, "60")


def test_a_fighter_is_built_with_no_mouse(roster):
    def tab_to(name):
        for _ in range(80):
            if focused().accessibleName() == name:
                return
            press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    roster.blank_menu.actions()[0].trigger()
    type_text("Ulf")
    tab_to("Strength")
    for number in (12, 11, 0, 8, 7, 6, 4, 3, 0, 6):
        type_text(str(number))
        press("Tab")
    press("Space")
    type_text("hand axe")
    press("Return")
    back_to(roster.window())
    tab_to("Armor")
    type_text("Brig")
    tab_to("Shield")
    type_text("Inf")
    tab_to("Other equipment")
    type_text("5")
    ulf, model = stored(roster.context.library, "Ulf"), wulf(roster)
    trimmings = {name: getattr(model, name) for name in ("id", "name", "tags", "parties", "notes", "emblem")}
    assert msgspec.structs.replace(ulf, **trimmings) == model
    assert figure(roster, "Score Duel Def").text == "8"


def test_pack_items_and_modifiers_count(roster):
    click(roster, "Add item")
    type_text("Rope")
    fill(roster, "Count", "2")
    click(roster, "Add modifier")
    type_text("Lucky charm")
    choose(roster, "Applies to", "Defense")
    choose(roster, "In style", "Duel")
    assert wulf(roster).pack == (Item("Rope", 1, 2),)
    assert wulf(roster).modifiers == (StyleModifier("Lucky charm", 1, Applies.DEFENSE, Style.DUEL),)
    assert figure(roster, "Score Duel Def").why.endswith("− encumbrance 2 + Lucky charm 1")
    click(roster, "Remove this item")
    assert figure(roster, "Score Duel Def").text == "9"


def test_a_second_weapon_has_its_own_tables_and_can_be_taken_in_hand(roster):
    click(roster, "Add weapon")
    type_text("short bow")
    press("Return")
    fill(roster, "Shots", "12")
    click(roster, "Put this weapon first", 1)
    bow, axe = wulf(roster).weapons
    assert (bow.name, bow.missile.ammo, axe.name) == ("Short bow", 12, "Hand axe")
    assert bow.id
    assert roster.editor.profile_view.tables[0].table.groups == ("Missile",)


def test_customised_gear_is_his_own_but_a_count_is_not_a_customisation(roster):
    axe = stored(roster.context.library, "Hand axe", Kind.GEAR)
    fill(roster, "How many are carried", "2")
    click(roster, "Customise this weapon for this sheet alone")
    fill(roster, "Length", "99")
    assert wulf(roster).weapons[0].id == axe.id
    fill(roster, "Combat values", "4/4/4/4/4")
    own = wulf(roster).weapons[0]
    assert (own.id, own.combat, own.count) == ("", (4, 4, 4, 4, 4), 2)
    assert stored(roster.context.library, "Hand axe", Kind.GEAR) == axe


def test_names_are_never_markup(roster):
    name = "Sword&Board <b>+1"
    click(roster, "Customise this weapon for this sheet alone")
    fill(roster, "Name", name, 1)
    fill(roster, "Name", "<i>Wulf")
    view = roster.editor.profile_view
    view.tables[0].setFocus()
    assert view.tabs.tabText(0) == "Sword&&Board <b>+1"
    assert name in view.why.text()
    assert "&lt;i&gt;Wulf" in roster.list.currentIndex().data(Qt.ItemDataRole.ToolTipRole)
    assert {each.textFormat() for each in roster.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_portrait_is_scaled_down_and_a_bad_one_refused(roster, tmp_path):
    picture = QImage(3000, 2000, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.darkRed)
    picture.save(str(tmp_path / "face.bmp"))
    (tmp_path / "broken.png").write_text("no picture")
    field = roster.editor.form.inputs["portrait"]
    field.take(str(tmp_path / "face.bmp"))
    field.take(str(tmp_path / "broken.png"))
    assert "not a picture" in dialog().text()
    assert wulf(roster).portrait.startswith(b"\xff\xd8")
    assert QImage.fromData(wulf(roster).portrait).size().toTuple() == (600, 400)
