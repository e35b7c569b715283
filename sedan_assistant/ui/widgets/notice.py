"""A message that blocks nothing."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from sedan_assistant.refusal import Refusal
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import row
from sedan_assistant.ui.widgets.speech import announce
from sedan_assistant.ui.widgets.text import Action, Text


class Notice(QFrame):
    said = Signal()

    def __init__(self, closable: bool = True) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.message = ""
        self._action: Action | None = None
        self._text = Text(limit=420)
        self.button = Button("More", self._act)
        layout = row((self._text, 1), self.button)
        if closable:
            layout.addWidget(Button("OK", self.clear, role="flat", name="Dismiss the message"))
        layout.setContentsMargins(12, 1, 1, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, message: str, action: Action | None = None) -> None:
        self.message, self._action = message, action
        self._text.put(message)
        self.button.setVisible(action is not None)
        if action:
            self.button.put(action[0])
        self.show()
        self.said.emit()
        announce(self, message)

    def clear(self) -> None:
        self.message = ""
        self.hide()

    def attempt(self, step: Callable[[], object]) -> bool:
        self.clear()
        try:
            step()
        except Refusal as refusal:
            self.say(str(refusal))
            return False
        return True

    def _act(self) -> None:
        if self._action:
            self._action[1]()
