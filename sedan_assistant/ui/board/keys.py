"""Handles the keys that are not shortcuts: typed tags, and letters that were meant for a field."""

from math import inf

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from sedan_assistant.session.console import BANDS
from sedan_assistant.ui.board.middle import Middle
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.keyboard import character_of
from sedan_assistant.views.desk import Page
from sedan_assistant.views.offers import Key, Move, Several, change

PAUSE_SECONDS = 1.0
_STRAY = "That is no key of the game, so the next few are ignored too. To type a note, press Ctrl+L first."


class BoardKeys:
    def __init__(self, host: BattleHost, middle: Middle, letters: str) -> None:
        """`letters` are the game's shortcut letters."""
        self._host, self._console, self._middle, self._letters = host, host.controller.console, middle, letters
        self._stray_at = -inf
        # The page that showed when the tag was begun.
        self._came_from = Page.SHOT

    def _is_stray(self) -> bool:
        return abs(self._host.controller.clock() - self._stray_at) < PAUSE_SECONDS

    def claims(self, event: QKeyEvent) -> bool:
        """Whether the key is kept from its shortcut, and from the button that has the focus."""
        character = character_of(event)
        return bool(character and self._is_stray()) or (character == "\r" and bool(self._console.desk.typed))

    def press(self, event: QKeyEvent) -> bool:
        """Handles a key press. Returns False if the key has no use here."""
        character, typed, take = character_of(event), self._console.desk.typed, self._host.take
        if event.key() == Qt.Key.Key_Backspace and typed:
            take(Key(""))
        elif not character:
            return False
        elif self._is_stray():
            self._stray_at = self._host.controller.clock()
        elif event.isAutoRepeat():
            pass
        elif character.isalpha() or (character == " " and not typed):
            self._letter(character.lower())
        elif character.isdecimal():
            if not self._answer(character):
                self._came_from = self._came_from if typed else self._console.desk.page
                take(Key(character))
        elif typed and (character in ".," or character in BANDS):
            take(Key(character))
        elif character == "*":
            take(Move.ESCAPE)
        else:
            return False
        return True

    def _answer(self, text: str) -> bool:
        """Types into the field of a question that the referee has just asked for. False where there is none."""
        if field := self._middle.answer_field() if self._console.desk.asked else None:
            field.setFocus()
            field.insert(text)
        return field is not None

    def _letter(self, letter: str) -> None:
        desk, take = self._console.desk, self._host.take
        if letter == "d" and (self._came_from if desk.typed else desk.page) == Page.DICE:
            # The digits were those of a roll such as 2d6.
            take(Several((Move.ESCAPE, change(page=Page.DICE, asked=True))))
            self._answer(f"{desk.typed}d")
            take(change(asked=False))
        elif not (letter == "d" and self._answer(letter)) and letter not in self._letters:
            self._stray_at = self._host.controller.clock()
            if desk.typed:
                take(Move.ESCAPE)
            self._host.controller.refused.emit(_STRAY)
