"""What a new adventurer buys."""

from msgspec.structs import replace

from desktop_app.core.score import Score, score
from desktop_app.rulesets.careers.career import Armory
from desktop_app.rulesets.oldschool.classes import ClassName
from desktop_app.rulesets.oldschool.restrictions import breaches
from desktop_app.rulesets.oldschool.scores import dice_of, mean
from desktop_app.rulesets.oldschool.sheet import Item, SchoolFighter, Weapon

KIT = {
    each.name.lower(): each
    for each in (
        Item("Backpack", price=5),
        Item("Rations", price=5),
        Item("Torches", price=1),
        Item("Tinder box", price=3),
        Item("Rope", price=1),
        Item("Lock picks", price=10),
        Item("Holy symbol", price=2),
    )
}
# The most needed first. Each is of the `KIT`, or ends the id of shipped gear.
_WANTS: dict[str, str] = {
    ClassName.FIGHTER: "weapon-sword, armor-leather, shield-shield, armor-mail, weapon-dagger, armor-plate, "
    "backpack, rations, torches, tinder box, weapon-short-bow, rope",
    ClassName.CLERIC: "weapon-mace, holy symbol, armor-leather, shield-shield, armor-mail, armor-plate, "
    "backpack, rations, torches, tinder box, rope",
    ClassName.MAGIC_USER: "weapon-staff, weapon-dagger, backpack, rations, torches, tinder box, rope",
    ClassName.THIEF: "weapon-dagger, lock picks, armor-leather, weapon-sword, weapon-short-bow, "
    "backpack, rope, rations, torches, tinder box",
}


def cost(sheet: SchoolFighter) -> Score:
    return score(
        *((each.name, each.price) for each in sheet.gear()),
        *((each.name, each.count * each.price) for each in sheet.pack),
    )


def outfitted(sheet: SchoolFighter, armory: Armory) -> SchoolFighter:
    """He goes down the list of his class, and takes whatever his `coin` still runs to."""
    for want in _WANTS[sheet.role].split(", "):
        if want in KIT:
            richer = replace(sheet, pack=(*sheet.pack, KIT[want]))
        elif isinstance(gear := armory[f"oldschool-{want}"], Weapon):
            richer = replace(sheet, weapons=tuple(sorted((*sheet.weapons, gear), key=_merit, reverse=True)))
        else:
            richer = replace(sheet, **{gear.category: gear})
        if cost(richer).value <= sheet.coin and not breaches(richer):
            sheet = richer
    return sheet


def _merit(weapon: Weapon) -> tuple[bool, float]:
    return weapon.strikes, mean(dice_of(weapon.damage))
