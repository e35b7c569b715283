"""The main window: a battle of From Sedan to Dunkerque."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from sedan_assistant.reports.situation import About, where_it_stood
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules import rolls as r
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.panzer_scare import PanzerScare
from sedan_assistant.rules.running import Attempt, run
from sedan_assistant.rules.second_tries import Reroll
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.state import State, TaskKind
from sedan_assistant.rules.turns import NextTurn, Note, RollDice
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.commands import Look
from sedan_assistant.session.update import Update
from sedan_assistant.ui import lazy, menus
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.host import Launcher
from sedan_assistant.ui.panels.attack import AttackPanel
from sedan_assistant.ui.panels.decks import DRAW_KEYS, DecksPanel, SequenceBar
from sedan_assistant.ui.panels.dice import DicePanel
from sedan_assistant.ui.panels.effects import EffectsStrip, SourceSwitch
from sedan_assistant.ui.panels.forces import ForcesPanel
from sedan_assistant.ui.panels.scare import ScarePanel
from sedan_assistant.ui.panels.terrain import TerrainPanel
from sedan_assistant.ui.panels.to_do import ToDoPanel
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import Flow, column, holding
from sedan_assistant.ui.widgets.menu import add
from sedan_assistant.ui.widgets.tabs import Page, Tabs

if TYPE_CHECKING:
    from sedan_assistant.ui.dialogs.tables import TablesDialog

_RESULT_TABS: dict[type, str] = {r.AttackRolled: "attack", r.DiceRolled: "dice", r.ScareRolled: "scare"}
_TASK_TOPICS = {TaskKind.AIRCRAFT: "support", TaskKind.SABOTAGE: "sabotage", TaskKind.SCARE: "scare"}


class BattleWindow(GameWindow[BattleController]):
    KIND = "battle"
    SIZE = (1366, 768)

    def __init__(self, app: Launcher, session: BattleSession) -> None:
        controller = BattleController(session, app.clock)
        super().__init__(app, controller, "Battle log", lambda text: controller.send(Note(text)))
        # The tab that a prompt took the place of.
        self._interrupted = ""
        self._last_topic = ""
        self.next_turn = Button("Next turn (N)", lambda: controller.send(NextTurn()), tone="go", rolls=True)
        self.cpts = Button("Cpts (C)", lambda: controller.send(RollCpts()), rolls=True)
        self.switches = {key: SourceSwitch(controller, key) for key in ("dice", "cards")}
        self.strip, self.sequence, self.decks = EffectsStrip(controller), SequenceBar(self), DecksPanel(self)
        self.attack, self.to_do = AttackPanel(self), ToDoPanel(controller)
        self._pages: dict[str, tuple[str, Callable[[], Page]]] = {
            "attack": ("Attack", lambda: self.attack),
            "dice": ("Dice", lambda: DicePanel(controller)),
            "scare": ("Panzer Scare", lambda: ScarePanel(controller)),
            "terrain": ("Terrain", lambda: TerrainPanel(self)),
            "forces": ("Forces", lambda: ForcesPanel(self)),
            "to_do": ("To do", lambda: self.to_do),
        }
        self.tabs = Tabs("Panels", self._pages, controller.current)
        self.tabs.turned.connect(self._turned)
        self.to_do.read.connect(self._leave_to_do)
        self.to_do.scare_wanted.connect(lambda: self.turn_to("scare"))
        self.strip.opened.connect(self._open_chip)
        bar = Flow(self.turn, self.next_turn, self.cpts, self.undo, self.redo, spread=self.switches["dice"])
        for widget in (*self.switches.values(), self.saved):
            bar.addWidget(widget)
        self._add_menus()
        if (prompts := controller.current().prompts) or len(session.journal.actions) > 1:
            self.to_do.summarise(where_it_stood(controller.tables.book, session.journal, prompts))
            self._show_to_do(reveal=False)
        self.lay_out([bar, self.strip], holding(column(self.sequence, (self.decks, 1), gap=6)))

    def _add_menus(self) -> None:
        game, play, edit, tables, view = map(self.menu, ("&Game", "&Play", "&Edit", "&Tables", "&View"))
        menus.add_game_items(self, game)
        add(game, "Print &kit…", lambda: lazy.kit(self).present())
        game.addSeparator()
        add(game, "Op&tions…", lambda: lazy.options(self).present())
        self.add_quit_item(game)
        self._add_play_items(play)
        self.add_undo_items(edit)
        add(edit, "&Effects and turn…", lambda: lazy.effects(self).present(), "Ctrl+E")
        add(edit, "&Piles, reshuffle and redraw…", lambda: lazy.piles(self).present())
        add(edit, "Re-roll the &last roll", lambda: self.controller.send(Reroll(self.controller.state.roll_id())))
        add(tables, "&AFV table…", lambda: self._tables("afv"), "Ctrl+T")
        add(tables, "AT &gun table…", lambda: self._tables("guns"))
        add(tables, "&Master-rule values…", lambda: self._tables("values"))
        add(tables, "&Cards…", lambda: lazy.cards(self).present())
        add(tables, "Saved &forces…", lambda: lazy.saved_forces(self).present())
        tables.addSeparator()
        add(tables, "&Paste a table", lambda: self._tables().paste())
        add(tables, "&Import a table or a club's file…", lambda: self._tables().open_file())
        add(tables, "&Export a club's file…", lambda: self._tables().export_club())
        add(view, "&Odds…", lambda: lazy.odds(self).present(), "F3")
        add(view, "&Dice record…", lambda: lazy.dice_record(self).present())
        add(view, "&Players' screen", lambda: lazy.players(self).present(), "F5")
        view.addSeparator()
        menus.add_switch(self, view, "S&how odds", "odds")
        menus.add_switch(self, view, "Show &inches", "inches")
        menus.add_switch(self, view, "&Animate cards and dice", "animation")
        view.addSeparator()
        menus.add_view_items(self, view)
        menus.add_help_items(self, self.menu("&Help"))

    def _tables(self, page: str = "") -> "TablesDialog":
        lazy.tables(self).open_at(page)
        return lazy.tables(self)

    def _open_chip(self, about: str) -> None:
        if about == About.EFFECTS:
            lazy.effects(self).present()
        else:
            self.turn_to(about)

    def _add_play_items(self, menu: QMenu) -> None:
        do = self.controller.send
        titles = {"german": "&German support", "french": "&French support", "event": "&Event"}
        self.play_actions = [add(menu, titles[deck], partial(do, Draw(deck)), key) for deck, key in DRAW_KEYS.items()]
        self.play_actions += [
            add(menu, "&Sequence card", partial(do, Draw(DeckName.SEQUENCE)), "S"),
            add(menu, "&Next turn", partial(do, NextTurn()), "N"),
            add(menu, "&Cpts", partial(do, RollCpts()), "C"),
            add(menu, "Roll the &attack", self._roll_attack, "A"),
            add(menu, "&Panzer Scare", self._go_to_scare, "P"),
        ]
        add(menu, "Cpts, Ger&man only", partial(do, RollCpts((Side.GERMAN,))))
        add(menu, "Cpts, F&rench only", partial(do, RollCpts((Side.FRENCH,))))
        menu.addSeparator()
        for number, (key, (title, _)) in enumerate(self._pages.items(), 1):
            add(menu, f"{title} tab", partial(self.turn_to, key), f"Ctrl+{number}")

    def _roll_attack(self) -> None:
        self.attack.roll()

    def _go_to_scare(self) -> None:
        """To the one that waits for real dice, if there is one."""
        if begun := [p for p in self.controller.current().prompts if isinstance(p.attempt.command, PanzerScare)]:
            self.to_do.bring_up(begun[0].id)
            self.to_do.refresh(self.controller.current())
            self._show_to_do()
        else:
            self.turn_to("scare")

    def warm_up(self) -> None:
        for key in ("attack", "to_do"):
            if key != self.tabs.current:
                self.tabs.warm_up(key)
        # Run and thrown away: a rule changes nothing by itself.
        run(self.controller.tables, self.controller.state, Attempt(RollDice("d6")), by_app=True)

    def activated(self) -> None:
        if self.controller.folder.tables is not self.controller.tables:
            self.controller.send(Look())

    def refresh(self, update: Update[State]) -> None:
        self.strip.refresh(update)
        self.sequence.refresh(update)
        self.decks.refresh(update)
        for switch in self.switches.values():
            switch.refresh(update)
        self.tabs.retitle("to_do", f"To do ({len(update.prompts)})" if update.prompts else "To do")
        self.to_do.follow(update, on_show=self.tabs.current == "to_do")
        self._follow_play(update)
        super().refresh(update)
        if update.asked:
            self.to_do.take_keyboard()
        elif self.tabs.current == "to_do" and self.to_do.is_idle():
            self._leave_to_do()

    def _follow_play(self, update: Update[State]) -> None:
        """Bring up what the last action asks for, or its result."""
        if update.asked:
            self._show_to_do()
        for outcome in update.outcomes:
            match outcome:
                case o.CardDrawn(deck=deck):
                    self._last_topic = {DeckName.EVENT: "events", DeckName.SEQUENCE: "turn"}.get(deck, "support")
                    self.bring_into_view(self.sequence if deck == DeckName.SEQUENCE else self.decks)
                case o.TurnSet() | r.CptsRolled():
                    self._last_topic = "turn"
                    self.bring_into_view(self.turn if isinstance(outcome, o.TurnSet) else self.strip)
                case o.TaskOpened(task) if task.kind == TaskKind.SCARE:
                    self.turn_to("scare")
                case o.TaskOpened():
                    self._show_to_do(reveal=False)
                case r.Sabotaged():
                    self._show_to_do()
                case r.Rolled() if tab := _RESULT_TABS.get(type(outcome)):
                    self._last_topic = ""
                    self.tabs.turn_to(tab)
                    self.bring_into_view(getattr(self.tabs.shown, "result", self.tabs))

    def _show_to_do(self, reveal: bool = True) -> None:
        interrupted = self._interrupted if self.tabs.current == "to_do" else self.tabs.current
        self.tabs.turn_to("to_do")
        self._interrupted = interrupted
        if reveal:
            self.bring_into_view(self.tabs)

    def _leave_to_do(self) -> None:
        if self._interrupted and self.to_do.is_idle():
            self.tabs.turn_to(self._interrupted)

    def _turned(self) -> None:
        self._interrupted = ""
        self._last_topic = ""
        self.measuring_changed.emit()

    def measuring(self) -> str:
        """What the referee is being told to measure."""
        return self.tabs.shown.measuring()

    def topic(self) -> str:
        tab = self.tabs.current
        if tab == "to_do" and (prompt := self.to_do.prompt) and prompt.task:
            return _TASK_TOPICS.get(prompt.task.kind, "events")
        return self._last_topic or {"dice": "turn", "to_do": "turn"}.get(tab, tab)
