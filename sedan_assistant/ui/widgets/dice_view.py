"""Dice that look like dice, and the box that shows a roll's result."""

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.printing.cards import fitted, font
from sedan_assistant.rules.dice import Roll
from sedan_assistant.ui.theme import TEXT, colours, px
from sedan_assistant.ui.widgets.picture import LEFT, RIGHT, Picture, polygon, write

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
        for x, y in [pip for pair in _PAIRS[: face // 2] for pip in pair] + [(0, 0)] * (face % 2):
            painter.drawEllipse(QPointF(x, y) * radius * 0.45, radius * 0.16, radius * 0.16)
    else:
        outline, front = _SHAPES.get(sides, (_regular(16, 0.95), []))
        painter.drawPolygon(polygon(outline, radius))
        edge = QColor(theme.on_fill)
        edge.setAlpha(90)
        painter.setPen(QPen(edge, 1))
        painter.drawPolygon(polygon(front, radius))
        place = QRectF(-radius, -radius * (0.6 if sides == 4 else 1), radius * 2, radius * 2)
        write(
            painter,
            place,
            str(face),
            theme.on_fill,
            size=radius * (0.8 if face < 10 else 0.62 if face < 100 else 0.45),
            bold=True,
        )
    painter.restore()


def faces_of(rolls: Sequence[Roll]) -> list[tuple[int, int]]:
    return [die for roll in rolls for die in roll.thrown]


class ResultView(Picture):
    """The dice, the sum in large type, a verdict, and a line that says whose roll it was."""

    def __init__(self, height: int = 104) -> None:
        super().__init__(300, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.dice: list[tuple[int, int]] = []
        self._good = False
        self.total = self.verdict = self.caption = self._tone = ""

    def put(
        self,
        caption: str,
        rolls: Sequence[Roll] = (),
        total: str = "",
        verdict: str = "",
        tone: str = "go",
        roll: bool = False,
        good: bool = False,
    ) -> None:
        self._good = good
        shown = (faces_of(rolls), total, verdict, caption, tone)
        if roll or shown != (self.dice, self.total, self.verdict, self.caption, self._tone):
            self.dice, self.total, self.verdict, self.caption, self._tone = shown
            self.setAccessibleName(" ".join(filter(None, (caption[:300], total, verdict))))
            self.play(roll)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme = colours()
        painter.setPen(QColor(theme.line))
        painter.setBrush(QColor(theme.field))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        area = area.adjusted(px(10), px(6), -px(12), -px(6))
        if self.dice:
            area.setLeft(area.left() + self._draw_dice(painter, area) + px(12))
        upper = QRectF(area.left(), area.top(), area.width(), area.height() * 0.54 if self.total else 0)
        painter.setFont(font(px(22), bold=True))
        room = upper.width() - painter.fontMetrics().horizontalAdvance(self.verdict + " ")
        painter.setFont(font(px(38), bold=True))
        size = px(38) * min(1, room / max(1, painter.fontMetrics().horizontalAdvance(self.total)))
        write(painter, upper, self.total, flags=LEFT, size=max(size, px(TEXT)), bold=True)
        write(painter, upper, self.verdict, theme.text["go" if self._good else "event"], RIGHT, px(22), True)
        lower = area.adjusted(0, upper.height(), 0, 0)
        caption, _ = fitted(self.caption, font(px(TEXT)), lower.width(), lower.height())
        write(painter, lower, caption, theme.muted, LEFT | Qt.TextFlag.TextWordWrap.value)

    def _draw_dice(self, painter: QPainter, area: QRectF) -> float:
        """Returns the width taken. The log has the faces of any that do not fit."""
        shown = self.dice[:12]
        rows = 1 if len(shown) < 4 else 2
        columns = -(-len(shown) // rows)
        cell = min(area.height() / rows, area.width() * 0.42 / columns, px(110))
        top = area.center().y() - cell * rows / 2
        for index, (sides, face) in enumerate(shown):
            centre = QPointF(area.left() + (index % columns + 0.5) * cell, top + (index // columns + 0.5) * cell)
            tilt = (1 - self.progress) * (-80 if index % 2 else 100)
            paint_die(painter, centre, cell * 0.47 * (0.8 + 0.2 * self.progress), sides, face, self._tone, tilt)
        return cell * columns
