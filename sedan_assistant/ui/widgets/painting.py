"""What the widgets that paint themselves share: boxes, words and pictures."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap, QPixmapCache, QStaticText

from sedan_assistant.printing.cards import art, fitted
from sedan_assistant.printing.fonts import font
from sedan_assistant.ui.theme import SMALLEST, TEXT, colours, px

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
MIDDLE = Qt.AlignmentFlag.AlignCenter.value
# For each alignment, the share of the spare width that lies before the text.
_SHARE_BEFORE = {LEFT: 0, MIDDLE: 0.5, RIGHT: 1}
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_UNCLIPPED = Qt.TextFlag.TextDontClip.value


class _Line(NamedTuple):
    text: QStaticText
    font: QFont
    width: float
    height: float


@lru_cache(maxsize=4096)
def _line(text: str, pixels: int, bold: bool, serif: bool) -> _Line:
    """Shapes a line of text once, for measuring and for drawing."""
    shaped, using = QStaticText(text), font(max(SMALLEST, pixels), bold=bold, serif=serif)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    metrics = QFontMetricsF(using)
    return _Line(shaped, using, metrics.horizontalAdvance(text), metrics.height())


def width_of(text: str, size: float = TEXT, bold: bool = False, serif: bool = False) -> int:
    return int(_line(text[:400], px(size), bold, serif).width) + 1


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
    text = " ".join(text[:700].split())
    line, width = _line(text, px(size), bold, serif), place.width()
    painter.setFont(line.font)
    painter.setPen(QColor(colour))
    if int(line.width) + 1 <= width and flags in _SHARE_BEFORE:
        left, top = place.left() + (width - line.width) * _SHARE_BEFORE[flags], place.center().y() - line.height / 2
        painter.drawStaticText(QPointF(left, top), line.text)
        return True
    if place.height() >= 2 * line.height - px(6):
        shown, flags = fitted(text, line.font, width, place.height() + px(6))[0], flags | _WRAPPED
    else:
        shown = QFontMetricsF(line.font).elidedText(text, Qt.TextElideMode.ElideRight, width)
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
