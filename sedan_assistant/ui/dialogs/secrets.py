"""The window of secrets: the only one that shows a battle's. It opens on the page that both players may see."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.importing.scenarios.forces import read_forces
from sedan_assistant.journal import Action
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.scenario_text import objective_text
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.session.console import Console
from sedan_assistant.ui.board.controls import OfferMenu
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.paged import PagedDialog
from sedan_assistant.ui.dialogs.panels import Panels
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Toggle, column, holding
from sedan_assistant.ui.widgets.log_view import LogView
from sedan_assistant.ui.widgets.map_view import MapView
from sedan_assistant.views import secret_pages
from sedan_assistant.views.blocks import Look, Panel, Row, Say
from sedan_assistant.views.desk import Page, toggled
from sedan_assistant.views.menus import log_menu
from sedan_assistant.views.offers import Change, Menu, Offer, Open, Read, Step, Tap, change
from sedan_assistant.views.pages.scare import untested
from sedan_assistant.views.seats import Seat
from sedan_assistant.views.secrecy import Viewer

_PAGES = {
    "both": "For both players",
    **{side.value: f"{side.label} orders" for side in SIDES},
    "hidden": "Hidden stands",
    "arrivals": "Arrivals",
    "reminders": "Reminders",
    "notes": "Notes",
    "roll": "Private roll",
    "log": "Log, with secrets",
}
_NO_SCENARIO = Panel(
    "", (Say("This battle was not started from a scenario, so it has no briefing or orders.", "muted"),)
)


class SecretsDialog(PagedDialog[BattleHost], BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Orders and secrets", (1330, 670))
        self.app = host.app
        self.console = Console(self.controller.session, "secrets window", Seat(Viewer.REFEREE))
        self.console.tell = self.controller.updated.emit
        self.panels, self.map = Panels(), MapView("")
        self.log = LogView(self.controller.seen_by(Viewer.REFEREE))
        self.log.offer_lines()
        self.log.picked.connect(self._correct)
        self._map_panel = holding(column((self.map, 1), margin=8), "panel")
        self.in_report = Toggle("Secrets in the report", host.with_secrets.toggle)
        self.lay_out_pages(_PAGES, column((self.panels, 1), (self.log, 1)), self._map_panel, self.in_report)
        for key in list(_PAGES)[1:]:
            self.page.describe(key, key.capitalize() + " only" if key in SIDES else "")
        # The console must hear of an update before the page is drawn from it.
        self.controller.updated.disconnect(self._follow)
        self.controller.updated.connect(self.console.follow)
        self.controller.updated.connect(self._follow)

    def open_for(self, page: str = "") -> None:
        """Opens on the page that both players may see, and offers the secret `page` with one tap."""
        self.present()
        if page:
            self.notice.say("Turn the screen aside first.", (f"Show: {_PAGES[page]}", lambda: self.turn_to(page)))

    def turn_to(self, key: str) -> None:
        self.panels.keep_note()
        super().turn_to(key)
        if key == "notes":
            self.panels.start_typing()

    def prepare(self) -> None:
        self.turn_to("both")

    def unsent(self) -> str:
        return self.panels.unsent()

    def hideEvent(self, event: QHideEvent) -> None:
        """Turns to the open page, so that even a minimised window does not come back showing a secret."""
        self.turn_to("both")
        super().hideEvent(event)

    def take(self, step: Step, opener: QWidget | None = None) -> bool:
        """Takes a step. Aiming a shot closes this window for the board, and hidden testers join the board's Scare."""
        changes = dict(step.values) if isinstance(step, Change) else {}
        if isinstance(step, Tap) or "attack" in changes:
            self.hide()
            return self.host.take(step)
        taken = self.host.take(step) if "hidden" in changes else self.notice.attempt(lambda: self._take(step, opener))
        self.refresh()
        return taken

    def _take(self, step: Step, opener: QWidget | None) -> None:
        shown = self.console.take(step, self.controller.clock())
        if isinstance(shown, Menu) and opener:
            self._offer(shown, opener, opener.mapToGlobal(opener.rect().bottomLeft()))
        elif isinstance(shown, Read):
            self.notice.say(" ".join(shown.paragraphs))
        elif shown and self.console.update.message:
            self.notice.say(self.console.update.message)

    def _offer(self, menu: Menu, opener: QWidget, place: QPoint) -> None:
        """Pops up `menu` without its offers to open other windows, since those windows know no secret."""
        offers = tuple(each for each in menu.offers if not (each and isinstance(each.does, Open)))
        OfferMenu(self.take, Menu(menu.name, offers), opener).popup(place)

    def _correct(self, action: Action[State], place: QPoint) -> None:
        self._offer(log_menu(self.controller.tables, self.console.scene().journal, action), self.log, place)

    def refresh(self) -> None:
        page, scenario = self.page.value, self.controller.state.scenario
        self.in_report.setChecked(self.host.with_secrets.isChecked())
        picture = scenario.map.picture if scenario and scenario.map else ""
        self.map.put(picture)
        self.map.least = (0 if not picture else 560 if page in ("both", *SIDES) else 380, 240)
        self.map.updateGeometry()
        self._map_panel.setVisible(bool(picture))
        self.panels.put(list(self._panels(page)))
        self.panels.setVisible(page != "log")
        self.log.setVisible(page == "log")
        self.log.refresh() if page == "log" else self.log.empty()

    def _panels(self, page: str) -> Iterator[Panel]:
        scene = self.console.scene()
        if page == "both":
            yield from self._for_both()
        elif page in SIDES:
            yield from secret_pages.orders(scene, Side(page), "") if scene.state.scenario else [_NO_SCENARIO]
            yield from secret_pages.hidden_stands(scene, Side(page))
            yield from secret_pages.arrivals(scene, Side(page))
        elif page == "hidden":
            yield from self._scare()
            yield from (panel for side in SIDES for panel in secret_pages.hidden_stands(scene, side, adds=True))
            yield from secret_pages.paragraphs("Lines of the scenario's lists to check", self._remarks())
        elif page == "arrivals":
            none = Panel("", (Say("No stands are still to arrive.", "muted"),))
            yield from [panel for side in SIDES for panel in secret_pages.arrivals(scene, side)] or [none]
        elif page != "log":
            panels = {
                "reminders": secret_pages.reminders,
                "notes": secret_pages.notes,
                "roll": secret_pages.private_roll,
            }
            yield panels[page](scene)._replace(title="")

    def _for_both(self) -> Iterator[Panel]:
        state = self.controller.state
        yield Panel(
            "", (Say("The other pages hold secrets. Turn the screen aside before you open one.", "bold", "sequence"),)
        )
        yield from (
            secret_pages.paragraphs(state.outline.title, state.scenario.briefing) if state.scenario else [_NO_SCENARIO]
        )
        yield from secret_pages.paragraphs("Objectives", "\n".join(map(objective_text, state.outline.objectives)))

    def _scare(self) -> Iterator[Panel]:
        desk = self.controller.console.desk
        offers = tuple(
            Offer(
                f"{each.label} tests",
                change(hidden=toggled(desk.hidden, each.id)),
                each.hiding or "",
                chosen=each.id in desk.hidden,
            )
            for each in untested(self.console.scene().state)
            if each.is_hidden
        )
        if desk.page == Page.SCARE and offers:
            how = Say("Tap each one that is within reach. Then close this window, and roll on the board.", "muted")
            yield Panel("The Panzer Scare", (how, Row("Hidden stands that test", offers, Look.SWITCHES)))

    def _remarks(self) -> str:
        scenario = self.console.scene().state.scenario
        try:
            return "\n".join(read_forces(self.controller.tables, scenario).remarks) if scenario else ""
        except Refusal as refusal:
            return str(refusal)
