"""Drawings become a PDF."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from math import ceil
from threading import Lock

from msgspec import Struct
from PIL import Image, ImageOps
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from desktop_app.core import limits
from desktop_app.printing.drawing import INCH, SMALL, Backdrop, Drawing, Pen, Spot, Type
from desktop_app.printing.fonts import STAND_IN, shaped

rl_config.useA85 = 0  # spelling the streams out in ASCII is slow, and makes the file a quarter larger
_PORTRAIT_DPI = 300
_MAP_DPI = 200
_ONE_AT_A_TIME = Lock()  # ReportLab's fonts are shared, and each keeps a position in its file


class Page(Drawing):
    def __init__(self, width: float, height: float) -> None:
        super().__init__(height)
        self.width = width


class Pdf(Struct, frozen=True):
    title: str
    data: bytes
    warnings: tuple[str, ...]


def pdf_of(title: str, pages: Iterable[Page], each_page: Callable[[], None]) -> Pdf:
    with _ONE_AT_A_TIME:
        printer = _Printer(title)
        for page in pages:
            printer.print(page)
            each_page()
        printer.canvas.save()
        return Pdf(title, printer.file.getvalue(), printer.warnings())


class _Printer:
    def __init__(self, title: str) -> None:
        # Left to itself, the canvas starts in Helvetica, which would be the one font not embedded.
        first_font = shaped(" ", SMALL.face).runs[0][0]
        self.file = BytesIO()
        self.canvas = Canvas(self.file, initialFontName=first_font, lang="en")  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Tiltyard")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._missing: dict[str, None] = {}
        self._portraits: dict[tuple[bytes, float], ImageReader | None] = {}
        self._maps: dict[bytes, Image.Image] = {}
        self._pen: Pen | None = None

    def warnings(self) -> tuple[str, ...]:
        found = []
        if self._missing:
            named = [f"{c if c.isprintable() else ''} (U+{ord(c):04X})".strip() for c in self._missing]
            more = f" and {len(named) - 8} more" if len(named) > 8 else ""
            found.append(f"The fonts lack {', '.join(named[:8])}{more}; each prints as {STAND_IN}.")
        if None in self._portraits.values():
            found.append("A portrait is not a PNG or JPEG that can be read; its frame is left empty.")
        return tuple(found)

    def print(self, page: Page) -> None:
        canvas, parts = self.canvas, list(placed(page, 0, page.height))
        canvas.setPageSize((page.width, page.height))
        self._pen = None
        for left, top, part in parts:
            for x, y, side, image in part.pictures:
                self._portrait(left + x, top - y - side, side, image)
            for x, y, backdrop in part.backdrops:
                self._backdrop(left + x, top - y, backdrop)
        for left, top, part in parts:
            for x, y, width, height, pen in part.boxes:
                self._take_up(pen)
                canvas.rect(left + x, top - y - height, width, height, pen.width > 0, pen.fill is not None)
        for left, top, part in parts:
            for spots, closed, pen in part.paths:
                self._path([(left + x, top - y) for x, y in spots], closed, pen)
        self._letter((left + x, top - y, t, s) for left, top, part in parts for x, y, t, s in part.texts)
        canvas.showPage()

    def _portrait(self, x: float, y: float, side: float, image: bytes) -> None:
        if (image, side) not in self._portraits:
            self._portraits[image, side] = _square(image, round(side / INCH * _PORTRAIT_DPI))
        if portrait := self._portraits[image, side]:
            self.canvas.drawImage(portrait, x, y, side, side)

    def _backdrop(self, left: float, top: float, backdrop: Backdrop) -> None:
        """Each page holds only its own part of the picture."""
        picture, (west, north, east, south), scale = backdrop
        if picture.image not in self._maps:
            self._maps[picture.image] = _on_white(Image.open(BytesIO(picture.image)))
        whole = self._maps[picture.image]
        (x, y), pixels = picture.at, whole.width / picture.feet  # to a foot
        box = (
            max(0, (west - x) * pixels),
            max(0, (north - y) * pixels),
            min(whole.width, (east - x) * pixels),
            min(whole.height, (south - y) * pixels),
        )
        width, height = ((box[index + 2] - box[index]) / pixels * scale for index in (0, 1))
        if min(width, height) > 0:
            dots = min(pixels / scale, _MAP_DPI / INCH)  # to a point
            part = whole.resize((ceil(width * dots), ceil(height * dots)), box=box)
            left += (x + box[0] / pixels - west) * scale
            top -= (y + box[1] / pixels - north) * scale
            self.canvas.drawImage(_as_jpeg(part), left, top - height, width, height)

    def _path(self, spots: list[Spot], closed: bool, pen: Pen) -> None:
        self._take_up(pen)
        path = self.canvas.beginPath()
        path.moveTo(*spots[0])
        for spot in spots[1:]:
            path.lineTo(*spot)
        if closed:
            path.close()
        self.canvas.drawPath(path, pen.width > 0, pen.fill is not None)

    def _take_up(self, pen: Pen) -> None:
        if pen != self._pen:
            self._pen = pen
            if pen.width:
                self.canvas.setLineWidth(pen.width)
                self.canvas.setStrokeGray(pen.grey)
                self.canvas.setDash(list(pen.dash))
            if pen.fill is not None:
                self.canvas.setFillGray(pen.fill)

    def _letter(self, texts: Iterable[tuple[float, float, str, Type]]) -> None:
        writing = self.canvas.beginText()
        font, grey = None, None
        for x, y, text, style in texts:
            line = shaped(text, style.face)
            self._missing.update(dict.fromkeys(line.missing))
            if style.grey != grey:
                writing.setFillGray(grey := style.grey)
            writing.setTextOrigin(x, y)
            for file, run in line.runs:
                if (file, style.size) != font:
                    writing.setFont(*(font := (file, style.size)))
                writing.textOut(run)
        self.canvas.drawText(writing)


def placed(drawing: Drawing, left: float, top: float) -> Iterator[tuple[float, float, Drawing]]:
    """Every part with its top left corner, in the PDF's own terms, where y runs up the page."""
    yield left, top, drawing
    for x, y, part in drawing.parts:
        yield from placed(part, left + x, top - y)


def _square(image: bytes, pixels: int) -> ImageReader | None:
    """The portrait cropped to a square, a little above its middle, where a face usually is."""
    try:
        opened = Image.open(BytesIO(image), formats=("PNG", "JPEG"))
        if opened.width * opened.height > limits.PORTRAIT_PIXELS:
            return None
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return _as_jpeg(_on_white(ImageOps.fit(upright, (pixels, pixels), centering=(0.5, 0.25))))


def _on_white(image: Image.Image) -> Image.Image:
    upright = ImageOps.exif_transpose(image)
    if not upright.has_transparency_data:
        return upright.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA")).convert(
        "RGB"
    )


def _as_jpeg(image: Image.Image) -> ImageReader:
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=92)
    jpeg.seek(0)
    return ImageReader(jpeg)
