import pytest

from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from tests.games import copy_folder


@pytest.fixture
def opened(request, tmp_path):
    """Opens a battle by name from a copy of the test module's SAVES folder, and closes those opened before."""
    folder, sessions = DataFolder(copy_folder(request.module.SAVES, tmp_path / "saves")), []

    def opened(name):
        for session in sessions:
            session.close()
        sessions.append(BattleSession(Game.open(folder.path / f"{name}.sedan", folder.backups), folder))
        return sessions[-1]

    yield opened
    for session in sessions:
        session.close()
