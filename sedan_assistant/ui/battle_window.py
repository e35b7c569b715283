"""The main window: a battle of From Sedan to Dunkerque."""

from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from PySide6.QtWidgets import QMenu

from sedan_assistant.reports.situation import where_it_stood
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules.corrections import Reroll
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.panzer_scare import PanzerScare
from sedan_assistant.rules.play import Attempt, run
from sedan_assistant.rules.state import State
from sedan_assistant.rules.turns import NextTurn, Note, RollCpts, RollDice
from sedan_assistant.storage.game import Game
from sedan_assistant.ui import menus
from sedan_assistant.ui.desk import BattleDesk
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.menus import add
from sedan_assistant.ui.panels.decks import DRAW_KEYS, DecksPanel, SequenceBar
from sedan_assistant.ui.panels.effects import EffectsStrip, SourceSwitch
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import Flow, column, holding
from sedan_assistant.ui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from sedan_assistant.ui.app import App

_TABS = {
    "attack": ("Attack", "panels.attack.AttackPanel"),
    "dice": ("Dice", "panels.dice.DicePanel"),
    "scare": ("Panzer Scare", "panels.scare.ScarePanel"),
    "terrain": ("Terrain", "panels.terrain.TerrainPanel"),
    "forces": ("Forces", "panels.forces.ForcesPanel"),
    "to_do": ("To do", "panels.to_do.ToDoPanel"),
}
_RESULT_TABS: dict[type, str] = {o.AttackRolled: "attack", o.DiceRolled: "dice", o.ScareRolled: "scare"}
_TASK_TOPICS = {"aircraft": "support", "sabotage": "sabotage", "scare": "scare"}


class BattleWindow(GameWindow):
    SIZE = (1366, 768)
    SIDE_WINDOWS: ClassVar[dict[str, str]] = GameWindow.SIDE_WINDOWS | {
        "cards": "windows.cards.CardsWindow",
        "dice_record": "windows.dice_record.DiceRecordWindow",
        "effects": "windows.effects.EffectsWindow",
        "import": "windows.table_preview.PreviewWindow",
        "kit": "windows.kit.KitWindow",
        "odds": "windows.odds.OddsWindow",
        "options": "windows.options.OptionsWindow",
        "piles": "windows.piles.PilesWindow",
        "players": "windows.players.PlayersWindow",
        "rename": "windows.forces.RenameWindow",
        "saved_forces": "windows.forces.SavedForcesWindow",
        "standard": "windows.cards.StandardCountWindow",
        "tables": "windows.tables.TablesWindow",
    }
    desk: BattleDesk

    def __init__(self, app: "App", game: Game[State]) -> None:
        desk = BattleDesk(game, app.folder, app.clock)
        super().__init__(app, desk, "Battle log", lambda text: desk.do(Note(text)))
        # The tab that a prompt took the place of.
        self._interrupted = ""
        self._last_topic = ""
        self._seen = desk.state
        self.next_turn = Button("Next turn (N)", lambda: desk.do(NextTurn()), tone="go", rolls=True)
        self.cpts = Button("Cpts (C)", lambda: desk.do(RollCpts()), rolls=True)
        self.switches = {key: SourceSwitch(desk, key) for key in ("dice", "cards")}
        self.strip, self.sequence, self.decks = EffectsStrip(desk), SequenceBar(desk), DecksPanel(desk)
        self.tabs = Tabs("Panels", _TABS, desk)
        self.tabs.turned.connect(self._turned)
        desk.read.connect(self._leave_to_do)
        bar = Flow(self.turn, self.next_turn, self.cpts, self.undo, self.redo, spread=self.switches["dice"])
        for widget in (*self.switches.values(), self.saved):
            bar.addWidget(widget)
        self._add_menus()
        if len(game.journal.actions) > 1 or game.waiting:
            self.tabs.page("to_do").summary = where_it_stood(desk.tables.book, game.journal, desk.battle.prompts())
            self._show_to_do(reveal=False)
        self.lay_out([bar, self.strip], holding(column(self.sequence, (self.decks, 1), gap=6)))

    def _add_menus(self) -> None:
        game, play, edit, tables, view = map(self.menu, ("&Game", "&Play", "&Edit", "&Tables", "&View"))
        menus.add_game_items(self, game)
        self._add_side(game, "Print &kit…", "kit")
        game.addSeparator()
        self._add_side(game, "Op&tions…", "options")
        self.add_quit_item(game)
        self._add_play_items(play)
        self.add_undo_items(edit)
        self._add_side(edit, "&Effects and turn…", "effects", key="Ctrl+E")
        self._add_side(edit, "&Piles, reshuffle and redraw…", "piles")
        add(edit, "Re-roll the &last roll", lambda: self.desk.do(Reroll()))
        self._add_side(tables, "&AFV table…", "tables", "afv", key="Ctrl+T")
        self._add_side(tables, "AT &gun table…", "tables", "guns")
        self._add_side(tables, "&Master-rule values…", "tables", "values")
        self._add_side(tables, "&Cards…", "cards")
        self._add_side(tables, "Saved &forces…", "saved_forces")
        tables.addSeparator()
        add(tables, "&Paste a table", lambda: self.open_side("tables").paste())
        add(tables, "&Import a table or a club's file…", lambda: self.open_side("tables").open_file())
        add(tables, "&Export a club's file…", lambda: self.open_side("tables").export_club())
        self._add_side(view, "&Odds…", "odds", key="F3")
        self._add_side(view, "&Dice record…", "dice_record")
        self._add_side(view, "&Players' screen", "players", key="F5")
        view.addSeparator()
        menus.add_switch(self, view, "S&how odds", "odds")
        menus.add_switch(self, view, "Show &inches", "inches")
        menus.add_switch(self, view, "&Animate cards and dice", "animation")
        view.addSeparator()
        menus.add_view_items(self, view)
        menus.add_help_items(self, self.menu("&Help"))

    def _add_side(self, menu: QMenu, text: str, name: str, *arguments: str, key: str = "") -> None:
        add(menu, text, partial(self.open_side, name, *arguments), *filter(None, [key]))

    def _add_play_items(self, menu: QMenu) -> None:
        do = self.desk.do
        titles = {"german": "&German support", "french": "&French support", "event": "&Event"}
        self.play_actions = [add(menu, titles[deck], partial(do, Draw(deck)), key) for deck, key in DRAW_KEYS.items()]
        self.play_actions += [
            add(menu, "&Sequence card", partial(do, Draw("sequence")), "S"),
            add(menu, "&Next turn", partial(do, NextTurn()), "N"),
            add(menu, "&Cpts", partial(do, RollCpts()), "C"),
            add(menu, "Roll the &attack", self._roll_attack, "A"),
            add(menu, "&Panzer Scare", self._go_to_scare, "P"),
        ]
        add(menu, "Cpts, Ger&man only", partial(do, RollCpts(("german",))))
        add(menu, "Cpts, F&rench only", partial(do, RollCpts(("french",))))
        menu.addSeparator()
        for number, (key, (title, _)) in enumerate(_TABS.items(), 1):
            add(menu, f"{title} tab", partial(self.turn_to, key), f"Ctrl+{number}")

    def _roll_attack(self) -> None:
        self.tabs.page("attack").roll()

    def _go_to_scare(self) -> None:
        """To the one that waits for real dice, if there is one."""
        if begun := [
            p.attempt.command for p in self.desk.battle.prompts() if isinstance(p.attempt.command, PanzerScare)
        ]:
            to_do = self.tabs.page("to_do")
            to_do.summary, to_do.result, to_do.slot = "", None, begun[0].slot
            to_do.refresh()
            self._show_to_do()
        else:
            self.turn_to("scare")

    def open_side(self, name: str, *arguments: object) -> Any:
        return self.turn_to(name) if name in _TABS else super().open_side(name, *arguments)

    def warm_up(self) -> None:
        for key in ("attack", "to_do"):
            if key != self.tabs.current:
                self.tabs.warm_up(key)
        # Run and thrown away: a rule changes nothing by itself.
        run(self.desk.tables, self.desk.state, Attempt(RollDice("d6")), by_app=True)

    def activated(self) -> None:
        self.desk.reload_tables()

    def refresh(self) -> None:
        self.strip.refresh()
        self.sequence.refresh()
        self.decks.refresh()
        for switch in self.switches.values():
            switch.refresh()
        waiting = len(self.desk.battle.prompts())
        self.tabs.retitle("to_do", f"To do ({waiting})" if waiting else "To do")
        self._follow_play()
        super().refresh()
        if any(isinstance(outcome, o.CardDrawn) and not outcome.expected for outcome in self.desk.fresh):
            self.notice.say("The app did not have that card in the draw pile. It is taken; Piles can correct them.")
        if self.desk.asking:
            self.tabs.page("to_do").take_keyboard()
        elif self.tabs.current == "to_do" and self.tabs.page("to_do").is_idle():
            self._leave_to_do()

    def _follow_play(self) -> None:
        """Bring up what the last action asks for, or its result."""
        desk = self.desk
        moved, self._seen = desk.state is not self._seen, desk.state
        if (moved or desk.fresh or desk.asking) and (to_do := self.tabs.made("to_do")):
            to_do.summary, to_do.result = "", None
        if desk.asking:
            self.tabs.page("to_do").slot = desk.asking
            self._show_to_do()
        for outcome in desk.fresh:
            match outcome:
                case o.CardDrawn(deck=deck):
                    self._last_topic = {"event": "events", "sequence": "turn"}.get(deck, "support")
                    self.bring_into_view(self.sequence if deck == "sequence" else self.decks)
                case o.TurnSet() | o.CptsRolled():
                    self._last_topic = "turn"
                    self.bring_into_view(self.turn if isinstance(outcome, o.TurnSet) else self.strip)
                case o.TaskOpened(task) if task.kind == "scare":
                    self.turn_to("scare")
                case o.TaskOpened(task):
                    self.tabs.page("to_do").offer(task, on_show=self.tabs.current == "to_do")
                    self._show_to_do(reveal=False)
                case o.Sabotaged():
                    self.tabs.page("to_do").result = outcome
                    self._show_to_do()
                case o.Rolled() if tab := _RESULT_TABS.get(type(outcome)):
                    self._last_topic = ""
                    self.tabs.turn_to(tab)
                    self.bring_into_view(getattr(self.tabs.page(tab), "result", self.tabs))

    def _show_to_do(self, reveal: bool = True) -> None:
        interrupted = self._interrupted if self.tabs.current == "to_do" else self.tabs.current
        self.tabs.turn_to("to_do")
        self._interrupted = interrupted
        if reveal:
            self.bring_into_view(self.tabs)

    def _leave_to_do(self) -> None:
        if self._interrupted and self.tabs.page("to_do").is_idle():
            self.tabs.turn_to(self._interrupted)

    def _turned(self) -> None:
        self._interrupted = ""
        self._last_topic = self._last_topic if self.desk.fresh else ""
        self.desk.measured.emit()

    def measuring(self) -> str:
        """What the referee is being told to measure."""
        return str(self.tabs.page(self.tabs.current).measuring())

    def topic(self) -> str:
        tab = self.tabs.current
        if tab == "to_do" and (prompt := self.tabs.page(tab).prompt) and prompt.task:
            return _TASK_TOPICS.get(prompt.task.kind, "events")
        return self._last_topic or {"dice": "turn", "to_do": "turn"}.get(tab, tab)
