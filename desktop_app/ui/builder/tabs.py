"""Tabs over their pages. Unlike a QTabWidget it has a layout, and so Tab follows what is on screen."""

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from desktop_app.ui.widgets.controls import column


class Tabs(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bar, self.pages = QTabBar(), QStackedWidget()
        self.bar.setAccessibleName(name)
        self.bar.setUsesScrollButtons(False)
        self.bar.currentChanged.connect(self.pages.setCurrentIndex)
        self.setLayout(column(self.bar, self.pages))

    def add(self, title: str, page: QWidget, index: int = -1) -> None:
        self.bar.insertTab(self.pages.insertWidget(index, page), title)

    def remove(self, page: QWidget) -> None:
        index = self.pages.indexOf(page)
        self.pages.removeWidget(page)
        self.bar.removeTab(index)

    def turn_to(self, page: QWidget) -> None:
        self.bar.setCurrentIndex(self.pages.indexOf(page))
