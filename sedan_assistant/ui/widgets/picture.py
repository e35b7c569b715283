from PySide6.QtCore import QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLabel, QWidget

from sedan_assistant.ui.widgets.layout import LeastSize


def polygon(points: list[tuple[float, float]], scale: float = 1) -> QPolygonF:
    return QPolygonF([QPointF(x * scale, y * scale) for x, y in points])


class Motion:
    """A widget's short animation. The widget paints the true result from the first frame."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        # The progress runs from 0 to 1 while the animation plays.
        self.progress = 1.0
        self._animation = QVariantAnimation(widget, startValue=0.0, endValue=1.0, duration=220)
        self._animation.valueChanged.connect(self._advance)

    def play(self, wanted: bool) -> None:
        self._animation.stop()
        self.progress = 0.0 if wanted else 1.0
        if wanted:
            self._animation.start()
        self._widget.update()

    def _advance(self, progress: float) -> None:
        self.progress = 1 - (1 - progress) ** 3
        self._widget.update()


class Picture(LeastSize, QLabel):
    """A painted widget. It is a QLabel, so that screen readers read out its accessible name."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.least = (width, height)
        # Whether the last painting cut nothing short.
        self.whole = True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(self.contentsRect()))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError
