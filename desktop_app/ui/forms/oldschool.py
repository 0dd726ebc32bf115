"""The forms of Old School and Dexterity Count."""

from desktop_app.core.score import number
from desktop_app.core.units import Units
from desktop_app.grid.body import WIDTH_FT, Size
from desktop_app.rulesets.oldschool.sheet import Armor, Breath, Shield, Weapon
from desktop_app.ui.forms.form import Form, PartField, words
from desktop_app.ui.forms.gear import GearList, GearSlot
from desktop_app.ui.forms.gear_form import GearForm
from desktop_app.ui.forms.shared import Carried, dice_field, modifier_list, small_number
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.fields import ChoiceField, FlagField, NumberField


class WeaponForm(GearForm):
    fresh = Weapon(name="New weapon", length_ft=2)
    icon_name = "sword"

    def build(self) -> None:
        self.grid(
            {
                "damage": dice_field("Damage", "such as d6 or 2d4+1"),
                "hands": ChoiceField("Hands", [("One", 1), ("Two", 2), ("Natural", 0)]),
                "length_ft": NumberField("Length", "a sword 3, a bow 0", whole=False, unit="ft"),
                "range_ft": NumberField(
                    "Range", "thrown 30, a bow 150", unit="ft", placeholder="none", optional=True
                ),
                "rof": NumberField("Shoots every", "a bow 1, a heavy crossbow 2", unit="rounds"),
                "spear": FlagField("Counts as a spear"),
            },
            columns=2,
        )

    @classmethod
    def entry(cls, gear: Weapon, units: Units) -> Entry:
        icon_name = "bow-arrow" if not gear.strikes else cls.icon_name if gear.hands else "hand-fist"
        return super().entry(gear, units)._replace(icon_name=icon_name)

    @staticmethod
    def summary(gear: Weapon, units: Units) -> str:
        parts = [gear.damage, ("natural", "one hand", "two hands")[gear.hands]]
        if gear.length_ft:
            parts.append(f"{gear.length_ft:g}' long")
        if gear.range_ft:
            parts.append(f"range {gear.range_ft}'")
        if gear.range_ft and gear.rof > 1:
            parts.append(f"shoots every {gear.rof} rounds")
        return " · ".join(parts)


class ArmorForm(GearForm):
    fresh = Armor(name="New armor", ac=6)
    icon_name = "shirt"

    def build(self) -> None:
        self.grid({"ac": NumberField("Armor class", "lower is better: leather 6, mail 5, plate 3")})
        self.grid({"barding": FlagField("Barding, for a beast")})

    @staticmethod
    def summary(gear: Armor, units: Units) -> str:
        return f"armor class {number(gear.ac)}"


class ShieldForm(GearForm):
    fresh = Shield(name="New shield")
    icon_name = "shield"

    def build(self) -> None:
        self.grid({"bonus": NumberField("Betters armor class by", "1, unless it is magical")})

    @staticmethod
    def summary(gear: Shield, units: Units) -> str:
        return f"armor class {gear.bonus} better"


class _Carried(Carried):
    shoots = staticmethod(lambda weapon: weapon.range_ft)

    def build(self) -> None:
        self.line({"ammo": small_number("Shots", "shots", "any")}, (0,))


class SchoolForm(Form):
    def build(self) -> None:
        context = self.context
        self.grid(
            {
                "level": NumberField("Level", "1 is a beginner"),
                "hit_dice": NumberField(
                    "Hit dice", "a monster's, in its place", whole=False, placeholder="none", optional=True
                ),
                "hp": NumberField("Hit points", "about 4½ a level"),
                "strength": NumberField("Strength", "13 up is +1 on blows"),
                "dexterity": NumberField(
                    "Dexterity", "13 up is +1 on shots", placeholder="3d6", optional=True
                ),
                "agility": NumberField("Agility", "3 to 18"),
            },
            columns=3,
        )
        self.heading("Weapons", "the first is in hand; natural attacks go together")
        self.grid({"weapons": GearList(context, WeaponForm, _Carried)})
        self.heading("Armor and shield")
        self.grid({"armor": GearSlot(context, ArmorForm, "No armor")})
        self.grid({"shield": GearSlot(context, ShieldForm, "No shield")})
        self.heading("Build")
        self.grid(
            {
                "size": ChoiceField("Size", words(Size), lambda size: f"{WIDTH_FT[size]}' wide"),
                "move_ft": NumberField(
                    "Move", "a goblin 60", unit="ft", placeholder="by armor", optional=True
                ),
                "natural_ac": NumberField(
                    "Natural armor class", "a monster's own", placeholder="none", optional=True
                ),
                "morale": NumberField(
                    "Morale", "6 timid, 12 fearless", placeholder="no checks", optional=True
                ),
            },
            columns=2,
        )
        self.grid(
            {
                "elf": FlagField("Full elf"),
                "left_handed": FlagField("Left-handed"),
                "beast": FlagField("Beast", "can use no gear but barding"),
                "breath": PartField("Has a breath", Breath()),
            },
            columns=2,
        )
        self.grid(
            {
                "breath.damage": dice_field("Breath damage", "to all in one square"),
                "breath.range_ft": NumberField("Breath range", unit="ft"),
                "breath.uses": NumberField("Breaths a fight"),
            }
        )
        self.heading("Modifiers", "your own terms; above 0 is always to his good")
        self.grid({"modifiers": modifier_list(context, "To hit", "Armor class")})
