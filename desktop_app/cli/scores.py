"""`tiltyard scores`."""

from typing import TYPE_CHECKING

from desktop_app.cli.common import File, Json, console, print_json
from desktop_app.core.profile import Fact, Profile, Table

if TYPE_CHECKING:
    from rich.table import Table as Grid


def scores(file: File, as_json: Json = False) -> None:
    """Print each fighter's tables."""
    from desktop_app.library.files.document import read_document
    from desktop_app.rulesets.registry import ruleset_named

    document = read_document(file)
    fighters = document.fighters or [each for setup in document.encounters for each in setup.fighters]
    if as_json:
        print_json([ruleset_named(each.ruleset).plain_scores(each) for each in fighters])
        return
    for fighter in fighters:
        _show(fighter.name, ruleset_named(fighter.ruleset).profile(fighter))
    if not fighters:
        console().print(f"{file} holds no fighters.")


def _show(name: str, profile: Profile) -> None:
    out = console()
    out.print(name, style="bold")
    out.print(f"{profile.summary}. {_line(profile.facts)}")
    if profile.gauge:
        out.print(f"Encumbrance {profile.gauge.level}: {profile.gauge.why}")
    for warning in profile.warnings:
        out.print(warning, style="yellow")
    for section in profile.sections:
        out.print(f"\n{section.title}", style="bold")
        out.print(_line(section.facts))
        for table in section.tables:
            out.print(_grid(table))
    out.print()


def _line(facts: tuple[Fact, ...]) -> str:
    return "; ".join(f"{fact.label} {fact.cell.text}" for fact in facts)


def _grid(table: Table) -> "Grid":
    """The columns of a group share a cell, as `6 / 8`."""
    from rich import box
    from rich.table import Table as Grid

    span = len(table.columns) // len(table.groups) if table.groups else 1
    title = f"{table.title} ({' / '.join(table.columns[:span])})" if table.groups else table.title
    grid = Grid(title, box=box.SIMPLE_HEAD, show_edge=False)
    for heading in table.groups or table.columns:
        grid.add_column(heading, justify="right")
    for row in table.rows:
        texts = [cell.text for cell in row.cells]
        grid.add_row(row.label, *(" / ".join(texts[i : i + span]) for i in range(0, len(texts), span)))
    return grid
