"""The numbers of one blow or shot. Pure: the engine, the previews, the tactics and the matchups use these."""

from math import dist

from msgspec import Struct

from desktop_app.core.dice import Dice
from desktop_app.core.score import Score, Term, against, score
from desktop_app.grid import situation
from desktop_app.grid.blows import height
from desktop_app.rulesets.oldschool import scores
from desktop_app.rulesets.oldschool.sheet import Weapon
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

MELEE, MISSILE, BASH = "melee", "missile", "bash"
_PAST = "past the shield"


class Blow(Struct):
    attacker: Soldier
    target: Soldier
    style: str
    weapon: Weapon
    need: Score  # on a d20, at least
    dice: Dice  # a bash has a count of 0, and its damage as the plus
    force: Score  # added to the dice
    shield: int = 0  # the part of the armor class that it may slip past
    slip: int = 0  # the chance of that, in percent

    @property
    def damage(self) -> Dice:
        return Dice(self.dice.count, self.dice.sides, self.dice.plus + self.force.value)

    @property
    def chance(self) -> float:
        """The chance of a hit, counting that of slipping past the shield."""
        plain = scores.chance(self.need.value)
        past = scores.chance(self.need.value - self.shield)
        return plain + (past - plain) * self.slip / 100

    def slip_past(self) -> None:
        self.need = self.need.plus((_PAST, -self.shield))
        self.shield = 0
        self.slip = 0


def plain_blow(state: SchoolState, attacker: Soldier, target: Soldier, weapon: Weapon, style: str) -> Blow:
    """A blow by their sheets and the game master's modifiers alone, wherever they stand."""
    sheet = attacker.sheet
    rules = state.rules
    shooting = style == MISSILE
    dexterity = state.dexterity(attacker) if shooting else None
    need = scores.to_hit(sheet, state.armor_class(target).value, rules, dexterity).plus(
        *against(attacker.modifier_terms("attack")),
        *((f"foe's {label}", value) for label, value in target.modifier_terms("defense")),
    )
    if style == BASH:
        need = need.plus(("shield bash", -situation.BASH_BONUS))
        return Blow(
            attacker, target, style, weapon, need, Dice(0, 1, situation.bash_damage(sheet.strength)), score()
        )
    force = score(*scores.damage_terms(sheet, rules, shooting), *attacker.modifier_terms("damage"))
    return Blow(attacker, target, style, weapon, need, scores.weapon_dice(weapon, rules), force)


def blow(state: SchoolState, attacker: Soldier, target: Soldier, weapon: Weapon, style: str = MELEE) -> Blow:
    """A blow or shot where they stand now, with range, ground and shields counted."""
    made = plain_blow(state, attacker, target, weapon, style)
    rules = state.rules
    edge = situation.attack_terms(state, attacker, target, shooting=style == MISSILE)
    if style == BASH:
        edge = [term for term in edge if term[0] != "shortened grip"]
    if style == MISSILE:
        edge += [_range_term(state, made), ("brush", -situation.brush_cover(state, target))]
    else:
        edge += [
            height(attacker, target, rules.height_bonus),
            ("foe prone", rules.prone_bonus * target.prone),
        ]
    made.need = made.need.plus(*against(edge), ("locked shields", situation.rank(state, target).defense))
    made.shield = scores.shield_bonus(target.sheet, target.in_hand)
    if made.shield:
        made.slip = situation.slip_chance(state, attacker.sheet.rank, target.sheet.rank)
        if made.slip == 100 or not situation.shield_counts(state, target, attacker):
            made.slip_past()
    return made


def _range_term(state: SchoolState, made: Blow) -> Term:
    if not state.rules.range_modifiers:
        return "range", 0
    thirds = 3 * dist(made.attacker.at, made.target.at)
    most = made.weapon.range_ft or 0
    return ("short range", 1) if thirds <= most else ("long range", -(thirds > 2 * most))
