"""Real files of format 1. They are never made again: every later version must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

from sedan_assistant.dyle.actions import strength
from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.force_lists import Line
from sedan_assistant.storage import codec, game_format
from sedan_assistant.storage.battle import Battle
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.game import Game


@pytest.fixture
def folder(tmp_path):
    return DataFolder(shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1"))


@pytest.mark.parametrize("kind", ["battle", "dyle"])
def test_a_game_holds_every_kind_of_outcome_and_no_field_is_dropped(folder, kind):
    stored, (coder, _) = game_format.read(folder.path / f"{kind}.sedan"), codec.for_kind(kind)
    assert [coder.entry_text(coder.entry(json.loads(entry))) for entry in stored.entries] == stored.entries
    assert {name for entry in stored.entries for name, _ in json.loads(entry)[1:]} == set(coder.types)


def test_the_battle_opens_whole_and_plays_on(folder):
    game = Game.open(folder.path / "battle.sedan", folder.backups)
    state, battle = game.state, Battle(game, folder.tables)
    assert (state.seed, state.turn, state.scare_spent, game.journal.to_redo.state.turn) == (1940, 2, True, 3)
    assert [(e.kind, e.first, e.last) for e in state.effects] == [("lines", 2, 4), ("refugees", 2, 2)]
    assert (state.decks["french"].copies("artillery"), state.decks["french"].copies("none")) == (5, 5)
    lost = {stand.name: stand.status for stand in state.stands if stand.status != "on table"}
    assert lost == {"infantry #2": "ran away", "Char B1-bis #1": "immobilised"}
    assert (state.latest.attack.total, state.latest.attack.verdict, state.tasks[0].card.title) == (7, "ties", "Fog")
    assert "Général Flavigny <b>watches</b> & waits 🙂" in as_text(game.journal)
    assert len(battle.prompts()) == 4
    battle.answer(game.waiting[0], "6")
    game.close()
    assert Game.read(game.path).state.latest.dice.roll.faces == (5, 2, 6)


def test_the_dyle_game_opens_whole(folder):
    journal = Game.read(folder.path / "dyle.sedan").journal
    state = journal.state
    assert (state.turn, state.phase, state.threatened_on, state.channel_turn) == (2, 3, 2, 2)
    assert (strength(state.garrison), state.garrison[0].name, strength(state.losses)) == (14, "First Army", 12)
    assert dict(state.sketch) == {(12, -3): "mechanized", (4, 2): "allied", (5, 2): "allied", (7, -1): "impassable"}
    assert not state.unit_in_paris_blocks and journal.to_redo.outcomes[0].text == "Sedan has fallen."


def test_the_tables_open_whole(folder):
    user = folder.tables.user
    assert user.sheets["afv"].rows == {
        "R-35": {"Move": "10.5", "Versus armour": "d6/HMG"},
        "Char D2 modifié": {"Move": "12", "Versus armour": "d8"},
    }
    assert user.sheets["guns"].rows == {"AT rifle": {"Die": "d6"}}
    assert user.values == {"german_cpts": "2d6", "french_cpts": "d8", "aircraft_die": "d6", "hmg_die": "d6"}
    assert [(c.card.key, c.card.lasts, c.count) for c in user.cards["event"]] == [
        ("own:fog", "d4", 2),
        ("standard", "", 12),
    ]


def test_the_forces_and_settings_open_whole(folder):
    (force,) = folder.forces()
    assert (force.name, force.lines["german"]) == ("Club night", (Line(2, "PzKpfw III", "afv"),))
    assert [(line.count, line.name) for line in force.lines["french"]] == [
        (2, "infantry"),
        (1, "R-35"),
        (1, "Char B1-bis"),
        (1, "H-39"),
    ]
    assert folder.settings == Settings(
        "dark", 125, inches=True, recent=["Stonne.sedan"], layout={"battle across": "700 500"}
    )
