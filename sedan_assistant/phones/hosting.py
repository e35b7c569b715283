"""Phones that are turned on for one battle: the port, the links, and what the players may do."""

import errno
import socket
import time
from contextlib import suppress

from sedan_assistant.phones.addresses import addresses
from sedan_assistant.phones.room import Room
from sedan_assistant.phones.server import RunSoon, Server
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.state import State
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update
from sedan_assistant.storage.files import cause
from sedan_assistant.storage.phone_links import SEATS, Links, links_file, new_keys, read_links, write_links
from sedan_assistant.views.seats import Players

USUAL_PORT = 1940
EVERY_ADDRESS = "0.0.0.0"
_REASONS: dict[object, str] = {
    errno.EADDRINUSE: "another program has that port",
    errno.EADDRNOTAVAIL: "that is not one of this laptop's addresses",
}


def _listen(address: str, *ports: int) -> socket.socket:
    """Listens on the first free port. Port 0 leaves the choice to the system."""
    for port in ports:
        try:
            return socket.create_server((address, port))
        except (OSError, OverflowError, TypeError) as error:
            why = _REASONS.get(getattr(error, "errno", None), cause(error).partition(" (while")[0])
    raise Refusal(f"Phones cannot be served at {shorten(address)}, port {ports[0]}: {why}.")


class Hosting:
    def __init__(
        self,
        session: BattleSession,
        run_soon: RunSoon,
        players: Players | None = None,
        address: str = "",
        port: int | None = None,
        board: Console | None = None,
    ) -> None:
        """An option that is left out is as it was when this game last had phones. `board` is the window's console."""
        self._session, self._path = session, session.path
        kept, own = read_links(links_file(session.folder, session.path, session.state.seed)), addresses()
        address, self._own = address or own[0].ip, own
        listener = _listen(address, *((kept.port or USUAL_PORT, 0) if port is None else (port,)))
        self.name = own[0].ip if address == EVERY_ADDRESS else address
        self.links = Links(
            kept.keys, address, listener.getsockname()[1], players or kept.players, time.time() if board else 0
        )
        # What the referee should know before the codes are handed round.
        self.cautions = [each.caution for each in own if each.ip == self.name and each.caution]
        if port is None and kept.port not in (0, self.links.port):
            self.cautions.append(f"Another program has port {kept.port}, so the links are new.")
        try:
            self._keep(self.links)
        except Refusal as refusal:
            self.cautions.append(f"{refusal} The links will change when the app is started again.")
        self.room = Room(session, Players(self.links.players), board)
        self.server = Server(self.room, listener, self.name, self._keys, run_soon)

    @property
    def _keys(self) -> dict[str, str]:
        return dict(zip(SEATS, self.links.keys, strict=True))

    def link(self, seat: str) -> str:
        return f"http://{self.name}:{self.links.port}/{seat}/{self._keys[seat]}/"

    def _keep(self, links: Links) -> None:
        self.links, session = links, self._session
        write_links(links_file(session.folder, session.path, session.state.seed), links)

    def follow(self, update: Update[State]) -> None:
        self.room.follow(update)
        if self._path != self._session.path:
            # The game goes on in another file, and its links go with it.
            self._path = self._session.path
            with suppress(Refusal):
                self._keep(self.links)

    def new_address(self) -> str:
        """Returns the address to move to after a change of network, or "" while the present address will do."""
        before, self._own = self._own, addresses()
        best, is_there = self._own[0].ip, any(each.ip == self.name for each in self._own)
        had_no_network = before[0].ip == self.name and before[0].is_a_stopgap
        return best if best != self.name and self._own != before and (had_no_network or not is_there) else ""

    def allow(self, players: Players) -> None:
        self.room.allow(players)
        self.server.changed()
        self._keep(self.links._replace(players=players))

    def new_codes(self) -> None:
        self.links = self.links._replace(keys=new_keys())
        self.server.change_keys(self._keys)
        self._keep(self.links)

    def stop(self, for_good: bool = False) -> None:
        """Stops serving. Without `for_good`, the window turns phones on again when this game is next opened."""
        self.server.stop()
        if for_good:
            self._keep(self.links._replace(on_since=0))
