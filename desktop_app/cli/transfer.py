"""`tiltyard import` and `tiltyard export`. The library is loaded only when one of them runs."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from desktop_app.cli.common import Json, naming, print_json
from desktop_app.core.errors import BadInput


class Part(StrEnum):
    FIGHTERS = "fighters"
    GEAR = "gear"
    ENCOUNTERS = "encounters"
    FIGHTS = "fights"
    HOUSE_RULES = "house_rules"
    PARTIES = "parties"
    MAPS = "maps"
    PRACTICE = "practice"


def import_file(
    file: Annotated[Path, typer.Argument(help="A Tiltyard file, a Universal VTT map, or a spreadsheet.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it would do.")] = False,
    as_json: Json = False,
    square_ft: Annotated[
        float | None, typer.Option(help="Feet across a square of a map; 5 unless given.", show_default=False)
    ] = None,
) -> None:
    """Bring a file into the library: all of it, or nothing."""
    from desktop_app.library.library import Library, default_path
    from desktop_app.library.transfer.importing import Action, plan_file

    with Library(default_path()) as library:
        plan = plan_file(library, file, square_ft)
        if not dry_run:
            if plan.count(Action.CHANGE):
                library.back_up()  # there is no Undo on the command line
            library.apply(plan.change)
    added, changed, skipped = map(plan.count, Action)
    if as_json:
        counts = {"added": added, "changed": changed, "skipped": skipped}
        print_json(counts | {"items": plan.steps, "remarks": plan.remarks})
        return
    lines = [f"{s.action:<7} {s.kind:<10} {s.name}" + (f" ({s.why})" if s.why else "") for s in plan.steps]
    total = f"{added} added, {changed} changed, {skipped} skipped."
    typer.echo("\n".join([*lines, *plan.remarks, f"Dry run: {total}" if dry_run else total]))


def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write: .json, .csv or .tsv.")],
    only: Annotated[Part | None, typer.Option(case_sensitive=False, help="Write just this part.")] = None,
    as_json: Json = False,
) -> None:
    """Write the library to a file. A spreadsheet gets the gear, or the fighters if it is named for them."""
    from desktop_app.library.change import Kind, key_of
    from desktop_app.library.files.writing import save
    from desktop_app.library.library import Library, default_path
    from desktop_app.library.transfer import exporting

    kinds = dict(zip(Part, Kind, strict=True))
    if not only and output.suffix.lower() in exporting.SEPARATORS:
        is_roster = any(word in output.stem.lower() for word in ("fighter", "roster"))
        only = Part.FIGHTERS if is_roster else Part.GEAR
    parts = [only] if only else list(Part)
    with Library(default_path()) as library:
        if output.resolve() == library.path.resolve():
            raise BadInput("this is the library itself; name another file", str(output))
        with naming(output):
            keys = exporting.everything(library, [kinds[part] for part in parts])
            made = exporting.export(library, keys, output.suffix)
    save(output, made.data)
    found = Counter(key_of(item).kind for item in made.items)
    counts = {part.value: found[kinds[part]] for part in parts}
    for line in made.left_out:
        typer.echo(f"Left out: {line}", err=True)
    if as_json:
        print_json({"file": str(output)} | counts)
    else:
        written = ", ".join(f"{part} {number}" for part, number in counts.items())
        typer.echo(f"Wrote {output}: {written.replace('_', ' ')}.")
