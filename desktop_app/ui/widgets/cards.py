"""Cards side by side: the first, and one of the others under tabs. With no room, all take turns."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from desktop_app.ui.widgets.controls import column, frame, row, scrolled

_SIDE_BY_SIDE = 112  # the width that two need, in digits


class Cards(QWidget):
    """It has two bars, since PySide keeps a stale pointer to a widget's place once that leaves a layout."""

    def __init__(self, contents: Mapping[str, QLayout], shares: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self._cards = [frame(column(scrolled(layout), margin=1), "card") for layout in contents.values()]
        self.tabs, self._side_tabs = _bar(list(contents)), _bar(list(contents)[1:])
        self.tabs.currentChanged.connect(self._arrange)
        self._side_tabs.currentChanged.connect(lambda index: self.tabs.setCurrentIndex(index + 1))
        self._side = frame(column(self._side_tabs, *self._cards[1:], spacing=4))
        cards = row(spacing=10)
        cards.addWidget(self._cards[0], shares[0])
        cards.addWidget(self._side, shares[1])
        self.setLayout(column(self.tabs, cards, spacing=4))

    def minimumSizeHint(self) -> QSize:
        return self._cards[0].minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_wide = self.width() >= _SIDE_BY_SIDE * self.fontMetrics().horizontalAdvance("0")
        if chosen := self.tabs.currentIndex():
            self._side_tabs.setCurrentIndex(chosen - 1)
        self.tabs.setVisible(not is_wide and len(self._cards) > 1)
        self._side_tabs.setVisible(is_wide and len(self._cards) > 2)
        self._cards[0].setVisible(is_wide or not chosen)
        self._side.setVisible(len(self._cards) > 1 and (is_wide or chosen > 0))
        for index, card in enumerate(self._cards[1:]):
            card.setVisible(index == self._side_tabs.currentIndex())


def _bar(titles: list[str]) -> QTabBar:
    bar = QTabBar()
    bar.setAccessibleName(" or ".join(titles))
    bar.setExpanding(False)
    for title in titles:
        bar.addTab(title)
    return bar
