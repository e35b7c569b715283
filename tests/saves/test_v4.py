"""The files in v4 are real ones of format 4. They are never made again.

The app wrote them through its sessions and data folder, and the battle is two turns of tests/session/ford.toml.
"""

from pathlib import Path

import pytest

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.importing.scenarios.maps import as_address
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.storage import game_format
from sedan_assistant.storage.album import id_of
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give
from tests.games import copy_folder, do, open_battle


@pytest.fixture
def folder(tmp_path):
    return DataFolder(copy_folder(Path(__file__).with_name("v4"), tmp_path / "v4"))


def test_a_battle_opens_whole_with_its_own_tables_and_a_half_rolled_shot_goes_on(folder):
    assert game_format.read(folder.path / "battle.sedan").version == 4
    battle = open_battle(folder.path / "battle.sedan")
    state, log = battle.state, as_text(battle.journal)
    assert (len(battle.journal.actions), state.turn, state.outline.points("german")) == (7, 2, 1)
    hidden = {s.tag: s.hiding for s in state.stands if s.is_hidden}
    assert hidden == {27: "the quarry", 87: "the orchard", 70: "the mill"}
    assert [s.tag for s in state.stands if s.status.is_lost] == [54]
    assert all(words in log for words in ("in place of pinned", "Private note: The mill is mined", "[undone] Note"))
    assert {tables.combat.defences["Foot"] for tables in battle.own_tables} == {"2", "d4"}
    (waiting,) = battle.current().questions
    assert (waiting.attempt.seat, battle.tables.user.combat.defences["Foot"]) == ("german", "d4")
    shot = do(battle, Give(waiting.id, ("1",))).state.last(AttackRolled).shots[0]
    assert (shot.target, shot.roll.faces, shot.against.faces, shot.result.fate) == (
        "infantry (55)",
        (4,),
        (1,),
        "destroyed",
    )
    battle.close()


def test_the_battles_report_has_its_album_and_none_of_its_secrets(folder):
    game = Game.read(folder.path / "battle.sedan")
    (photograph,), (rewrite,) = game.album.photographs, game.album.rewrites
    assert (photograph.turn, photograph.width, photograph.height) == (2, 24, 16)
    assert id_of(game.album.files[photograph.id]) == photograph.id and rewrite.instead_of == "All was quiet."
    text = forum_text(report("", game.journal, None, album=game.album))
    assert all(own in text for own in ("We met at seven.", "First blood.", "[Photograph 1: The mill]", "Home by ten."))
    assert not [secret for secret in ("mined", "quarry", "orchard", "Espadon", "Adler") if secret in text]


def test_tables_forces_settings_a_scenario_and_a_dyle_game_open_whole(folder):
    combat, (force,), settings = folder.tables.user.combat, folder.forces(), folder.settings
    assert [each.name for each in combat.modifiers] == ["Raw", "Veteran", "In cover", "Moved"]
    assert (combat.rally.needs, combat.strikes_back, combat.rule_of("pinned").again.fate) == (4, True, "destroyed")
    assert [(line.count, line.name) for line in force.lines["french"]] == [(1, "Eure"), (2, "infantry")]
    assert (settings.theme, settings.zoom, settings.inches) == ("dark", 150, True)
    ford = read_scenario(folder.tables, folder.path / "scenario.toml")
    assert (ford.note, ford.german.hidden[0].where, ford.tables.combat.rally.needs) == ("Untried.", "the quarry", 4)
    assert as_address(ford.map)[1:] == (60, 40)
    dyle = Game.read(folder.path / "dyle.sedan")
    assert (len(dyle.journal.actions), dyle.state.turn, dyle.state.phase) == (6, 1, 3)
    assert not folder.messages
