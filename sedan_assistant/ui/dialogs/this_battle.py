"""The window This battle. It draws the pages of `views.battle_pages` from what the board knows."""

from PySide6.QtWidgets import QWidget

from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.ui.board.controls import OfferMenu, host_of
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.paged import PagedDialog
from sedan_assistant.ui.dialogs.panels import Panels
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import column
from sedan_assistant.views import battle_pages
from sedan_assistant.views.offers import Menu, Open, Step


class ThisBattle(PagedDialog[BattleHost], BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "This battle", (1180, 680))
        self.app, self.panels = host.app, Panels()
        self.lay_out_pages(battle_pages.TITLES, column(self.panels), None)

    def open_at(self, page: str = "") -> None:
        self.turn_to(page or self.page.value)
        self.present()

    def take(self, step: Step, opener: QWidget | None = None) -> bool:
        def run() -> None:
            shown = self.controller.console.take(step, self.controller.clock())
            if isinstance(shown, Menu) and opener:
                OfferMenu(self.take, shown, opener).popup(opener.mapToGlobal(opener.rect().bottomLeft()))
            elif isinstance(shown, Open):
                host_of(self.host).take(shown, None)
            elif isinstance(step, Redraw):
                self.close()

        return self.notice.attempt(run)

    def refresh(self) -> None:
        scene = self.controller.console.scene()
        for key, note in battle_pages.notes(scene.state).items():
            self.page.describe(key, note)
        self.panels.put(battle_pages.page(scene, self.page.value))

    def unsent(self) -> str:
        return self.panels.unsent()

    def reject(self) -> None:
        """Keeps what is being typed, and closes. A fault stops the first try, and a second try closes all the same."""
        warned = bool(self.notice.message)
        self.close_button.setFocus()
        if warned or not self.notice.message:
            super().reject()
