"""A window asks before it replaces a file, earlier work can be restored, and open forms follow Undo."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from sedan_assistant.dyle.commands import EndGame, GoTo
from sedan_assistant.importing.scenarios.files import starter_forces
from sedan_assistant.rules.forces.roster import RenameStand
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.ui.dialogs.forces import RenameDialog
from sedan_assistant.ui.dyle.ending import EndDialog
from sedan_assistant.ui.dyle.guide import PhaseDialog
from sedan_assistant.ui.your_rules.window import RulesWindow
from sedan_assistant.views.commands import SetTables, Undo
from tests.armies import PRINTED
from tests.games import full_tables
from tests.storage.notes import create, notes_in
from tests.ui.referee import settle


def answer(text):
    box = QApplication.activeModalWidget()
    assert isinstance(box, QMessageBox) and box.textFormat() == Qt.TextFormat.PlainText
    question = box.text()
    next(button for button in box.buttons() if text in button.text()).click()
    settle()
    assert QApplication.activeModalWidget() is None
    return question


@pytest.mark.parametrize("typed", ["friday", "friday.sedan"])
def test_a_game_is_replaced_only_after_one_question_about_its_final_name(referee, tmp_path, typed):
    create(friday := tmp_path / "friday.sedan", "old").close()
    for reply, left in (("Cancel", ["old"]), ("Replace", [])):
        referee.menu("Save a copy")
        referee.pick_file(tmp_path / typed)
        assert "friday.sedan" in answer(reply) and notes_in(friday) == left
    (copy,) = referee.folder.backups.glob("replaced/*/*")
    assert notes_in(copy) == ["old"] and str(copy) in referee.notice


@pytest.mark.parametrize(
    ("item", "typed", "saved"),
    [
        ("Save a copy", "St. Quentin", "St. Quentin.sedan"),
        ("Report as a web", "Report 27.12", "Report 27.12.html"),
        ("Report as a web", "r.HTM", "r.HTM"),
        ("Export a club", "afv.tsv", "afv.tsv"),
    ],
)
def test_a_name_with_a_dot_gets_its_ending(referee, tmp_path, item, typed, saved):
    referee.menu(item)
    referee.pick_file(tmp_path / typed)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [saved]


def test_a_name_that_is_started_again_offers_the_earlier_games_backup(launch, tmp_path, qtbot):
    first = launch(path := tmp_path / "friday.sedan")
    first.press("N", "N")
    first.leave()
    path.unlink()
    referee = launch(path)
    qtbot.waitUntil(lambda: "An earlier game" in referee.notice)
    referee.window.notice.button.click()
    assert referee.state.turn == 3 and referee.game.path != path


def test_a_reset_is_restored_after_a_relaunch_and_the_restore_is_undone_likewise(launch):
    first = launch()
    first.window.controller.run(SetTables(full_tables().user))
    first.window.dialog(RulesWindow).tables._reset_all()
    first.leave()
    referee = launch()
    referee.menu("Restore tables")
    assert "before a reset" in referee.front.lines.item(0).text()
    assert f"{len(full_tables().user.values)} single values" in referee.front.holds.text()
    for wanted in (full_tables().user, UserTables()):
        referee.click("Restore this version")
        assert referee.window.controller.tables.user == wanted


def test_settings_and_forces_are_restored_in_either_game(launch):
    dyle = launch(None, "dyle", theme="dark")
    dyle.folder.save_force(force := starter_forces(PRINTED)[0])
    dyle.folder.delete_force(force.name)
    dyle.menu("Reset layout")
    dyle.menu("Restore tables")
    dyle.click("Settings", "Restore this version", "Forces", "Restore this version")
    assert dyle.folder.settings.theme == "dark" and dyle.folder.forces() == [force]
    assert dyle.folder.settings.recent == [str(dyle.game.path)]


def opened(referee, kind):
    (form := referee.window.dialog(kind)).present()
    return form


def test_closing_the_outline_does_not_make_an_undone_change_again(referee):
    referee.menu("This battle")
    referee.fill("Last turn", "6")
    referee.fill("Title", "Half typed", enter=False)
    referee.window.controller.run(Undo())
    referee.front.close()
    assert (referee.state.outline.last_turn, referee.state.outline.title) == (None, "Half typed")


def test_the_name_of_a_stand_follows_undo(referee):
    referee.add_forces(Side.FRENCH, "R-35")
    run, form = referee.window.controller.run, referee.window.dialog(RenameDialog)
    run(RenameStand(referee.state.stands[0].id, "Adler"))
    form.open_for(referee.state.stands[0].id)
    run(Undo())
    assert form.name.text() == "R-35"
    run(Undo())


def test_the_forms_of_cards_follow_undo(referee):
    run = referee.window.controller.run
    referee.click("Event (supplement only)", "Change the number", "9 standard")
    assert referee.state.decks[DeckName.EVENT].copies("standard") == 9
    run(Undo())
    referee.click("Event (supplement only)", "Change the number")
    assert "so far is 9" not in referee.screen
    (rules := referee.window.dialog(RulesWindow)).open_at("cards", DeckName.EVENT)
    cards = rules.cards
    cards.title.setText("Fog")
    cards.apply.click()
    cards.cards.setCurrentRow(cards.cards.row(cards.cards.findItems("Fog", Qt.MatchFlag.MatchContains)[0]))
    cards.lasts.setText("2")
    cards.apply.click()
    run(Undo())
    assert (cards.title.text(), cards.lasts.text()) == ("Fog", "")


def test_a_long_reminder_follows_undo(referee):
    text = "Remember the bridge. " * 4
    referee.press("Ctrl+E")
    referee.fill("A reminder", text + "Old")
    referee.fill("Its words", text + "New")
    assert referee.state.effects[-1].text == text + "New"
    referee.window.controller.run(Undo())
    settle()
    assert referee.find(QLineEdit, "Its words").text() == text + "Old"


def test_the_dyle_forms_follow_undo(dyle):
    run = dyle.window.controller.run
    run(GoTo(4, 1))
    run(EndGame("A draw"))
    phase, end = opened(dyle, PhaseDialog), opened(dyle, EndDialog)
    run(Undo())
    run(Undo())
    assert (phase.turn.value(), end.named.text()) == (1, "")
