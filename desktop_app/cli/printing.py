"""`tiltyard print`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from desktop_app.cli.common import Json, print_json
from desktop_app.core.errors import BadInput
from desktop_app.printing.options import Layout, Options, Paper


class FileLayout(StrEnum):
    """The layouts that the command line promises."""

    CARD = "card"
    SHEET = "sheet"
    ENCOUNTER = "encounter"
    MAP = "map"


def print_file(
    file: Annotated[Path, typer.Argument(help="Fighters, or an encounter.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.", show_default=False)],
    layout: Annotated[
        FileLayout, typer.Option(case_sensitive=False, help="What to print.")
    ] = FileLayout.CARD,
    paper: Annotated[
        Paper | None, typer.Option(case_sensitive=False, help="By default, what is usual in your locale.")
    ] = None,
    as_json: Json = False,
    line_art: Annotated[bool, typer.Option("--line-art", help="Print a map without its picture.")] = False,
) -> None:
    """Write cards, sheets, an encounter sheet or a battle map as a PDF."""
    from desktop_app.library.files.document import read_document
    from desktop_app.library.files.writing import save
    from desktop_app.printing.material import Material
    from desktop_app.printing.printout import printout

    document, options = (
        read_document(file),
        Options(Layout[layout.name], paper or Paper.local(), line_art=line_art),
    )
    if output.resolve() == file.resolve():
        raise BadInput("the PDF would replace the file that it is made from", str(output))
    try:
        if not options.layout.by_fighter or (document.encounters and not document.fighters):
            material = Material(setup=document.setup())
        elif document.encounter and document.encounter.combatants:
            named = {entrant.fighter for entrant in document.encounter.combatants}
            others = tuple(fighter for fighter in document.fighters if fighter.name not in named)
            material = Material(setup=document.setup(), fighters=others)
        else:
            material = Material(fighters=document.fighters)
        pdf = printout(material, options)
    except BadInput as fault:
        raise fault.within(str(file)) from None
    save(output, pdf.data)
    for warning in pdf.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    if as_json:
        print_json({"file": str(output), "warnings": pdf.warnings})
