"""The Panzer Scare's two measurements, drawn with the stands' own pictures."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sedan_assistant.ui.theme import LARGE, SMALL, colours, px
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_art, paint_box
from sedan_assistant.ui.widgets.picture import polygon

_FOOT, _GUN, _TANK = "units/foot-french", "units/gun", "units/pzkpfw-iii"


def _arrow(painter: QPainter, start: QPointF, end: QPointF, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), px(2)))
    painter.setBrush(QColor(colour))
    painter.drawLine(start, end)
    for tail, tip in ((start, end), (end, start)):
        painter.save()
        painter.translate(tip)
        painter.rotate(-QLineF(tail, tip).angle())
        painter.drawPolygon(polygon([(-1, 0), (-8, 3), (-8, -3)], px(100) / 100))
        painter.restore()


def _stand(painter: QPainter, centre: QPointF, wide: float, art: str, colour: str, paper: str) -> QRectF:
    room = QRectF(0, 0, wide, wide / 2)
    room.moveCenter(centre)
    return paint_art(painter, room, art, colour, paper, art != _TANK)


def paint_circle(painter: QPainter, area: QRectF, length: str, art: str) -> None:
    theme, radius = colours(), min(area.height() / 2 - 2, (area.width() - px(170)) / 2)
    centre, french, red = (
        QPointF(area.center().x() - px(83), area.center().y()),
        theme.text["french"],
        theme.text["event"],
    )
    painter.setPen(QPen(QColor(red), px(2), Qt.PenStyle.DashLine))
    painter.setBrush(QColor(theme.warning))
    painter.drawEllipse(centre, radius, radius)
    base = _stand(painter, centre, radius * 0.8, art, french, theme.warning)
    _stand(painter, centre + QPointF(0, -radius * 0.5), radius * 0.7, _TANK, theme.text["german"], theme.warning)
    _stand(painter, centre + QPointF(radius * 0.62, radius * 0.66), radius * 0.62, _GUN, french, theme.warning)
    _arrow(painter, QPointF(base.right() - base.width() * 0.1, centre.y()), centre + QPointF(radius, 0), red)
    words = QRectF(
        centre.x() + radius + px(10), centre.y() - px(14), area.right() - centre.x() - radius - px(10), px(28)
    )
    letter(painter, words, length, red, LARGE, bold=True)
    if radius > px(50):
        letter(painter, words.translated(0, px(22)), "Our ruling: edge to edge", theme.muted, SMALL)
        letter(
            painter, words.translated(0, max(px(42), radius * 0.7)), "Any part inside: it tests.", theme.muted, SMALL
        )


def paint_edge(painter: QPainter, area: QRectF, length: str, art: str) -> None:
    theme, high = colours(), min(area.height(), px(130))
    area = QRectF(area.left(), area.center().y() - high / 2, area.width(), high)
    edge = QRectF(area.left(), area.bottom() - px(20), area.width(), px(20))
    line, red, french = area.top() + (high - px(20)) * 0.52, theme.text["event"], theme.text["french"]
    paint_box(painter, QRectF(QPointF(area.left(), line), edge.topRight()), theme.warning, radius=0)
    paint_box(painter, edge, theme.fill["french"], radius=0)
    letter(painter, edge, "French table edge", theme.on_fill, SMALL, MIDDLE, bold=True)
    painter.setPen(QPen(QColor(red), px(2), Qt.PenStyle.DashLine))
    painter.drawLine(QPointF(area.left(), line), QPointF(area.right(), line))
    _arrow(painter, QPointF(area.left() + px(12), line), QPointF(area.left() + px(12), edge.top()), red)
    below = QRectF(area.left() + px(24), line, area.width() * 0.36, edge.top() - line)
    letter(painter, below, length, red, LARGE, bold=True)
    tall, left = line - area.top(), area.left() + area.width() * 0.36
    stand = _stand(painter, QPointF(left - tall, line - tall / 2), tall * 2, art, french, theme.panel)
    letter(
        painter,
        QRectF(stand.right() + px(6), area.top(), area.right() - stand.right(), tall),
        "Put it on this line.",
        theme.ink,
        SMALL,
    )
    letter(
        painter,
        QRectF(left + px(6), line, area.right() - left - px(6), below.height()),
        "Our ruling: if nearer already, it stays.",
        theme.muted,
        SMALL,
    )
