"""The rules of the grid that are in force, in words for a sheet or a page."""

from desktop_app.core.profile import Cell, Fact
from desktop_app.core.units import decimal
from desktop_app.grid.body import WIDTH_FT, Size
from desktop_app.grid.house_rules import GridRules


def reach_fact(size: Size, length_ft: float, rules: GridRules) -> Fact:
    length, half = max(length_ft, rules.least_reach), WIDTH_FT[size] / 2
    why = f"Centre to centre: half his width {half:g}' + weapon {length:g}' + half of a medium foe 1.5'"
    return Fact("Reach", Cell(f"{decimal(half + length + 1.5, 1)}'", why))


def grid_reference(rules: GridRules) -> tuple[tuple[str, str], ...]:
    rear = "A shield counts from everywhere but the rear."
    sided = (
        "A shield counts from the front and the shield side; its bearer's attack is −1 on that side, "
        "and diagonally across the shield."
    )
    paragraphs = {
        "Reach and facing": (
            f"Reach is half of both widths plus the weapon, at least {rules.least_reach}'. Nobody can strike "
            "to the rear. Turning with a single foe is free; otherwise it costs the attack of one who is in "
            "reach of a foe in front. Drawing a weapon is free, but taking back one that was put "
            "away costs an attack. " + (sided if rules.shield_side else rear)
        ),
        "Frontage": rules.frontage
        and "Of those who fight abreast within 10', a two-handed weapon takes 3 room and any other 2. "
        f"Over 4 is −2 to attack, over 6 is −4, and over 8 is −{rules.crush_penalty}. Spears alone have no "
        "penalty; three or four are a phalanx, with +2 or +4 defense if all have shields.",
        "Pushback": rules.pushback
        and "A blow that misses by exactly 1 pushes the foe 3' back, unless a wall or somebody stands there. "
        f"Rubble or a body means a fall on a d20 over {rules.trip_over}; stairs always do, and cost "
        f"d{rules.fall_die}.",
        "Shooting into a crowd": rules.friendly_fire
        and f"Each other person who stands within {rules.crowd_ft}' of the target's body adds 25% to the "
        "chance of hitting one of them.",
        "Slipping past a shield": rules.shield_slip
        and "15% for each level that the attacker is above the defender, and 5% at the same level.",
        "Shield bash": rules.shield_bash
        and "At +4, for 1 damage and 1 more for each point of strength over 15. It pushes back a foe of up "
        "to the same size, with 2% for each level to knock that foe down.",
        "Shortened grip": rules.shortened_grip
        and "After the first round a spear or pole arm is −2 against a foe inside it, but not in a phalanx.",
    }
    return tuple((heading, text) for heading, text in paragraphs.items() if isinstance(text, str))
