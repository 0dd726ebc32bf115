"""A character who is being made, and is sound at every moment."""

from typing import Any

from msgspec.structs import replace

from desktop_app.core.sheet import Fighter
from desktop_app.core.tray import Tray
from desktop_app.rulesets.careers.career import Armory, Career, Recipe

_PERSONAL = ("name", "pronoun", "portrait", "parties")


class Making:
    """Edit `sheet` freely. Choosing another recipe, or other dice, starts all but who he is afresh."""

    def __init__(self, career: Career[Any], armory: Armory, tray: Tray | None = None) -> None:
        self.career = career
        self.tray = tray or Tray()
        self._armory = armory
        self.recipe = Recipe(next(iter(career.roles)), method=next(iter(career.methods)))
        self._sheet: Fighter = career.create(self.recipe, self.tray, armory)
        self._offered_name = self._sheet.name

    @property
    def sheet(self) -> Fighter:
        return self._sheet

    @sheet.setter
    def sheet(self, edited: Fighter) -> None:
        """A name that the user has not typed follows the pronoun."""
        was, self._sheet = self._sheet, edited
        if edited.pronoun is not was.pronoun and edited.name == self._offered_name:
            self.rename()

    def choose(self, **parts: Any) -> None:
        was = self._sheet
        own = {field: getattr(was, field) for field in _PERSONAL}
        if was.emblem != self.career.roles[self.recipe.role].emblem:
            own["emblem"] = was.emblem
        self.recipe = replace(self.recipe, **parts)
        self.tray.sweep()
        self._sheet = replace(self.career.create(self.recipe, self.tray, self._armory), **own)

    def rename(self) -> None:
        self._offered_name = self.career.name(self.tray.random, self._sheet.pronoun)
        self._sheet = replace(self._sheet, name=self._offered_name)

    def how(self) -> str:
        """For his journal."""
        throws = "; ".join(f"{throw.name} = {shown}" for throw, shown in self.tray.asked.items())
        return f"{self.recipe.method}: {throws}" if throws else ""
