"""One fighter's roll against one foe. The engine, the preview and the tactics all take it from here."""

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.score import Score, Term, against
from desktop_app.fight.state import modifier_terms
from desktop_app.grid import situation
from desktop_app.rulesets.knightly import scores
from desktop_app.rulesets.knightly.scores import EDGE, FURY, Damage
from desktop_app.rulesets.knightly.sheet import Weapon
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

MELEE, CHARGE, BERSERK, BASH, MISSILE = "melee", "charge", "berserk", "bash", "missile"


class Blow(Struct, frozen=True):
    attacker: Knight
    target: Knight
    weapon: Weapon
    style: str
    need: Score
    damage: Damage
    shield: int  # the target's points, if the grid lets them count

    @property
    def opposable(self) -> bool:
        return self.style not in (MISSILE, BERSERK)

    @property
    def armor(self) -> int:
        armor = self.target.sheet.armor
        return armor.points if armor else 0


def blow(
    state: KnightlyState, knight: Knight, foe: Knight, style: str = MELEE, share: int | None = None
) -> Blow:
    made = plain_blow(state, knight, foe, style, share)
    shooting = style == MISSILE
    covered = situation.shield_counts(state, foe, knight)
    terms = situation.attack_terms(state, knight, foe, shooting)
    terms.append(("locked shields", -situation.rank(state, foe).defense))
    if shooting:
        terms += [("foe's shield", -EDGE * covered), ("brush", -situation.brush_cover(state, foe))]
    else:
        terms += [
            ("downed", -state.rules.downed * knight.prone),
            ("foe is down", state.rules.downed * foe.prone),
        ]
    return replace(made, need=made.need.plus(*terms), shield=made.shield * covered)


def plain_blow(
    state: KnightlyState, knight: Knight, foe: Knight, style: str = MELEE, share: int | None = None
) -> Blow:
    """His roll against the foe, leaving out where they stand and whether either is down."""
    rules, sheet = state.rules, knight.sheet
    weapon = knight.in_hand if style == MISSILE else knight.arm
    need = scores.skill(sheet, weapon, rules, share).plus(
        *knight.modifier_terms("attack"),
        *against(modifier_terms(foe.sheet.modifiers + foe.modifiers, "defense")),
        *_tactics(state, knight, foe, style),
    )
    damage = scores.damage(sheet, weapon, rules)
    damage = replace(damage, added=(*damage.added, *knight.modifier_terms("damage")))
    if style == CHARGE and sheet.horse and knight.horsed:
        damage = scores.charge_damage(damage, sheet.horse.dice, f"the {sheet.horse.name}")
    elif style == CHARGE and knight.rides:
        damage = scores.charge_damage(damage, scores.damage_dice(state.carrier(knight).sheet), knight.rides)
    shield = foe.sheet.shield.points if foe.sheet.shield and foe.body.shield else 0
    return Blow(knight, foe, weapon, style, need, damage, shield)


def _tactics(state: KnightlyState, knight: Knight, foe: Knight, style: str) -> list[Term]:
    if style == MISSILE:
        return []
    higher = (knight.mounted - (foe.mounted or bool(foe.rider))) * state.rules.mounted
    met = state.is_joust or foe.arm.is_great_spear or (foe.charging and knight.name in foe.order.targets)
    return [
        ("mounted", EDGE * (higher > 0)),
        ("foe is mounted", -EDGE * (higher < 0 and foe.mounted and not knight.rider)),
        ("lance charge", EDGE * (style == CHARGE and not met)),
        ("berserk", FURY * (style == BERSERK)),
        ("shield bash", situation.BASH_BONUS * (style == BASH)),
    ]


def level(knight: Knight) -> int:
    """His skill as a level, which the grid's rules for shield slips and bashes ask for."""
    return knight.arm.skill // 5
