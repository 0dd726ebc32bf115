"""The values of one kind of gear, as a form and as a line of a list."""

from typing import Any, ClassVar

from desktop_app.core.sheet import Gear
from desktop_app.core.units import Units
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.forms.form import Form
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.fields import Input, NumberField


class GearForm(Form):
    """Its name, price and notes are added by whoever shows the form."""

    fresh: ClassVar[Gear]  # what a new one starts as
    icon_name: ClassVar[str]

    @classmethod
    def entry(cls, gear: Any, units: Units) -> Entry:
        return Entry(gear.id, gear.name, cls.summary(gear, units), cls.icon_name)

    @staticmethod
    def summary(gear: Any, units: Units) -> str:
        """Its values in a short line."""
        raise NotImplementedError

    @classmethod
    def columns(cls, gear: Any, units: Units) -> dict[str, object]:
        """Its values by their headings, for a picker. None is one that it lacks."""
        return {"Values": cls.summary(gear, units)}


def price_field(gear: Gear) -> dict[str, Input]:
    """Empty where gear is not bought."""
    coin = ruleset_named(gear.ruleset).career.coin_word
    return {"price": NumberField("Price", unit=coin)} if coin and gear.is_thing else {}
