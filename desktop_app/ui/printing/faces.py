"""The sides of a card as pictures: on the screen, and as one image to keep."""

from PySide6.QtCore import QBuffer, QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtPdf import QPdfDocument
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.ui import theme

_SPACE = 10
_LARGEST = 1.9  # pixels to a point
_PICTURE_DPI = 300
_MOST_IN_A_PICTURE = 8  # sides; only very long notes go on past them


class Faces(QWidget):
    """Each page of a PDF is one side. Upright ones stand two abreast."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The card, as it will print")
        self.pages, self._buffer = QPdfDocument(self), QBuffer(self)
        self._drawn: dict[int, QImage] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pdf(self, data: bytes) -> None:
        self.clear()
        self._buffer.setData(QByteArray(data))
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.pages.load(self._buffer)
        self.updateGeometry()

    def clear(self) -> None:
        self.pages.close()
        self._buffer.close()
        self._drawn.clear()
        self.update()

    def picture(self) -> QImage:
        """Front and back side by side, sharp enough to print."""
        size = (self.pages.pagePointSize(0) * _PICTURE_DPI / 72).toSize()
        count = min(self.pages.pageCount(), _MOST_IN_A_PICTURE)
        image = QImage(2 * size.width(), count // 2 * size.height(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            for index in range(count):
                painter.drawImage(
                    index % 2 * size.width(), index // 2 * size.height(), self.pages.render(index, size)
                )
        image.setDotsPerMeterX(round(_PICTURE_DPI / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        return image

    def heightForWidth(self, width: int) -> int:
        return max((each.bottom() + 2 for each in self._places(width)), default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour("outline"))
            for index, place in enumerate(self._places(self.width())):
                if place.intersects(event.rect()):
                    painter.fillRect(place, Qt.GlobalColor.white)
                    painter.drawImage(place, self._face(index, place.size() * self.devicePixelRatioF()))
                    painter.drawRect(place)

    def _face(self, index: int, size: QSize) -> QImage:
        if index not in self._drawn or self._drawn[index].size() != size:
            self._drawn[index] = self.pages.render(index, size)
        return self._drawn[index]

    def _places(self, width: int) -> list[QRect]:
        if not self.pages.pageCount():
            return []
        card = self.pages.pagePointSize(0)
        across = 2 if card.height() > card.width() else 1
        wide = max(1, min((width + _SPACE - 1) // across - _SPACE, round(card.width() * _LARGEST)))
        tall = round(wide * card.height() / card.width())
        left = (width + _SPACE - across * (wide + _SPACE)) // 2
        return [
            QRect(left + n % across * (wide + _SPACE), n // across * (tall + _SPACE), wide, tall)
            for n in range(self.pages.pageCount())
        ]
