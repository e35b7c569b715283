"""What a key means, whatever the keyboard's layout and whether or not Num Lock is on."""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

REDO_KEYS = ("Ctrl+Y", "Ctrl+Shift+Z")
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
# The macOS codes for the letters, in the order of a US keyboard's rows.
_MAC_LETTERS = (12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 0, 1, 2, 3, 5, 4, 38, 40, 37, 6, 7, 8, 9, 11, 45, 46)
_PC_LETTERS = (*range(16, 26), *range(30, 39), *range(44, 51))
_LETTER_CODES = {"win32": _PC_LETTERS, "darwin": _MAC_LETTERS}.get(sys.platform, [code + 8 for code in _PC_LETTERS])
_LETTERS = dict(zip(_LETTER_CODES, "QWERTYUIOPASDFGHJKLZXCVBNM", strict=True))
# Unicode's Latin letters end where the Greek ones begin.
_GREEK = 0x370


def _place(event: QKeyEvent) -> int:
    return event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()


def _is_other_alphabet(code: int) -> bool:
    return _GREEK <= code <= sys.maxunicode and unicodedata.category(chr(code))[0] in "LM"


def key_by_place(event: QKeyEvent) -> int:
    """Returns the digit or Latin letter that a US keyboard has on this key if this layout has none, or else 0."""
    key, held, place = event.key(), event.modifiers(), _place(event)
    if place in _TOP_ROW and held in (_Held.NoModifier, _Held.ControlModifier):
        return 0 if key == ord(_TOP_ROW[place]) else ord(_TOP_ROW[place])
    letter = _LETTERS.get(place, "")
    # Greek and Hebrew keyboards have a sign in the place of Q.
    signs_for_q = letter == "Q" and held == _Held.ControlModifier and key in (_Key.Key_Semicolon, _Key.Key_Slash)
    return ord(letter) if letter and (signs_for_q or _is_other_alphabet(key)) else 0


def _text_of(event: QKeyEvent) -> str:
    """Returns the key's text, with a non-Latin letter replaced by the Latin one that `PhysicalKeys` named."""
    text = event.text()
    if text and _is_other_alphabet(ord(text[0])) and _Key.Key_A <= event.key() <= _Key.Key_Z:
        return chr(event.key()).lower()
    return text


def digit_of(event: QKeyEvent) -> str:
    """Returns the digit, or the keypad's point, at the key's position. It is empty for any other key."""
    held = event.modifiers()
    # macOS calls its arrow keys part of the pad, and has no Num Lock.
    if held == _Held.KeypadModifier and sys.platform != "darwin":
        return _PAD_UNLOCKED.get(_Key(event.key()), "")
    if held != _Held.NoModifier:
        return ""
    return chr(event.key()) if _Key.Key_0 <= event.key() <= _Key.Key_9 else _TOP_ROW.get(_place(event), "")


def character_of(event: QKeyEvent) -> str:
    """Returns the character typed: a carriage return for Enter, and "" for a shortcut or a key with no text."""
    if event.modifiers() & _COMMANDS:
        return ""
    if event.key() in (_Key.Key_Return, _Key.Key_Enter):
        return "\r"
    text = _text_of(event)
    return digit_of(event) or (text if text.isprintable() and len(text) == 1 else "")
