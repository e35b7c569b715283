"""A plain hex grid centred on Paris. It draws no geography."""

from math import cos, pi, sin, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.dyle import paris
from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import PARIS, Hex
from sedan_assistant.dyle.sketch import sketch_radius, sketched_line
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports.dyle_sentences import MARK_NAMES
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.picture import Picture, polygon, write
from sedan_assistant.ui.widgets.text import announce

SIGNS = {"mechanized": "M", "allied": "A", "impassable": "✕"}
_CORNERS = [(sin(pi * n / 3), cos(pi * n / 3)) for n in range(6)]


class HexGrid(Picture):
    # The hexes of one click or one drag.
    marked = Signal(list)
    cursor_moved = Signal()

    def __init__(self, book: DyleBook) -> None:
        super().__init__(480, 420)
        self._book, self._state = book, DyleState()
        radius = self._radius = sketch_radius(book)
        span = range(-radius, radius + 1)
        self._hexes = [(q, r) for q in span for r in span if paris.distance((q, r)) <= radius]
        self._stroke: list[Hex] = []
        self._pointer = QPointF()
        self.line: list[Hex] = []
        self.at: Hex = PARIS
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Hex grid. The arrow keys move, and Space marks a hex.")

    def put(self, state: DyleState) -> None:
        self._state = state
        book = self._book
        line = sketched_line(book, state)
        self.line = (sketched_line(book, state, book.reach * 4) if line is None else line) or []
        self.update()

    def _side(self) -> float:
        return min((self.width() - 8) / sqrt(3) / (2 * self._radius + 1), (self.height() - 8) / (3 * self._radius + 2))

    def centre(self, place: Hex) -> QPointF:
        side = self._side()
        return QPointF(
            self.width() / 2 + side * sqrt(3) * (place[0] + place[1] / 2), self.height() / 2 + side * 1.5 * place[1]
        )

    def _hex_at(self, point: QPointF) -> Hex | None:
        r = (point.y() - self.height() / 2) / (1.5 * self._side())
        near = (round((point.x() - self.width() / 2) / (sqrt(3) * self._side()) - r / 2), round(r))
        gaps = {place: self.centre(place) - point for place in (near, *paris.neighbours(near))}
        place = min(gaps, key=lambda place: QPointF.dotProduct(gaps[place], gaps[place]))
        return place if paris.distance(place) <= self._radius else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stroke, self._pointer = [], event.position()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A quick drag skips hexes, and would leave gaps in a screen.
        start, way, self._pointer = self._pointer, event.position() - self._pointer, event.position()
        steps = 1 + int(way.manhattanLength() * 3 / self._side())
        for step in range(1, steps + 1) if event.buttons() & Qt.MouseButton.LeftButton else ():
            if (place := self._hex_at(start + way * step / steps)) is not None and place not in self._stroke:
                self._stroke.append(place)
                self.at = place
                self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._stroke = self._stroke, []
        if stroke:
            self.marked.emit(stroke)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (q, r), key = self.at, Qt.Key
        # Up and down zigzag, so as to keep to one column.
        moves: dict[int, Hex] = {
            key.Key_Left: (q - 1, r),
            key.Key_Right: (q + 1, r),
            key.Key_Up: (q + 1 - r % 2, r - 1),
            key.Key_Down: (q - r % 2, r + 1),
        }
        if (place := moves.get(event.key())) is not None:
            self.at = place if paris.distance(place) <= self._radius else self.at
            mark = dict(self._state.sketch).get(self.at, "")
            announce(self, f"{self.at[0]}, {self.at[1]}: {paris.distance(self.at)} from Paris. {MARK_NAMES[mark]}.")
            self.cursor_moved.emit()
            self.update()
        elif event.key() in (key.Key_Space, key.Key_Return, key.Key_Enter):
            if not event.isAutoRepeat():
                self.marked.emit([self.at])
        else:
            event.ignore()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, side, state, reach = colours(), self._side(), self._state, self._book.reach
        shape, marks = polygon(_CORNERS, side), dict(state.sketch)

        def fill(places: list[Hex], brush: QBrush, pen: QPen) -> None:
            painter.setBrush(brush)
            painter.setPen(pen)
            for place in places:
                painter.drawPolygon(shape.translated(self.centre(place)))

        edge = QPen(QColor(theme.border), 0.5)
        fill([h for h in self._hexes if paris.distance(h) <= reach], QBrush(QColor(theme.field)), edge)
        fill([h for h in self._hexes if paris.distance(h) > reach], QBrush(QColor(theme.window)), edge)
        zones = paris.held(state.marked("allied"), state.unit_in_paris_blocks)
        hatch = QBrush(QColor(theme.text["french"]), Qt.BrushStyle.BDiagPattern)
        fill([h for h in zones if paris.distance(h) <= self._radius], hatch, QPen(QColor(theme.text["french"]), 1))
        for mark, tone in (
            ("allied", theme.fill["french"]),
            ("mechanized", theme.fill["german"]),
            ("impassable", theme.window),
        ):
            fill([h for h in marks if marks[h] == mark], QBrush(QColor(tone)), QPen(QColor(theme.ink), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.ink), 2, Qt.PenStyle.DashLine))
        rim = [
            self.centre(PARIS) + (self.centre(step) - self.centre(PARIS)) * (reach + 0.5)
            for step in paris.neighbours(PARIS)
        ]
        painter.drawPolygon(QPolygonF(rim))
        self._draw_line(painter, side)
        for place, sign in ({place: SIGNS[mark] for place, mark in marks.items()} | {PARIS: "★"}).items():
            colour = theme.on_fill if marks.get(place) in ("mechanized", "allied") else theme.ink
            box = QRectF(self.centre(place) - QPointF(side, side), self.centre(place) + QPointF(side, side))
            write(painter, box, sign, colour, size=side * (1.7 if sign == "★" else 1.3), bold=True)
        fill([*self._stroke, *[self.at] * self.hasFocus()], QBrush(), QPen(QColor(theme.focus), 3))

    def _draw_line(self, painter: QPainter, side: float) -> None:
        if self.line:
            start = next(h for h in paris.neighbours(self.line[0]) if h in self._state.marked("mechanized"))
            style = Qt.PenStyle.SolidLine if len(self.line) <= self._book.reach else Qt.PenStyle.DotLine
            painter.setPen(QPen(QColor(colours().text["event"]), side / 3, style, Qt.PenCapStyle.RoundCap))
            points = [self.centre(place) for place in self.line]
            painter.drawPolyline(QPolygonF([(self.centre(start) + points[0]) / 2, *points]))
