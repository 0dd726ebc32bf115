"""Widgets that make do with the width that they are given."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from desktop_app.ui import theme
from desktop_app.ui.widgets.controls import action, button, row
from desktop_app.ui.widgets.text import tip

_GAP = 4


class ElidedLabel(QLabel):
    """One line, which ends in “…” if it is too long."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self._whole = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        theme.set_role(self, role)

    def show_text(self, text: str) -> None:
        self._whole = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))
        self.setToolTip("" if self.text() == text else tip(text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self._whole)


class ButtonRow(QWidget):
    """The last of its buttons go into a menu if there is no room for them."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[QPushButton] = []
        self.more, self._menu = button("More", icon_name="chevron-down"), QMenu(self)
        self.more.setMenu(self._menu)
        self._menu.setToolTipsVisible(True)
        self._menu.aboutToShow.connect(self._fill)
        self._row = row(self.more, None, spacing=_GAP)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_buttons(self, buttons: list[QPushButton]) -> None:
        for each in self._buttons:
            self._row.removeWidget(each)
            each.hide()
            each.deleteLater()  # it may be the one whose click brought this about
        self._buttons = buttons
        for index, each in enumerate(buttons):
            self._row.insertWidget(index, each)
        self._fit()

    def sizeHint(self) -> QSize:
        return self.more.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        widths = [each.sizeHint().width() + _GAP for each in self._buttons]
        is_crowded = sum(widths) - _GAP > self.width()
        room = self.width() - self.more.sizeHint().width()
        for each, width in zip(self._buttons, widths, strict=True):
            room -= width
            each.setVisible(room >= 0 or not is_crowded)
        self.more.setVisible(is_crowded)

    def _fill(self) -> None:
        self._menu.clear()
        for each in self._buttons:
            if each.isHidden():
                made = action(self._menu, each.text(), each.click)
                made.setToolTip(each.toolTip())
                self._menu.addAction(made)
