import pytest
from PySide6.QtWidgets import QPlainTextEdit

from sedan_assistant.rules.forces.roster import AddStands, Force, Line
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind

EURE = Line(1, "Char B1-bis Eure", Kind.AFV)


def roster(referee):
    return [(stand.name, stand.type, stand.kind) for stand in referee.state.stands]


def test_one_clear_entry_goes_straight_in(referee):
    referee.click("French army, no army yet")
    referee.type("Char B1-bis Eure")
    assert roster(referee) == [("Char B1-bis Eure", "Char B1-bis", "afv")]
    assert referee.window.controller.tables.sabotage_fails_on(referee.state.stands[0].type) == 2


def test_a_paste_is_shown_first_and_every_line_can_be_put_right(referee):
    referee.click("French army, no army yet")
    referee.paste("Stands to add", "Tanks\nR-35\n2 x Zebras\nBerthe\nTotal: 90 pts")
    preview = referee.front
    assert not referee.state.stands and "4 stands. 2 guesses, 2 left out" in referee.screen
    referee.click("Gun")
    preview.table.setCurrentCell(3, 0)
    referee.fill("Type", "somua")
    preview.table.setCurrentCell(1, 0)
    referee.click("It is a stand")
    preview.table.setCurrentCell(0, 0)
    referee.click("It is a stand", "Add 4 stands")
    zebras = ("Zebras", "Zebras", "gun")
    assert roster(referee) == [("Tanks", "Tanks", "afv"), zebras, zebras, ("Berthe", "Somua S-35", "afv")]


def test_a_long_paste_is_taken_whole_or_refused(referee):
    line = "1 x infantry platoon of the 67e RI (Regular) [50 pts]\n"
    referee.click("French army, no army yet")
    referee.paste("Stands to add", line * 2500)
    assert "longer than 100,000" in referee.screen and not referee.find(QPlainTextEdit, "Stands").toPlainText()
    referee.paste("Stands to add", line * 450)
    referee.click("Add 450 stands")
    assert len(referee.state.stands) == 450


def test_a_game_with_a_tank_under_a_longer_name_offers_its_type(referee, launch):
    referee.window.controller.run(AddStands(Side.FRENCH, (EURE, Line(1, "R-35 (Raw)", Kind.FOOT))))
    referee.leave()
    again = launch()
    again.click("Give them their types")
    assert roster(again) == [("Char B1-bis Eure", "Char B1-bis", "afv"), ("R-35 (Raw)", "R-35", "afv")]


def test_a_saved_force_is_offered_its_types(referee):
    referee.folder.save_force(Force("Old", {Side.FRENCH: (EURE,)}))
    referee.menu("Saved forces")
    referee.click("Give its stands", "Add to this game")
    assert roster(referee) == [("Char B1-bis Eure", "Char B1-bis", "afv")]
    assert referee.folder.forces()[0].lines[Side.FRENCH][0].type == "Char B1-bis"


def test_a_count_that_reads_two_ways_is_asked_about(referee):
    referee.click("French army, no army yet")
    referee.type("2 x R-35 platoon (6 tanks)")
    assert "It means 6 stands" in referee.screen
    referee.click("It means 12 stands", "Add 12 stands")
    assert len(referee.state.stands) == 12


@pytest.mark.parametrize(("button", "german"), [("Add 3 stands", []), ("Give each side its own", ["PaK 36"] * 2)])
def test_a_list_of_two_armies_offers_each_side_its_own(referee, button, german):
    referee.click("French army, no army yet")
    referee.paste("Stands to add", "Side,Qty,Unit\nFrench,3,R-35\nGerman,2,PaK 36")
    assert "two armies" in referee.screen
    referee.click(button)
    assert [[stand.name for stand in referee.state.roster(side)] for side in Side] == [german, ["R-35"] * 3]
