from sedan_assistant.dyle.commands import EndGame
from sedan_assistant.reports.dyle_sentences import garrison_text, history_text
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, Buttons, Field, Text, column


class EndDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "End the game", (640, 460))
        self.summary = Text(role="body")
        self.named = Field("The result", "Choose one above, or write your own")
        self.usual = Buttons({result: result for result in DyleController.book.results})
        self.usual.picked.connect(self._choose)
        self.named.entered.connect(self._end)
        hint = Text("History is only a yardstick: you name the result. Ending can be undone.", "muted")
        body = column(self.summary, Text("The result", "heading"), self.usual, self.named, hint, None)
        self.lay_out(column(self.title(), (body, 1)), Button("End the game", self._end, tone="go"))

    def prepare(self) -> None:
        self.named.setFocus()

    def refresh(self) -> None:
        book, state = DyleController.book, self.controller.state
        self.show_change(self.named.setText, state.result or "")
        due = [f"The Paris check of turn {state.check_due} has not been answered."] if state.check_due else []
        self.summary.put("\n".join([*history_text(book, state), garrison_text(book, state), *due]))

    def _choose(self, result: str) -> None:
        self.named.setText(result)
        self.named.setFocus()

    def _end(self) -> None:
        if self.notice.attempt(lambda: self.controller.run(EndGame(self.named.text()))):
            self.close()
