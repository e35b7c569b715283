"""Whole battles through the real widgets."""

from PySide6.QtWidgets import QAbstractButton, QLineEdit

from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.views.commands import SetTables
from tests.games import full_tables, record


def so_far(referee):
    return referee.find(QLineEdit, "Faces from the table").placeholderText()


def test_a_battle_with_app_dice_and_cards(launch):
    referee = launch()
    referee.press("C")
    referee.type("2d6")
    referee.type("d8")
    assert referee.screen.count(" left\n") == 2 and "Roll Cpts" not in referee.screen
    referee.press("E", "E", "Ctrl+Z")
    for turn in range(1, 11):
        assert f"Turn {turn}\n" in referee.screen
        referee.press("G")
        if referee.state.tasks:
            referee.click("d6")
        # Undo has forgotten the number of standard events, so the first draw asks again.
        referee.press(*("FEE" if turn == 1 else "FE"))
        if referee.state.tasks:
            # The second time, the list is remembered.
            types = [] if referee.state.stands else ["French R-35", "French Char B1-bis", "French H-39"]
            referee.click(*types, "Roll for ", "Done")
        assert f"German support · turn {turn}" in referee.screen and not referee.state.tasks
        referee.press("A", "N", "C")
        assert referee.board.decks["german"].view.face.dim
    log = "\n".join(referee.log)
    assert all(card.title in log for card in referee.state.decks["event"].cards if card.key != "standard")
    assert ", immobilised" in referee.tiles[-1].accessibleName()
    referee.press("P")
    referee.type("3")
    assert referee.state.scare_spent and "Unit 3" in referee.screen

    before = record(referee.game)
    referee.press("Ctrl+Q")
    assert referee.window is None
    again = launch()
    assert record(again.game) == before
    assert "Turn 11\n" in again.screen
    again.press(*["Ctrl+Z"] * 3)
    assert again.state.turn == 10 and not again.state.scare_spent
    again.press(*["Ctrl+Y"] * 3)
    assert again.state == before[1]


def test_a_battle_with_real_dice_and_cards(referee):
    referee.click("Real dice", "Real cards")
    referee.press("C")
    referee.type("d6")
    referee.type("d8")
    referee.face(4)
    referee.fill("Faces from the table", "9")
    assert "A d8 cannot show “9”" in referee.screen
    referee.fill("Faces from the table", "7")
    assert "4 Cpts left" in referee.screen and "7 Cpts left" in referee.screen

    referee.draw_real("E", "The Lines have been cut!")
    referee.face(3)
    referee.draw_real("E", "Refugees")
    referee.draw_real("E", "French Fighters")
    assert all(text in referee.effects for text in ("halved turns 2-4", "road bonus this turn", "Fighters"))

    referee.press("N", "C")
    referee.type("2 5")
    assert "3 Cpts left" in referee.screen and "Refugees" not in referee.effects
    referee.draw_real("G", "One air strike")
    assert referee.board.decks["german"].view.face.struck and "Fighters" not in referee.effects
    referee.draw_real("G", "One air strike")
    referee.click("d6")
    referee.face(5)
    assert "Aircraft roll: 5 + 1 = 6" in referee.screen
    referee.draw_real("G", "One air strike")
    assert "did not have that card" in referee.screen and "Warning: the app did not have this card" in referee.log[-1]
    referee.click("Skip")

    referee.draw_real("E", "Sabotage")
    referee.click("French R-35", "French Char B1-bis", "French H-39")
    assert "2. Char B1-bis" in referee.screen
    referee.click("Roll for 3 AFVs")
    referee.face(2, 3, 6)
    referee.click("Back")
    referee.face(2)
    referee.press("N")
    referee.face(2, 2)
    assert "Sabotage immobilises: Char B1-bis (no. 2 to roll)" in referee.screen
    referee.click("Done", "French Char B1-bis", "More")
    referee.fill("Number or die to beat", "d10")
    referee.click("Short +1")
    referee.type("6 7")
    assert (referee.shot.total, referee.shot.to_beat) == (7, 7) and "7 ties 7" in referee.screen

    referee.press("P")
    referee.fill("Units that test", "1st platoon, 75 mm battery, 2nd platoon")
    referee.type("4 5 6")
    assert "Remove from play: 2nd platoon" in referee.screen
    assert "Move to 10 cm from the French edge: 75 mm battery" in referee.screen
    referee.press("N", "N")
    assert referee.state.turn == 5 and "Lines cut" not in referee.effects


def test_a_roster_takes_the_results_of_an_assault(referee):
    referee.press("Ctrl+5")
    referee.paste("Stands to add", "2 x infantry\n3 x R-35\r\n1 minefield")
    referee.click("Add 6")
    assert "add 1 Foot, or drop 1 other" in referee.effects and "Minefield" not in referee.effects
    referee.click("Close", "Real dice", "German PzKpfw III")
    referee.tap(52, "Assault", "First, the Panzer Scare")
    assert (referee.marked("lit"), referee.marked("picked")) == ([51, 52], [52])
    referee.click("Roll the Scare")
    referee.face(6)
    assert [stand.tag for stand in referee.state.stands if stand.status == "ran away"] == [52]
    referee.click("Done")
    assert referee.aim == (None, None) and referee.shot is None
    referee.tap("German PzKpfw III", 53, "Medium")
    referee.face(5)
    referee.click("Destroyed")
    assert [stand.tag for stand in referee.state.stands if stand.status == "destroyed"] == [53]


