"""What a screen reader is told without the keyboard moving: results, messages and questions."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QWidget

from sedan_assistant.refusal import shorten

# Orca 43 ignores announcements, and every Orca speaks a notification. Only one of the two is sent.
TAKES_ANNOUNCEMENTS = sys.platform in ("win32", "darwin")
_LONGEST = 2000
# A reader asks for a notification's words some time after it hears of it.
_MOST_NOTES = 8


def announce(source: QWidget, text: str) -> None:
    if voice := _voice_of(source):
        voice.lines.append(shorten(text, _LONGEST))


def ask_aloud(source: QWidget, question: Callable[[], Sequence[str]], again: bool = False) -> None:
    """Once the input is handled, says those parts of the question that were not in the last one."""
    if voice := _voice_of(source):
        voice.question = question
        if again:
            voice.asked = ()


def sentences(*parts: str) -> str:
    """Joins the parts with a full stop after each, so that a screen reader pauses."""
    return " ".join(part if part[-1] in ".?!:" else f"{part}." for part in map(str.strip, parts) if part)


def _once(lines: list[str]) -> str:
    """Joins the lines without repeated sentences. A notice may repeat the log's line, as it does for arrivals."""
    said: list[str] = []
    for line in lines:
        said += [each for each in re.split(r"(?<=[.?!]) ", sentences(line)) if each not in said]
    return " ".join(said)


def _voice_of(source: QWidget) -> "_Voice | None":
    if not QAccessible.isActive():
        return None
    window = source.window()
    voice = window.findChild(_Voice, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Voice(window)
    voice.timer.start()
    return voice


class _Note(QWidget):
    """A notification, which is never on the screen."""


def _interface(kind: str, widget: QObject) -> QAccessibleInterface | None:
    if kind == _Note.__name__ and isinstance(widget, _Note):
        return QAccessibleWidget(widget, QAccessible.Role.Notification)
    return None


@cache
def _teach_qt_the_role() -> None:
    """Installs the accessibility factory late, since Qt calls it for every widget even with no screen reader."""
    QAccessible.installFactory(_interface)


class _Voice(QObject):
    """Speaks all that one input causes as one message, since a second message would cut the first short."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.lines: list[str] = []
        self.question: Callable[[], Sequence[str]] = tuple
        self.asked: Sequence[str] = ()
        self._notes: list[QWidget] = []
        self.timer = QTimer(self, singleShot=True, interval=0)
        self.timer.timeout.connect(self._speak)
        # The control that had the keyboard after the last input, and its name then.
        self._focus: tuple[QWidget | None, str] = (None, "")
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        if self._window.isActiveWindow():
            self.timer.start()

    def _speak(self) -> None:
        lines, self.lines = self.lines, []
        before, self.asked = self.asked, self.question()
        lines += [part for part in self.asked if part not in before]
        # The reader itself says the new name of the control that has the keyboard, such as a line of the log.
        # The reader says nothing if that name stays the same, as when a card comes twice running.
        focused = self._window.focusWidget()
        name = focused.accessibleName() if focused else ""
        heard = "" if (focused, name) == self._focus else name
        self._focus = (focused, name)
        if text := _once([line for line in lines if line not in heard]):
            event = self._announcement(text) if TAKES_ANNOUNCEMENTS else self._notification(text)
            QAccessible.updateAccessibility(event)

    def _announcement(self, text: str) -> QAccessibleEvent:
        return QAccessibleAnnouncementEvent(self._window, text)

    def _notification(self, text: str) -> QAccessibleEvent:
        _teach_qt_the_role()
        # Before a notification inside a dialog, Orca reads all of that dialog's labels again.
        owner = self._window
        while parent := owner.parentWidget():
            owner = parent
        note = _Note(owner)
        self.destroyed.connect(note.deleteLater)
        note.hide()
        note.setAccessibleName(text)
        self._notes.append(note)
        if len(self._notes) > _MOST_NOTES:
            self._notes.pop(0).deleteLater()
        return QAccessibleEvent(note, QAccessible.Event.ObjectShow)
