"""X11 repeats a held key as a release and a press, and now and then Qt takes such a pair for a new press."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

# No keyboard starts to repeat sooner.
_HELD_MS = 100


class HeldKeys(QObject):
    """Drops a press that comes in the very millisecond in which the same key, long held, was let go."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._down = self._up = (0, 0)

    def watch(self, window: QObject | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.isAutoRepeat():
            return False
        stroke = (event.key(), event.timestamp())
        if event.type() == QEvent.Type.KeyRelease:
            self._up = stroke
        elif stroke == self._up and stroke[0] == self._down[0] and stroke[1] - self._down[1] > _HELD_MS:
            # To accept the override is to keep the key from its shortcut.
            event.accept()
            return True
        else:
            self._down = stroke
        return False
