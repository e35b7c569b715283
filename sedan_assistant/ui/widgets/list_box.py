"""A box for an army list. It takes a paste of any length, so that the reader can refuse one that is too long."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from sedan_assistant.ui.widgets.layout import LeastSize


class TextBox(LeastSize, QPlainTextEdit):
    def __init__(self, name: str, hint: str, lines: int) -> None:
        super().__init__()
        self.least = (200, 20 * lines + 14)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)

    def text(self) -> str:
        """Returns the text with its no-break spaces, which `toPlainText` would lose."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class ListBox(TextBox):
    """Enter hands its text in. A paste of several lines is handed in at once, and never lies in the box."""

    entered = Signal(str)

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(name, hint, 2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if "\n" in text.strip() or len(text) > 1000:
            self.entered.emit(f"{self.toPlainText()}\n{text}" if self.toPlainText().strip() else text)
        else:
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not enter or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.entered.emit(self.toPlainText())
