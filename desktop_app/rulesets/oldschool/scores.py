"""What follows from a sheet alone, wherever he stands."""

from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache

from desktop_app.core.dice import Dice, parse_dice
from desktop_app.core.score import Score, Term, against, score
from desktop_app.fight.state import modifier_terms
from desktop_app.rulesets.oldschool.classes import FIGHTER, MAGIC_USER, Peril
from desktop_app.rulesets.oldschool.house_rules import CountRules, SchoolRules
from desktop_app.rulesets.oldschool.sheet import BARE_HANDS, SchoolFighter, Weapon

AVERAGE = 10  # stands in for a dexterity that is still to be rolled
# Where each band of a table begins, after its first.
LEVEL_BANDS = (4, 7, 10, 13)
CLERIC_BANDS = (5, 9, 13, 17)
MAGIC_USER_BANDS = (6, 11, 16)
HIT_DICE_BANDS = (1, 2, 3, 4, 5, 7, 9, 11)
STRENGTH_BANDS = (9, 13, 16, 18)
DEXTERITY_BANDS = (9, 13)
_CONSTITUTION_BANDS = (7, 15, 17, 18)
_EXCEPTIONAL_BANDS = (52, 75, 91, 100)
_EXCEPTIONAL = ((2, 2), (2, 3), (3, 4), (4, 5), (5, 6))  # to hit, and damage
_ARMOR_BANDS = (4, 6)  # plate, mail, leather
_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}

dice_of = lru_cache(maxsize=256)(parse_dice)


def base(sheet: SchoolFighter, rules: SchoolRules) -> int:
    """What he needs against armor class 0."""
    if sheet.hit_dice is not None:
        return rules.monster_to_hit[bisect_right(HIT_DICE_BANDS, sheet.hit_dice)]
    kind = sheet.character_class
    if kind is None or kind is FIGHTER:
        return rules.fighter_to_hit[bisect_right(LEVEL_BANDS, sheet.level)]
    if kind is MAGIC_USER:
        return rules.magic_user_to_hit[bisect_right(MAGIC_USER_BANDS, sheet.level)]
    return rules.cleric_to_hit[bisect_right(CLERIC_BANDS, sheet.level)]


def strength_bonus(sheet: SchoolFighter, rules: SchoolRules) -> tuple[int, int]:
    """To hit with a blow, and to its damage."""
    if sheet.exceptional_strength and sheet.may_be_exceptional:
        return _EXCEPTIONAL[bisect_right(_EXCEPTIONAL_BANDS, sheet.exceptional_strength)]
    band = bisect_right(STRENGTH_BANDS, sheet.strength)
    return rules.strength_to_hit[band], rules.strength_damage[band]


def constitution_bonus(constitution: int) -> int:
    """To each hit die."""
    return bisect_right(_CONSTITUTION_BANDS, constitution) - 1


def save(sheet: SchoolFighter, peril: Peril) -> Score:
    """The least that his d20 must show. Whoever has no class saves as a fighter."""
    kind = sheet.character_class or FIGHTER
    need = dict(zip(Peril, kind.saves_at(sheet.rank), strict=True))[peril]
    return score((f"level {sheet.rank} {kind.name}'s save" if sheet.rank else "a common man's save", need))


def experience(sheet: SchoolFighter) -> int:
    """He has what his level takes at least, even if that level was only typed in."""
    kind = sheet.character_class
    return max(sheet.experience, kind.experience_for(sheet.level) if kind else 0)


def armor_class(sheet: SchoolFighter, weapon: Weapon, rules: SchoolRules) -> Score:
    """His armor class with that weapon in hand. Of his armor and his hide, the better counts."""
    coats = [(sheet.armor.name, sheet.armor.ac)] if sheet.armor else []
    coats += [("natural", sheet.natural_ac)] if sheet.natural_ac is not None else []
    coat = min(coats, key=lambda term: term[1], default=("no armor", rules.unarmored_ac))
    return Score(coat[1], (coat,)).plus(
        ("shield", -shield_bonus(sheet, weapon)), *against(modifier_terms(sheet.modifiers, "defense"))
    )


def shield_bonus(sheet: SchoolFighter, weapon: Weapon) -> int:
    return sheet.shield.bonus if sheet.shield and sheet.uses_shield(weapon) else 0


def to_hit(sheet: SchoolFighter, ac: int, rules: SchoolRules, dexterity: int | None = None) -> Score:
    """The least that his d20 must show: for a blow, or with a `dexterity` for a shot."""
    if dexterity is None:
        knack = "strength", strength_bonus(sheet, rules)[0]
    else:
        knack = "dexterity", rules.dexterity_to_hit[bisect_right(DEXTERITY_BANDS, dexterity)]
    number = base(sheet, rules)
    plain = Score(number - ac, (("base", number), ("armor class", -ac)))
    return plain.plus(*against([knack, *modifier_terms(sheet.modifiers, "attack")]))


def chance(need: int) -> float:
    """The chance that a d20 shows `need` or more. No roll is special: a 20 may miss, and a 1 may hit."""
    return min(20, max(0, 21 - need)) / 20


def weapon_dice(weapon: Weapon, rules: SchoolRules) -> Dice:
    if weapon is BARE_HANDS:
        return Dice(1, rules.unarmed_die)
    return dice_of(weapon.damage) if rules.weapon_dice else Dice(1, 6)


def damage_terms(sheet: SchoolFighter, rules: SchoolRules, shooting: bool) -> list[Term]:
    strength = 0 if shooting else strength_bonus(sheet, rules)[1]
    return [("strength", strength), *modifier_terms(sheet.modifiers, "damage")]


def mean(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.plus


def movement(sheet: SchoolFighter, rules: SchoolRules) -> int:
    if sheet.move_ft is not None:
        return sheet.move_ft
    if sheet.armor is None or sheet.armor.ac >= rules.unarmored_ac:
        return rules.movement[0]
    return rules.movement[3 - bisect_right(_ARMOR_BANDS, sheet.armor.ac)]


def slowed(sheet: SchoolFighter, weapon: Weapon, rules: CountRules, label: str, ability: int) -> Score:
    """Dexterity or agility in Dexterity Count, after the armor that he wears."""
    worn = sheet.armor.ac if sheet.armor else rules.unarmored_ac
    worn -= shield_bonus(sheet, weapon) * rules.shield_slows
    loss = 3 - bisect_right((4, 6, 8), worn)
    return Score(ability, ((label, ability),)).plus(("armor", -min(loss, ability - 1)))


def counts(dexterity: int, attacks: int) -> list[float]:
    """The counts on which so many attacks fall, the highest first."""
    return [dexterity * left / attacks for left in range(attacks, 0, -1)]


def written(count: float) -> str:
    """A count as text: `17`, `8½`, `10⅔`, or for an odder fraction `3.6`."""
    whole, part = divmod(Fraction(count).limit_denominator(1000), 1)
    return f"{whole or ''}{_FRACTIONS[str(part)]}" if str(part) in _FRACTIONS else f"{round(count, 1):g}"
