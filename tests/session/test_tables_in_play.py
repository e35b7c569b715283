"""Tables are documents: they are saved as they change, and only an answer that a roll asked for is undone with it."""

import subprocess
import sys

import pytest

from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import NeedDie
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import Note
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import GiveDie, Redo, Save, SetTables, Undo
from tests.games import do, full_disk

CPTS = RollCpts((Side.GERMAN,))
both_kinds = pytest.mark.parametrize("chart", [False, True], ids=["the referee's tables", "the battle's own"])


def cpts_dice(game):
    """In this battle, and in the referee's file."""
    return [
        tables.value("german_cpts") for tables in (game.session.tables, DataFolder(game.session.folder.path).tables)
    ]


def with_foot_die(game, die):
    return SetTables(set_unit_value(game.session.tables, "dice", "Foot", die).user)


def saved_foot_die(game):
    return Game.read(game.session.path).tables.now.combat.dice.get("Foot", "")


@both_kinds
@pytest.mark.parametrize("restart", [False, True])
def test_undoing_the_roll_that_asked_for_a_die_forgets_the_die(seated, chart, restart):
    game = seated(chart=chart, dice="app")
    game.board.choose("Roll the German Cpts", "d20")
    assert cpts_dice(game) == ["d20", "d20"]
    if restart:
        game.restart()
    game.board.take(Undo())
    assert not any(cpts_dice(game))
    game.board.take(Redo())
    assert cpts_dice(game) == ["d20", "d20"]
    game.board.take(Undo())
    game.board.choose("Roll the German Cpts", "d8")
    assert cpts_dice(game) == ["d8", "d8"] and game.session.state.cpts[Side.GERMAN].roll.sides == (8,)


@both_kinds
def test_with_real_dice_a_side_undoes_the_die_before_it_gives_a_face(seated, chart):
    game = seated(chart=chart)
    game.german.choose("Roll the German Cpts", "d20", "Undo")
    assert not any(cpts_dice(game)) and game.session.questions[0].need == NeedDie("values", "german_cpts")
    game.german.choose("d8", "5")
    assert cpts_dice(game) == ["d8", "d8"] and game.session.state.cpts[Side.GERMAN].points == 5


def test_undo_forgets_that_a_firer_has_no_die(seated):
    game = seated(chart=False)
    game.board.choose(5, 54, "Medium", "It has none", "Undo")
    assert game.board.take(game.shot(5, 54)).asked.need == NeedDie("dice", "Foot")
    assert not DataFolder(game.session.folder.path).tables.user.combat.dice


@both_kinds
def test_undo_forgets_the_number_of_standard_events(seated, chart):
    game = seated(chart=chart)
    game.board.choose("Draw: Event", "12 standard", "Undo")
    assert not DataFolder(game.session.folder.path).tables.user.cards
    game.board.choose("Draw: Event", "3 standard")
    assert game.session.state.decks[DeckName.EVENT].copies("standard") == 3


def test_undo_leaves_an_answer_that_was_changed_since(seated):
    game = seated(dice="app")
    game.board.choose("Roll the German Cpts", "d20")
    do(game.session, SetTables(set_values(game.session.tables, {"german_cpts": "2d6"}).user), Undo())
    assert cpts_dice(game) == ["2d6", "2d6"]


@both_kinds
def test_a_side_changes_its_remembered_die(seated, chart):
    game = seated(chart=chart)
    game.german.choose("Roll the German Cpts", "d20", "17", "Undo", "Roll the German Cpts", "d20", "17")
    game.board.choose("Next turn")
    game.german.choose("Roll the German Cpts", "Change the German", "d8")
    assert cpts_dice(game) == ["d8", "d8"]


def test_the_first_roll_after_an_answer_is_one_action_with_its_result_and_its_undo(seated):
    game = seated(dice="app")
    game.german.take(GiveDie(game.german.take(CPTS).asked.id, "d8"))
    update = game.german.console.update
    assert update.done.startswith("German Cpts: d8 shows") and "Cpts" in update.undoes
    assert len(game.session.journal.actions) == 2 and "tables" not in as_text(game.session.journal)


def test_a_sides_undo_takes_back_its_shot_and_leaves_the_rule_that_was_typed_since(seated):
    game = seated()
    game.german.roll(game.shot(5, 54), 3)
    game.board.take(with_foot_die(game, "d10"))
    game.german.choose("Undo shot")
    assert (game.session.state.last(AttackRolled), game.stand(54).markers) == (None, ())
    assert game.session.tables.user.combat.dice.get("Foot", "") == saved_foot_die(game) == "d10"
    game.board.take(with_foot_die(game, "d12"))
    assert game.board.take(Redo()).state.last(AttackRolled) and saved_foot_die(game) == "d12"


def test_a_kill_loses_nothing_that_was_typed(seated, pytestconfig):
    game = seated()
    game.session.close()
    types_and_dies = """
import os, pathlib, sys
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.views.commands import SetTables
from tests.games import do, open_battle
battle = open_battle(pathlib.Path(sys.argv[1]))
do(battle, SetTables(set_unit_value(battle.tables, "dice", "Foot", "d10").user))
os._exit(0)"""
    subprocess.run([sys.executable, "-c", types_and_dies, game.session.path], cwd=pytestconfig.rootpath, check=True)
    game.restart()
    assert (game.session.tables.user.combat.dice.get("Foot", ""), len(game.session.journal.actions)) == ("d10", 1)


@pytest.mark.parametrize("then", [Save(), Note("There is room again.")], ids=["a save", "an action"])
def test_a_full_disk_warns_and_the_tables_are_saved_once_there_is_room(seated, then):
    game = seated()
    with full_disk():
        update = game.board.take(with_foot_die(game, "d10"))
    assert update.problem and game.german.console.update.problem and game.session.at_risk
    assert (game.session.tables.user.combat.dice.get("Foot", ""), saved_foot_die(game)) == ("d10", "d4")
    assert not do(game.session, then).problem and saved_foot_die(game) == "d10"
