"""The one way from a window to its game. Panels send commands here, and refresh when it says so."""

import time
from collections.abc import Callable
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal

from sedan_assistant.journal import Entry, Kind, Outcome, S
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import action_name, log_line
from sedan_assistant.rules.attack import Attack
from sedan_assistant.rules.corrections import EndEffect, MoveCard, Redraw, Reroll, SetEffect
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.forces import RemoveStands
from sedan_assistant.rules.panzer_scare import PanzerScare
from sedan_assistant.rules.play import Attempt, Command
from sedan_assistant.rules.state import State
from sedan_assistant.rules.table_edits import set_values
from sedan_assistant.rules.tables import Tables
from sedan_assistant.rules.turns import NextTurn, RollCpts, RollDice
from sedan_assistant.storage.battle import Battle
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.game import Game

REPEAT_SECONDS = 0.3
_COUNTED_ONCE = (Attack, Draw, NextTurn, PanzerScare, Redraw, Reroll, RollCpts, RollDice, SetEffect)
# The next line of the list moves up, and a double click would take that too.
_OFF_A_LIST = (EndEffect, MoveCard, RemoveStands)
Clock = Callable[[], float]


class Desk(QObject, Generic[S]):
    changed = Signal()
    refused = Signal(str)
    # What has just happened, for screen readers.
    reported = Signal(str)
    # A panel asks for a window or tab by name, with arguments.
    wanted = Signal(str, tuple)

    def __init__(self, game: Game[S], folder: DataFolder, clock: Clock = time.monotonic) -> None:
        super().__init__()
        self.game, self.folder, self.clock = game, folder, clock
        # While `changed` is sent for a new action, its outcomes; so only they are animated.
        self.fresh: tuple[Outcome[S], ...] = ()
        self._done_at: dict[object, float] = {}

    @property
    def state(self) -> S:
        return self.game.journal.state

    @property
    def settings(self) -> Settings:
        return self.folder.settings

    def animates(self, outcome: object) -> bool:
        return self.settings.animation and any(outcome is fresh for fresh in self.fresh)

    def ask_for(self, name: str, *arguments: object) -> None:
        self.wanted.emit(name, arguments)

    def perform(self, step: Callable[[], object], once: object = None) -> None:
        """Save a step, then show it. The same `once` again within 300 ms is a slip, and does nothing."""
        start, actions = self.clock(), self.game.journal.actions
        if once is not None and start - self._done_at.get(once, -1e9) < REPEAT_SECONDS:
            return
        before = len(actions)
        step()
        self.fresh = actions[-1].outcomes if len(actions) > before else ()
        try:
            self.changed.emit()
        finally:
            self.fresh = ()
        if len(actions) > before:
            self.reported.emit(log_line(actions[-1]).text)
        if once is not None:
            self._done_at = {key: at for key, at in self._done_at.items() if start - at < REPEAT_SECONDS}
            # A slow disk must not stretch a double press into two.
            self._done_at[once] = max(start, self.clock() - 0.1)

    def attempt(self, step: Callable[[], object], once: object = None) -> bool:
        """As `perform`, with a refusal shown in the game's window."""
        return self.shown(lambda: self.perform(step, once))

    def shown(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def undoes(self) -> str:
        """A word or two for what Undo would take back; empty if nothing."""
        return action_name(action) if (action := self.game.journal.to_undo) else ""

    def undo(self) -> None:
        self._retrace("undo", self.game.journal.to_undo, "Undone")

    def redo(self) -> None:
        self._retrace("redo", self.game.journal.to_redo, "Redone")

    def _retrace(self, kind: Kind, action: Any, word: str) -> None:
        self._done_at.clear()
        if self.attempt(lambda: self.game.commit(Entry(kind))):
            self.reported.emit(f"{word}: {log_line(action).text}")


class BattleDesk(Desk[State]):
    # The referee has read a result or a summary.
    read = Signal()
    # What there is to measure may have changed.
    measured = Signal()

    def __init__(self, game: Game[State], folder: DataFolder, clock: Clock = time.monotonic) -> None:
        super().__init__(game, folder, clock)
        self.battle = Battle(game, folder.tables)
        # The slot of the command that has just been left waiting, while `changed` is sent.
        self.asking = ""
        # The slot last given a face, and where the game then stood.
        self._answered: tuple[str, State] | None = None

    @property
    def tables(self) -> Tables:
        return self.battle.tables

    def _half_rolled(self) -> Attempt | None:
        """The real dice under way, if giving a face is the last thing that the referee did."""
        if self._answered is None or self._answered[1] is not self.state:
            return None
        return next((a for a in self.game.waiting if a.answers and a.command.slot == self._answered[0]), None)

    def undoes(self) -> str:
        return "the last face" if self._half_rolled() else super().undoes()

    def undo(self) -> None:
        if attempt := self._half_rolled():
            self.attempt(lambda: self.battle.back(attempt))
        else:
            super().undo()

    def run(self, command: Command) -> None:
        """Refuses by raising, for windows that show their own messages."""
        once = command if isinstance(command, _COUNTED_ONCE) else None
        self._battle_step(
            lambda: self.battle.do(command), command, type(command) if isinstance(command, _OFF_A_LIST) else once
        )

    def do(self, command: Command) -> bool:
        return self.shown(lambda: self.run(command))

    def answer(self, attempt: Attempt, *given: str, clicked: bool = False) -> bool:
        once = (attempt.command.slot, given) if clicked else None
        self._answered = (attempt.command.slot, self.state)
        return self.shown(lambda: self._battle_step(lambda: self.battle.answer(attempt, *given), None, once))

    def carry_on(self, attempt: Attempt, by_app: bool = False) -> bool:
        return self.attempt(lambda: self.battle.carry_on(attempt, by_app))

    def give_values(self, attempt: Attempt, texts: dict[str, str]) -> bool:
        def step() -> None:
            self.keep_tables(set_values(self.tables, texts))
            self.battle.carry_on(attempt)

        return self.attempt(step)

    def keep_tables(self, tables: Tables) -> None:
        """They apply at once, even where they cannot be written."""
        self.battle.tables = tables
        try:
            self.folder.save_tables(tables)
        except Refusal as refusal:
            self.folder.messages.append(f"{refusal} Your tables hold until you quit; export them to keep them.")

    def set_tables(self, tables: Tables) -> None:
        self.perform(lambda: self.keep_tables(tables))

    def reload_tables(self) -> None:
        if self.folder.tables is not self.tables:
            self.battle.tables = self.folder.tables
            self.changed.emit()

    def _battle_step(self, step: Callable[[], bool], command: Command | None, once: object) -> None:
        def noting() -> None:
            self.battle.tables = self.folder.tables
            self.asking = "" if step() or command is None else command.slot

        try:
            self.perform(noting, once)
        finally:
            self.asking = ""
