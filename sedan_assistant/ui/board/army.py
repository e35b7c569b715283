"""One side: its heading with the Cpts, and its tiles."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from sedan_assistant.ui.board.controls import OfferButton, cells, place
from sedan_assistant.ui.theme import SMALL, TITLE, colours, px
from sedan_assistant.ui.widgets import Button
from sedan_assistant.ui.widgets.icons import Icon
from sedan_assistant.ui.widgets.painting import letter, paint_box, paint_panel, width_of
from sedan_assistant.ui.widgets.tile_painting import USUAL_HEIGHT, USUAL_WIDTH, menu_place, paint_tile
from sedan_assistant.views.board import TileMark, TileView
from sedan_assistant.views.offers import Offer
from sedan_assistant.views.screen import ArmyView

_LONG_PRESS_MS = 550
_DENSEST = (96, 44)
_NO_MARK = TileMark()


class Tile(OfferButton):
    def __init__(self, sheet: QWidget, view: TileView, reveal: Callable[[QWidget], object]) -> None:
        super().__init__(sheet, "tile")
        self.view, self.mark, self.idle, self._reveal = view, _NO_MARK, False, reveal
        self._on_tag = False
        self._held = QTimer(self, singleShot=True, interval=_LONG_PRESS_MS)
        self._held.timeout.connect(self._held_down)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover, False)
        self._name_it()

    def show_as(self, view: TileView, mark: TileMark, idle: bool) -> None:
        if (view, mark, idle) != (self.view, self.mark, self.idle):
            self.view, self.mark, self.idle = view, mark, idle
            self._name_it()
            self.update()

    def _name_it(self) -> None:
        self.offer = Offer(self.view.name, self.view.does, other=self.view.menu)
        if self.view.fired != bool(self.toolTip()):
            self.setToolTip("The tick says that it has fired this turn." if self.view.fired else "")
        self.setAccessibleName(", ".join(filter(None, (self.view.spoken, self.mark.spoken))))

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        return paint_tile(painter, area, self.view, self.mark, self.idle)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            # While a page picks from the tiles, a tap anywhere on a lit tile picks it.
            self._on_tag = menu_place(QRectF(self.rect()), self.view).contains(event.position()) and not self.mark.lit
            self._held.start()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held.stop()
        super().mouseReleaseEvent(event)
        self._on_tag = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._reveal(self)

    def _held_down(self) -> None:
        if self.isDown():
            self.setDown(False)
            self._on_tag = False
            self.take(self.offer.other)

    def act(self) -> None:
        on_tag, self._on_tag = self._on_tag, False
        self.take(self.offer.other if on_tag else self.offer.does)


class ArmyPanel(QWidget):
    def __init__(self, parent: QWidget, view: ArmyView, on_switch: Callable[[], object]) -> None:
        super().__init__(parent)
        self.view, self.tiles = view, list[Tile]()
        # True while this is the only army on show.
        self.alone = False
        self._marked: object = None
        self.setAccessibleName(f"{view.title} army")
        self.switch = Button(view.title, on_switch, role="on fill", name="Show the other army")
        self.switch.sign = Icon.SWITCH
        self.switch.setParent(self)
        self.switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.summary, self.left = OfferButton(self, "on fill, flat", SMALL), OfferButton(self, "on fill, flat")
        self.cpts, self.rally = OfferButton(self, "on fill", SMALL), OfferButton(self, "on fill", SMALL)
        self.scroller, self._sheet = QScrollArea(self), QWidget()
        self.scroller.setViewport(port := QWidget())
        self.scroller.setWidget(self._sheet)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add = OfferButton(self._sheet, "flat", SMALL)
        for clear in (port, self._sheet):
            clear.setAutoFillBackground(False)

    def show_army(self, view: ArmyView, marks: Mapping[Any, TileMark], picks: bool) -> None:
        before, self.view = self.view, view
        if (view.summary, view.rally, view.cpts) != (before.summary, before.rally, before.cpts):
            self._arrange_heading()
        if len(view.tiles) != len(self.tiles) or view.add != before.add:
            for spare in self.tiles[len(view.tiles) :]:
                place(spare, None)
                spare.deleteLater()
            new = [Tile(self._sheet, each, self._reveal) for each in view.tiles[len(self.tiles) :]]
            self.tiles = self.tiles[: len(view.tiles)] + new
            self._arrange_tiles()
        own = {unit: mark for unit, mark in marks.items() if unit.side == view.side}
        if view.tiles is not before.tiles or (own, picks) != self._marked:
            self._marked = own, picks
            for tile, each in zip(self.tiles, view.tiles, strict=True):
                was, mark = tile.mark, own.get(each.unit, _NO_MARK) if own else _NO_MARK
                tile.show_as(each, mark, picks and mark is _NO_MARK)
                if mark is not was and (mark.firer or mark.target):
                    self._reveal(tile)

    def _reveal(self, tile: QWidget) -> None:
        self.scroller.ensureWidgetVisible(tile, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_heading()
        self._arrange_tiles()

    def _heading(self) -> int:
        return px(44 if self.height() > px(300) else 34)

    def _arrange_heading(self) -> None:
        """Lays out the heading from both ends. The count of stands is the first to go where room is short."""
        view, top, high = self.view, px(4), self._heading() - px(8)
        left = (
            px(4) + self.switch.sizeHint().width() if self.alone else px(14) + width_of(view.title, TITLE, serif=True)
        )
        place(self.switch, QRect(px(4), top, left - px(4), high) if self.alone else None)
        right = self.width() - px(5)
        offers = (*(*view.cpts[::-1], None)[:2], view.rally)
        for button, offer in zip((self.cpts, self.left, self.rally), offers, strict=True):
            button.show_offer(offer or button.offer)
            wide = button.sizeHint().width()
            offer = offer if button is not self.rally or right - wide > left else None
            place(button, QRect(right - wide, top, wide, high) if offer else None)
            right -= wide + px(4) if offer else 0
        self.summary.show_offer(view.summary)
        wide = self.summary.sizeHint().width()
        place(self.summary, QRect(left + px(4), top, wide, high) if left + px(4) + wide <= right else None)

    def _arrange_tiles(self) -> None:
        """Makes the tiles as large as fit. With less room it packs them closer, and scrolls only as a last resort."""
        gap = px(4)
        area = self.rect().adjusted(px(5), self._heading() + px(5), -px(5), -px(5))
        self.scroller.setGeometry(area)
        placed: list[QWidget] = [*self.tiles, *([self.add] if self.view.add else [])]
        count, width, height = max(1, len(placed)), area.width() + gap, area.height() + gap
        most = max(1, width // (px(_DENSEST[0]) + gap))

        def size_with(columns: int) -> float:
            return min(width / columns / USUAL_WIDTH, height / -(-count // columns) / USUAL_HEIGHT)

        columns = max(range(min(3, most), most + 1), key=size_with)
        pitch = min(height // -(-count // columns), int(width / columns * 0.68))
        if scrolls := pitch < px(_DENSEST[1]) + gap:
            columns, pitch = most, px(_DENSEST[1]) + gap
            width -= self.scroller.verticalScrollBar().sizeHint().width()
        policy = Qt.ScrollBarPolicy
        self.scroller.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff)
        self._sheet.resize(width - gap, max(1, pitch * -(-count // columns) - gap))
        if self.view.add:
            self.add.show_offer(self.view.add)
            self.add.raise_()
        else:
            place(self.add, None)
        for tile, where in zip(placed, cells(QRect(QPoint(), self._sheet.size()), count, columns, gap), strict=False):
            place(tile, where)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area, heading = colours(), QRectF(self.rect()), self._heading()
        with QPainter(self) as painter:
            paint_panel(painter, self.rect(), event.rect(), theme.tint[self.view.side])
            if event.rect().top() < heading:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                # The heading's lower corners are cut off.
                painter.setClipRect(0, 0, self.width(), heading)
                paint_box(
                    painter, QRectF(0, 0, area.width(), 2 * heading), theme.fill[self.view.side], theme.edge, radius=10
                )
                if not self.alone:
                    letter(
                        painter,
                        QRectF(px(14), 0, area.width(), heading),
                        self.view.title,
                        theme.on_fill,
                        TITLE,
                        serif=True,
                    )
