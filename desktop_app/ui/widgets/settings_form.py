"""A form made from a record whose fields describe themselves: house rules, or a combatant's conditions."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import NODEFAULT, Struct, structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from desktop_app.core.checking import checked
from desktop_app.core.errors import BadInput
from desktop_app.core.settings import Origin, Setting, settings_of
from desktop_app.ui.widgets.controls import column, icon_button, row
from desktop_app.ui.widgets.fields import ChoiceField, FlagField, Input, NumberField, TextField
from desktop_app.ui.widgets.text import label, sentence, tip

_ORIGINS = {
    Origin.SOURCED: ("from the source", "The source states it, or its figures fix it"),
    Origin.KINDRED: ("kindred", "From the same game's other pages, or from a kindred game"),
    Origin.ARDUIN: ("Arduin's", "Borrowed from the Arduin Grimoire. This game's own source has no such rule"),
    Origin.OURS: ("ours", "Our ruling, where the source is silent"),
}


class SettingsForm(QWidget):
    """Put it in a scroll area. `edited` gives the name and value of each valid edit."""

    edited = Signal(str, object)

    def __init__(self, record: type[Struct], values: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        self._settings = {each.name: each for each in settings_of(record)}
        self._types = {field.name: field.type for field in structs.fields(record)}
        self.fields: dict[str, Input] = {}
        self._resets: dict[str, QToolButton] = {}
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setHorizontalSpacing(10)
        self.setLayout(column(grid, None))
        for group in dict.fromkeys(each.group for each in self._settings.values()):
            if group:
                heading = label(group, "heading")
                heading.setContentsMargins(0, 10 if self.fields else 0, 0, 0)
                grid.addWidget(heading, grid.rowCount(), 0, 1, 4)
            for each in self._settings.values():
                if each.group == group:
                    self._add(grid, each)
        self.show_values(values or {})

    def show_values(self, values: Mapping[str, Any]) -> None:
        """Whatever is not named shows its default."""
        for name, each in self._settings.items():
            value = values.get(name, None if each.default is NODEFAULT else each.default)
            self.fields[name].show_value(tuple(value) if isinstance(value, list) else value)
            self._offer_reset(name)

    def values(self) -> dict[str, Any]:
        return {name: field.value for name, field in self.fields.items()}

    def changes(self) -> dict[str, Any]:
        """The values that are not the defaults, as an encounter keeps them."""
        return {name: value for name, value in self.values().items() if value != self._settings[name].default}

    def reset(self, name: str) -> None:
        self.fields[name].show_value(self._settings[name].default)
        self._edit(name, self._settings[name].default)

    def _add(self, grid: QGridLayout, each: Setting) -> None:
        field = self.fields[each.name] = _field(each)
        field.on_edit = partial(self._edit, each.name)
        reset = icon_button("rotate-ccw", f"Reset: {each.label}", partial(self.reset, each.name))
        self._resets[each.name] = reset
        line, middle = grid.rowCount(), Qt.AlignmentFlag.AlignVCenter
        grid.addWidget(label(each.label, wrap=True), line, 0)
        if each.origin:
            text, meaning = _ORIGINS[each.origin]
            badge = label(text, "badge")
            badge.setToolTip(tip(meaning))
            grid.addWidget(badge, line, 1, middle | Qt.AlignmentFlag.AlignRight)
        if each.heads:
            grid.addWidget(field, line + 1, 0, 1, 4)
        else:
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 15)
            grid.addWidget(field, line, 2, middle)
        grid.addWidget(reset, line, 3)

    def _edit(self, name: str, value: object) -> None:
        value = checked(value, self._types[name])
        self._offer_reset(name)
        self.edited.emit(name, value)

    def _offer_reset(self, name: str) -> None:
        self._resets[name].setEnabled(
            self._settings[name].default not in (NODEFAULT, self.fields[name].value)
        )


class _TableRow(Input):
    """Whole numbers side by side, each under its head."""

    def __init__(self, each: Setting) -> None:
        super().__init__()
        self._cells = [NumberField(head) for head in each.heads]
        for index, cell in enumerate(self._cells):
            cell.control.setAccessibleName(f"{each.label}: {each.heads[index]}")
            cell.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 8)
            cell.on_edit = partial(self._edit, index)
        self.setLayout(row(*self._cells, None, spacing=6))

    def show_value(self, value: tuple[int, ...]) -> None:
        self.value = value
        for cell, number in zip(self._cells, value, strict=True):
            cell.show_value(number)

    def _edit(self, index: int, number: int) -> None:
        before = self.value
        self.value = (*before[:index], number, *before[index + 1 :])
        try:
            self.on_edit(self.value)
        except BadInput:
            self.value = before
            raise


def _field(each: Setting) -> Input:
    if each.heads:
        return _TableRow(each)
    if each.choices:
        return ChoiceField(
            each.label, [(sentence(str(word)), word) for word in each.choices], captioned=False
        )
    match each.default:
        case bool():
            return FlagField(each.label, captioned=False)
        case str():
            return TextField(each.label, captioned=False)
        case tuple():
            return TextField(
                each.label, captioned=False, read=_numbers, write=lambda v: " ".join(map(str, v))
            )
    whole = not isinstance(each.default, float)
    return NumberField(each.label, captioned=False, whole=whole, optional=each.default is None)


def _numbers(text: str) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;/]+", text.replace("−", "-"))
    if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", part) for part in parts):
        raise BadInput("write whole numbers, with spaces between them")
    return tuple(map(int, parts))
