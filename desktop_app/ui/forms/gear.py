"""Gear on a sheet: picked from the armory, and customised where it lies."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Gear
from desktop_app.core.units import Units
from desktop_app.library.change import Kind, Notice
from desktop_app.ui.context import Context
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.lists import ListField
from desktop_app.ui.widgets.controls import ComboBox, column, frame, icon_button, row
from desktop_app.ui.widgets.entries import Entry, found
from desktop_app.ui.widgets.fields import Input, TextField
from desktop_app.ui.widgets.picker import Picker
from desktop_app.ui.widgets.text import label, sentence


class GearForm(Form):
    """The values of one kind of gear. Its name and notes are added by whoever shows the form."""

    fresh: ClassVar[Gear]  # what a new one starts as
    icon_name: ClassVar[str]

    @classmethod
    def entry(cls, gear: Any, units: Units) -> Entry:
        return Entry(gear.id, gear.name, cls.summary(gear, units), cls.icon_name)

    @staticmethod
    def summary(gear: Any, units: Units) -> str:
        """Its values in a short line."""
        raise NotImplementedError


class GearSlot(Input):
    """One piece of gear. `carried` is a form for what is the bearer's own, such as a count."""

    def __init__(
        self, context: Context, form: type[GearForm], nothing: str = "", carried: type[Form] | None = None
    ) -> None:
        super().__init__()
        self._context, self._form, self._nothing = context, form, nothing
        self._model: Gear | None = None  # the armory item that it is, or was when it was shown
        self._origin: Input = self
        noun = form.fresh.category
        self.setAccessibleName(noun)
        self.box = ComboBox(noun.capitalize())
        self.box.activated.connect(self._chosen)
        self.customise = icon_button("pencil", f"Customise this {noun} as his own", self._unfold)
        self.customise.setCheckable(True)
        self.note = label(role="small", wrap=True)
        self.own: Form | None = None
        self._own_frame: QFrame | None = None
        self.carried = carried(context) if carried else None
        line = row(spacing=6)
        line.addWidget(self.box, 1, Qt.AlignmentFlag.AlignTop)
        if self.carried:
            self.carried.on_edit = lambda gear: self._edit(self.carried, gear)
            line.addWidget(self.carried)
        line.addWidget(self.customise, 0, Qt.AlignmentFlag.AlignTop)
        self._body = column(line, self.note, spacing=2)
        self.setLayout(self._body)
        self._choices: list[Gear] | None = None
        self._is_own = False
        context.changed.connect(self._library_changed)

    def show_value(self, value: Any) -> None:
        self._model = None
        self._spread(value, lambda each: each.show_value(value))

    def follow(self, value: Any) -> None:
        if value != self.value:
            self._spread(value, lambda each: each.follow(value))

    def set_units(self, units: Units) -> None:
        super().set_units(units)
        for each in filter(None, (self.carried, self.own)):
            each.set_units(units)
        self._describe()

    def origin(self) -> Input:
        return self if self._origin is self else self._origin.origin()

    def _spread(self, gear: Gear | None, show: Callable[[Form], None]) -> None:
        self.value = gear
        self._model = gear if gear and gear.id else self._model
        if gear:
            for each in filter(None, (self.carried, self.own)):
                show(each)
        self.customise.setEnabled(gear is not None)
        if self._own_frame:
            self._own_frame.setVisible(gear is not None and self.customise.isChecked())
        self._list_armory()

    def _library_changed(self, notice: Notice) -> None:
        if notice.touches(Kind.GEAR):
            self._list_armory()

    def _list_armory(self) -> None:
        gear, armory = self.value, self._context.armory(type(self._form.fresh))
        own = [gear] if gear and all(item.id != gear.id for item in armory) else []
        if [*own, *armory] != self._choices:
            self._choices = [*own, *armory]
            none = [(self._nothing, None)] if self._nothing else []
            self.box.set_choices(none + [(item.name, item.id) for item in self._choices])
        self._is_own = bool(own)
        self.box.set_value(gear.id if gear else None)
        self._describe()

    def _describe(self) -> None:
        gear = self.value
        self.note.setVisible(gear is not None)
        if gear:
            self.note.setText(self._form.summary(gear, self.units) + (" · his own" if self._is_own else ""))

    def _chosen(self) -> None:
        gear = next((item for item in self._choices or () if item.id == self.box.value()), None)
        if gear and self.value and gear.id == self.value.id:
            return
        self._origin = self
        try:
            self.on_edit(gear)
        except BadInput:
            gear = self.value
        self.show_value(gear)

    def _unfold(self) -> None:
        if not self.own:
            self.own = Form(self._context)
            self.own.grid(
                {"name": TextField("Name", "A change makes it his own; the armory's stays as it is.")}
            )
            self.own.grid({"": self._form(self._context)})
            self.own.on_edit = lambda gear: self._edit(self.own, gear)
            self.own.set_units(self.units)
            self._own_frame = frame(column(self.own, margin=4), "notice")
            self._body.addWidget(self._own_frame)
        self.show_value(self.value)

    def _edit(self, form: Form | None, gear: Gear) -> None:
        self._origin = form or self
        model = self._model
        linked = replace(gear, id=model.id, origin=model.origin) if model else gear
        gear = linked if model and linked.refit(model) == linked else replace(gear, id="", origin="")
        self.on_edit(gear)
        self.follow(gear)


class GearList(ListField):
    def __init__(self, context: Context, form: type[GearForm], carried: type[Form] | None = None) -> None:
        noun = form.fresh.category
        super().__init__(noun, lambda: GearSlot(context, form, carried=carried), form.fresh, ordered=True)
        self._context, self._form = context, form

    def add(self) -> None:
        form, noun = self._form, self._form.fresh.category
        items = {item.id: item for item in self._context.armory(type(form.fresh))}
        entries = [form.entry(item, self.units) for item in items.values()]
        entries.append(Entry("", sentence(f"a {noun} of his own"), "Not from the armory", "pencil"))
        picker = Picker(self, f"Search {noun}s", partial(found, entries))
        picker.picked.connect(lambda chosen: self._take(items.get(chosen)))
        picker.pop_up(self.add_button)

    def _take(self, gear: Gear | None) -> None:
        self.append(gear or self._form.fresh)
        slot = self.rows[len(self.value) - 1]
        if isinstance(slot, GearSlot) and not gear and not slot.customise.isChecked():
            slot.customise.click()
