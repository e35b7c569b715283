"""The base of the large windows: a list of pages on the left, the page in the middle, and a panel beside it."""

from collections.abc import Mapping

from PySide6.QtCore import QCoreApplication, QEvent, QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from sedan_assistant.ui.dialogs.base import Dialog, W
from sedan_assistant.ui.theme import SMALL, colours, ink, px
from sedan_assistant.ui.widgets import Button, Choice, Item, Scroller, Text, column, holding, row
from sedan_assistant.ui.widgets.painting import LEFT, RIGHT, letter, paint_box, width_of
from sedan_assistant.ui.widgets.pick import Pick

_LIST_WIDTH, _BAR, _DEPTH = 268, 16, 6
# Below this width the list of pages folds into a menu, and the panel goes beneath the page.
_NARROW = 1100


class _PageButton(Button):
    """A page's title, with a word at the right on how that page stands."""

    def sizeHint(self) -> QSize:
        return QSize(px(_LIST_WIDTH), px(40))

    def _radius(self) -> float:
        return 8

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        if self.isChecked():
            paint_box(painter, area, colours().panel, colours().edge)
        area.adjust(px(12), 0, -px(10), 0)
        whole = letter(painter, area, self.sub, ink(str(self.property("tone")) or "muted"), SMALL, RIGHT)
        area.adjust(0, 0, -width_of(self.sub, SMALL), 0)
        return letter(painter, area, self.words, colours().ink, self.type_size, LEFT, bold=self.isChecked()) and whole


class PageList(Choice):
    BUTTON = _PageButton

    def describe(self, key: str, note: str, tone: str = "") -> None:
        button = self.button(key)
        button.sub = note
        button.setProperty("tone", tone)
        button.setAccessibleName(", ".join(filter(None, (self.items[key], note))))
        button.update()


class PagedDialog(Dialog[W]):
    def lay_out_pages(self, pages: Mapping[str, str], body: QLayout, beside: QWidget | None, *foot: Item) -> None:
        """Lays out the pages. `foot` goes under the list of pages. Subclasses draw the chosen page in `refresh`."""
        first = next(iter(pages))
        self.page, self._menu = PageList("Page", pages, first), Pick("Page", pages, first)
        self.page.picked.connect(self.turn_to)
        self._menu.activated.connect(lambda: self.turn_to(self._menu.value))
        self._places, self._shown = dict.fromkeys(pages, 0), first
        self.heading, self.tools = Text(role="title"), row()
        self._body, self._beside = column((body, 1)), beside
        self.scroller = Scroller(self._body)
        self._foot = holding(column(*foot, gap=2))
        self._pages = Scroller(column(self.page, None))
        self._list = holding(column(self.title(), (self._pages, 1), gap=6))
        head = row((self._menu, 1), (self.heading, 1), self.tools, self.close_button)
        sheet = holding(column(head, (self.scroller, 1), self.notice, margin=16), "panel")
        self._right = column()
        self.setLayout(outer := row(self._list, (sheet, 5), self._right, margin=10, gap=10))
        # The window may shrink below the wide layout's least size, since it then takes the narrow one.
        outer.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(640, 420)
        self._narrow: bool | None = None
        self._arrange(False)

    def turn_to(self, key: str) -> None:
        """Shows the page `key`. Each page keeps its own scroll position."""
        bar = self.scroller.verticalScrollBar()
        self._places[self._shown], self._shown = bar.value(), key
        self._menu.choose(key)
        self.page.choose(key)
        self._pages.reveal(self.page.button(key))
        self.heading.put(self.page.items[key])
        self.notice.clear()
        self.refresh()
        # The page's new height climbs to the scroll bar by one widget at each pass.
        for _ in range(_DEPTH):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        bar.setValue(self._places[key])

    def _arrange(self, narrow: bool) -> None:
        if narrow == self._narrow:
            return
        self._narrow = narrow
        self._list.setVisible(not narrow)
        self._menu.setVisible(narrow)
        self.heading.setVisible(not narrow)
        left = self._list.layout()
        assert left is not None
        if self._beside:
            self._body.addWidget(self._beside) if narrow else self._right.insertWidget(0, self._beside, 1)
        (self._body if narrow else left).addWidget(self._foot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._list.setFixedWidth(px(_LIST_WIDTH + _BAR))
        self._arrange(event.size().width() < px(_NARROW))
