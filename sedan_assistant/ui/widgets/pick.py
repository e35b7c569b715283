"""A blank in a sentence that is filled from a list."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate

from sedan_assistant.ui.theme import TEXT, px
from sedan_assistant.ui.widgets.painting import width_of


class Pick(QComboBox):
    def __init__(self, name: str, items: Mapping[Any, str], value: str, hint: str = "") -> None:
        """Shows `hint` while `value` is none of the keys."""
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        # Qt's own delegate for these lists takes no height from the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(12)
        for key, text in items.items():
            self.addItem(text, str(key))
        self.view().setMinimumWidth(max(map(width_of, items.values())) + px(50))
        self.choose(value)
        self.currentIndexChanged.connect(self.updateGeometry)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def choose(self, value: str) -> None:
        self.setCurrentIndex(self.findData(str(value)))

    def sizeHint(self) -> QSize:
        """Returns a size as wide as the current text, so that the sentence has no gap."""
        bold = self.font().bold()
        return QSize(
            width_of(self.currentText() or self.placeholderText(), TEXT, bold) + px(32 if bold else 56),
            super().sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, since scrolling the page must not change a rule."""
        event.ignore()
