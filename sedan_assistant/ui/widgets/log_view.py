"""The log, newest first."""

from typing import Any
from unicodedata import combining, normalize

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from sedan_assistant.journal import Action
from sedan_assistant.refusal import shorten
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.battle.state import State
from sedan_assistant.ui.theme import colours, px
from sedan_assistant.views.log_corrections import mark_of
from sedan_assistant.views.secrecy import Seen

# Older lines are added as the referee scrolls to them, so a long game costs no more than a short one.
BATCH = 20
_LONGEST = 2000
_LINE = 23


def _folded(text: str) -> str:
    """Returns `text` without case or accents for searching, since few keyboards have every accent."""
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


class LogView(QTextEdit):
    # A line's action, and where on the screen a menu for it belongs.
    picked = Signal(object, QPoint)

    def __init__(self, journal: Seen[Any]) -> None:
        super().__init__()
        self._journal = journal
        # The mark of each line on show, newest first, and the actions that there were then.
        self._shown: list[str] = []
        self._wanted: list[str] = []
        self._actions: list[Action[Any]] = []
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

    def offer_lines(self) -> None:
        """Makes the lines selectable: the arrow keys move between them, and Enter or a tap picks one."""
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.cursorPositionChanged.connect(self._mark_line)

    def search(self, text: str) -> None:
        self._wanted = _folded(text).split()
        self.refresh()

    @property
    def count(self) -> int:
        """Returns how many lines match the search, whether or not they have been scrolled to."""
        return len(self._actions)

    def _mark(self, action: Action[Any]) -> str:
        state = self._journal.state
        return mark_of(action, state) if isinstance(state, State) else "Undone" if action.undone else ""

    def _fits(self, action: Action[Any]) -> bool:
        line = log_line(action)
        text = _folded(f"{line.when} {self._mark(action)} {line.text}")
        return all(word in text for word in self._wanted)

    def _mark_line(self) -> None:
        line = QTextEdit.ExtraSelection()
        cursor, ground = self.textCursor(), QTextCharFormat()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        ground.setBackground(QColor(colours().warning))
        line.cursor, line.format = cursor, ground
        self.setExtraSelections([line])

    def _pick(self, cursor: QTextCursor) -> None:
        if cursor.blockNumber() < len(self._shown):
            self.setTextCursor(cursor)
            place = self.mapToGlobal(self.cursorRect(cursor).bottomLeft())
            self.picked.emit(self._actions[-1 - cursor.blockNumber()], place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            self._pick(self.cursorForPosition(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.textCursor())
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(70))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(_LINE) + 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Whole lines only: half of one looks like a fault.
        self.setViewportMargins(0, 0, 0, max(0, self.contentsRect().height() - 2) % px(_LINE))
        super().resizeEvent(event)
        # Older lines come only by scrolling, so there must be more lines than fit.
        self._extend(self.height() // px(20))

    def refresh(self) -> None:
        """Rewrites the whole log after new lines or a new look, and otherwise only the lines whose mark has changed."""
        actions = list(filter(self._fits, self._journal.actions)) if self._wanted else self._journal.actions
        look = (colours(), px(16), self._wanted)
        if (actions, look) != (self._actions, self._look):
            self._actions, self._look, self._shown = actions, look, []
            self.clear()
        for place, mark in enumerate(self._shown):
            if mark != self._mark(actions[-1 - place]):
                self._write(place)
        self._extend(max(BATCH, self.height() // px(20)))

    def empty(self) -> None:
        self._actions, self._shown = [], []
        self.clear()

    def _extend(self, wanted: int) -> None:
        cursor, at_top = QTextCursor(self.document()), not self._shown
        cursor.beginEditBlock()
        for place in range(len(self._shown), min(wanted, len(self._actions))):
            if place:
                cursor.movePosition(QTextCursor.MoveOperation.End)
                cursor.insertBlock()
            self._shown.append("")
            self._write(place)
        cursor.endEditBlock()
        if at_top:
            # The view follows its own cursor, which the writing has pushed down.
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, place: int) -> None:
        line = log_line(self._actions[-1 - place])
        mark = self._shown[place] = self._mark(self._actions[-1 - place])
        cursor = QTextCursor(self.document().findBlockByNumber(place))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        indent = px(80 + 10 * max(0, len(str(line.turn)) - 2))
        shape = QTextBlockFormat()
        shape.setLeftMargin(indent)
        shape.setTextIndent(-indent)
        shape.setLineHeight(px(_LINE), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        shape.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
        muted, words = QTextCharFormat(), QTextCharFormat()
        muted.setForeground(QColor(colours().muted))
        words.setForeground(QColor(colours().muted if mark else colours().ink))
        # Part of a line that was corrected or rolled again may still stand, such as its card.
        words.setFontStrikeOut(mark not in ("", "Corrected", "Re-rolled"))
        cursor.insertText(f"{line.when}\t", muted)
        if mark:
            muted.setFontWeight(QFont.Weight.Bold)
            cursor.insertText(f"{mark}: " if line.undone else f"{mark} later: ", muted)
        cursor.insertText(shorten(line.text, _LONGEST), words)
        cursor.setBlockFormat(shape)

    def _scrolled(self, value: int) -> None:
        if value and value >= self.verticalScrollBar().maximum():
            self._extend(len(self._shown) + BATCH * 2)
