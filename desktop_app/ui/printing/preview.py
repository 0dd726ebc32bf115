"""The pages as they will be printed."""

from PySide6.QtCore import QBuffer, QByteArray, QMargins, Qt
from PySide6.QtGui import QPalette
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView

from desktop_app.ui import theme


class Preview(QPdfView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the pages")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPageMode(QPdfView.PageMode.MultiPage)
        self.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        self.setDocumentMargins(QMargins(14, 14, 14, 14))
        self.setPageSpacing(14)
        # A bar that came and went would change the width that the pages are fitted to, and so on for ever.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages = QPdfDocument(self)
        self.setDocument(self.pages)
        self._buffer = QBuffer(self)
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Dark, theme.colour("line"))
        self.setPalette(palette)

    def show_pdf(self, data: bytes) -> None:
        self.clear()
        self._buffer.setData(QByteArray(data))
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.pages.load(self._buffer)
        self.verticalScrollBar().setValue(0)

    def clear(self) -> None:
        self.pages.close()
        self._buffer.close()

    def fit_whole_page(self, whole: bool) -> None:
        self.setZoomMode(QPdfView.ZoomMode.FitInView if whole else QPdfView.ZoomMode.FitToWidth)
