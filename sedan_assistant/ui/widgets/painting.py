"""What the widgets that paint themselves share: boxes, words and pictures."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap, QPixmapCache

from sedan_assistant.printing.cards import art, fitted
from sedan_assistant.printing.fonts import font
from sedan_assistant.ui.theme import SMALLEST, TEXT, colours, px

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
MIDDLE = Qt.AlignmentFlag.AlignCenter.value
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_UNCLIPPED = Qt.TextFlag.TextDontClip.value


def type_of(size: float = TEXT, bold: bool = False, serif: bool = False) -> QFont:
    return font(max(SMALLEST, px(size)), bold=bold, serif=serif)


@lru_cache(maxsize=4096)
def _advance(text: str, pixels: int, bold: bool, serif: bool) -> float:
    return QFontMetricsF(font(pixels, bold=bold, serif=serif)).horizontalAdvance(text)


def width_of(text: str, size: float = TEXT, bold: bool = False, serif: bool = False) -> int:
    return int(_advance(text[:400], max(SMALLEST, px(size)), bold, serif)) + 1


def letter(
    painter: QPainter,
    place: QRectF,
    text: str,
    colour: str,
    size: float = TEXT,
    flags: int = LEFT,
    *,
    bold: bool = False,
    serif: bool = False,
) -> bool:
    """Draws text, wrapped if too wide but never shrunk. Returns whether all of it fitted."""
    using, shown = type_of(size, bold, serif), " ".join(text[:700].split())
    text = shown
    if width_of(text, size, bold, serif) > place.width():
        metrics = QFontMetricsF(using)
        if place.height() >= 2 * metrics.height() - px(6):
            shown, flags = fitted(text, using, place.width(), place.height() + px(6))[0], flags | _WRAPPED
        else:
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, place.width())
    painter.setFont(using)
    painter.setPen(QColor(colour))
    painter.drawText(place, flags | _UNCLIPPED, shown)
    return shown == text


def paint_box(
    painter: QPainter,
    area: QRectF,
    fill: str,
    edge: str = "",
    width: float = 1,
    radius: float = 8,
    dashed: bool = False,
) -> None:
    style = Qt.PenStyle.NoPen if not edge else Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    inset = width / 2 if edge else 0
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(edge), width, style))
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), px(radius), px(radius))


def paint_panel(painter: QPainter, area: QRect, dirty: QRect, fill: str) -> None:
    """Paints a panel's background. It skips the corners where `dirty` is well inside, as in most repaints."""
    if area.adjusted(px(4), px(4), -px(4), -px(4)).contains(dirty):
        painter.fillRect(dirty, QColor(fill))
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_box(painter, QRectF(area), fill, colours().edge, radius=10)


def paint_art(painter: QPainter, room: QRectF, name: str, ink: str, paper: str, mirrored: bool = False) -> QRectF:
    drawing, ratio = art(name, ink, paper), painter.device().devicePixelRatioF() * ceil(painter.transform().m22())
    size = (
        drawing.defaultSize().scaled(room.size().toSize(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    )
    key, picture = f"{name} {ink} {paper} {size.width()} {ratio} {mirrored}", QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(size * ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            own.setRenderHint(QPainter.RenderHint.Antialiasing)
            if mirrored:
                own.translate(picture.width(), 0)
                own.scale(-1, 1)
            drawing.render(own, QRectF(picture.rect()))
        picture.setDevicePixelRatio(ratio)
        QPixmapCache.insert(key, picture)
    left, top = round(room.center().x() - size.width() / 2), round(room.center().y() - size.height() / 2)
    painter.drawPixmap(left, top, picture)
    return QRectF(left, top, size.width(), size.height())
