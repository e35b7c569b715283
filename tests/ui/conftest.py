import pytest

from tests.games import copy_folder
from tests.midgame import midgame
from tests.session.test_scenarios import CHAUMONT
from tests.ui.referee import Referee, settle


@pytest.fixture
def launch(qtbot, qapp, tmp_path):
    """Starts the app as the command would. Each launch of a test shares one data folder."""
    started = []

    def launch(*arguments, **settings):
        started.append(Referee(qapp, tmp_path / "data", *arguments, **settings))
        return started[-1]

    yield launch
    for each in started:
        each.leave()


@pytest.fixture
def referee(launch):
    return launch()


@pytest.fixture
def dyle(launch):
    return launch(None, "dyle")


@pytest.fixture(scope="session")
def saved_midgame(tmp_path_factory):
    folder = tmp_path_factory.mktemp("midgame")
    midgame(folder / "data", folder / "turn 4.sedan")
    return folder


@pytest.fixture
def launch_midgame(launch, saved_midgame, tmp_path):
    def launch_midgame(size=(1366, 690), **settings):
        copy_folder(saved_midgame, tmp_path, dirs_exist_ok=True)
        return launch(tmp_path / "turn 4.sedan", size=size, **settings)

    return launch_midgame


@pytest.fixture
def battle(launch_midgame):
    """The referee of `tests.midgame`, on a small laptop."""
    return launch_midgame()


@pytest.fixture
def chaumont(referee):
    referee.app.play_scenario(CHAUMONT)
    settle()
    referee.resize(1366, 690)
    return referee


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Random clicks find Use phones too, and no test may listen on the developer's network."""
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr("sedan_assistant.phones.hosting.USUAL_PORT", 0)
