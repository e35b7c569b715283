"""What a key means, whatever the keyboard's layout and whether or not Num Lock is on."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_COMMANDS = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
_PAD_UNLOCKED = {
    _Key.Key_Insert: "0",
    _Key.Key_End: "1",
    _Key.Key_Down: "2",
    _Key.Key_PageDown: "3",
    _Key.Key_Left: "4",
    _Key.Key_Clear: "5",
    _Key.Key_Right: "6",
    _Key.Key_Home: "7",
    _Key.Key_Up: "8",
    _Key.Key_PageUp: "9",
    _Key.Key_Delete: ".",
}
# The system's codes for the top row, from 1 to 0.
_CODES = {"win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}.get(sys.platform, range(10, 20))
_TOP_ROW = dict(zip(_CODES, "1234567890", strict=True))


def digit_of(event: QKeyEvent) -> str:
    """The digit, or the pad's point, that the key's place stands for. Empty for any other key."""
    held = event.modifiers()
    # macOS calls its arrow keys part of the pad, and has no Num Lock.
    if held == _Held.KeypadModifier and sys.platform != "darwin":
        return _PAD_UNLOCKED.get(_Key(event.key()), "")
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return _TOP_ROW.get(code, "") if held == _Held.NoModifier else ""


def character_of(event: QKeyEvent) -> str:
    """Enter gives a carriage return. A key that types nothing, or is part of a command, gives nothing."""
    if event.modifiers() & _COMMANDS:
        return ""
    if event.key() in (_Key.Key_Return, _Key.Key_Enter):
        return "\r"
    return digit_of(event) or (event.text() if event.text().isprintable() and len(event.text()) == 1 else "")