def test_a_cut_that_starts_after_the_roll_shows_the_cpts_halved(referee):
    referee.window.controller.send(SetTables(full_tables().user))
    referee.menu("This battle")
    referee.click("Options", "this turn, always", "rolled at the table", "drawn at the table", "Close")
    referee.press("C")
    referee.type("1 1 7")
    referee.draw_real("E", "Lines")
    referee.face(2)
    assert "4 Cpts left" in referee.screen and "French Cpts are now halved to 4" in referee.log[-1]


def test_p_goes_back_to_a_scare_that_is_half_rolled(referee):
    referee.click("Real dice")
    referee.press("P")
    referee.fill("Units that test", "2 Platoon, 2 guns")
    referee.type("4 5")
    referee.press("Ctrl+1", "P")
    assert "guns 2: what does the d6 show?" in referee.screen and so_far(referee) == "so far 4 5"


def test_undo_in_the_middle_of_real_dice_takes_back_a_face(referee):
    referee.click("Real dice")
    referee.press("P")
    referee.type("3")
    referee.type("4 5")
    assert "Undo the last face" in referee.screen
    referee.press("Ctrl+Z")
    assert so_far(referee) == "so far 4" and referee.state.options["dice"] == "table"
    referee.press("Ctrl+Y")
    assert so_far(referee) == "so far 4 5"
    referee.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert referee.state.options["dice"] == "app"


def test_sabotage_shows_its_result_before_the_next_task(referee):
    referee.click("Real cards")
    referee.draw_real("G", "One air strike")
    referee.draw_real("E", "Sabotage")
    referee.click("French R-35", "French H-39", "Roll for 2")
    assert "Sabotage immobilises" in referee.screen
    referee.click("Done")
    referee.fill("The die, or a roll", "d8")
    assert "Aircraft: d8 shows" in referee.log[-1]


def test_loose_dice_and_notes(referee):
    referee.press("Ctrl+2")
    referee.click("d20")
    referee.fill("Typed roll", "2d6+1")
    referee.fill("Typed roll", "999999d999999")
    assert "a roll has 1 to 100 dice" in referee.screen and str(referee.state.last(DiceRolled).roll.dice) == "2d6+1"
    referee.press("Ctrl+L")
    referee.type("Fog and a gun")
    assert "Fog and a gun" in referee.board.log.lines[0].words and len(referee.log) == 4


def test_corrections_are_logged_as_such(referee):
    referee.press("G", "A", "Ctrl+E")
    referee.fill("Turn", "4")
    referee.fill("A reminder", "Smoke")
    referee.click("Change the turns of Smoke")
    referee.pick("Start a turn later")
    referee.click("End Smoke", "German support pile", "Discard one: No support", "Redraw")
    referee.close_dialogs()
    referee.click("Correct or re-roll")
    referee.pick("Re-roll")
    assert [line.split(":")[0] for line in referee.log[3:]] == ["Correction"] * 5 + ["Redraw", "Re-roll"]


def test_the_sequence_deck_offers_the_next_turn_after_its_eleventh_card(referee):
    referee.press(*"S" * 10)
    assert not referee.board.top.next_turn.lit
    referee.press("S")
    referee.tap("Next turn, called for")
    assert referee.state.turn == 2 and "Shuffled" in referee.screen


def test_only_a_new_draw_or_roll_is_animated(referee):
    played = []
    referee.board.decks["french"].card.motion.play = played.append
    referee.press("F")
    referee.press("Ctrl+Z", "Ctrl+Y", "N")
    referee.menu("Animate")
    referee.press("F")
    assert played == [True, False, False, False, False]


def test_odds_can_be_hidden_and_inches_shown(referee):
    referee.press("P")
    referee.fill("Units that test", "2", enter=False)
    assert "%" in referee.find(QAbstractButton, "Roll the Scare").accessibleName() and "5.9 in" not in referee.screen
    referee.menu("Show odds")
    referee.menu("Show inches")
    assert "%" not in referee.find(QAbstractButton, "Roll the Scare").accessibleName() and "5.9 in" in referee.screen


def test_the_rules_open_at_the_topic_in_use_and_can_be_searched(referee):
    referee.press("P", "F1")
    reader = referee.front.reader
    assert reader.toPlainText().startswith("Panzer Scare\nPrinted.") and "Our ruling." in reader.toPlainText()
    referee.type("lorried")
    assert "dismounts" in reader.toPlainText() and "Panzer Scare" not in reader.toPlainText()


def test_the_log_reaches_back_to_the_first_action(referee):
    for _ in range(150):
        referee.window.controller.session.send(RollDice("d6"))
    referee.press("N", "F4")
    view = referee.front.view
    for _ in range(5):
        view.verticalScrollBar().setValue(view.verticalScrollBar().maximum())
    assert [line.split("\t")[1] for line in view.toPlainText().splitlines()] == referee.log[::-1]
