"""The newest lines of the log, the note field, and putting a line right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QResizeEvent

from sedan_assistant.journal import Action
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.state import State
from sedan_assistant.rules.turns import Note
from sedan_assistant.ui.board.controls import BoardButton, Legend, Style, board_field
from sedan_assistant.ui.board.parts import Panel, across, cells
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets.lettering import units
from sedan_assistant.ui.widgets.stamps import Stamps

LINE = 28
# The opacity of all lines but the newest.
OLDER = 0.75


class Line(BoardButton):
    # A line moves down with each action and never comes again, so it must not push out the buttons.
    stamps = Stamps(300_000)

    def __init__(self, on_click: Callable[[], object], newest: bool) -> None:
        super().__init__("", on_click, Style.LINE)
        self._newest = newest

    def paint(self, painter: QPainter) -> None:
        """An older line is the same picture, fainter."""
        painter.setOpacity(1 if self._newest or self.legend.tone else OLDER)
        super().paint(painter)
        painter.setOpacity(1)


class LogBar(Panel):
    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        self._host = host
        self.lines: list[BoardButton] = []
        self._actions: list[Action[State]] = []
        self._count = 0
        self.note = board_field("Note for the log", "Type the note, then Enter")
        self.note.entered.connect(self._note_entered)
        self.note.left.connect(self._arrange)
        self.add_note = BoardButton("Add a note", self.start_note)
        self.whole = BoardButton("Whole log", self.open_whole)
        self.hold(self.note, self.add_note, self.whole)

    def refresh(self) -> None:
        actions = self._actions = self._host.controller.journal.actions[: -self._count - 1 : -1]
        for index, line in enumerate(self.lines):
            if index < len(actions):
                action = actions[index]
                text = f"Turn {action.state.turn} · {'Undone: ' * action.undone}{log_line(action).text}"
                line.put(Legend(text, tone="muted" * action.undone))
            line.setVisible(index < len(actions) and self.note.isHidden())

    def open_whole(self) -> None:
        from sedan_assistant.ui.board.whole_log import WholeLogDialog

        self._host.dialog(WholeLogDialog).present()

    def start_note(self) -> None:
        self._arrange(noting=True)
        self.note.setFocus()

    def _note_entered(self) -> None:
        if self.note.text().strip() and self._host.controller.send(Note(self.note.text())):
            self.note.clear()

    def _open(self, index: int) -> None:
        from sedan_assistant.ui.board.log_menu import LogMenu

        LogMenu(self._host, self.lines[index], self._actions[index]).drop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.note.hasFocus())

    def _arrange(self, noting: bool = False) -> None:
        area = self.rect().adjusted(units(6), units(3), -units(4), -units(3))
        row = QRect(area.left(), area.top(), area.width(), min(area.height(), units(44)))
        if area.height() < units(70):
            row.moveCenter(area.center())
        across(row, (self.note, 0.5), (self.add_note, 116), (self.whole, 108))
        area.setRight(self.note.geometry().right())
        self.note.setVisible(noting)
        self._count = max(1, area.height() // units(LINE))
        while len(self.lines) < self._count:
            self.lines.append(Line(partial(self._open, len(self.lines)), newest=not self.lines))
            self.hold(self.lines[-1])
        for line, place in zip(self.lines, cells(area, self._count, 1, 0), strict=False):
            line.setGeometry(place)
        self.refresh()
