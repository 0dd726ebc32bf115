"""The encounter that is being built and who is selected in it, which every panel shows and edits."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Entrant, Point
from desktop_app.rulesets.registry import RULESETS
from desktop_app.rulesets.staging import cast, draft, places
from desktop_app.rulesets.staging.draft import Draft
from desktop_app.ui.widgets.text import shortened

Keep = Callable[[Draft, str, Hashable], None]


class OpenEncounter(QObject):
    # True when it came from elsewhere, such as an undo: fields then drop whatever invalid text they hold.
    changed = Signal(bool)
    selected = Signal()
    refused = Signal(str)

    def __init__(self, keep: Keep) -> None:
        super().__init__()
        self._keep = keep
        self.setup = draft.blank("Encounter", next(iter(RULESETS)))  # with the roster's current sheets
        self.selection: frozenset[str] = frozenset()

    @property
    def has_map(self) -> bool:
        return draft.has_map(draft.rules_of(self.setup))

    @property
    def chosen(self) -> list[Entrant]:
        return [each for each in self.setup.encounter.combatants if each.name in self.selection]

    def load(self, setup: Draft) -> None:
        if setup.encounter.id != self.setup.encounter.id:
            self.selection = frozenset()
        self._show(setup, self.selection, afresh=True)

    def store(
        self, setup: Draft, what: str, merge_key: Hashable = None, select: Collection[str] | None = None
    ) -> None:
        """One step of undo, called `what`. Raises `BadInput` if it cannot be stored."""
        if setup != self.setup:
            self._keep(setup, what, merge_key and (setup.encounter.id, merge_key))
        self._show(setup, self.selection if select is None else select, afresh=False)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """For an edit that has no field beside which to say why it is refused."""
        try:
            yield
        except BadInput as fault:
            self.changed.emit(True)  # whatever was being tried out goes back
            self.refused.emit(str(fault))

    def select(self, names: Collection[str]) -> None:
        if frozenset(names) != self.selection:
            self.selection = frozenset(names)
            self.selected.emit()

    # What is done to the selection

    def remove(self) -> None:
        with self.attempt():
            self.store(cast.remove(self.setup, self.selection), f"Remove {called(self.selection)}")

    def shift(self, way: Point) -> None:
        """By so many feet east and south."""
        with self.attempt():
            figures = places.preview(self.setup).combatants
            now = {name: figures[name].at for name in self.selection}
            moved = places.move(self.setup, {name: (x + way[0], y + way[1]) for name, (x, y) in now.items()})
            self.store(moved, f"Move {called(self.selection)}")

    def turn(self, eighths: int) -> None:
        with self.attempt():
            self.store(places.turn(self.setup, self.selection, eighths), f"Turn {called(self.selection)}")

    def face_foes(self) -> None:
        with self.attempt():
            self.store(places.face_foes(self.setup, self.selection), f"Turn {called(self.selection)}")

    def _show(self, setup: Draft, selection: Collection[str], afresh: bool) -> None:
        self.setup = setup
        self.selection = frozenset(selection) & {each.name for each in setup.encounter.combatants}
        self.changed.emit(afresh)


def called(names: Collection[str]) -> str:
    return shortened(min(names)) if len(names) == 1 else f"{len(names)} combatants"
