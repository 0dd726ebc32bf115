"""Two lines of fighters who were made for a role."""

from msgspec.structs import replace

from desktop_app.core.tray import AverageTray
from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.map import Map
from desktop_app.library.shipped import shipped_armory
from desktop_app.rulesets.careers.career import Recipe
from tests.duels import STYLES


def band(count, foes, ours=2, theirs=2):
    """`ours` and `theirs` are tiers."""
    sheets = tuple(
        replace(
            STYLES.career.begin(Recipe("duellist", tier), AverageTray(), shipped_armory()),
            name=name,
            role="duellist",
        )
        for name, tier in (("Hero", ours), ("Bandit", theirs))
    )
    entrants = tuple(
        Entrant(name=f"{side}{n}", fighter=sheet.name, side=side, at=(x, 12 + 7 * n), facing=facing)
        for side, sheet, number, x, facing in (
            ("a", sheets[0], count, 25, Facing.E),
            ("b", sheets[1], foes, 45, Facing.W),
        )
        for n in range(number)
    )
    return Setup(sheets, Encounter(name="Bands", map=Map(("." * 8,) * 8), combatants=entrants))
