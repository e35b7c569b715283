"""The app's only "are you sure?" dialog, since no undo can bring back a game that was never saved."""

from collections.abc import Callable

from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, Text, column


class UnsavedDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Before you leave", (680, 280), undoes=False)
        self._then: Callable[[], object] = self.close
        self.heading, self.text = Text(role="title"), Text(role="body", limit=900)
        self.save = Button("Save elsewhere…", self._save, tone="go")
        self.leave = Button("Leave without saving", self._leave)
        self.close_button.put("Play on")
        self.lay_out(column(self.heading, self.text, None), self.save, self.leave)

    def ask(self, then: Callable[[], object]) -> None:
        cause = f"The cause: {self.controller.current().problem}. Save it elsewhere before you leave it."
        self._put("This game is not saved", cause, "Leave without saving", then)
        self.save.setFocus()

    def tell(self, message: str, then: Callable[[], object]) -> None:
        """Says that the game is safe but has moved to a new file, where the referee would not look for it."""
        self._put("This game has moved to a new file", message, "Leave", then)
        self.save.hide()
        self.leave.setFocus()

    def _put(self, title: str, text: str, leave: str, then: Callable[[], object]) -> None:
        self._then = then
        self.heading.put(title)
        self.text.put(text)
        self.leave.put(leave)
        self.save.show()
        self.present()

    def _save(self) -> None:
        self.close()
        self.host.save_elsewhere(self._then)

    def _leave(self) -> None:
        self.close()
        self._then()
