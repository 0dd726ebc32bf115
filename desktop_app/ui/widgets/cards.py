"""Cards side by side: the first, and one of the others under tabs. With no room, all take turns."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from desktop_app.ui.widgets.controls import column, frame, row, scrolled

_SIDE_BY_SIDE = 112  # the width that two need, in digits


class Cards(QWidget):
    def __init__(self, contents: Mapping[str, QLayout], shares: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self._cards = [frame(column(scrolled(layout), margin=1), "card") for layout in contents.values()]
        self._share = shares[0]
        self._is_wide = False
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(" or ".join(contents))
        self.tabs.setExpanding(False)
        for title in contents:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show_cards)
        self._turns = column(self.tabs, *self._cards, spacing=4)
        self._line = row(spacing=10)
        self._line.addLayout(self._turns, shares[1])
        self.setLayout(self._line)
        self._show_cards()

    def minimumSizeHint(self) -> QSize:
        return self._cards[0].minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        has_room = self.width() >= _SIDE_BY_SIDE * self.fontMetrics().horizontalAdvance("0")
        if (is_wide := has_room and len(self._cards) > 1) == self._is_wide:
            return
        self._is_wide = is_wide
        first = self._cards[0]
        if is_wide:
            self._turns.removeWidget(first)
            self._line.insertWidget(0, first, self._share)
        else:
            self._line.removeWidget(first)
            self._turns.addWidget(first)
        self.tabs.setTabVisible(0, not is_wide)
        self.tabs.setCurrentIndex(int(is_wide))
        self._show_cards()

    def _show_cards(self) -> None:
        self.tabs.setVisible(len(self._cards) - self._is_wide > 1)
        for index, card in enumerate(self._cards):
            card.setVisible(index == self.tabs.currentIndex() or (self._is_wide and index == 0))
