import pytest
from attrs import evolve

from sedan_assistant.phones.room import Room
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.seats import Players
from tests.campaign import ambush, started
from tests.midgame import club_tables
from tests.phones.hands import Hand


@pytest.fixture
def begin(tmp_path):
    """The ambush, under a club's rules and with its Somua a secret, tagged 58 after the hidden 56 and 57."""

    def begin(name="first", **options):
        folder = DataFolder(tmp_path)
        folder.save_tables(club_tables())
        scenario = ambush(folder.tables)
        french = evolve(scenario.french, arrivals=(evolve(scenario.french.arrivals[0], secret=True),))
        return started(folder, evolve(scenario, french=french), name, **options)

    return begin


@pytest.fixture
def seated(begin):
    """The battle, and then a phone at the referee's seat and at each side's."""
    battles = []

    def seated(players=Players.PLAY, **options):
        battles.append(begin(f"battle {len(battles)}", **options))
        room = Room(battles[-1], players)
        return battles[-1], *(Hand(room, seat) for seat in ("referee", "german", "french"))

    yield seated
    for battle in battles:
        battle.close()
