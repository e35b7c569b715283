"""Turning phones on and off for the battle's window. Until they are on, none of their code is imported."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.state import State
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update

if TYPE_CHECKING:
    from sedan_assistant.phones.hosting import Hosting

# The board is painted before the phones hear of it, and their jobs wait meanwhile.
_AFTER_THE_BOARD_MS = 10
_NETWORK_MS = 5000


class PhoneSwitch(QObject):
    # Phones were turned on or off, or a phone's page connected, left or was tapped.
    changed = Signal()
    # The network has changed. It carries what the referee should be told.
    moved = Signal(str)
    _job = Signal(object)

    def __init__(self, parent: QObject, session: BattleSession, console: Console, updated: SignalInstance) -> None:
        """`updated` carries every update of the game, in both directions."""
        super().__init__(parent)
        self._session, self._console, self._updated = session, console, updated
        self.hosting: Hosting | None = None
        self._untold: list[Update[State]] = []
        self._held: deque[Callable[[], None]] = deque()
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_BOARD_MS)
        self._soon.timeout.connect(self._after_the_board)
        self._network = QTimer(self, interval=_NETWORK_MS)
        self._network.timeout.connect(self.follow_the_network)
        self._job.connect(self._run, Qt.ConnectionType.QueuedConnection)
        updated.connect(self._follow)

    @property
    def label(self) -> str:
        return f"Phones: {self.hosting.server.connected.total() or 'none yet'}" if self.hosting else "Use phones"

    def start(self, address: str = "") -> None:
        from sedan_assistant.phones.hosting import Hosting

        self.stop()
        self.hosting = Hosting(self._session, self._job.emit, address=address, board=self._console)
        self.hosting.room.tell = self._updated.emit
        self.hosting.server.heard = self.changed.emit
        self._network.start()
        self.changed.emit()

    def follow_the_network(self) -> None:
        if self.hosting and (address := self.hosting.new_address()):
            try:
                self.start(address)
                said = " ".join(self.hosting.cautions) or "Each phone must scan its code again."
            except Refusal as refusal:
                said = str(refusal)
            self.moved.emit(f"The laptop's network has changed. {said}")

    def resume(self) -> str:
        """Resumes hosting after a crash or a slip, so that open pages reconnect. Returns a message for the referee."""
        from sedan_assistant.storage.phone_links import links_file, read_links

        session = self._session
        kept = read_links(links_file(session.folder, session.path, session.state.seed))
        if self.hosting or not kept.resumes:
            return ""
        self.start(kept.address)
        assert self.hosting
        return " ".join(("Phones are on again, as they were for this battle.", *self.hosting.cautions))

    def stop(self, for_good: bool = False) -> None:
        self._tell_phones()
        self._network.stop()
        hosting, self.hosting = self.hosting, None
        if hosting:
            self.changed.emit()
            hosting.stop(for_good)

    def board_used(self) -> None:
        if self.hosting:
            self.hosting.room.board_used()
            self._soon.start()

    def _run(self, job: Callable[[], None]) -> None:
        self._held.append(job)
        if not self._soon.isActive():
            self._run_held()

    def _run_held(self) -> None:
        while self._held:
            self._held.popleft()()

    def _follow(self, update: Update[State]) -> None:
        if self.hosting:
            self._untold.append(update)
            if not update.by:
                self.hosting.room.board_used()
            self._tell_phones() if update.by else self._soon.start()

    def _after_the_board(self) -> None:
        self._tell_phones()
        if self.hosting:
            self.hosting.server.changed("table")
        self._run_held()

    def _tell_phones(self) -> None:
        untold, self._untold = self._untold, []
        if self.hosting and untold:
            for update in untold:
                self.hosting.follow(update)
            self.hosting.server.changed()
