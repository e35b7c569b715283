import os

import pytest
from hypothesis import HealthCheck, settings

from sedan_assistant.rules.tables import Tables
from sedan_assistant.storage.shipped import rulebook
from tests.table import Table

# Before Qt starts. The tests that need a real window bring an X server of their own.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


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
