"""The referee's tables, cards and forces, through their windows."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from sedan_assistant.cli import main
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.dialogs.table_draft import CELLS, MATCH
from tests.ui.screens import openers

PAGE = """<table><tr><td>Menu<td><table><tr><td>Type<td>Move<td>Versus armour<td>Near<td>Far
<tr><td>Char B1 bis<td>12<td>D12<td>20<td>45<tr><td>The small one<td>9<td>d7x<td>10<td>30</table></table>"""


def paste_page(referee):
    data = QMimeData()
    data.setHtml(PAGE)
    QApplication.clipboard().setMimeData(data)
    referee.press("Ctrl+T", "Ctrl+V")
    QApplication.clipboard().clear()


def test_the_estimate_leads_to_its_cell_and_an_edit_applies_from_then_on(referee, launch):
    referee.press("A")
    rolled = referee.log[-1]
    referee.tap("French Char B1-bis", "Give its die")
    assert "Char B1-bis, Main gun die: d8 (estimated)" in referee.screen
    referee.type("d12")
    referee.press("Up")
    assert "Main gun die: d12 (yours)" in referee.screen
    referee.press("Ctrl+Z")
    assert "d8 (estimated)" in referee.screen
    referee.press("Ctrl+Y", "Esc", "A")
    assert referee.log[-2] == rolled and "d12" in referee.log[-1] and "≈" not in referee.log[-1]
    referee.leave()
    again = launch()
    again.tap("French Char B1-bis")
    assert "47 mm d12" in again.screen


def test_a_pasted_page_is_corrected_in_the_preview_and_then_fires(referee):
    paste_page(referee)
    assert "Row 3: The small one, column “Versus armour”: “d7x” is not a die" in referee.screen
    referee.click("Take it")
    assert referee.folder.tables.user == UserTables()
    model = referee.front.model
    model.setData(model.index(2, MATCH), "R-35")
    model.setData(model.index(2, CELLS + 1), "d4")
    referee.click("Take it", "Foot's dice")
    referee.fill("Short range", "near")
    referee.fill("Long range", "far")
    referee.click("Close")
    referee.close_dialogs()
    referee.tap("French Char B1-bis")
    assert "≈" not in referee.screen and "Short +1 to 20 cm" in referee.screen and "45 cm" in referee.screen
    referee.tile("Char B1-bis").setFocus()
    referee.press("Shift+Return")
    referee.pick("See its dice")
    assert "Move\n12" in referee.front.reader.toPlainText()
    referee.click("Close", "More")
    referee.fill("Distance", "", enter=False)
    referee.type("18 inches")
    referee.press("A")
    assert not referee.state.shown
    assert (referee.shot.weapon, referee.shot.roll.sides, referee.shot.band) == ("Versus armour", (12,), "long")


def test_a_die_in_a_new_column_says_that_it_replaces_the_estimates(referee):
    referee.press("Ctrl+T")
    referee.fill("Name of a new row or column", "Flamer", enter=False)
    referee.click("Add column")
    referee.type("d12")
    assert "replace all of our estimates for Renault UE" in referee.screen


def test_a_clubs_file_goes_out_and_comes_back(referee, tmp_path):
    referee.open_rules("Foot's dice and ranges")
    referee.fill("HMG die", "d10")
    referee.menu("Export a club's file")
    referee.pick_file(tmp_path / "club.json")
    referee.click("Foot's dice")
    referee.fill("HMG die", "")
    assert referee.folder.tables.user == UserTables()
    referee.menu("Import a table")
    referee.pick_file(tmp_path / "club.json")
    referee.click("Take it")
    assert referee.folder.tables.value("hmg_die") == "d10"


def test_standard_cards_are_counted_then_named_and_touch_no_other_pile(referee):
    referee.press("G", "F")
    before = referee.state.decks
    referee.click("Event (supplement only)", "Change the number of standard cards")
    referee.type("3")
    assert "supplement only" not in referee.screen
    referee.open_rules("Cards")
    referee.fill("Turns that its reminder lasts", "2", enter=False)
    referee.fill("Title", "Fog")
    referee.click("Close", "Real cards")
    decks = referee.state.decks
    assert (decks["event"].copies("standard"), decks["event"].copies("own:fog")) == (2, 1)
    assert (decks["german"], decks["french"]) == (before["german"], before["french"])
    referee.press("E")
    referee.click("Fog")
    assert "Fog: through turn 2" in referee.effects
    referee.press("Ctrl+N")
    assert len(referee.state.decks["event"].pile) == 10


def test_opening_and_closing_every_window_changes_nothing(referee):
    referee.press("G", "F", "E")
    before = referee.state
    for opener in openers(referee):
        opener().close()
    assert referee.state is before and referee.folder.tables.user == UserTables()


def test_a_suggested_force_is_used_saved_and_reused(referee):
    referee.menu("Saved forces")
    assert referee.screen.count("Ready-made: ") == 5
    referee.choose("Forces", "Stonne")
    referee.click("Add to this game")
    names = [stand.name for stand in referee.state.stands]
    referee.menu("Saved forces")
    referee.fill("Name to save under", "Ours")
    referee.click("Close")
    referee.press("Esc", "Ctrl+N")
    referee.menu("Saved forces")
    referee.choose("Forces", "Ours")
    referee.click("Add to this game")
    assert names and sorted(stand.name for stand in referee.state.stands) == sorted(names)


def test_undo_in_tables_leaves_an_import_that_was_made_from_elsewhere(referee, tmp_path):
    referee.press("Ctrl+T")
    page = referee.front.tables
    page._edit_cell("R-35", "Main gun die", "d10")
    (tmp_path / "afv.csv").write_text("Type,Move\nH-39,15\n")
    assert main(["tables", "import", str(tmp_path / "afv.csv"), "--data-dir", str(referee.folder.path)]) == 0
    page._edit_cell("H-35", "Main gun die", "d12")
    referee.press("Ctrl+Z", "Ctrl+Z")
    assert DataFolder(referee.folder.path).tables.user.sheet("afv").rows == {"H-39": {"Move": "15"}}


def paste_text(referee, text):
    QApplication.clipboard().setText(text)
    referee.press("Ctrl+T", "Ctrl+V")
    QApplication.clipboard().clear()


@pytest.mark.parametrize(("answer", "cell"), [("Two guns", "d8/d6"), ("One sum", "d8+d6")])
def test_the_preview_asks_whether_two_dice_are_two_guns(referee, answer, cell):
    paste_text(referee, "Type,AT die\nChar B1-bis,d8+d6\n")
    assert "two guns or one sum?" in referee.screen and not referee.front.take.isEnabled()
    referee.click(answer, "Take it")
    assert referee.folder.tables.find("Char B1-bis")[1].text("AT die") == cell


@pytest.mark.parametrize(("clicks", "die"), [((), "d10"), (("AT gun table", "Take this table"), "d4")])
def test_the_preview_takes_both_tables_unless_one_is_left_out(referee, clicks, die):
    paste_text(referee, "Type\tMove\nR-35\t10\nDie used Gun type\nd10 AT Rifle, Autocannon\n")
    referee.click(*clicks, "Take it")
    tables = referee.folder.tables
    assert (tables.find("R-35")[1].text("Move"), tables.find("Autocannon")[1].text("Die")) == ("10", die)


def test_the_grid_is_measured_only_where_it_has_changed(referee, monkeypatch):
    referee.press("Ctrl+T")
    page, measured = referee.front.tables, []
    monkeypatch.setattr(page.view, "sizeHintForColumn", lambda place: measured.append(place) or 50)
    page.controller.run(Note("A step of the game"))
    assert measured == []
    page._edit_cell("R-35", "Main gun die", "d10")
    assert measured == [page.model.table.columns.index("Main gun die")]
