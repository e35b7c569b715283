import pytest

from tests.ui.referee import Referee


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
