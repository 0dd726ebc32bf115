"""The forms of Knightly."""

from functools import partial
from typing import Any, ClassVar

from desktop_app.core.score import Score
from desktop_app.core.units import Units
from desktop_app.grid.body import WIDTH_FT, Size
from desktop_app.rulesets.knightly import scores, skills
from desktop_app.rulesets.knightly.sheet import (
    STATISTICS,
    Armor,
    Horse,
    Injury,
    Kind,
    Severity,
    Shield,
    Skill,
    Weapon,
)
from desktop_app.ui.forms.form import Form, words
from desktop_app.ui.forms.gear import GearList, GearSlot
from desktop_app.ui.forms.gear_form import GearForm
from desktop_app.ui.forms.knightly_skills import SkillRow, SkillTable
from desktop_app.ui.forms.lists import ListField
from desktop_app.ui.forms.shared import Carried, dice_field, modifier_list, small_number
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.fields import ChoiceField, FlagField, NumberField

_KINDS = {
    Kind.SWORD: "dropped on a fumble; breaks others in a tie",
    Kind.SPEAR: "in two hands it spoils a charge",
    Kind.LANCE: "for a mounted charge",
    Kind.DAGGER: "1d6 less",
    Kind.BOW: "3d6",
    Kind.CROSSBOW: "1d6+10",
    Kind.NATURAL: "never dropped or broken",
}


class WeaponForm(GearForm):
    fresh = Weapon(name="New weapon")
    icon_name = "sword"

    def build(self) -> None:
        self.grid(
            {
                "kind": ChoiceField("Kind", words(Kind), lambda kind: _KINDS.get(kind, "breaks on a fumble")),
                "hands": ChoiceField("Hands", [("One", 1), ("Two", 2)], "two add 1d6, and rule out a shield"),
                "length_ft": NumberField("Length", "a sword 3, a lance 8", whole=False, unit="ft"),
                "damage": dice_field("Damage", "in place of the usual, such as 4d6+2", "by its kind"),
                "range_ft": NumberField(
                    "Range", "of a bow or crossbow", unit="ft", placeholder="450", optional=True
                ),
            },
            columns=2,
        )

    @classmethod
    def entry(cls, gear: Weapon, units: Units) -> Entry:
        icon_name = (
            "bow-arrow" if gear.shoots else "hand-fist" if gear.kind is Kind.NATURAL else cls.icon_name
        )
        return super().entry(gear, units)._replace(icon_name=icon_name)

    @staticmethod
    def summary(gear: Weapon, units: Units) -> str:
        reach = f"range {gear.carries_ft}'" if gear.shoots else f"{gear.length_ft:g}' long"
        hands = "two hands" if gear.two_handed else "one hand"
        return " · ".join(filter(None, (gear.kind, hands, reach, gear.damage)))

    @classmethod
    def columns(cls, gear: Weapon, units: Units) -> dict[str, object]:
        return {
            "Kind": gear.kind,
            "Skill": gear.skill,
            "Hands": 2 if gear.two_handed else 1,
            "Length": None if gear.shoots else f"{gear.length_ft:g}'",
            "Range": f"{gear.carries_ft}'" if gear.shoots else None,
        }


class ArmorForm(GearForm):
    fresh = Armor(name="New armor", points=10)
    icon_name = "shirt"

    def build(self) -> None:
        self.grid({"points": NumberField("Points", "leather 4, chain 10; up to 4 is light")})
        self.grid({"barding": FlagField("Barding, for a beast", "or its own hide")})

    @staticmethod
    def summary(gear: Armor, units: Units) -> str:
        return f"{gear.points} points" + (" · light" if gear.points <= scores.LIGHT_ARMOR else "")

    @classmethod
    def columns(cls, gear: Armor, units: Units) -> dict[str, object]:
        return {"Points": gear.points, "Light": "yes" if gear.points <= scores.LIGHT_ARMOR else None}


class ShieldForm(GearForm):
    fresh = Shield(name="New shield")
    icon_name = "shield"

    def build(self) -> None:
        self.grid({"points": NumberField("Points", "usually 6")})

    @staticmethod
    def summary(gear: Shield, units: Units) -> str:
        return f"{gear.points} points, when the bearer's roll succeeds"

    @classmethod
    def columns(cls, gear: Shield, units: Units) -> dict[str, object]:
        return {"Points": gear.points}


