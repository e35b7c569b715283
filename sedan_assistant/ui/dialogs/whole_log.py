"""The whole log of a battle, where any line can be put right."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeyEvent

from sedan_assistant.journal import Action
from sedan_assistant.rules.battle.state import State
from sedan_assistant.ui.board.controls import OfferMenu
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.keyboard import character_of
from sedan_assistant.ui.widgets import Field, Text, column, row
from sedan_assistant.ui.widgets.log_view import LogView
from sedan_assistant.views.menus import log_menu
from sedan_assistant.views.wording import counted


class WholeLogDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Battle log", (980, 600))
        self.view = LogView(host.controller.journal)
        self.view.offer_lines()
        self.view.picked.connect(self._open)
        self.search, self.hint = (
            Field("Search the log", "Search: a tag, a name or a card", width=300),
            Text(role="muted"),
        )
        self.search.textChanged.connect(self.refresh)
        self.search.entered.connect(self.view.setFocus)
        self.lay_out(column(row((column(self.title(), self.hint, gap=0), 1), self.search), (self.view, 1)))
        host.controller.refused.connect(self._refused)
        host.measuring_changed.connect(self._make_way)

    def prepare(self) -> None:
        self.search.clear()
        self.view.setFocus()

    def refresh(self) -> None:
        self.view.search(self.search.text())
        found = f"{counted(self.view.count, 'line')} found, newest" if self.search.text().strip() else "Newest"
        self.hint.put(
            f"{found} first. Tap a shot or a card to put it right." if self.view.count else "No line says that."
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter or a digit starts a search, wherever the focus is."""
        if character_of(event).isalnum():
            self.search.setFocus()
            self.search.end(False)
            self.search.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _make_way(self) -> None:
        desk = self.controller.console.desk
        if desk.attack and desk.attack.corrects and not desk.settled:
            self.close()

    def _refused(self, message: str) -> None:
        if self.isActiveWindow():
            self.notice.say(message)

    def _open(self, action: Action[State], place: QPoint) -> None:
        menu = log_menu(self.controller.tables, self.controller.journal, action)
        OfferMenu(self.host.take, menu, self.view).popup(place)
