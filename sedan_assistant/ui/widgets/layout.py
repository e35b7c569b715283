"""Rows, columns, and a layout that wraps."""

from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

from sedan_assistant.ui.theme import px

GAP = 8
# A widget or layout, one with its stretch, or None for empty space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], margin: int, gap: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, gap)


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


class LeastSize:
    """Makes a widget ask for the width and height in `least`, which follow the zoom, and accept no less."""

    least: tuple[int, int]

    def sizeHint(self) -> QSize:
        return QSize(*map(px, self.least))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Scroller(LeastSize, QScrollArea):
    """Asks for little room, and scrolls whatever does not fit."""

    def __init__(self, layout: QLayout, least: int = 60, width: int = 100) -> None:
        super().__init__()
        self.least = (width, least)
        self.inner = holding(layout)
        self.setWidget(self.inner)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.inner.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setAccessibleName("More to read. The arrow keys scroll it.")

    def reveal(self, widget: QWidget) -> None:
        """Scroll a widget into view, and its top first if it is too tall."""
        bar = self.verticalScrollBar()

        def scroll() -> None:
            top = widget.mapTo(self.inner, QPoint()).y()
            bar.setValue(min(top - GAP, max(bar.value(), top + widget.height() + GAP - self.viewport().height())))

        if bar.maximum():
            scroll()
            # Scrolls again once the layout has caught up with the change.
            QTimer.singleShot(30, widget, scroll)


class Flow(QLayout):
    """Wraps its items like words. With `fill` each line is stretched; or spare room goes before `spread`."""

    def __init__(self, *widgets: QWidget, fill: bool = False, gap: int = GAP, spread: QWidget | None = None) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._fill, self._gap, self._spread = fill, gap, spread
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return sum(max(size.height() for _, size in line) + self._gap for line in lines) - self._gap * bool(lines)

    def minimumSize(self) -> QSize:
        sizes = [size for _, size in self._visible()] or [QSize(0, 0)]
        return QSize(max(size.width() for size in sizes), max(size.height() for size in sizes))

    def sizeHint(self) -> QSize:
        width = sum(size.width() + self._gap for _, size in self._visible()) - self._gap
        return QSize(max(0, width), self.minimumSize().height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        top = rect.top()
        for line in self._lines(rect.width()):
            height = max(size.height() for _, size in line)
            spare = max(0, rect.width() + self._gap - sum(size.width() + self._gap for _, size in line))
            left = rect.left()
            for item, size in line:
                width = size.width() + (spare // len(line) if self._fill else 0)
                if self._spread is not None and item.widget() is self._spread and left > rect.left():
                    left += spare
                item.setGeometry(QRect(left, top, width, height))
                left += width + self._gap
            top += height + self._gap

    def _visible(self) -> list[tuple[QLayoutItem, QSize]]:
        return [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, QSize]]]:
        lines: list[list[tuple[QLayoutItem, QSize]]] = []
        used = width
        for item, size in self._visible():
            if used + size.width() > width or not lines:
                lines.append([])
                used = 0
            lines[-1].append((item, size))
            used += size.width() + self._gap
        if self._fill and len(lines) > 1:
            # The lines are balanced, since four and four looks deliberate and seven and one does not.
            items = self._visible()
            each = -(-len(items) // len(lines))
            even = [items[start : start + each] for start in range(0, len(items), each)]
            if all(sum(size.width() + self._gap for _, size in line) - self._gap <= width for line in even):
                return even
        return lines


def order_tab_stops(window: QWidget) -> None:
    """Orders the Tab stops by the widget tree. Qt uses the order of creation, and many widgets are made late."""
    for area in window.findChildren(Scroller):
        # What is out of sight may be text, which Tab alone would never scroll to.
        scrolls = area.verticalScrollBar().maximum() > 0
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
    stops = [
        widget
        for widget in window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.window() is window
        and widget.focusProxy() is None
    ]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
