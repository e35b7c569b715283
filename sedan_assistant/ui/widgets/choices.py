"""Rows of buttons that follow a list."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import Flow, row


class Buttons(QWidget):
    picked = Signal(str)
    ROLE = ""

    def __init__(self, items: Mapping[Any, str] | None = None, *, wraps: bool = True) -> None:
        super().__init__()
        self._flow = Flow(fill=not self.ROLE, gap=6) if wraps else row(gap=2)
        self.setLayout(self._flow)
        self._pool: list[Button] = []
        self.items: dict[str, str] = {}
        self.set_items(items or {})

    def button(self, key: str) -> Button:
        return self._pool[list(self.items).index(key)]

    def set_items(self, items: Mapping[Any, str], limit: int = 44) -> None:
        if list(items.items()) == list(self.items.items()):
            return
        self.items = {str(key): text for key, text in items.items()}
        while len(self._pool) < len(items):
            self._pool.append(self._make(len(self._pool)))
            self._flow.addWidget(self._pool[-1])
        for button, text in zip(self._pool, items.values(), strict=False):
            button.put(text, limit)
            button.setVisible(True)
        for spare in self._pool[len(items) :]:
            spare.setVisible(False)

    def _make(self, index: int) -> Button:
        return Button("", lambda: self._pick(list(self.items)[index]), role=self.ROLE)

    def _pick(self, key: str) -> None:
        self.picked.emit(key)


class Choice(Buttons):
    ROLE = "pill"

    def __init__(self, name: str, items: Mapping[Any, str] | None = None, value: str = "", wraps: bool = True) -> None:
        self.value, self._name = value, name
        super().__init__(items, wraps=wraps)
        self.setAccessibleName(name)
        self.choose(value)

    def _make(self, index: int) -> Button:
        button = super()._make(index)
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.among = self._name
        return button

    def set_items(self, items: Mapping[Any, str], limit: int = 44) -> None:
        super().set_items(items, limit)
        # The buttons are reused, so the chosen item may now be on another.
        self.choose(self.value)

    def choose(self, key: str) -> None:
        self.value = key
        for own, button in zip(self.items, self._pool, strict=False):
            # Qt lets no member of an exclusive set be switched off.
            button.setAutoExclusive(own == key)
            button.setChecked(own == key)
            button.setAutoExclusive(True)

    def focus_chosen(self) -> None:
        if self.value in self.items:
            self.button(self.value).setFocus()

    def _pick(self, key: str) -> None:
        self.choose(key)
        self.picked.emit(key)


class PageChoice(Choice):
    ROLE = "tab"
