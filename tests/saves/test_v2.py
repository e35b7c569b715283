"""The files in v2 are real ones of format 2. They are never made again."""

from pathlib import Path

import pytest

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage import game_format
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give
from tests.games import copy_folder, do, open_battle, record


@pytest.fixture
def folder(tmp_path):
    return DataFolder(copy_folder(Path(__file__).with_name("v2"), tmp_path / "v2"))


def test_a_battle_from_a_scenario_opens_whole_and_deals_on(folder):
    battle = open_battle(folder.path / "battle.sedan")
    state = battle.state
    assert (len(battle.journal.actions), state.turn, state.result) == (19, 3, "German victory")
    assert (state.outline.players, state.outline.points("german")) == ({"german": "Grey", "french": "Blue"}, 3)
    assert {s.tag: s.markers for s in state.stands if s.markers} == {1: ("pinned",), 52: ("shaken",)}
    assert [(s.tag, s.due.turn, s.due.secret) for s in state.stands if s.due] == [(8, 4, True), (9, 4, True)]
    assert [reminder.text for reminder in state.secret_reminders] == ["Dusk"]
    assert battle.tables.by_key["afv"].role("Front armour") == Role.DEFENCE
    (waiting,) = battle.current().questions
    (shot,) = do(battle, Give(waiting.id, ("9",))).state.last(AttackRolled).shots
    assert (shot.roll.faces, shot.against.faces) == ((4,), (9,))
    cards = [do(battle, Draw(DeckName.EVENT)).state.shown[DeckName.EVENT].card.key for _ in range(3)]
    assert cards == ["fighters", "sabotage", "lines"]
    battle.close()


def test_tables_forces_and_a_scenario_open_whole(folder):
    combat, (force,) = folder.tables.user.combat, folder.forces()
    assert (len(combat.vehicles.bands), combat.markers, combat.dice["Foot"]) == (3, ("shaken",), "d6")
    assert [(line.name, line.type) for line in force.lines["french"] if line.type] == [
        ("Char B1-bis Eure", "Char B1-bis")
    ]
    scenario = read_scenario(folder.tables, folder.path / "scenario.toml")
    assert (scenario.turns, scenario.german.arrivals[0].secret, len(scenario.objectives)) == (6, True, 2)
    assert not folder.messages


def test_a_game_is_copied_before_its_first_upgrade(folder):
    path = folder.path / "battle.sedan"
    old, battle = path.read_bytes(), open_battle(path)
    assert path.read_bytes() == old
    do(battle, Draw(DeckName.EVENT))
    battle.close()
    assert (path.parent / "backups/format 2/battle.sedan").read_bytes() == old
    assert game_format.read(path).version == 4 and record(Game.read(path)) == record(battle)
