"""A guard against stray clicks."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget


class ClickGuard:
    """Ignores one click too many, which would land on whatever appears when a dialog or a prompt closes."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._last: tuple[float, QPoint, QWidget] | None = None

    def clicked(self, button: QWidget, place: QPoint) -> None:
        self._last = (self._clock(), place, button)

    def blocks(self, button: QWidget, place: QPoint) -> bool:
        if self._last is None:
            return False
        when, where, before = self._last
        return before is not button and self._clock() - when < 0.6 and (place - where).manhattanLength() < 40


def guard_of(widget: QWidget) -> ClickGuard | None:
    """Returns the game window's ClickGuard. Dialogs share it, since they close over that window's buttons."""
    holder: QWidget | None = widget.window()
    while holder is not None and not hasattr(holder, "click_guard"):
        holder = holder.parentWidget()
    return getattr(holder, "click_guard", None)
