"""What a session of either game does: undo, saving, and telling a double press from two commands."""

import os
from abc import ABC, abstractmethod
from collections.abc import Hashable
from pathlib import Path
from typing import Generic, TypeVar, assert_never

from attrs import evolve

from sedan_assistant.journal import Action, Entry, Journal, S
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import action_name, log_line
from sedan_assistant.session.update import Update
from sedan_assistant.storage.album import Album
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game, earlier_games_backup, later_backup
from sedan_assistant.views.action_names import SECRET_CHANGE
from sedan_assistant.views.commands import GameCommand, Look, Redo, Save, SaveCopy, SaveElsewhere, Undo
from sedan_assistant.views.secrecy import Seen, Viewer

REPEAT_SECONDS = 0.3
C = TypeVar("C")


def seat_of(console: str) -> str:
    """Returns the seat from a console's name, which is the seat, a space and its own name. The board's is empty."""
    return console.partition(" ")[0]


class Session(ABC, Generic[S, C]):
    def __init__(self, game: Game[S], folder: DataFolder) -> None:
        self._game, self.folder = game, folder
        self._sent_at: dict[Hashable, float] = {}
        self.seen = {viewer: Seen(game.journal, viewer) for viewer in Viewer}
        self._board = self.seen[Viewer.BOARD]

    @property
    def state(self) -> S:
        """The state with all its secrets. A front end draws from `seen` instead."""
        return self._game.state

    @property
    def journal(self) -> Journal[S]:
        return self._game.journal

    @property
    def album(self) -> Album:
        return self._game.album

    @property
    def path(self) -> Path:
        return self._game.path

    @property
    def at_risk(self) -> bool:
        """Whether leaving now would leave no whole file of the game."""
        return self._game.unsaved or (len(self.journal.actions) > 1 and not os.path.lexists(self.path))

    def send(self, command: C | GameCommand, at: float | None = None, by: str = "") -> Update[S]:
        """Does the command and saves it. `at` is when its key was pressed, in seconds, and `by` names its console."""
        key = None if at is None else getattr(command, "repeat_key", None)
        self._sent_at = {k: then for k, then in self._sent_at.items() if abs((at or 0) - then) < REPEAT_SECONDS}
        if key in self._sent_at:
            return evolve(self.current(), repeated=True)
        path, count, seat = self.path, len(self.journal.actions), seat_of(by)
        try:
            update = self._handle(command, seat) if isinstance(command, GameCommand) else self._play(command, seat)
        except Refusal as refusal:
            return evolve(self.current(), message=str(refusal), refused=True)
        if key is not None and at is not None:
            self._sent_at[key] = at
        if self.path != path:
            self.folder.remember_game(self.path)
        added = count if len(self.journal.actions) > count else 0
        if added and (action := self._board.action(self.journal.actions[-1])):
            update = evolve(update, outcomes=action.outcomes, done=log_line(action).text)
        messages = [*self._game.messages, *self.folder.messages, update.message]
        self._game.messages.clear()
        self.folder.messages.clear()
        return evolve(update, added=added, by=by, message=" ".join(filter(None, messages)))

    def current(self) -> Update[S]:
        journal = self.journal
        last = journal.to_undo and self._board.action(journal.to_undo)
        undoes = action_name(last) if last else SECRET_CHANGE if journal.to_undo else ""
        return Update(self._board.state, undoes, journal.to_redo is not None, self._game.problem)

    def later_backup(self) -> Game[S] | None:
        return later_backup(self._game, self.folder.backups)

    def earlier_games_backup(self) -> Game[S] | None:
        return earlier_games_backup(self._game, self.folder.backups)

    def close(self) -> None:
        path = self.path
        self._game.close()
        if self.path != path:
            self.folder.remember_game(self.path)

    def _handle(self, command: GameCommand, seat: str) -> Update[S]:
        message = ""
        match command:
            case Undo() | Redo():
                self._sent_at.clear()
                return self._undo(seat) if isinstance(command, Undo) else self._redo(seat)
            case Look():
                pass
            case Save():
                self._game.save()
            case SaveCopy(path):
                kept = self._game.save_copy(self.folder, path)
                message = f"A copy is saved as {path}.{kept}"
            case SaveElsewhere(path):
                kept = self._game.move_to(self.folder, path)
                message = f"The whole game is saved as {path}, and goes on there.{kept}"
            case _:
                assert_never(command)
        return evolve(self.current(), message=message)

    def _undo(self, seat: str) -> Update[S]:
        if (action := self.journal.to_undo) is None:
            raise Refusal("There is nothing to undo.")
        self._game.commit(Entry("undo"))
        return evolve(self.current(), done=self._worded("Undone", action))

    def _redo(self, seat: str) -> Update[S]:
        if (action := self.journal.to_redo) is None:
            raise Refusal("There is nothing to redo.")
        self._game.commit(Entry("redo"))
        return evolve(self.current(), done=self._worded("Redone", action))

    def _worded(self, verb: str, whole: Action[S]) -> str:
        action = self._board.action(whole)
        return f"{verb}: {log_line(action).text}" if action else f"{verb}."

    @abstractmethod
    def _play(self, command: C, seat: str) -> Update[S]: ...
