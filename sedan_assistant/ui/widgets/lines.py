"""A list of lines to choose from."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.ui.widgets.layout import LeastSize


class Lines(LeastSize, QListWidget):
    def __init__(self, name: str, least: int = 90) -> None:
        super().__init__()
        self.least = (120, least)
        self._lines: list[tuple[object, str]] = []
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_lines(self, lines: Iterable[tuple[object, str]]) -> None:
        if (wanted := list(lines)) == self._lines:
            return
        chosen, current, scrolled = self.chosen(), self.currentRow(), self.verticalScrollBar().value()
        self._lines = wanted
        blocked = self.blockSignals(True)
        # Items are reused, since one of them may be in the middle of the click that led here.
        while self.count() > len(wanted):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(wanted) - self.count()))
        for index, (_, text) in enumerate(wanted):
            self.item(index).setText(shorten(text, 200))
        self.clearSelection()
        kept = [index for index, (key, _) in enumerate(wanted) if key in chosen]
        if chosen and wanted:
            self.setCurrentRow(kept[0] if kept else min(current, len(wanted) - 1))
        for index in kept if self.selectionMode() != QListWidget.SelectionMode.SingleSelection else ():
            self.item(index).setSelected(True)
        self.verticalScrollBar().setValue(scrolled)
        self.blockSignals(blocked)

    def select(self, key: object) -> None:
        self.setCurrentRow(next((index for index, (own, _) in enumerate(self._lines) if own == key), 0))

    def required(self, what: str) -> Any:
        """Returns the key of the first chosen line, or refuses by asking for `what`, such as "a card"."""
        if not (chosen := self.chosen()):
            raise Refusal(f"Choose {what} in the list first.")
        return chosen[0]

    def chosen(self) -> list[Any]:
        return [self._lines[row][0] for row in sorted(index.row() for index in self.selectedIndexes())]
