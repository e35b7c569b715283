"""The Panzer Scare's two measurements."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sedan_assistant.ui.theme import TEXT, colours
from sedan_assistant.ui.widgets.lettering import take_any_room
from sedan_assistant.ui.widgets.picture import LEFT, Picture, polygon, write

_WIDTH, _HEIGHT = 520, 150


class Diagram(Picture):
    """Drawn on a fixed sheet that is scaled to fit."""

    def __init__(self) -> None:
        super().__init__(0, 0)
        take_any_room(self)
        self.length = ""

    def put(self, length: str, description: str) -> None:
        self.length = length
        self.setAccessibleName(f"Diagram. {description}")
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        scale = min(area.width() / _WIDTH, area.height() / _HEIGHT)
        painter.translate((area.width() - _WIDTH * scale) / 2, 0)
        painter.scale(scale, scale)
        self.sketch(painter)

    def sketch(self, painter: QPainter) -> None:
        raise NotImplementedError


def _label(painter: QPainter, x: float, y: float, text: str, tone: str = "") -> None:
    write(painter, QRectF(x, y - 12, 240, 24), text, colours().text.get(tone, ""), LEFT, TEXT, bool(tone))


def _stand(painter: QPainter, x: float, y: float, tone: str = "french", solid: bool = True) -> None:
    """Crossed for Foot and oval for armour, as on a staff map."""
    theme, base = colours(), QRectF(x - 16, y - 10, 32, 20)
    painter.setPen(QPen(QColor(theme.text[tone]), 1.5))
    painter.setBrush(QColor(theme.fill[tone] if solid else theme.panel))
    painter.drawRect(base)
    painter.setPen(QPen(QColor(theme.on_fill if solid else theme.text[tone]), 1.2))
    if tone == "german":
        painter.drawRoundedRect(base.adjusted(5, 5, -5, -5), 5, 5)
    else:
        painter.drawLines([QLineF(base.topLeft(), base.bottomRight()), QLineF(base.topRight(), base.bottomLeft())])


def _arrow(painter: QPainter, start: QPointF, end: QPointF, colour: str, both: bool = False) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(QColor(colour))
    painter.drawLine(start, end)
    for tail, tip in ((start, end), (end, start)) if both else ((start, end),):
        painter.save()
        painter.translate(tip)
        painter.rotate(-QLineF(tail, tip).angle())
        painter.drawPolygon(polygon([(-1, 0), (-8, 3), (-8, -3)]))
        painter.restore()


class RadiusDiagram(Diagram):
    def sketch(self, painter: QPainter) -> None:
        theme = colours()
        painter.setPen(QPen(QColor(theme.text["event"]), 2, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(theme.field))
        # Measured from the base's edge, so the reach is the base grown by the radius.
        painter.drawRoundedRect(QRectF(110, 2, 158, 146), 63, 63)
        _stand(painter, 189, 75)
        _stand(painter, 189, 52, "german")
        _stand(painter, 180, 122)
        _stand(painter, 256, 122)
        _stand(painter, 50, 52, solid=False)
        _arrow(painter, QPointF(205, 75), QPointF(268, 75), theme.text["event"], both=True)
        _label(painter, 278, 75, self.length, "event")
        _label(painter, 278, 24, "from the assaulted unit,")
        _label(painter, 278, 46, "base edge to base edge")
        _label(painter, 284, 122, "any part in: it tests")
        _label(painter, 4, 80, "out: no test")


class EdgeDiagram(Diagram):
    def sketch(self, painter: QPainter) -> None:
        theme = colours()
        painter.fillRect(QRectF(0, 70, _WIDTH, 54), QColor(theme.field))
        painter.setPen(QPen(QColor(theme.text["event"]), 2, Qt.PenStyle.DashLine))
        painter.drawLine(0, 70, _WIDTH, 70)
        painter.fillRect(QRectF(0, 124, _WIDTH, 26), QColor(theme.fill["french"]))
        write(painter, QRectF(0, 124, _WIDTH, 26), "French table edge", theme.on_fill, size=TEXT, bold=True)
        _arrow(painter, QPointF(14, 70), QPointF(14, 124), theme.text["event"], both=True)
        _label(painter, 26, 97, self.length, "event")
        _stand(painter, 190, 12, solid=False)
        _arrow(painter, QPointF(190, 24), QPointF(190, 48), theme.ink)
        _stand(painter, 190, 60)
        _label(painter, 216, 34, "panics: goes to the line")
        _stand(painter, 280, 98)
        _label(painter, 304, 98, "nearer already: stays")
