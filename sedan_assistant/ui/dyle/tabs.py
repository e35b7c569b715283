"""The window's tabs. Only the page on show follows the game."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from sedan_assistant.dyle.state import DyleState
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import column, release_keys


class TabPage(QWidget):
    def refresh(self, state: DyleState) -> None:
        """Redraws the page from the game's state."""


class Tabs(QFrame):
    def __init__(self, controller: DyleController, titles: Mapping[TabPage, str]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller, self._pages = controller, list(titles)
        self._stack = QStackedWidget()
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setAccessibleName("Panels")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for page, title in titles.items():
            self.bar.addTab(title)
            self._stack.addWidget(page)
        self.setLayout(column(self.bar, (self._stack, 1), gap=10))
        self.setContentsMargins(14, 4, 14, 12)
        self.bar.currentChanged.connect(self._turn)

    def sizeHint(self) -> QSize:
        return QSize(self.bar.sizeHint().width() + 32, px(140))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def shown(self) -> TabPage:
        return self._pages[self.bar.currentIndex()]

    def turn_to(self, page: TabPage) -> None:
        self.bar.setCurrentIndex(self._pages.index(page))

    def offer(self, page: TabPage, offered: bool) -> None:
        self.bar.setTabVisible(self._pages.index(page), offered)

    def _turn(self) -> None:
        # Qt would hand the focus to the new page's first field, which would swallow the game's keys.
        if (focused := self.window().focusWidget()) and self._stack.isAncestorOf(focused):
            release_keys(self)
        self.shown.refresh(self._controller.state)
        self._stack.setCurrentWidget(self.shown)
