"""The widgets' only route to a session. They send commands here, and draw the updates that come back."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from sedan_assistant.journal import S
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.session.base import Session
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update
from sedan_assistant.storage.documents import Settings
from sedan_assistant.ui.phone_switch import PhoneSwitch
from sedan_assistant.views.commands import BattleCommand, GameCommand
from sedan_assistant.views.secrecy import Seen, Viewer

C = TypeVar("C")
# When the input that is being handled was made, in seconds.
Clock = Callable[[], float]


class Controller(QObject, Generic[S, C]):
    updated = Signal(object)
    refused = Signal(str)

    def __init__(self, session: Session[S, C], clock: Clock) -> None:
        super().__init__()
        self.session, self.folder, self.clock = session, session.folder, clock

    @property
    def state(self) -> S:
        return self.journal.state

    @property
    def journal(self) -> Seen[S]:
        return self.seen_by(Viewer.BOARD)

    def seen_by(self, viewer: Viewer) -> Seen[S]:
        return self.session.seen[viewer]

    @property
    def path(self) -> Path:
        return self.session.path

    @property
    def settings(self) -> Settings:
        return self.folder.settings

    def current(self) -> Update[S]:
        return self.session.current()

    def run(self, command: C | GameCommand) -> Update[S]:
        """Runs a command and raises Refusal if it is refused, for dialogs that show their own messages."""
        update = self.session.send(command, self.clock())
        if update.refused:
            raise Refusal(update.message)
        if not update.repeated:
            self.updated.emit(update)
        return update

    def send(self, command: C | GameCommand) -> bool:
        """Runs a command. Returns False if it is refused, and the game's window then says why."""
        return self.attempt(lambda: self.run(command))

    def attempt(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True


class BattleController(Controller[State, Command | BattleCommand]):
    session: BattleSession

    def __init__(self, session: BattleSession, clock: Clock) -> None:
        super().__init__(session, clock)
        self.console = Console(session)
        self.console.tell = self.updated.emit
        self.phones = PhoneSwitch(self, session, self.console, self.updated)

    @property
    def tables(self) -> Tables:
        return self.session.tables

    def measuring(self) -> str:
        hosting = self.phones.hosting
        return hosting.room.measuring() if hosting else self.console.said_to(Viewer.TABLE)
