"""Fields that give the keyboard back to the game."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from sedan_assistant.refusal import MAX_TEXT, Refusal, shorten
from sedan_assistant.ui.keyboard import REDO_KEYS, character_of
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import row

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def release_keys(widget: QWidget) -> bool:
    """Move the focus to where the game's keys work. False in a window that has no such keys."""
    if (rest := getattr(widget.window(), "rest", None)) is not None:
        rest.setFocus()
    return rest is not None


class Field(QLineEdit):
    """A text field. With `letters`, it takes only those letters, and the others stay the game's keys."""

    entered = Signal()
    left = Signal()

    def __init__(
        self, name: str, hint: str = "", *, letters: str | None = None, width: int = 90, stay: bool = False
    ) -> None:
        super().__init__()
        self._letters, self._width, self._stay = letters, width, stay
        self._entering = False
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        # The field takes one letter too many, so that the model refuses a long text and the field never cuts it silently.
        self.setMaxLength(MAX_TEXT + 1)

    def sizeHint(self) -> QSize:
        return QSize(px(self._width), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            letter = character_of(event).lower()
            if self._letters is not None and letter.isalpha() and letter not in self._letters:
                return False
            undoes = event.matches(QKeySequence.StandardKey.Undo)
            redoes = QKeySequence(event.keyCombination()).toString() in REDO_KEYS
            if (undoes and not (self.text() and self.isModified())) or redoes:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat():
                if not (self._stay and self.text()):
                    release_keys(self)
                self.entered.emit()
        elif self._letters is not None and (meant := character_of(event)) and meant != event.text():
            super().keyPressEvent(QKeyEvent(event.type(), Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, meant))
        elif event.key() != Qt.Key.Key_Escape or not release_keys(self):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._entering = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # A short value is typed anew, and not added to.
        if self._entering and self._letters is not None and not self.hasSelectedText():
            self.selectAll()
        self._entering = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.left.emit()


class Stepper(QWidget):
    changed = Signal()

    def __init__(self, name: str, value: int, least: int, most: int) -> None:
        super().__init__()
        self._least, self._most = least, most
        self.field = Field(name, letters="", width=68)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.textEdited.connect(self.changed)
        self.less = Button("−", lambda: self._step(-1), name=f"{name}: one less")
        self.more = Button("+", lambda: self._step(1), name=f"{name}: one more")
        self.setLayout(row(self.less, self.field, self.more, gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.put(value)

    def put(self, value: int) -> None:
        self.field.setText(str(value))

    def typed(self) -> int | None:
        text = self.field.text().strip()
        fits = text.isascii() and text.isdigit() and len(text) < 9 and self._least <= int(text) <= self._most
        return int(text) if fits else None

    def value(self) -> int:
        if (value := self.typed()) is None:
            wanted = f"a whole number from {self._least} to {self._most:,}"
            raise Refusal(f"{self.field.accessibleName()}: “{shorten(self.field.text())}” is not {wanted}.")
        return value

    def _step(self, by: int) -> None:
        now = self.typed()
        self.put(self._least if now is None else max(self._least, min(self._most, now + by)))
        self.changed.emit()
