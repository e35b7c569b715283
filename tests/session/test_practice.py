"""The practice battle and the referee's own tables stay apart."""

import pytest
from attrs import evolve

from sedan_assistant.importing.scenarios.files import practice_scenario
from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import SetTables, Tell
from sedan_assistant.views.screen import strip_view
from sedan_assistant.views.secrecy import Viewer
from tests.armies import PRINTED
from tests.games import do
from tests.sample_chart import sample_tables

PRACTICE = practice_scenario(PRINTED)
OWN = set_unit_value(set_values(PRINTED, {"german_cpts": "3d6"}), "dice", "Fighter", "d12")


@pytest.fixture
def start(tmp_path):
    started = []

    def start(own=OWN, scenario=PRACTICE):
        folder = DataFolder(tmp_path / "data")
        folder.save_tables(own)
        started.append(BattleSession.from_scenario(folder, tmp_path / f"{len(started)}.sedan", 1, scenario))
        return started[-1]

    yield start
    for battle in started:
        battle.close()


def on_disk(battle):
    return DataFolder(battle.folder.path).tables


def taught(battle):
    return SetTables(set_unit_value(battle.tables, "dice", "Mortar", "d4").user)


def answered(battle):
    return Tell(Told("dice", "Mortar", "d4"))


def imported(battle):
    """As the preview sends it when the import is for the referee's tables too."""
    user, kept = (merge_club(each, sample_tables().user).tables.user for each in (battle.tables, battle.folder.tables))
    return SetTables(user, "an import", kept)


def reset(battle):
    return SetTables(UserTables(), "a reset", UserTables())


@pytest.mark.parametrize("own", [PRINTED, OWN], ids=["fresh install", "own rules"])
@pytest.mark.parametrize("change", [taught, answered, imported, reset])
def test_a_change_stays_in_the_practice_battle_even_once_it_is_reopened(start, own, change):
    (first := start(own)).close()
    battle = BattleSession(Game.open(first.path, first.folder.backups), first.folder)
    before = battle.tables.user
    do(battle, change(battle))
    battle.close()
    assert battle.tables.user != before
    assert on_disk(battle).user == battle.folder.tables.user == own.user


def test_the_offer_to_keep_its_rules_adds_them_to_the_referees(start):
    battle = start()
    do(battle, taught(battle))
    (keep,) = strip_view(battle.tables, battle.state, Viewer.BOARD).effects[0].does.offers
    do(battle, keep.does)
    kept = on_disk(battle).user
    assert (kept.combat.dice["Mortar"], kept.combat.dice["Fighter"]) == ("d4", "d12")
    assert kept.combat.vehicles == PRACTICE.tables.combat.vehicles
    do(battle, SetTables(set_values(battle.tables, {"hmg_die": "d12"}).user))
    assert on_disk(battle).user == kept


def test_the_referees_rules_do_not_reach_it(start):
    fresh, battle = start(PRINTED).tables.user, start(sample_tables())
    assert battle.tables.user == fresh and not battle.folder.messages
    battle.folder.save_tables(OWN)
    assert battle.fresh_tables().user == fresh
    assert start(scenario=evolve(PRACTICE, tables=UserTables())).tables.user == UserTables()


def test_the_battle_that_follows_it_is_practice_too(start):
    battle = start()
    assert next_battle(battle.tables, battle.journal, "", battle.own_tables).scenario.practice
