"""The log, with a field for notes."""

from sedan_assistant.dyle.commands import DyleNote
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.tabs import TabPage
from sedan_assistant.ui.widgets import Field, column
from sedan_assistant.ui.widgets.log_view import LogView


class LogPanel(TabPage):
    def __init__(self, controller: DyleController) -> None:
        super().__init__()
        self._controller = controller
        self.view = LogView(controller.journal)
        self.note = Field("Note for the log", "Type a note, then press Enter")
        self.note.entered.connect(self._note_entered)
        self.setLayout(column(self.note, (self.view, 1)))

    def refresh(self, state: DyleState) -> None:
        self.view.refresh()

    def _note_entered(self) -> None:
        if self.note.text().strip() and self._controller.send(DyleNote(self.note.text())):
            self.note.clear()
