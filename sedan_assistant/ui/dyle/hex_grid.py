"""A plain hex grid centred on Paris. It draws no geography."""

from math import sqrt

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.dyle import paris
from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import PARIS, Hex
from sedan_assistant.dyle.sketch import sketch_radius
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports import dyle_sketch
from sedan_assistant.reports.dyle_sentences import MARK_NAMES
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.picture import Picture, polygon
from sedan_assistant.ui.widgets.speech import announce

_LARGE = (1640, 1430)


class HexGrid(Picture):
    # The hexes of one click or one drag.
    marked = Signal(list)
    cursor_moved = Signal()

    def __init__(self, book: DyleBook) -> None:
        super().__init__(*_LARGE)
        self._book, self._state = book, DyleState()
        self._radius, self._box = sketch_radius(book), dyle_sketch.whole_box(book)
        self._drawn: tuple[DyleState, dyle_sketch.Palette, QSvgRenderer] | None = None
        self.large = False
        self._stroke: list[Hex] = []
        self._pointer = QPointF()
        self.at: Hex = PARIS
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Hex grid. The arrow keys move, and Space marks a hex.")

    def put(self, state: DyleState) -> None:
        self._state = state
        self.update()

    def sizeHint(self) -> QSize:
        # Small hexes fit whatever room there is, so large text cannot push a side out of sight.
        return super().sizeHint() if self.large else QSize(240, 200)

    def _scale(self) -> float:
        return min(self.width() / self._box[2], self.height() / self._box[3])

    def _side(self) -> float:
        return dyle_sketch.SIDE * self._scale()

    def centre(self, place: Hex) -> QPointF:
        return QPointF(self.width() / 2, self.height() / 2) + QPointF(*dyle_sketch.centre(place)) * self._scale()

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

    def _renderer(self) -> QSvgRenderer:
        """Returns the sketch's renderer. It is cached, since a drag repaints at every hex."""
        theme = colours()
        paint = dyle_sketch.Palette(
            ink=theme.ink,
            edge=theme.border,
            near=theme.field,
            far=theme.window,
            zone=theme.text["french"],
            allied=theme.fill["french"],
            mechanized=theme.fill["german"],
            line=theme.fill["event"],
            on_fill=theme.on_fill,
        )
        if self._drawn is None or self._drawn[:2] != (self._state, paint):
            svg = dyle_sketch.sketch_svg(self._book, self._state, self._box, paint, self.font().family())
            self._drawn = (self._state, paint, QSvgRenderer(svg.encode()))
        return self._drawn[2]

    def draw(self, painter: QPainter, area: QRectF) -> None:
        scale = self._scale()
        self._renderer().render(painter, QRectF(*(n * scale for n in self._box)).translated(self.centre(PARIS)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours().focus), 3))
        for place in [*self._stroke, *([self.at] if self.hasFocus() else [])]:
            painter.drawPolygon(polygon(dyle_sketch.CORNERS, scale).translated(self.centre(place)))
