"""Two cards side by side, which take turns under tabs where there is no room for both."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from desktop_app.ui.widgets.controls import column, frame, row, scrolled

_SIDE_BY_SIDE = 112  # the width that both need, in digits


class Cards(QWidget):
    def __init__(self, contents: dict[str, QLayout], shares: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self._cards = [frame(column(scrolled(layout), margin=1), "card") for layout in contents.values()]
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(" or ".join(contents))
        self.tabs.setExpanding(False)
        cards = row(spacing=10)
        for title, card, share in zip(contents, self._cards, shares, strict=True):
            self.tabs.addTab(title)
            cards.addWidget(card, share)
        self.tabs.currentChanged.connect(self._arrange)
        self.setLayout(column(self.tabs, cards, spacing=4))

    def minimumSizeHint(self) -> QSize:
        return self._cards[0].minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        wide = self.width() >= _SIDE_BY_SIDE * self.fontMetrics().horizontalAdvance("0")
        self.tabs.setVisible(not wide)
        for index, card in enumerate(self._cards):
            card.setVisible(wide or self.tabs.currentIndex() == index)
