"""The forms of Five Styles."""

from desktop_app.core.notation import written
from desktop_app.core.units import Units, grams
from desktop_app.grid.body import SIZE_POINTS, Size
from desktop_app.rulesets.careers.career import TIERS
from desktop_app.rulesets.styles.notation import parse_combat, parse_damage
from desktop_app.rulesets.styles.scores import bonus
from desktop_app.rulesets.styles.sheet import (
    HAND_STYLES,
    HARMS,
    Applies,
    Armor,
    Horse,
    Item,
    Missile,
    Shield,
    Skills,
    Style,
    StyleModifier,
    Weapon,
)
from desktop_app.ui.forms.form import Form, PartField, words
from desktop_app.ui.forms.gear import GearList, GearSlot
from desktop_app.ui.forms.gear_form import GearForm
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
        combat = [f"combat {written(gear.combat)}"] if gear.combat else []
        shot = [units.range(gear.missile.range_m)] if gear.missile else []
        return " · ".join([*combat, f"damage {written(gear.damage)}", *shot, units.weight(grams(gear.kg))])

    @classmethod
    def columns(cls, gear: Weapon, units: Units) -> dict[str, object]:
        values = {style.capitalize(): gear.value(style) for style in Style}
        damage = {harm.capitalize(): value for harm, value in zip(HARMS, gear.damage, strict=True)}
        return {"Hands": gear.hands, **values, **damage}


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

    @classmethod
    def columns(cls, gear: Armor, units: Units) -> dict[str, object]:
        return {
            "Absorbs": gear.absorption,
            "Needs skill": gear.rank * 3,
            "Weight": units.weight(grams(gear.kg)),
        }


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

    @classmethod
    def columns(cls, gear: Shield, units: Units) -> dict[str, object]:
        return {"Defense": gear.defense, "Cover": gear.cover, "Weight": units.weight(grams(gear.kg))}


class HorseForm(GearForm):
    fresh = Horse(name="New horse")
    icon_name = "horseshoe"

    def build(self) -> None:
        self.grid(
            {
                "strength": NumberField("Strength", "a nag 14, a destrier 19"),
                "health": NumberField("Health", "10 to 14"),
                "skill": NumberField("Skill", "in close, melee and charge"),
                "barding": NumberField("Barding", "its absorption"),
                "run_ft": NumberField("Run", "180 to 280", unit="ft"),
            },
            columns=3,
        )

    @staticmethod
    def summary(gear: Horse, units: Units) -> str:
        barding = f" · barding {gear.barding}" if gear.barding else ""
        return f"strength {gear.strength} · health {gear.health} · runs {gear.run_ft}'{barding}"

    @classmethod
    def columns(cls, gear: Horse, units: Units) -> dict[str, object]:
        values = gear.strength, gear.health, gear.skill, gear.barding, f"{gear.run_ft}'"
        return dict(zip(("Strength", "Health", "Skill", "Barding", "Run"), values, strict=True))


class _Ridden(Form):
    def build(self) -> None:
        self.line({"wounds": small_number("The horse's wounds", "wounds")}, (0,))


class _Carried(Form):
    def build(self) -> None:
        count, ammo = small_number("How many are carried", "×"), small_number("Shots", "shots", "any")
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


def _next_step(skill: int) -> str:
    return f"+{bonus(skill)}; {3 - skill % 3} more for +{bonus(skill) + 1}"


class StylesForm(Form):
    numbers = ("strength", "health", *(f"skills.{name}" for name in Skills.__struct_fields__))
    primer = (
        "Strength adds to damage and to what can be carried, and costs 1 point for each over 10. "
        "Health is the wounds that can be borne, and costs 1 for each two over 10.\n\n"
        "Close: body to body, with a knife or bare hands.\n"
        "Duel: one to one, at the weapon's length. It decides most small fights.\n"
        "Melee: when more than two are at blows.\n"
        "Charge: the first blow after a run, on foot or on horse.\n"
        "Phalanx: in a rank of spears.\n"
        "Missile: shooting and throwing.\n"
        "Armor: wearing heavy armor without being hampered."
    )

    def build(self) -> None:
        context = self.context
        self.grid(
            {
                "size": ChoiceField("Size", words(Size), lambda size: f"counts {SIZE_POINTS[size]}"),
                "strength": NumberField("Strength", "10 is ordinary"),
                "health": NumberField("Health", "10 to 12 is usual"),
                "wounds": NumberField("Wounds", "health that is lost"),
            }
        )
        self.heading("Skills", "a level costs 1 point; melee and missile 2, duel 3")
        self.grid(
            {
                f"skills.{name}": NumberField(name.capitalize(), _next_step)
                for name in Skills.__struct_fields__
            },
            columns=4,
        )
        self.heading("Weapons", "the first is in hand")
        self.grid({"weapons": GearList(context, WeaponForm, _Carried)})
        self.heading("Armor and shield")
        self.grid({"armor": GearSlot(context, ArmorForm, "No armor")})
        self.grid({"shield": GearSlot(context, ShieldForm, "No shield")})
        self.heading("Horse", "it comes into every fight, unless its rider is on foot")
        self.grid({"horse": GearSlot(context, HorseForm, "No horse", _Ridden)})
        self.grid({"on_foot": FlagField("On foot")})
        self.heading("Pack")
        self.grid({"pack": ListField("item", lambda: _ItemForm(context), Item("Rations", 1))})
        self.grid({"other_kg": WeightField("Other equipment", "whatever is not itemised")}, columns=2)
        self.heading("Modifiers", "your own terms: a blessing, an old wound")
        self.grid(
            {"modifiers": ListField("modifier", lambda: _ModifierForm(context), StyleModifier("Blessing", 1))}
        )
        self.heading("Career")
        tiers = [("None: nothing is counted", None), *((f"Tier {tier}", tier) for tier in TIERS)]
        self.grid(
            {
                "tier": ChoiceField("Tier", tiers, "gives points and coin"),
                "experience": NumberField("Experience", "points beyond the tier's"),
            }
        )
        self.heading("Build")
        self.grid(
            {
                "run_ft": NumberField("Run", "a human 120, a wolf 180, a horse 240", unit="ft"),
                "body_kg": WeightField("Body weight", "what a mount has to carry"),
                "left_handed": FlagField("Left-handed"),
                "pack_animal": FlagField("Pack animal"),
                "beast": FlagField("Beast", "can use no gear but barding"),
            },
            columns=2,
        )
