"""The files in v3 are real ones of format 3. They are never made again."""

from pathlib import Path

import pytest

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.importing.scenarios.maps import as_address
from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import Rallied, ScareRolled
from sedan_assistant.rules.pieces import Strike
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give
from tests.games import copy_folder, do, open_battle


@pytest.fixture
def folder(tmp_path):
    return DataFolder(copy_folder(Path(__file__).with_name("v3"), tmp_path / "v3"))


def test_a_battle_opens_whole_and_a_phones_half_rolled_shot_goes_on(folder):
    battle = open_battle(folder.path / "battle.sedan")
    state, log = battle.state, as_text(battle.journal)
    assert (len(battle.journal.actions), state.turn, state.outline.points("german")) == (17, 2, 1)
    assert {s.tag: s.hiding for s in state.stands if s.is_hidden} == {55: "", 57: "the cellar", 58: ""}
    assert {s.tag: (s.status, s.markers) for s in state.stands if s.markers} == {51: ("destroyed", ("in cover",))}
    assert (len(state.last(ScareRolled).tests), state.last(Rallied).needs) == (2, 4)
    assert as_address(state.scenario.map)[1:] == (60, 40)
    assert all(
        words in log for words in ("Correction: Lurker (4) fires at R-35 (54)", "strikes back", "[undone] Private note")
    )
    card, waiting = battle.current().questions
    assert (card.task.firer.strike, waiting.turn) == (Strike.BOMBARDMENT, 2)
    shot = do(battle, Give(waiting.id, ("2",))).state.last(AttackRolled).shots[0]
    assert (shot.roll.faces, shot.against.faces, [each.name for each in shot.modifiers]) == ((4,), (2,), ["Raw"])
    battle.close()


def test_tables_forces_settings_scenarios_and_a_dyle_game_open_whole(folder):
    combat, (force,), settings = folder.tables.user.combat, folder.forces(), folder.settings
    assert [each.name for each in combat.modifiers] == ["Raw", "Veteran", "In cover", "Moved"]
    assert (combat.rally.needs, combat.strikes_back, combat.rule_of("pinned").again.fate) == (4, True, "destroyed")
    assert [(line.count, line.name) for line in force.lines["french"]] == [(1, "Eure"), (2, "infantry")]
    assert (settings.theme, settings.zoom, settings.inches) == ("dark", 150, True)
    first, following = (read_scenario(folder.tables, folder.path / name) for name in ("scenario.toml", "next.toml"))
    assert first.german.hidden[0].where == "the orchard" and first.map == following.map is not None
    assert [stand.tag for stand in following.french.stands] == [52, 53, 54, 55, 57, 58]
    dyle = Game.read(folder.path / "dyle.sedan")
    assert (len(dyle.journal.actions), dyle.state.turn, dyle.state.phase) == (9, 2, 0)
    assert not folder.messages
