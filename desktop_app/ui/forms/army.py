"""The forms of Army Combat."""

from desktop_app.core.units import Units
from desktop_app.rulesets.army.sheet import Armor
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.gear import GearSlot
from desktop_app.ui.forms.gear_form import GearForm
from desktop_app.ui.widgets.fields import NumberField


class ArmorForm(GearForm):
    fresh = Armor(name="New armor", least=1, most=3)
    icon_name = "shirt"

    def build(self) -> None:
        self.grid(
            {
                "least": NumberField("Subtracts at least", "counts on the head: quilt 0, plate 2"),
                "most": NumberField("Subtracts at most", "counts on the chest: quilt 1, plate 5"),
            }
        )

    @staticmethod
    def summary(gear: Armor, units: Units) -> str:
        return f"subtracts {gear.least} to {gear.most}"

    @classmethod
    def columns(cls, gear: Armor, units: Units) -> dict[str, object]:
        return {"On the head": gear.least, "On the chest": gear.most}


class ArmyForm(Form):
    numbers = ("level", "hp", "chest", "head")
    primer = "A higher level is safer in each phase, and earns more. Armor takes points off a wound."

    def build(self) -> None:
        self.grid(
            {
                "level": NumberField("Level", "0 is untrained, 4 a veteran"),
                "hp": NumberField("Hit points", "about 20 at level 4"),
                "wounds": NumberField("Wounds", "hit points lost"),
                "experience": NumberField("Experience", "battles add to it", whole=False),
            }
        )
        for place, aside in (
            ("chest", "its most comes off a light wound"),
            ("head", "its least, off a serious one"),
        ):
            self.heading(place.capitalize(), aside)
            slot = GearSlot(self.context, ArmorForm, "No armor")
            slot.box.setAccessibleName(f"{place.capitalize()} armor")
            self.grid({place: slot})
