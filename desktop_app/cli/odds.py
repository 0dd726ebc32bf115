"""`tiltyard odds`."""

from typing import Annotated

import typer

from desktop_app.cli.common import File, Json, Seed, Tactics, console, naming, print_json, read_setup


def odds(
    file: File,
    tactics: Tactics = None,
    fights: Annotated[int, typer.Option(help="How many fights to sample.")] = 1000,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Each side's chance to win."""
    from desktop_app.odds.sampling import sample
    from desktop_app.rulesets.registry import ruleset

    setup = read_setup(file, tactics)
    with naming(file):
        *_, totals = sample(setup.ruleset, ruleset(setup.ruleset).begin(setup), fights, seed or 0)
    if as_json:
        print_json(
            {
                "method": "sampled",
                "win": totals.win,
                "draw": totals.draw,
                "fights": totals.fights,
                "margin": totals.margin,
            }
        )
        return
    for side, chance in totals.win.items():
        console().print(f"{side}: {chance:.1%} ± {totals.margin:.1%}")
