"""What several commands share: their options, reading a fight from a file, and printing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer
from msgspec.structs import replace

from desktop_app.core.checking import suggestion
from desktop_app.core.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console

    from desktop_app.fight.encounter import Setup
    from desktop_app.rulesets.ruleset import Ruleset

File = Annotated[Path, typer.Argument(help="A Tiltyard file.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", show_default=False)]
Tactics = Annotated[
    list[str] | None,
    typer.Option(metavar="[SIDE=]T", help="hold, brawler, duellist, veteran or master; for all, or a side."),
]


@contextmanager
def naming(file: Path) -> Iterator[None]:
    """Put the file's name in front of any fault."""
    try:
        yield
    except BadInput as fault:
        raise fault.within(str(file)) from None


def read_setup(file: Path, tactics: list[str] | None) -> "Setup[Any]":
    """The fight that a file means, with the computer playing everybody."""
    from desktop_app.library.files.document import read_document
    from desktop_app.rulesets.registry import ruleset_named

    document = read_document(file)
    with naming(file):
        setup = document.setup()
        if not setup.encounter.combatants:
            raise BadInput("nobody is in it", "encounter")
        entrants = setup.encounter.combatants
        sides = list(dict.fromkeys(each.side for each in entrants))
        chosen = tactics_by_side(tactics, ruleset_named(setup.ruleset), sides)
    entrants = tuple(
        replace(each, tactics=chosen.get(each.side, each.tactics), player=False, real_dice=False)
        for each in entrants
    )
    return replace(setup, encounter=replace(setup.encounter, combatants=entrants))


def tactics_by_side(
    options: list[str] | None, ruleset: "Ruleset[Any, Any]", sides: list[str]
) -> dict[str, str]:
    """What `--tactics` says. One side's go before everybody's."""
    for_all, for_one = dict[str, str](), dict[str, str]()
    for option in options or ():
        side, _, name = option.rpartition("=")
        try:
            if side:
                for_one[one_of(side, sides, "side")] = ruleset.known_tactics(name)
            else:
                for_all = dict.fromkeys(sides, ruleset.known_tactics(name))
        except BadInput as fault:
            raise fault.within(f"--tactics {option}") from None
    return for_all | for_one


def one_of(typed: str, names: list[str], what: str) -> str:
    """The name that was meant, whatever its letter case."""
    alike = [name for name in names if name.casefold() == typed.strip().casefold()]
    if typed in names or len(alike) == 1:
        return typed if typed in names else alike[0]
    hint = suggestion(typed, names) or f"; there are {', '.join(names[:20])}"
    raise BadInput(f"there is no {what} called “{typed}”{hint}")


def print_json(data: object) -> None:
    typer.echo(json.dumps(msgspec.to_builtins(data)))


def console() -> "Console":
    """It takes nothing for markup, since names are the user's."""
    from rich.console import Console

    terminal = Console(markup=False, emoji=False, highlight=False)
    if not terminal.is_terminal:
        terminal.width = 200  # a file or a pipe has no edge to wrap a table at
    return terminal