class HorseForm(GearForm):
    fresh = Horse(name="New horse")
    icon_name = "horseshoe"

    def build(self) -> None:
        self.grid(
            {
                "dice": NumberField("Damage in a charge", "a rouncy 4, a charger 6", unit="d6"),
                "move": NumberField("Move", "in tens of feet: a charger 8"),
            }
        )

    @staticmethod
    def summary(gear: Horse, units: Units) -> str:
        return f"{gear.dice}d6 in a charge · move {gear.move}"

    @classmethod
    def columns(cls, gear: Horse, units: Units) -> dict[str, object]:
        return {"Charge": f"{gear.dice}d6", "Move": gear.move}


class _Carried(Carried):
    shoots = staticmethod(lambda weapon: weapon.shoots)

    def build(self) -> None:
        self.line(
            {"ammo": small_number("Shots", "shots", "any"), "skill": small_number("Skill", "skill")}, (0, 0)
        )


class _InjuryForm(Form):
    def build(self) -> None:
        self.line(
            {
                "kind": ChoiceField("Kind of wound", words(Severity), captioned=False),
                "points": NumberField("Points of the wound", captioned=False, unit="points"),
                "treated": FlagField("Has had first aid"),
            },
            (3, 3, 4),
        )


class KnightlyForm(Form):
    numbers: ClassVar[tuple[str, ...]] = (*STATISTICS, "skills", "other_skills")

    def build(self) -> None:
        context = self.context
        uses = ("damage, hit points", "footing, move", "damage, move", "hit points, healing", "looks")
        self.grid({name: NumberField(name.upper(), use) for name, use in zip(STATISTICS, uses, strict=True)})
        need = self._need if self._only is None else None  # nothing is rolled while he is being made
        aside = "a tick is a check, to be rolled in winter" if need else "a d20 at or under it succeeds"
        self.heading("Skills", aside)
        self.grid({"skills": SkillTable(context, need)})
        self.heading("Other skills, traits and passions", "they cost no points")
        other = partial(SkillRow, context, need, is_free=True)
        self.grid({"other_skills": ListField("skill", other, Skill("New skill"))})
        self.heading("Weapons", "the first is in hand; a knight's skill is about 15")
        self.grid({"weapons": GearList(context, WeaponForm, _Carried)})
        self.heading("Armor, shield and horse")
        self.grid({"armor": GearSlot(context, ArmorForm, "No armor")})
        self.grid({"shield": GearSlot(context, ShieldForm, "No shield")})
        self.grid({"horse": GearSlot(context, HorseForm, "No horse")})
        self.grid(
            {
                "knight": FlagField("A knight"),
                "on_foot": FlagField("Fights on foot"),
                "left_handed": FlagField("Left-handed"),
                "beast": FlagField("Beast", "can use no gear but a hide or barding"),
            },
            columns=2,
        )
        self.grid(
            {"size": ChoiceField("Size on the grid", words(Size), lambda size: f"{WIDTH_FT[size]}' wide")},
            columns=2,
        )
        self.heading("Glory and service")
        self.grid(
            {
                "glory": NumberField("Glory", "won so far"),
                "glory_spent": NumberField("Glory spent", "1,000 a point"),
                "worth": NumberField("Worth", "Glory for the victor"),
                "years": NumberField("Years", "of service"),
            }
        )
        self.heading("Injuries", "they last from fight to fight")
        self.grid({"injuries": ListField("injury", lambda: _InjuryForm(context), Injury(Severity.LIGHT, 1))})
        self.grid({"needs_chirurgery": FlagField("Needs chirurgery", "a roll for each week of rest")})
        self.heading("Modifiers", "your own terms; above 0 always helps")
        self.grid({"modifiers": modifier_list(context, "Own skill", "Foes' skill")})

    def changed(self, path: str, value: Any) -> Any:
        if path == "skills":
            return skills.with_skill(self.value, value)
        sheet = super().changed(path, value)
        return skills.with_weapons(self.value, sheet.weapons) if path == "weapons" else sheet

    def _need(self, skill: Skill, modifier: int) -> Score:
        return skills.need(self.value, skill, modifier)
