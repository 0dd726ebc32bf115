"""A card for each side: its name, who plays it, and how it starts."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.core.words import listed
from desktop_app.fight.encounter import Entrant
from desktop_app.rulesets.staging import cast, draft
from desktop_app.ui import theme
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.builder.playing import PlayFields, SharedFlag, shared_row
from desktop_app.ui.map.token import side_shape
from desktop_app.ui.widgets.controls import column, icon_button, row, scrolled
from desktop_app.ui.widgets.fields import TextField
from desktop_app.ui.widgets.text import label, shortened


def muster(entrants: Iterable[Entrant]) -> str:
    """`Farmer ×15 and Frank`."""
    counts = Counter(shortened(each.fighter) for each in entrants)
    return listed([name if count == 1 else f"{name} ×{count}" for name, count in counts.items()])


class SidesPanel(QWidget):
    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._cards: list[_Card] = []
        self._column = column()
        self._nobody = label("There are no sides yet. Add somebody from the roster.", "muted", wrap=True)
        self.setLayout(column(scrolled(column(self._nobody, self._column, None))))
        opened.changed.connect(self._refresh)

    def _refresh(self, afresh: bool) -> None:
        count = len(draft.sides(self._opened.setup))
        self._nobody.setVisible(not count)
        for index in range(len(self._cards), count):
            self._cards.append(_Card(self._opened, index))
            self._column.addWidget(self._cards[-1])
        for index, card in enumerate(self._cards):
            card.setVisible(index < count)
            if index < count:
                card.refresh(afresh)


class _Card(QFrame):
    """It belongs to a place in the order of sides, and so stays put while its side is renamed."""

    def __init__(self, opened: OpenEncounter, index: int) -> None:
        super().__init__()
        theme.set_role(self, "card")
        self._opened, self._index = opened, index
        self._name, self._muster = TextField("Name of the side", captioned=False), label("", "small", True)
        self._play = play = PlayFields(opened, self._members)
        self._surprised = SharedFlag("Surprised", "Caught off guard in the first segment")
        self._name.on_edit, self._surprised.on_edit = self._rename, self._surprise
        select = icon_button("users", "Select the whole side", self._select)
        head = row(spacing=6)
        for each in (_Emblem(index), self._name, select):
            head.addWidget(each, each is self._name, Qt.AlignmentFlag.AlignTop)
        start = shared_row({play.hidden: 1, play.unaware: 1})
        flags = column(shared_row({play.real_dice: 1, self._surprised: 1}), start, spacing=0)
        choices = shared_row({play.player: 1, play.tactics: 1})
        self.setLayout(column(head, self._muster, choices, flags, spacing=5, margin=9))

    def refresh(self, afresh: bool) -> None:
        (self._name.show_value if afresh else self._name.follow)(self._side)
        self._muster.setText(muster(self._members()))
        self._play.refresh()
        self._surprised.show_among([self._side in self._opened.setup.encounter.surprised])
        self._surprised.setVisible(self._opened.has_map)

    @property
    def _side(self) -> str:
        return list(draft.sides(self._opened.setup))[self._index]

    def _members(self) -> list[Entrant]:
        return draft.sides(self._opened.setup)[self._side]

    def _select(self) -> None:
        self._opened.select([each.name for each in self._members()])

    def _rename(self, name: str) -> None:
        renamed = cast.rename_side(self._opened.setup, self._side, name)
        self._opened.store(renamed, "Rename a side", ("side", self._index))

    def _surprise(self, surprised: bool) -> None:
        changed = cast.surprise(self._opened.setup, self._side, surprised)
        self._opened.store(changed, f"Edit {shortened(self._side)}: surprised")


class _Emblem(QWidget):
    """The colour and the shape of a side's tokens."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._side, line = side, self.fontMetrics().height()
        self.setFixedSize(line + 6, line + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self.width() * 0.38, self.width() * 0.38)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.side_colour(self._side))
            painter.drawPolygon(side_shape(self._side))
