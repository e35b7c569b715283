"""The main window: a battle of From Sedan to Dunkerque."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import TurnSet
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.forces.roster import SetTypes, types_to_give
from sedan_assistant.rules.pieces import DeckName
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.update import Update
from sedan_assistant.ui.battle_menus import add_menus
from sedan_assistant.ui.board.board import Board
from sedan_assistant.ui.board.controls import OfferButton, OfferMenu
from sedan_assistant.ui.board.keys import BoardKeys
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.host import Launcher
from sedan_assistant.ui.opening import open_window
from sedan_assistant.ui.theme import SMALL, px
from sedan_assistant.ui.widgets import holding, row
from sedan_assistant.ui.widgets.painting import width_of
from sedan_assistant.ui.widgets.speech import ask_aloud
from sedan_assistant.views.commands import Look
from sedan_assistant.views.desk import Page
from sedan_assistant.views.log_corrections import follow_up
from sedan_assistant.views.offers import Menu, Move, Offer, Open, Read, Sign, Step, Window
from sedan_assistant.views.pages.welcome import NEW_BATTLE
from sedan_assistant.views.wording import listed

_TASK_TOPICS = {
    TaskKind.STRIKE: "support",
    TaskKind.ASSAULT: "scare",
    TaskKind.AIRCRAFT: "support",
    TaskKind.SABOTAGE: "sabotage",
    TaskKind.SCARE: "scare",
}
_PAGE_TOPICS = {
    Page.SHOT: "attack",
    Page.SCARE: "scare",
    Page.SABOTAGE: "sabotage",
    Page.TERRAIN: "terrain",
    Page.STANDARD: "events",
}
# The window's size on a small laptop. Larger windows scale up in fifths, as far as width and height both allow.
_USUAL = (1366, 690)
_MOST_GROWTH = 2
_PHONES_OFF = "Phones are off: each battle has its own codes."


class BattleWindow(GameWindow[BattleController]):
    KIND = "battle"
    SIZE = (1366, 768)

    def __init__(self, app: Launcher, session: BattleSession) -> None:
        super().__init__(app, BattleController(session, app.clock))
        # The topic of the last card, until the referee turns to something else.
        self._card_topic = ""
        self.console = self.controller.console
        self._drawn = self.console.desk
        self.board = Board(self.console.view())
        self.notice = self.board.notice
        self.source = OfferButton(self, "line", SMALL)
        self.use_phones = OfferButton(self, "line", SMALL)
        self.controller.phones.changed.connect(self._follow_phones)
        self.controller.phones.moved.connect(self.notice.say)
        self._follow_phones()
        self.new_battle, self.orders = OfferButton(self, "line", SMALL), OfferButton(self, "line", SMALL)
        self.new_battle.show_offer(Offer("Start a battle", NEW_BATTLE, sign=Sign.MORE))
        self.orders.show_offer(Offer("Orders and secrets", Open(Window.SECRETS)))
        self._corner = holding(row(self.saved, self.new_battle, self.orders, self.use_phones, self.source, gap=12))
        self._corner.setContentsMargins(0, 0, 12, 0)
        add_menus(self, self._save_set_up)
        letters = "".join(action.shortcut().toString() for action in self.play_actions).lower()
        self._keys = BoardKeys(self, self.board.middle, letters)
        self.setMinimumSize(640, 420)
        self.lay_out(self.board, self.board)
        self._offer_types()

    def settled(self) -> None:
        def resume() -> None:
            if said := self.controller.phones.resume():
                self.notice.say(f"{self.notice.message} {said}".strip())

        self.controller.attempt(resume)

    def _follow_phones(self) -> None:
        offer = Offer(self.controller.phones.label, Open(Window.PHONES))
        if self.controller.phones.hosting and _PHONES_OFF in self.notice.message:
            self.notice.clear()
        if self.use_phones.offer != offer:
            self.use_phones.show_offer(offer)
            if self.isVisible():
                self._place_corner()
        self.measuring_changed.emit()

    def let_go(self) -> None:
        self.controller.phones.stop()

    def _offer_types(self) -> None:
        """Offers to give stands their types: an older game can hold a tank under a longer name, with no weapons."""
        if not self.notice.message and (types := types_to_give(self.controller.tables, self.controller.state)):
            names = listed((self.controller.state.stand(stand).label for stand in types), 3)
            offer = ("Give them their types", lambda: self.controller.send(SetTypes(types)))
            self.notice.say(f"These have a known type in their name, but not its weapons: {names}.", offer)

    def _save_set_up(self) -> None:
        from sedan_assistant.importing.scenarios.from_game import scenario_of
        from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm

        form, state = self.dialog(ScenarioForm), self.controller.state
        form.open_for(scenario_of(self.controller.tables, self.controller.session.journal))
        if (own := self.controller.session.own_tables) and not (state.scenario and state.scenario.tables == own.now):
            form.notice.say(
                "This battle's tables hold some of your own, which are left out. The Tables page says what it carries."
            )

    def title(self) -> str:
        return self.controller.state.outline.title

    def take(self, step: Step, opener: QWidget | None = None) -> bool:
        def run() -> None:
            shown = self.console.take(step, self.controller.clock())
            if isinstance(shown, Open):
                open_window(self, shown)
            elif isinstance(shown, Read):
                self._read(shown)
            elif isinstance(shown, Menu):
                under = opener or self.board.middle.tabs
                OfferMenu(self.take, shown, under).popup(under.mapToGlobal(under.rect().bottomLeft()))

        taken = self.controller.attempt(run)
        if self.console.desk != self._drawn:
            self._card_topic = ""
            self._draw()
            if self.console.desk.page == Page.MARKER and (field := self.board.middle.answer_field()):
                # The letters of a name must not draw cards.
                field.setFocus()
            ask_aloud(self, self.question)
            self.controller.phones.board_used()
            self.measuring_changed.emit()
        return taken

    def _read(self, whole: Read) -> None:
        from sedan_assistant.ui.dialogs.reading import ReadingDialog

        offers = [(each.label, partial(self.take, each.does)) for each in whole.offers if each.does]
        self.dialog(ReadingDialog).open_text(whole.title, whole.heading, whole.paragraphs, offers)

    def _draw(self, animate: bool = False) -> None:
        self._drawn = self.console.desk
        self.board.show_view(self.console.view(), animate)

    def refresh(self, update: Update[State]) -> None:
        self.console.follow(update)
        self._draw(bool(update.outcomes) and self.controller.settings.animation)
        corner = (self._saved, self.source.offer)
        super().refresh(self.console.update)
        self.source.show_offer(self.board.view.top.source)
        if corner != (self._saved, self.source.offer):
            self._place_corner()
        self._offer_follow_up(self.console.update)
        for outcome in update.outcomes:
            if isinstance(outcome, o.CardDrawn):
                self._card_topic = {DeckName.EVENT: "events", DeckName.SEQUENCE: "turn"}.get(outcome.deck, "support")
            elif isinstance(outcome, TurnSet | r.CptsRolled):
                self._card_topic = "turn"
            elif isinstance(outcome, AttackRolled | r.ScareRolled):
                self._card_topic = ""

    def _offer_follow_up(self, update: Update[State]) -> None:
        words, offer = follow_up(update.outcomes, update.state)
        if offer and offer.does:
            self.notice.say(
                f"{update.message} {words}".strip(), (offer.label, partial(self.take, offer.does, self.notice.button))
            )
        if any(isinstance(each, o.StandsSet) and each.why == o.StandChange.ARRIVED for each in update.outcomes):
            from sedan_assistant.reports.scenario_text import delays

            menu = Menu("Which arrival to delay", delays(update.outcomes))
            self.notice.say(update.message, ("Delay…", partial(self.take, menu, self.notice.button)))

    def _place_corner(self) -> None:
        """Lays out the menu bar's corner. QMenuBar measures its corner widget only when that is set."""
        bar, links = self.menuBar(), (self.new_battle, self.orders, self.use_phones, self.source)
        for button in links:
            button.setFixedSize(button.sizeHint().width(), px(24))
        menus = sum(width_of(action.text(), SMALL) + px(24) for action in bar.actions())
        room = self.width() - menus - sum(button.width() + 12 for button in links) - 12
        # The battle's title is the first to go where room is short.
        self.saved.put(self._saved if width_of(self._saved, SMALL) < room else self._saved.rpartition(" · ")[2])
        for button in links[:2]:
            button.setVisible(width_of(self.saved.text(), SMALL) < room)
        self._corner.adjustSize()
        self.menuBar().setCornerWidget(self._corner)
        self._corner.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_corner()

    def growth(self) -> float:
        return max(5, int(5 * min(self.width() / _USUAL[0], self.height() / _USUAL[1], _MOST_GROWTH))) / 5

    def restyled(self) -> None:
        super().restyled()
        self.board.restyled()
        self._place_corner()

    def take_over_from(self, old: GameWindow[Any]) -> None:
        """Keeps the old window's players' screen. Phones are not kept, since their codes belong to one battle."""
        if isinstance(old, BattleWindow) and old.controller.phones.hosting:
            again = ("Use phones", partial(self.take, Open(Window.PHONES)))
            self.notice.say(f"{self.notice.message} {_PHONES_OFF}".strip(), again)
        if (shown := old.players_screen) and shown.isVisible():
            self.take(Open(Window.PLAYERS))
            if self.players_screen:
                self.players_screen.restoreGeometry(shown.saveGeometry())
            self.activateWindow()

    def start_note(self) -> None:
        self.board.start_note()

    def first_stop(self) -> QWidget:
        return next(tab for tab in self.board.middle.tabs.buttons if tab.focusPolicy() & Qt.FocusPolicy.TabFocus)

    def activated(self) -> None:
        if self.controller.tables is not self.controller.session.fresh_tables():
            self.controller.send(Look())

    def event(self, event: QEvent) -> bool:
        overrides = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if overrides and not isinstance(self.focusWidget(), QLineEdit) and self._keys.claims(cast(QKeyEvent, event)):
            self.rest.setFocus()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.take(Move.ESCAPE)
        elif self._keys.press(event):
            return
        super().keyPressEvent(event)

    def question(self) -> list[str]:
        return list(self.board.view.page.spoken)

    def topic(self) -> str:
        page = self.console.desk.page
        if page == Page.TO_DO and (question := self.console.scene().question) and question.task:
            return _TASK_TOPICS.get(question.task.kind, "events")
        return (self._card_topic if page != Page.SABOTAGE else "") or _PAGE_TOPICS.get(page, "turn")
