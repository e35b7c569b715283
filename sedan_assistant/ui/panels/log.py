"""The log, newest first, with a field for notes and the window's messages."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QFrame, QTextEdit

from sedan_assistant.journal import Journal
from sedan_assistant.refusal import shorten
from sedan_assistant.reports.log import log_line
from sedan_assistant.ui.theme import colours, px
from sedan_assistant.ui.widgets.fields import Field
from sedan_assistant.ui.widgets.layout import column, row
from sedan_assistant.ui.widgets.notice import Notice
from sedan_assistant.ui.widgets.text import Text

# Older lines are added as the referee scrolls to them, so a long game costs no more than a short one.
BATCH = 20
_LONGEST = 2000
_LINE = 23


class LogView(QTextEdit):
    def __init__(self, journal: Journal[Any]) -> None:
        super().__init__()
        self._journal = journal
        # Whether each line on show is undone, newest first, and how many actions there were then.
        self._shown: list[bool] = []
        self._count = 0
        self._look: object = None
        self.setProperty("role", "log")
        self.setAccessibleName("Log, newest first")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(70))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(_LINE) + 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Whole lines only: half of one looks like a fault.
        self.setViewportMargins(0, 0, 0, max(0, self.contentsRect().height() - 2) % px(_LINE))
        super().resizeEvent(event)

    def refresh(self) -> None:
        actions = self._journal.actions
        new, look = len(actions) - self._count, (colours(), px(16))
        self._count = len(actions)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if rebuilt := look != self._look or new > BATCH:
            self._look, self._shown, new = look, [], 0
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.removeSelectedText()
        for place in reversed(range(new)):
            cursor.setPosition(0)
            cursor.insertBlock()
            self._shown.insert(0, False)
            self._write(cursor, 0, place)
        wanted = max(BATCH, self.height() // px(20))
        if new and len(self._shown) > wanted * 2:
            cursor.setPosition(self.document().findBlockByNumber(wanted).position() - 1)
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._shown[wanted:]
        for place, undone in enumerate(self._shown):
            if undone != actions[-1 - place].undone:
                self._write(cursor, place, place)
        self._extend(cursor, wanted)
        cursor.endEditBlock()
        if new or rebuilt:
            # The view follows its own cursor, which the writing has pushed down.
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.verticalScrollBar().setValue(0)

    def _extend(self, cursor: QTextCursor, wanted: int) -> None:
        for place in range(len(self._shown), min(wanted, self._count)):
            if place:
                cursor.movePosition(QTextCursor.MoveOperation.End)
                cursor.insertBlock()
            self._shown.append(False)
            self._write(cursor, place, place)

    def _write(self, cursor: QTextCursor, block: int, place: int) -> None:
        line = log_line(self._journal.actions[self._count - 1 - place])
        self._shown[block] = line.undone
        cursor.setPosition(self.document().findBlockByNumber(block).position())
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        indent = px(80 + 10 * max(0, len(str(line.turn)) - 2))
        shape = QTextBlockFormat()
        shape.setLeftMargin(indent)
        shape.setTextIndent(-indent)
        shape.setLineHeight(px(_LINE), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        shape.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
        muted, words = QTextCharFormat(), QTextCharFormat()
        muted.setForeground(QColor(colours().muted))
        words.setForeground(QColor(colours().muted if line.undone else colours().ink))
        words.setFontStrikeOut(line.undone)
        cursor.insertText(f"{line.when}\t{'Undone: ' * line.undone}", muted)
        cursor.insertText(shorten(line.text, _LONGEST), words)
        cursor.setBlockFormat(shape)

    def _scrolled(self, value: int) -> None:
        if value and value >= self.verticalScrollBar().maximum():
            self._extend(QTextCursor(self.document()), len(self._shown) + BATCH * 2)


class LogPanel(QFrame):
    def __init__(self, title: str, journal: Journal[Any], add_note: Callable[[str], bool]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._add_note = add_note
        self.view, self.notice = LogView(journal), Notice()
        self.note = Field("Note for the log", "Add a note, then Enter")
        self.note.entered.connect(self._note_entered)
        heading = row(Text(title, "heading", wrap=False), (self.note, 1), gap=16)
        self.setLayout(column(self.notice, heading, (self.view, 1), gap=2))
        self.setContentsMargins(10, 6, 6, 2)

    def minimumSizeHint(self) -> QSize:
        # A splitter does not ask how tall a wrapped message is.
        least, layout = super().minimumSizeHint(), self.layout()
        if self.notice.message and layout:
            least.setHeight(layout.totalMinimumHeightForWidth(self.width()))
        return least

    def _note_entered(self) -> None:
        if self.note.text().strip() and self._add_note(self.note.text()):
            self.note.clear()
