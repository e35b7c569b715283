"""The ford, played from the board and a console for each side.

German: tanks 1 to 4, infantry 5 to 8. French: tanks 51 to 53, infantry 54 to 59, and two hidden stands.
"""

from pathlib import Path

from attrs import evolve

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.seats import BOARD, Players, Seat
from sedan_assistant.views.secrecy import Viewer
from tests.session.moves import stand
from tests.session.player import Player

FORD = Path(__file__).with_name("ford.toml")


class Seated:
    def __init__(self, path, chart=True, players=Players.PLAY, **options):
        self._players, folder = players, DataFolder(path / "data")
        ford = read_scenario(folder.tables, FORD)
        ford = ford if chart else evolve(ford, tables=UserTables())
        self._sit(BattleSession.from_scenario(folder, path / "ford.sedan", 1, ford, {"dice": "table", **options}))

    def _sit(self, session):
        self.session, self._consoles = session, []
        self.board, self.german, self.french = self.join(""), self.join("german"), self.join("french")

    def join(self, side):
        """A new console at a side's seat, or with no side the board."""
        seat = Seat(Viewer(side), self._players) if side else BOARD
        player = Player(self.session, side and f"{side} {len(self._consoles)}", seat)
        player.console.tell = lambda update: [console.follow(update) for console in self._consoles]
        self._consoles.append(player.console)
        return player

    def restart(self):
        self.session.close()
        folder = DataFolder(self.session.folder.path)
        self._sit(BattleSession(Game.open(self.session.path, folder.backups), folder))

    def stand(self, tag):
        return stand(self.session, tag)

    def shot(self, firer, target, **more):
        return Attack(unit_of(self.stand(firer)), target=unit_of(self.stand(target)), **more)
