from contextlib import ExitStack, closing

import pytest
from attrs import evolve

from sedan_assistant.phones.room import Room
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.seats import Players
from tests.campaign import ambush, started
from tests.midgame import club_tables
from tests.phones.hands import Hand, new_id


@pytest.fixture
def begin(tmp_path):
    """The ambush is played under a club's rules, and its Somua is a secret."""

    def begin(name="first", **options):
        folder = DataFolder(tmp_path)
        folder.save_tables(club_tables())
        scenario = ambush(folder.tables)
        french = evolve(scenario.french, arrivals=(evolve(scenario.french.arrivals[0], secret=True),))
        return started(folder, evolve(scenario, french=french), name, **options)

    return begin


@pytest.fixture
def sit():
    """Gives the battle back, and then a phone at the referee's seat and at each side's."""
    with ExitStack() as battles:

        def sit(battle, players):
            room = Room(battles.enter_context(closing(battle)), players)
            return battle, *(Hand(room, each) for each in ("referee", "german", "french"))

        yield sit


@pytest.fixture
def seated(begin, sit):
    return lambda players=Players.PLAY, **options: sit(begin(new_id(), **options), players)


@pytest.fixture
def untaught(sit, tmp_path):
    """The ambush for a referee who has told the app nothing. The tables that it carries give Foot a die."""

    def untaught(players=Players.PLAY, carries_tables=True, **options):
        folder = DataFolder(tmp_path)
        scenario = ambush(folder.tables)
        scenario = scenario if carries_tables else evolve(scenario, tables=UserTables())
        return sit(started(folder, scenario, **options), players)

    return untaught
