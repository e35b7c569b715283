"""Putting a table in through the windows: the preview's effect and questions, typing, and a scenario's battle."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.importing.tables.files import import_file
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.table_changes import effect_of

SAMPLES = Path(__file__).parent.parent / "importing" / "tables" / "samples" / "imports"


def paste(referee, text):
    QApplication.clipboard().setText(text)
    referee.press("Ctrl+T", "Ctrl+V")
    QApplication.clipboard().clear()


def on_disk(referee):
    return DataFolder(referee.folder.path).tables


def cells(tables, name="R-35"):
    return tables.user.sheet("afv").rows.get(name, {})


@pytest.fixture
def mine(referee):
    referee.folder.save_tables(import_file(referee.folder.tables, SAMPLES / "mine.csv").tables)
    referee.press("Ctrl+N")
    return referee


@pytest.fixture
def in_scenario(mine):
    mine.app.play_scenario(read_scenario(mine.folder.tables, SAMPLES / "one-cell.toml"))
    return mine


def test_the_preview_shows_the_chosen_vehicles_shots_beside_the_old_ones(mine):
    paste(mine, (SAMPLES / "renamed-columns.csv").read_text())
    assert all(said in mine.screen for said in ("d12, Main weapon", "was d6, Gun", "was 4", "40 cm", "as before"))
    mine.front.view.setCurrentIndex(mine.front.model.index(2, 0))
    assert "d10, Main weapon" in mine.screen and "was d8, Gun" in mine.screen and "was d6, Gun" not in mine.screen


def test_the_preview_asks_whether_each_column_replaces_an_older_one(mine):
    paste(mine, (SAMPLES / "renamed-columns.csv").read_text())
    assert "Does the column “Armor” replace your “Armour”?" in mine.front.question.text()
    mine.click("Keep both", "Replace it", "Take it")
    assert cells(on_disk(mine)) == {"Armor": "9", "Armour": "4", "Main weapon": "d12", "Max range": "40"}


def test_the_preview_asks_a_new_vehicles_side(referee):
    paste(referee, "Type,Gun\nR-35,d4\nStuG III,d8\nThe small one,d4")
    assert "which side has StuG III? It is taken as German" in referee.screen
    referee.click("German", "French", "Take it")
    assert [on_disk(referee).find(name)[1].side for name in ("StuG III", "The small one")] == ["german", "french"]


def test_a_clubs_preview_names_each_change(mine):
    mine.menu("Import a table")
    mine.pick_file(SAMPLES / "club-moves.json")
    assert "R-35: “Move” 12." in mine.screen and "here and in new games" in mine.screen


def test_a_column_is_typed_down_the_rows_with_enter(referee):
    referee.press("Ctrl+T")
    names = [row.name for row in referee.folder.tables.by_key["afv"].rows]
    for purpose, texts, shown in (
        ("Weapon", ["-", *["d10", "d12"] * 7], "At a tank"),
        ("Defence", "123456789123456", "Defence"),
    ):
        referee.click("Add column")
        referee.pick(purpose)
        for text in texts:
            referee.type(text)
        typed = [effect_of(on_disk(referee), name)[shown].split(",")[0] for name in names]
        assert typed == ["no weapon" if text == "-" else text for text in texts]


def test_enter_passes_an_empty_cell_and_stays_on_a_refused_one(referee):
    referee.press("Ctrl+T")
    referee.click("Add column")
    referee.pick("Defence")
    for text in ("", "thick", "4", "5"):
        referee.type(text)
    assert on_disk(referee).user.sheet("afv").rows == {"FT-17": {"Armour": "4"}, "R-35": {"Armour": "5"}}


@pytest.mark.parametrize("battle_only", [False, True])
def test_an_import_during_a_scenarios_battle_is_kept_unless_it_is_for_that_battle(in_scenario, battle_only):
    before = on_disk(in_scenario)
    paste(in_scenario, "Type,Armor,Move\nR-35,9,7")
    in_scenario.click(*["This battle only"] * battle_only)
    assert ("in this battle only" if battle_only else "here and in new games") in in_scenario.screen
    in_scenario.click("Take it")
    wanted = {"Armor": "9", "Gun": "d6", "Max range": "40", "Move": "7"}
    assert cells(in_scenario.window.controller.tables) == wanted
    assert cells(on_disk(in_scenario)) == (cells(before) if battle_only else wanted)
    in_scenario.press("Ctrl+Z")
    assert cells(in_scenario.window.controller.tables)["Move"] == "5" and cells(on_disk(in_scenario)) == cells(before)


def test_typing_in_a_scenarios_battle_is_kept_except_over_the_scenarios_own_value(in_scenario):
    in_scenario.press("Ctrl+T")
    for heading, text in (("Move", "6"), ("Armour", "7")):
        in_scenario.front.open_at("afv", "R-35", heading)
        in_scenario.type(text)
    assert cells(on_disk(in_scenario)) == {"Armour": "7", "Gun": "d6", "Max range": "40"}
    assert cells(in_scenario.window.controller.tables) == {**cells(on_disk(in_scenario)), "Move": "6"}


def test_typed_combat_rules_are_kept_as_they_are_typed_and_are_no_step_of_a_scenarios_battle(in_scenario):
    logged = len(in_scenario.log)
    in_scenario.open_rules("Foot's dice and ranges")
    for name, text in (("Type 1: die", "2d6+1"), ("Type 1: defence", "12")):
        in_scenario.click_on(in_scenario.find(QLineEdit, name))
        in_scenario.keys(text)
    assert on_disk(in_scenario).user.combat.dice == {"Foot": "2d6+1"}
    assert Game.read(in_scenario.game.path).tables.now.combat.defences == {"Foot": "12"}
    in_scenario.click("Close")
    assert len(in_scenario.log) == logged
    in_scenario.press("Ctrl+Z")
    assert in_scenario.window.controller.tables.user.combat.dice == {"Foot": "2d6+1"}
