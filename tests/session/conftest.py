import pytest

from sedan_assistant.rules.pieces.sides import Side
from tests.armies import adding
from tests.games import new_battle
from tests.session.seated import Seated


@pytest.fixture
def battle(tmp_path):
    """The app rolls and draws."""
    session = new_battle(tmp_path / "battle.sedan")
    yield session
    session.close()


@pytest.fixture
def seated(tmp_path):
    """Starts the ford with real dice. With `chart` false its scenario carries no tables."""
    started = []

    def seated(**how):
        started.append(Seated(tmp_path, **how))
        return started[-1]

    yield seated
    for each in started:
        each.session.close()


@pytest.fixture
def real(tmp_path):
    """Dice and cards are real, and both sides have a roster."""
    session = new_battle(tmp_path / "real.sedan", dice="table", cards="table")
    session.send(adding(Side.FRENCH, "R-35, B1-bis, Somua, 2 x infantry"))
    session.send(adding(Side.GERMAN, "2 x PzKpfw III"))
    yield session
    session.close()
