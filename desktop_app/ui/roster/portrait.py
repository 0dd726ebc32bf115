"""Choosing a portrait, and making it small enough to keep."""

from typing import Any

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageReader, QImageWriter, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.ui import theme
from desktop_app.ui.widgets.avatar import draw_avatar
from desktop_app.ui.widgets.controls import action, column
from desktop_app.ui.widgets.fields import Input
from desktop_app.ui.widgets.text import tip, warn

LONGEST_SIDE = 600  # two inches at 300 dots to the inch


def read_picture(path: str) -> QImage:
    reader = QImageReader(path)
    reader.setAutoTransform(True)  # a phone stores its pictures sideways
    if reader.size().width() * reader.size().height() > limits.PORTRAIT_PIXELS:
        raise BadInput(f"a portrait may have at most {limits.PORTRAIT_PIXELS // 10**6} million pixels")
    return reader.read()


def as_portrait(image: QImage) -> bytes:
    if image.isNull():
        raise BadInput("that is not a picture that can be read; try a PNG or a JPEG")
    if max(image.width(), image.height()) > LONGEST_SIDE:
        keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(LONGEST_SIDE, LONGEST_SIDE, keep, smooth)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    if image.hasAlphaChannel():
        image.convertTo(QImage.Format.Format_ARGB32)  # 16 bits a colour would pass the limit
    else:
        writer.setQuality(88)
    writer.write(image)
    return bytes(buffer.data().data())


class PortraitField(Input):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Portrait")
        self._button = _Round(self)
        menu = QMenu(self)
        self._remove = action(self, "&Remove", lambda: self._offer(None), icon_name="trash-2")
        menu.addAction(action(self, "&Choose a picture…", self._choose, icon_name="image"))
        menu.addAction(
            action(self, "&Paste a picture", lambda: self.take(QGuiApplication.clipboard().image()))
        )
        menu.addAction(self._remove)
        self._button.setMenu(menu)
        self.setLayout(column(self._button, None))

    def show_value(self, value: Any) -> None:
        self.value = value
        self._remove.setEnabled(value is not None)
        self._button.update()

    def take(self, picture: QImage | str) -> None:
        """A picture, or the path of one."""
        try:
            self._offer(as_portrait(read_picture(picture) if isinstance(picture, str) else picture))
        except BadInput as fault:
            warn(self, "The portrait was not changed.", fault.cause)

    def _choose(self) -> None:
        kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.tif *.tiff)"
        if path := QFileDialog.getOpenFileName(self, "Choose a portrait", "", kinds)[0]:
            self.take(path)

    def _offer(self, portrait: bytes | None) -> None:
        self.on_edit(portrait)
        self.show_value(portrait)


class _Round(QPushButton):
    def __init__(self, field: PortraitField) -> None:
        super().__init__()
        self._field = field
        self.setAccessibleName("Portrait")
        self.setToolTip(tip("Choose a portrait"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(64, 64)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.rect().adjusted(2, 2, -2, -2)
        with QPainter(self) as painter:
            draw_avatar(painter, box, "", self._field.value, "image")
            if self.hasFocus() or self.underMouse():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.drawEllipse(box)
