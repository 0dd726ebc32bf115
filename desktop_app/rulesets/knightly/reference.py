"""What a table needs to run a fight on paper: the matchups, and the rules on one page."""

from collections.abc import Iterator

from msgspec.structs import replace

from desktop_app.core.profile import Cell, Row, Table
from desktop_app.rulesets.knightly.blow import CHARGE, MELEE, MISSILE, plain_blow
from desktop_app.rulesets.knightly.house_rules import KnightlyRules
from desktop_app.rulesets.knightly.profile import damage_cell
from desktop_app.rulesets.knightly.scores import CHARGE_FT, EDGE
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState
from desktop_app.rulesets.on_grid.matchups import matchup_tables


def matchups(state: KnightlyState) -> tuple[Table, ...]:
    heading = Table("", ("Skill", "Damage", "Less armor", "Floors on", "Major on"), ())
    return matchup_tables(state, lambda _: heading, _rows)


def _rows(state: KnightlyState, knight: Knight, foe: Knight) -> Iterator[Row]:
    styles = {"": MISSILE if knight.in_hand.shoots else MELEE}
    if knight.in_hand.kind is Kind.LANCE and knight.mounted and state.rules.lance_charge:
        styles["charging"] = CHARGE
    if state.is_joust:
        styles = {"jousting": CHARGE} if knight.in_hand.kind is Kind.LANCE else {}
    for how, style in styles.items():
        made = plain_blow(state, knight, foe, style)
        need = made.need
        armor = str(made.armor)
        if style == MISSILE and foe.body.shield:
            need = need.plus(("foe's shield", -EDGE))
        elif made.shield:
            armor += f" + {made.shield}"
        limits = Cell(armor), Cell(str(foe.sheet.siz)), Cell(str(foe.sheet.con))
        damage = damage_cell(made.damage)
        if state.is_blunted:
            damage = replace(damage, text=f"{damage.text}, halved")
        yield Row(how, (Cell.of(need), damage, *limits))


def reference(rules: KnightlyRules) -> tuple[tuple[str, str], ...]:
    armor = ", past any armor" if rules.mishaps_ignore_armor else ""
    blunted = " Lances are blunted: they do half damage, but knock down as hard." if rules.blunted else ""
    paragraphs = {
        "The joust": f"Passes: {rules.joust_passes}. In each the riders charge, roll once against each "
        f"other, ride past and take a fresh lance.{blunted} Unhorsing wins; failing that, more lances broken "
        "by winning rolls.",
        "A roll": "d20 against the skill: under is a success, equal a critical, over a failure, and 20 a "
        "fumble. From skill 20 up, add the excess to the die: 20 or more is a critical, and nothing fails.",
        "A round": "State intentions; shoot; move; then opponents roll against each other. The higher "
        "success wins, and a critical beats any other. Only a foe who is being fought is opposed. "
        f"On a tie each takes 1d3{armor}, and a sword breaks any other weapon. On a fumble a sword is "
        f"dropped and anything else breaks; if both fumble, each also takes 1d6{armor}.",
        "Damage": "The winner rolls it, doubled on a critical. Armor comes off, and the shield too if the "
        "loser's roll succeeded.",
        "Knockdown": "Damage of the loser's SIZ before armor calls for a DEX roll to stay up "
        "(Horsemanship, if mounted); twice that is always a fall. "
        f"A fall from a horse is 1d{rules.saddle_die}. The downed have −{rules.downed}, and their foes "
        f"+{rules.downed}. Rising, or picking up a sword, takes a round.",
        "Unburdened": "A knight in armor of 4 or less has +5 on weapon and Awareness rolls.",
        "Several foes": "Divide the skill among them, add the modifiers to each share, and wound at most "
        "one.",
        "Berserk": "The foe rolls unopposed. A berserker who is still up then rolls unopposed at +10.",
        "Dodge": "A DEX roll avoids the attack. A failure is a fall.",
        "Mounted": "+5 against foes on foot, who have −5. No two-handed weapon.",
        "Lance charge": f"After {CHARGE_FT}' straight: the horse's damage, and +5 unless against a great "
        f"spear or a charging lance. The lance breaks after the blow if the {rules.lance_breaks} is odd.",
        "Missiles": f"Unopposed, at −5 against a shield and −{rules.brush_cover} into brush, for "
        "a tenth of the Glory.",
        "Wounds": "A wound of CON or more is major: roll d20 at or under the hit points left to stay "
        "conscious, d6 for a lost statistic (SIZ, DEX, STR, CON, APP, none), and Valorous to fight on; each "
        f"round of action then worsens it by {rules.worsening}. A wound of all the hit points that are left "
        "is mortal. A fighter with under a quarter of full hit points is unconscious.",
        "First aid": "Once for each wound: 1d3, or 1d3+3 on a critical; a fumble costs 1d3. "
        "The mortally wounded die unless it brings them to 1 hit point, and if they live roll three times "
        "for lost statistics.",
    }
    in_play = {
        "The joust": rules.joust_passes > 0,
        "Knockdown": rules.knockdown,
        "Unburdened": rules.unburdened,
        "Several foes": rules.several_foes,
        "Berserk": rules.berserk,
        "Dodge": rules.dodge,
        "Mounted": rules.mounted,
        "Lance charge": rules.lance_charge or rules.joust_passes > 0,
        "Missiles": rules.missiles,
        "First aid": rules.first_aid,
    }
    return tuple((heading, text) for heading, text in paragraphs.items() if in_play.get(heading, True))
