"""The whole board, and how it shares out its room."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from sedan_assistant.ui.board.army import ArmyPanel
from sedan_assistant.ui.board.controls import Arranged, cells, place
from sedan_assistant.ui.board.decks import DeckPanel
from sedan_assistant.ui.board.log_bar import LINE, LogBar
from sedan_assistant.ui.board.middle import Middle
from sedan_assistant.ui.board.strip import Strip
from sedan_assistant.ui.board.top_bar import TopBar
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Notice
from sedan_assistant.views.screen import LOG_LINES, BoardView

# The height that the armies and the shot need before the log gets more lines.
_FIELD = 410


class Board(Arranged):
    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self.view, self.top, self.strip = view, TopBar(self, view.top), Strip(self)
        german = ArmyPanel(self, view.armies[0], self._switch_army)
        self.middle = Middle(self)
        self.armies = {army.view.side: army for army in (german, ArmyPanel(self, view.armies[1], self._switch_army))}
        self.decks = {deck.face.deck: DeckPanel(self, deck) for deck in view.decks}
        self.log, self.notice = LogBar(self), Notice()
        self.notice.setParent(self)
        self.notice.said.connect(self._place_notice)
        self.log.note.left.connect(self.arrange)
        # The army that shows where there is room for only one.
        self._facing = view.armies[1].side

    def show_view(self, view: BoardView, animate: bool = False) -> None:
        before, self.view = self.view, view
        self.top.show_top(view.top, view.undo)
        for panel, army in zip(self.armies.values(), view.armies, strict=True):
            panel.show_army(army, view.marks, view.page.picks)
        for pile, deck in zip(self.decks.values(), view.decks, strict=True):
            pile.show_deck(deck, animate)
        self.log.show_lines(view.log)
        self.middle.show_page(view.tabs, view.page, animate)
        if view.strip != self.strip.view:
            self.strip.view = view.strip
            self.arrange()
            self.strip.arrange()
        if view.wanted not in ("", before.wanted, self._facing) and self.armies[self._facing].alone:
            self._switch_army()

    def start_note(self) -> None:
        if self.log.isHidden():
            place(self.log, QRect(px(6), self.height() - px(48), self.width() - px(12), px(44)))
            self.log.raise_()
        self.notice.clear()
        self.log.start_note()

    def _switch_army(self) -> None:
        self._facing = next(side for side in self.armies if side != self._facing)
        self.arrange()

    def restyled(self) -> None:
        """Lays out every part again, since even those whose size is unchanged must follow a new zoom."""
        self.arrange()
        for part in self.findChildren(QWidget):
            QApplication.sendEvent(part, QResizeEvent(part.size(), part.size()))

    def arrange(self) -> None:
        """Lays out the board, with fewer parts as the room shrinks or the zoom grows. Only an army ever scrolls."""
        full, roomy = self.height() >= px(550), self.height() >= px(470)
        gap = px(8 if full else 4)
        area = self.rect().adjusted(gap, px(2), -gap, -px(2))

        def from_top(high: int, gap: int) -> QRect:
            area.setTop(area.top() + high + gap)
            return QRect(area.left(), area.top() - high - gap, area.width(), high)

        def from_foot(high: int, gap: int) -> QRect:
            area.setBottom(area.bottom() - high - gap)
            return QRect(area.left(), area.bottom() + 1 + gap, area.width(), high)

        place(self.top, from_top(px(44 if roomy else 34), px(3)))
        strip = self.strip.plan(area.width()).height(area.width())
        place(self.strip, from_top(strip, px(3)) if strip else None)
        decks = px(98 if full else 44)
        lines = min(LOG_LINES, (area.height() - decks - px(_FIELD) - 2 * gap) // px(LINE))
        place(self.log, from_foot(max(px(36), lines * px(LINE)), px(2)) if roomy else None)
        for deck, where in zip(self.decks.values(), cells(from_foot(decks, gap), 3, 3, gap), strict=True):
            place(deck, where)
        alone = self.width() < px(1040)
        if alone:
            # The middle stays where it is, whichever army shows.
            split = int(area.width() * 0.44)
            armies = [QRect(area.left(), area.top(), split, area.height())] * 2
            middle = area.adjusted(split + gap, 0, 0, 0)
        else:
            german, middle, french = cells(area, 3, 3, gap)
            armies = [german, french]
        for (side, army), where in zip(self.armies.items(), armies, strict=True):
            army.alone = alone
            place(army, where if side == self._facing or not alone else None)
        place(self.middle, middle)
        self._place_notice()

    def _place_notice(self) -> None:
        """Places the notice over the log, or over the army where there is no log. A long notice grows upwards."""
        if self.notice.message:
            logged = not self.log.isHidden()
            room = self.log.geometry() if logged else self.armies[self._facing].geometry()
            if self.notice.heightForWidth(room.width()) > room.height() and not logged:
                # The notice may hide the result, but is never cut short.
                room = room.united(self.middle.geometry())
            wanted = max(self.notice.heightForWidth(room.width()), room.height() if logged else 0)
            height = min(wanted, room.bottom() - self.top.geometry().bottom())
            self.notice.setGeometry(room.left(), room.bottom() + 1 - height, room.width(), height)
            self.notice.raise_()
