"""The forms of Five Styles."""

from desktop_app.core.notation import written
from desktop_app.core.units import Units, grams
from desktop_app.grid.body import SIZE_POINTS, Size
from desktop_app.rulesets.styles.notation import parse_combat, parse_damage
from desktop_app.rulesets.styles.scores import rank
from desktop_app.rulesets.styles.sheet import (
    HAND_STYLES,
    HARMS,
    Applies,
    Armor,
    Item,
    Missile,
    Shield,
    Skills,
    Style,
    StyleModifier,
    Weapon,
)
from desktop_app.ui.forms.form import Form, PartField, words
from desktop_app.ui.forms.gear import GearForm, GearList, GearSlot
from desktop_app.ui.forms.lists import ListField
from desktop_app.ui.forms.shared import small_number
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.fields import (
    ChoiceField,
    FlagField,
    NumberField,
    RangeField,
    TextField,
    WeightField,
)


class WeaponForm(GearForm):
    fresh = Weapon(name="New weapon", kg=1, length_ft=2, combat=(0, 0, 0, 0, 0), damage=(0, 0, 0, 0))
    icon_name = "sword"

    def build(self) -> None:
        combat = TextField(
            "Combat values",
            "/".join(HAND_STYLES),
            read=parse_combat,
            write=written,
            placeholder="missile only",
            optional=True,
        )
        damage = TextField("Damage values", "/".join(HARMS), read=parse_damage, write=written)
        self.grid({"combat": combat, "damage": damage})
        self.grid(
            {
                "kg": WeightField("Weight", "for a medium body"),
                "hands": ChoiceField("Hands", [("One", 1), ("Two", 2), ("Natural", 0)]),
                "length_ft": NumberField("Length", "an axe 2, a spear 7", whole=False, unit="ft"),
            }
        )
        missile = PartField("Shoots or is thrown", Missile(combat=0, rof=1, range_m=30))
        self.grid({"missile": missile, "spear": FlagField("Counts as a spear")})
        self.grid(
            {
                "missile.combat": NumberField("Missile value", "added to attack"),
                "missile.rof": NumberField("Shoots every", "segments"),
                "missile.range_m": RangeField("Range"),
            }
        )

    @classmethod
    def entry(cls, gear: Weapon, units: Units) -> Entry:
        icon_name = "bow-arrow" if not gear.combat else cls.icon_name if gear.hands else "hand-fist"
        return super().entry(gear, units)._replace(icon_name=icon_name)

    @staticmethod
    def summary(gear: Weapon, units: Units) -> str:
        combat = [written(gear.combat)] if gear.combat else []
        shot = [units.range(gear.missile.range_m)] if gear.missile else []
        return " · ".join([*combat, written(gear.damage), *shot, units.weight(grams(gear.kg))])


class ArmorForm(GearForm):
    fresh = Armor(name="New armor", kg=10, absorption=2)
    icon_name = "shirt"

    def build(self) -> None:
        self.grid(
            {
                "absorption": NumberField("Absorption", "leather 2, heavy mail 5"),
                "rank": NumberField("Rank", lambda needed: f"needs armor skill {needed * 3}"),
                "kg": WeightField("Weight", "for a medium body"),
            }
        )
        self.grid({"barding": FlagField("Barding, for a beast")})

    @staticmethod
    def summary(gear: Armor, units: Units) -> str:
        return f"absorbs {gear.absorption} · rank {gear.rank} · {units.weight(grams(gear.kg))}"


class ShieldForm(GearForm):
    fresh = Shield(name="New shield", kg=3, defense=1, cover=3)
    icon_name = "shield"

    def build(self) -> None:
        self.grid(
            {
                "defense": NumberField("Defense", "against blows: 1 to 3"),
                "cover": NumberField("Cover", "against shots: 3 to 6"),
                "kg": WeightField("Weight", "for a medium body"),
            }
        )

    @staticmethod
    def summary(gear: Shield, units: Units) -> str:
        return f"defense {gear.defense} · cover {gear.cover} · {units.weight(grams(gear.kg))}"


class _Carried(Form):
    def build(self) -> None:
        count, ammo = small_number("How many he carries", "×"), small_number("Shots", "shots", "any")
        self.line({"missile.ammo": ammo, "count": count, "paired": FlagField("Paired")}, (0, 0, 0))


class _ItemForm(Form):
    def build(self) -> None:
        name, count = TextField("Item", captioned=False), NumberField("Count", captioned=False, unit="×")
        self.line(
            {"name": name, "count": count, "kg": WeightField("Weight of one", captioned=False)}, (4, 1, 1)
        )


class _ModifierForm(Form):
    def build(self) -> None:
        self.line(
            {
                "label": TextField("Modifier", captioned=False),
                "value": NumberField("Amount", captioned=False),
                "to": ChoiceField("Applies to", words(Applies), captioned=False),
                "style": ChoiceField("In style", [("All styles", None), *words(Style)], captioned=False),
            },
            (5, 2, 6, 5),
        )


class StylesForm(Form):
    def build(self) -> None:
        context = self.context
        self.grid(
            {
                "size": ChoiceField("Size", words(Size), lambda size: f"counts {SIZE_POINTS[size]}"),
                "strength": NumberField("Strength", "10 is ordinary, 13 strong"),
                "health": NumberField("Health", "a man has 10 to 12"),
            }
        )
        self.heading("Skills", "each 3 points give +1")
        self.grid(
            {f"skills.{name}": NumberField(name.capitalize(), rank) for name in Skills.__struct_fields__}
        )
        self.heading("Weapons", "the first is in hand")
        self.grid({"weapons": GearList(context, WeaponForm, _Carried)})
        self.heading("Armor and shield")
        self.grid({"armor": GearSlot(context, ArmorForm, "No armor")})
        self.grid({"shield": GearSlot(context, ShieldForm, "No shield")})
        self.heading("Pack")
        self.grid({"pack": ListField("item", lambda: _ItemForm(context), Item("Rations", 1))})
        self.grid({"other_kg": WeightField("Other equipment", "whatever is not itemised")}, columns=2)
        self.heading("Modifiers", "your own terms: a blessing, an old wound")
        self.grid(
            {"modifiers": ListField("modifier", lambda: _ModifierForm(context), StyleModifier("Blessing", 1))}
        )
        self.heading("Build")
        self.grid(
            {
                "run_ft": NumberField("Run", "a man 120, a wolf 180, a horse 240", unit="ft"),
                "body_kg": WeightField("Body weight", "what a mount carries of him"),
                "left_handed": FlagField("Left-handed"),
                "pack_animal": FlagField("Pack animal"),
                "beast": FlagField("Beast", "can use no gear but barding"),
            },
            columns=2,
        )
