"""Sketching a disputed Paris check."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from sedan_assistant.dyle.commands import AnswerCheck, DyleCommand, SetParisOption, Sketch
from sedan_assistant.dyle.guide import open_check
from sedan_assistant.dyle.paris import Hex
from sedan_assistant.dyle.sketch import sketched_line
from sedan_assistant.reports.dyle_sentences import MARK_NAMES, sketch_verdict
from sedan_assistant.reports.dyle_sketch import legend
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.hex_grid import HexGrid
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, Choice, Flow, Scroller, Text, Toggle, column, restyle, row
from sedan_assistant.ui.widgets.speech import announce


class SketchDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Paris check: sketch", (1140, 720), plays=True)
        controller = host.controller
        self.grid, self.verdict = HexGrid(DyleController.book), Text(role="strong")
        tools = {mark: f"{n}.  {name}" for n, (mark, name) in enumerate(MARK_NAMES.items(), 1)}
        self.tool = Choice("What a click places", tools, "mechanized")
        for number, mark in enumerate(tools, 1):
            QShortcut(QKeySequence(str(number)), self).activated.connect(self.tool.button(mark).click)
        self.blocks = Toggle("Allies in Paris keep it safe", self._set_option)
        self.large = Toggle("Large hexes", self._set_size)
        self.wipe = Button("Clear all", lambda: self._sketch([place for place, _ in controller.state.sketch], ""))
        self.answer = Button("Answer the check from this", self._answer, tone="go")
        hint = Text(f"Click or drag to place. {legend(DyleController.book)}", "muted")
        self._view = Scroller(column(self.grid), 120, 200)
        # The side panel scrolls by itself, so that the grid is never taller or wider than the dialog.
        side = Scroller(column(self.verdict, self.tool, self.blocks, Flow(self.large, self.wipe), hint, None), 120, 300)
        self.lay_out(row((self._view, 2), (side, 1), gap=12), self.answer)
        self.grid.marked.connect(self._mark)
        self.grid.cursor_moved.connect(self._follow_cursor)

    def prepare(self) -> None:
        self.grid.setFocus()
        QTimer.singleShot(50, self, self._follow_cursor)

    def _do(self, command: DyleCommand) -> None:
        self.notice.attempt(lambda: self.controller.run(command))
        announce(self, self.verdict.text())

    def _sketch(self, hexes: list[Hex], mark: str) -> None:
        self._do(Sketch(tuple(hexes), mark))

    def _mark(self, stroke: list[Hex]) -> None:
        """Marks the stroke's hexes with the chosen tool, or clears them if all have that mark already."""
        hexes, marks = [(q, r) for q, r in stroke], dict(self.controller.state.sketch)
        self._sketch(hexes, "" if all(marks.get(place) == self.tool.value for place in hexes) else self.tool.value)

    def _set_option(self) -> None:
        self._do(SetParisOption(self.blocks.isChecked()))

    def _set_size(self) -> None:
        self.grid.large = self.large.isChecked()
        self.grid.updateGeometry()
        QTimer.singleShot(50, self, self._follow_cursor)

    def _follow_cursor(self) -> None:
        point, view = self.grid.centre(self.grid.at).toPoint(), self._view.viewport()
        self._view.ensureVisible(point.x(), point.y(), view.width() // 3, view.height() // 3)

    def _answer(self) -> None:
        self.controller.send(AnswerCheck(sketched_line(DyleController.book, self.controller.state) is not None))
        self.close()

    def refresh(self) -> None:
        book, state = DyleController.book, self.controller.state
        self.grid.put(state)
        self.verdict.put(sketch_verdict(book, state))
        restyle(self.verdict, "tone", "" if sketched_line(book, state) is None else "event")
        self.blocks.setChecked(state.unit_in_paris_blocks)
        self.answer.setVisible(open_check(state) is not None and bool(state.marked("mechanized")))
