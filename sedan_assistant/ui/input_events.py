"""Watching the raw input: when it was made, whether a key is merely held, and where a key lies."""

import time

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from sedan_assistant.ui.keyboard import key_by_place

# No keyboard starts to repeat sooner.
_HELD_MS = 100
_POINTS = {QEvent.Type.MouseButtonPress: True, QEvent.Type.KeyPress: False, QEvent.Type.ShortcutOverride: False}


class WindowWatcher(QObject):
    """Sees the input of each window that has had the keyboard, before its widgets do."""

    def watch(self, window: QObject | None) -> None:
        if window:
            window.installEventFilter(self)


class InputClock(WindowWatcher):
    """A clock that reads the current input event's timestamp, so presses queued behind a slow disk stay apart."""

    _behind = 0.0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputEvent) and event.timestamp():
            self._behind = time.monotonic() - event.timestamp() / 1000
        return False

    def now(self) -> float:
        return time.monotonic() - self._behind


class Pointing(WindowWatcher):
    """Sets the application's property `pointing` while the mouse or a finger is in use. Buttons then draw no focus ring."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pointing, application = _POINTS.get(event.type()), self.parent()
        if pointing is not None and application and application.property("pointing") != pointing:
            application.setProperty("pointing", pointing)
            if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
                focused.update()
        return False


class HeldKeys(WindowWatcher):
    """Drops a press that comes in the very millisecond in which the same key, long held, was let go.

    X11 repeats a held key as a release and a press, and now and then Qt takes such a pair for a new press.
    """

    _down = _up = (0, 0)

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


class PhysicalKeys(WindowWatcher):
    """Names a key by its position where the layout has no digit or Latin letter there. Its text is unchanged."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        receiver = QApplication.focusWidget() or QApplication.activeWindow()
        if not (key := key_by_place(event)) or receiver is None or QApplication.activePopupWidget():
            return False
        if event.type() == QEvent.Type.KeyPress:
            # Qt tries the shortcuts for a press that is sent to a widget.
            named = QKeyEvent(event.type(), key, event.modifiers(), event.text(), event.isAutoRepeat())
            QApplication.sendEvent(receiver, named)
        # Accepting the override keeps the key from the shortcut of its own sign, such as Ctrl+- on a French 6.
        event.accept()
        return True
