"""PDF pages measured in millimetres, and documents laid out on them."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

from sedan_assistant.printing.cards import CENTRED
from sedan_assistant.printing.fonts import SANS, SERIF, font
from sedan_assistant.reports.pages import INK, Block, Drawing, Photo, as_html, title_of

# There are ten drawing units to the millimetre, at 254 to the inch.
MM = 10
# A thumbnail's longer side, in pixels. A document that is shown in a window uses thumbnails.
_THUMBNAIL = 420
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def local_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"


def make_pdf(title: str, paper: str, draw: Callable[[QPainter, QPdfWriter], None]) -> bytes:
    if QGuiApplication.instance() is None:
        # Fonts need an application, but no display. On Windows the offscreen platform finds none of them.
        QGuiApplication(["sedan-assistant", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Sedan Assistant")
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(round(25.4 * MM))
    painter = QPainter(writer)
    try:
        draw(painter, writer)
    finally:
        painter.end()
    # Qt maps the serif's single quotation marks to two rare letters of the same shape, which would spoil copied text.
    return bytes(buffer.data().data()).replace(b"<02BC>", b"<2019>").replace(b"<02BB>", b"<2018>")


def write(painter: QPainter, place: QRectF, text: str, using: QFont, flags: int = CENTRED, colour: str = INK) -> None:
    painter.setPen(QColor(colour))
    painter.setFont(using)
    painter.drawText(place, flags, text)


def _image(drawing: Drawing, scale: float) -> QImage:
    image = QImage(round(drawing.width * scale), round(drawing.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        # A drawing names a browser's font, which is replaced by the app's own.
        QSvgRenderer(re.sub('font-family="[^"]*"', f'font-family="{SANS}"', drawing.svg).encode()).render(painter)
    return image


def _scaled(jpeg: bytes, width: int) -> QImage:
    image = QImage.fromData(jpeg)
    return image.scaled(width, width, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=128)
def thumbnail(jpeg: bytes) -> QImage:
    return _scaled(jpeg, _THUMBNAIL)


def document(
    blocks: Sequence[Block], size: float, width: float, template: str = "pdf.html", **values: object
) -> QTextDocument:
    made = QTextDocument()
    made.setDocumentMargin(0)
    made.setUseDesignMetrics(True)
    made.setIndentWidth(size * 1.4)
    made.setDefaultFont(font(size))
    names: dict[tuple[Drawing | Photo, float], str] = {}

    def image_name(drawing: Drawing | Photo, wide: float = 0) -> str:
        return names.setdefault((drawing, wide), f"picture:{len(names)}")

    made.setHtml(
        as_html(template, blocks, size=size, width=width, serif=SERIF, sans=SANS, image_name=image_name, **values)
    )
    in_a_window = width < 2 * _THUMBNAIL
    for (drawing, wide), name in names.items():
        if isinstance(drawing, Drawing):
            # A window shrinks a picture roughly, so there a drawing is made at the size that it is shown.
            pixels = wide * QGuiApplication.primaryScreen().devicePixelRatio()
            image = _image(drawing, pixels / drawing.width if in_a_window and wide else 3)
        else:
            image = thumbnail(drawing.jpeg) if in_a_window else _scaled(drawing.jpeg, round(width / 2))
        made.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    made.setTextWidth(width)
    return made


def _keep_headings_with_their_text(text: QTextDocument) -> None:
    def page_of(block: QTextBlock, lines_down: float = 0.5) -> int:
        top = text.documentLayout().blockBoundingRect(block).top()
        line = block.layout().lineAt(0)
        return int((top + (line.y() + line.height() * lines_down if line.isValid() else 0)) // text.pageSize().height())

    block = text.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            below = block.next()
            while below.isValid() and (below.blockFormat().headingLevel() or not below.text()):
                below = below.next()
            reach = 0.5
            # A heading also keeps the first row of a table's values, not only the table's own headings.
            if below.isValid() and (table := QTextCursor(below).currentTable()) and table.rows() > 1:
                below = table.cellAt(1, 0).firstCursorPosition().block()
                # The row's padding must fit too, or it spills onto a page of its own.
                reach = 1.5
            if below.isValid() and page_of(below, reach) > page_of(block):
                moved = block.blockFormat()
                moved.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(moved)
        block = block.next()


def draw_pages(painter: QPainter, writer: QPdfWriter, text: QTextDocument, area: QRectF, numbered: bool) -> int:
    """Draws a document and returns its number of pages."""
    text.setPageSize(QSizeF(area.size()))
    if text.pageCount() > 1:
        _keep_headings_with_their_text(text)
    for page in range(text.pageCount()):
        if page:
            writer.newPage()
        painter.save()
        painter.translate(area.left(), area.top() - page * area.height())
        text.drawContents(painter, QRectF(0, page * area.height(), area.width(), area.height()))
        painter.restore()
        if numbered:
            write(painter, QRectF(area.left(), area.bottom(), area.width(), 12 * MM), str(page + 1), font(3 * MM))
    return text.pageCount()


def report_pdf(blocks: Sequence[Block], paper: str = "a4") -> bytes:
    def draw(painter: QPainter, writer: QPdfWriter) -> None:
        area = QRectF(0, 0, writer.width(), writer.height()).adjusted(18 * MM, 16 * MM, -18 * MM, -20 * MM)
        draw_pages(painter, writer, document(blocks, 3.4 * MM, area.width()), area, numbered=True)

    return make_pdf(title_of(blocks), paper, draw)
