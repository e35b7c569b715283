"""A field with a list to choose from."""

from collections.abc import Callable, Iterable
from typing import cast

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QLineEdit, QStyledItemDelegate

from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.storage.shipped import RESOURCES
from sedan_assistant.ui.widgets.fields import ENTER, Field, release_keys


class SearchField(Field):
    settled = Signal()

    def __init__(self, name: str, hint: str, choices: Callable[[], Iterable[str]]) -> None:
        super().__init__(name, hint)
        self._choices = choices
        self._found = QStringListModel(self)
        self._list = QCompleter(self._found, self, maxVisibleItems=11)
        self._list.setWidget(self)
        self._list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._list.activated.connect(self._take)
        self._popup = cast(QAbstractItemView, self._list.popup())
        self._popup.setAccessibleName(f"Choices for {name}")
        # The completer's own delegate ignores the style sheet's row height.
        self._popup.setItemDelegate(QStyledItemDelegate(self._popup))
        self._arrow = self.addAction(QIcon(str(RESOURCES / "art/down.svg")), QLineEdit.ActionPosition.TrailingPosition)
        self._arrow.setText(f"List for {name}")
        self._arrow.triggered.connect(self._show_all)
        self.textEdited.connect(self._narrow)
        self.entered.connect(self.settled)

    def matches(self, text: str) -> list[str]:
        key = name_key(text)
        found = [each for each in self._choices() if key in name_key(each) or text.casefold() in each.casefold()]
        return sorted(found, key=lambda each: name_key(each) != key)

    def _show_all(self) -> None:
        self.setFocus()
        self.selectAll()
        self._narrow("")

    def _narrow(self, text: str) -> None:
        # The popup is polished first, or its rows would be laid out at one height, and painted and clicked at another.
        self._popup.ensurePolished()
        self._found.setStringList(found := self.matches(text))
        if not found:
            self._popup.hide()
            return
        self._list.complete()
        # The marked row is the one that Enter takes.
        marked = 0 if text.strip() else found.index(self.text()) if self.text() in found else -1
        self._popup.setCurrentIndex(self._popup.model().index(marked, 0))

    def _take(self, text: str) -> None:
        self.setText(text)
        release_keys(self)
        self.settled.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._arrow.isVisible() and not self.isModified():
            self._show_all()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._popup.isVisible() and event.key() in (*ENTER, Qt.Key.Key_Escape):
            chosen = self._popup.currentIndex().data()
            self._popup.hide()
            if chosen and event.key() in ENTER:
                self.setText(chosen)
        if event.key() == Qt.Key.Key_Down and not self._popup.isVisible():
            self._show_all()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.isModified():
            self.settled.emit()
