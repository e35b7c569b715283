from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sedan_assistant.printing.fonts import font
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.picture import polygon

Points = list[tuple[float, float]]
_PAIRS = ([(-1, 1), (1, -1)], [(-1, -1), (1, 1)], [(-1, 0), (1, 0)])


def _regular(corners: int, radius: float) -> Points:
    return [(radius * sin(2 * pi * n / corners), -radius * cos(2 * pi * n / corners)) for n in range(corners)]


# Each die's outline, and the face that shows the number.
_SHAPES: dict[int, tuple[Points, Points]] = {
    4: ([(0, -1), (1, 0.8), (-1, 0.8)], []),
    8: (_regular(6, 1), _regular(3, 1)),
    10: (
        [(0, -1), (0.98, -0.15), (0.98, 0.3), (0, 1), (-0.98, 0.3), (-0.98, -0.15)],
        [(0, -1), (0.62, 0.3), (0, 0.65), (-0.62, 0.3)],
    ),
    12: (_regular(10, 1), _regular(5, 0.72)),
    20: (_regular(6, 1), _regular(3, 0.8)),
}


def paint_die(
    painter: QPainter, centre: QPointF, radius: float, sides: int, face: int, tone: str, tilt: float = 0
) -> None:
    theme = colours()
    painter.save()
    painter.translate(centre)
    painter.rotate(tilt)
    painter.setBrush(QColor(theme.fill[tone]))
    painter.setPen(QPen(QColor(theme.text[tone]), 1.5))
    if sides == 6:
        painter.drawRoundedRect(
            QRectF(-radius * 0.85, -radius * 0.85, radius * 1.7, radius * 1.7), radius / 4, radius / 4
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.on_fill))
        for x, y in [pip for pair in _PAIRS[: face // 2] for pip in pair] + ([(0, 0)] if face % 2 else []):
            painter.drawEllipse(QPointF(x, y) * radius * 0.45, radius * 0.16, radius * 0.16)
    else:
        outline, front = _SHAPES.get(sides, (_regular(16, 0.95), []))
        painter.drawPolygon(polygon(outline, radius))
        edge = QColor(theme.on_fill)
        edge.setAlpha(90)
        painter.setPen(QPen(edge, 1))
        painter.drawPolygon(polygon(front, radius))
        place = QRectF(-radius, -radius * (0.6 if sides == 4 else 1), radius * 2, radius * 2)
        painter.setPen(QColor(theme.on_fill))
        painter.setFont(font(radius * (0.8 if face < 10 else 0.62 if face < 100 else 0.45), bold=True))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(face))
    painter.restore()
