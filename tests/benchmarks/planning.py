"""How often masters beat veterans at two to four a side, and how long they think."""

import os
from math import sqrt
from time import process_time

from desktop_app.rulesets.registry import ruleset_named
from tests.benchmarks.ratio import Ratio
from tests.fights import played_out
from tests.rulesets.scenes import led_by, mirror

FIGHTS = int(os.environ.get("TILTYARD_FIGHTS", "120"))
BANDS = {
    "oldschool": ("Swordmaster", "Orc", "Elf ranger", "Orc"),
    "knightly": ("Knight errant", "Household knight", "Squire", "Squire"),
    "styles": ("Mailed knight", "Knife fighter", "Mailed knight", "Knife fighter"),
}


def measure():
    for game, names in BANDS.items():
        won = segments = 0
        began = process_time()
        for seed in range(FIGHTS):
            side = "ab"[seed % 2]
            scene = led_by(mirror(game, names[: 2 + seed // 2 % 3]), side, "master", "veteran")
            state = played_out(scene, seed // 2)[0]  # each seed from both sides, so that their luck cancels
            won += {side: 1, None: 0.5}.get(state.outcome.winner, 0)
            segments += state.segments_played
        what = f"Masters against veterans in {ruleset_named(game).name}, ± {98 / sqrt(FIGHTS):.0f} points"
        yield Ratio(what, 100 * won / FIGHTS, 100, "% of fights", 0.6, "least")
        yield Ratio("  a segment, against a second", (process_time() - began) / segments, 1, "s", 1)
