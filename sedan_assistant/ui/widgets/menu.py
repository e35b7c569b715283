from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(text)
    if keys:
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
    action.triggered.connect(lambda: act())
    return action
