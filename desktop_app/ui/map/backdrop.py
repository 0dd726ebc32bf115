"""A map's picture, decoded once, and kept at each size that it is wanted in."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from desktop_app.core import limits
from desktop_app.fight.map import Picture

_MOST_PIXELS = 8192  # each way: a finer picture is kept at this size


class Backdrop:
    """It is false if the picture cannot be read."""

    def __init__(self, data: bytes) -> None:
        buffer = QBuffer()
        buffer.setData(QByteArray(data))
        QImageReader.setAllocationLimit(8 * limits.PICTURE_PIXELS // 2**20)  # 16 bits to a colour
        reader = QImageReader(buffer)
        reader.setAutoTransform(True)
        image = reader.read()
        self.pixels = image.width(), image.height()
        if max(image.width(), image.height()) > _MOST_PIXELS:
            image = _shrunk(image, _MOST_PIXELS)
        if image.hasAlphaChannel():
            image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
        else:
            image.convertTo(QImage.Format.Format_RGB32)
        self._halves = [image]

    def __bool__(self) -> bool:
        return all(self.pixels)

    def place(self, picture: Picture) -> QRectF:
        """Where it lies, in feet."""
        return QRectF(QPointF(*picture.at), QSizeF(*self.pixels) * (picture.feet / self.pixels[0]))

    def draw(self, painter: QPainter, place: QRectF) -> None:
        dots = place.width() * painter.deviceTransform().m11()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, self._at_least(dots))

    def _at_least(self, width: float) -> QImage:
        """Qt blends only neighbouring pixels, so a picture that is shrunk by more than half glitters."""
        while (last := self._halves[-1]).width() >= 2 * width and min(last.width(), last.height()) > 1:
            self._halves.append(_shrunk(last, max(last.width(), last.height()) // 2))
        return next((each for each in reversed(self._halves) if each.width() >= width), self._halves[0])


def _shrunk(image: QImage, side: int) -> QImage:
    return image.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


backdrop_of = lru_cache(maxsize=2)(Backdrop)  # the builder, a fight and the players' view share one
