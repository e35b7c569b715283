import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sedan_assistant.rules.tables import Tables
from sedan_assistant.storage.shipped import rulebook
from tests.table import Table

# Before Qt starts: the smallest screen that we serve. The tests that need a real window bring an X server of their own.
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={Path(__file__).with_name('screen.json')}"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=8, help="how often the game is killed in play (default: 8)")
    parser.addoption("--inputs", type=int, default=1500, help="random keys and clicks for each window (default: 1500)")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test may reach the developer's own games."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "home"))


@pytest.fixture
def tables():
    return Tables(rulebook())


@pytest.fixture
def table():
    return Table()
