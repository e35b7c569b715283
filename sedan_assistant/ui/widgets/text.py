"""Widgets and helpers that show the referee's text literally, never as markup."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from sedan_assistant.refusal import shorten

Action = tuple[str, Callable[[], object]]


def tooltip(text: str) -> str:
    return f"<qt>{escape(breakable(shorten(text, 600)))}</qt>" if text else ""


def caption(text: str, limit: int = 64) -> str:
    """Shortens `text` and escapes its ampersands, which buttons, tabs and menus would swallow."""
    return shorten(text, limit).replace("&", "&&")


def breakable(text: str) -> str:
    return re.sub(r"\S{22}(?=\S)", "\\g<0>\u200b", text)


def restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.updateGeometry()
            widget.update()


class Text(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wrap: bool = True, tone: str = "", limit: int = 500) -> None:
        super().__init__()
        self._limit = limit
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)
        else:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.put(text)

    def put(self, text: str) -> None:
        text = shorten(text, self._limit)
        self.setText(breakable(text) if self.wordWrap() else text)

    def offer(self, text: str) -> None:
        """Show the text, and take no room where there is none."""
        self.put(text)
        self.setVisible(bool(text))
