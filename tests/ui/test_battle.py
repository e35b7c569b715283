"""Whole battles through the real widgets."""

from PySide6.QtWidgets import QAbstractButton

from sedan_assistant.rules.rolls import AttackRolled, DiceRolled
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.session.commands import SetTables
from sedan_assistant.ui.dialogs.players import PlayersScreen
from tests.games import full_tables, record


def test_a_first_launch_is_ready_to_play(referee):
    assert all(
        text in referee.screen for text in ("Turn 1", "10 left, 0 discarded", "How many standard cards", "✓ Saved")
    )
    referee.press("A")
    assert "Char B1-bis, 47 mm: ≈d8 (estimated) at medium range" in referee.screen


def test_a_battle_with_app_dice_and_cards(launch):
    referee = launch()
    referee.press("C")
    referee.type("2d6")
    referee.type("d8")
    assert "Cpts: German" in referee.effects
    for turn in range(1, 11):
        assert f"Turn {turn}\n" in referee.screen
        referee.press("G")
        if "Aircraft die" in referee.screen:
            referee.fill("Aircraft die", "d6")
        referee.press("F", "E")
        if "Which French AFVs are on the table?" in referee.screen:
            # The second time, the list is remembered.
            referee.click(*([] if referee.state.stands else ["R-35", "Char B1-bis", "H-39"]), "Roll for ", "Carry on")
        assert f"GERMAN · turn {turn}" in referee.screen and not referee.state.tasks
        referee.press("A", "N", "C")
        assert referee.window.decks.columns["german"].card.face.dim
    log = "\n".join(referee.log)
    assert all(card.title in log for card in referee.state.decks["event"].cards if card.key != "standard")
    assert "Immobilised: " in referee.effects
    referee.press("P")
    referee.type("3")
    assert "Panzer Scare: spent" in referee.effects and "Unit 3 rolls" in referee.screen

    before = record(referee.game)
    referee.press("Ctrl+Q")
    assert referee.window is None
    again = launch()
    assert record(again.game) == before
    assert "Where the game stood" in again.screen and "It is turn 11." in again.screen
    again.press(*["Ctrl+Z"] * 3)
    assert again.state.turn == 10 and "Panzer Scare: not yet rolled" in again.effects
    again.press(*["Ctrl+Y"] * 3)
    assert again.state == before[1]


def test_a_battle_with_real_dice_and_cards(referee):
    referee.click("Real dice", "Real cards", "Cpts (C)")
    referee.type("d6")
    referee.type("d8")
    referee.click("4")
    referee.fill("Faces from the table", "9")
    assert "A d8 cannot show “9”" in referee.screen
    referee.fill("Faces from the table", "7")
    assert "Cpts: German 4, French 7" in referee.effects

    referee.draw_real("E", "The Lines have been cut!")
    referee.click("3")
    referee.draw_real("E", "Refugees")
    referee.draw_real("E", "French Fighters")
    assert all(text in referee.effects for text in ("halved turns 2-4", "road bonus this turn", "Fighters"))

    referee.press("N", "C")
    referee.type("2 5")
    assert "French 3 (half of 5)" in referee.effects and "Refugees" not in referee.effects
    referee.draw_real("G", "One air strike")
    assert referee.window.decks.columns["german"].card.face.struck and "Fighters" not in referee.effects
    referee.draw_real("G", "One air strike")
    referee.fill("Aircraft die", "d6")
    referee.click("5")
    assert "Aircraft roll: 5 + 1 = 6" in referee.screen
    referee.draw_real("G", "One air strike")
    assert "did not have that card" in referee.screen and "Warning: the app did not have this card" in referee.log[-1]
    referee.click("Skip")

    referee.draw_real("E", "Sabotage")
    referee.click("R-35", "Char B1-bis", "H-39")
    assert "52%" in referee.screen
    referee.click("Roll for 3 AFVs", "2", "3", "6", "Back", "2")
    referee.press("N")
    referee.click("2", "2")
    assert "Immobilised: Char B1-bis #1" in referee.effects
    referee.click("Carry on", "Short +1")
    referee.fill("Number or die to beat", "d10")
    referee.press("A")
    referee.type("6 7")
    assert "6 + 1 = 7" in referee.screen and "Ties" in referee.screen

    referee.press("P")
    referee.fill("Units that test", "1st platoon, 75 mm battery, 2nd platoon")
    referee.type("4 5 6")
    assert "2nd platoon rolls 6: runs away" in referee.screen
    assert "75 mm battery rolls 5: panics: to the 10 cm line" in referee.screen
    referee.press("N", "N")
    assert referee.state.turn == 5 and "Lines cut" not in referee.effects


def test_a_roster_takes_the_results_of_an_assault(referee):
    referee.press("Ctrl+5")
    referee.fill("Stands to add", "2 x infantry\n3 x R-35\r\n1 minefield")
    assert "2 French Foot, 3 needed" in referee.effects and "Minefield not allowed" in referee.effects
    referee.click("Real dice")
    referee.press("Ctrl+1")
    referee.fill("Firer", "panzer iii")
    referee.fill("Target", "infantry #2")
    referee.click("Assault", "Roll attack")
    assert "☑ infantry #2" in referee.screen and "R-35" not in referee.screen
    referee.click("Roll the Scare", "6")
    assert [stand.name for stand in referee.state.stands if stand.status == "ran away"] == ["infantry #2"]
    referee.press("Ctrl+1")
    referee.fill("Target", "R-35 #1")
    referee.press("A")
    referee.click("5", "R-35 #1: destroyed")
    assert [stand.name for stand in referee.state.stands if stand.status == "destroyed"] == ["R-35 #1"]


def test_enter_takes_the_marked_target_and_a_lost_stand_is_no_longer_aimed_at(referee):
    referee.press("Ctrl+5")
    referee.fill("Stands to add", "2 x Somua")
    referee.press("Ctrl+1")
    referee.fill("Firer", "pz iii")
    referee.fill("Target", "som")
    referee.click("Assault", "Roll attack", "destroyed")
    assert referee.state.last(AttackRolled).target == "Somua S-35 #1" and not referee.state.tasks
    referee.press("A")
    assert referee.state.last(AttackRolled).target == ""
    referee.fill("Target", "som")
    referee.fill("Firer", "R-35")
    referee.press("A")
    assert referee.state.last(AttackRolled).target == ""


def test_a_cut_that_starts_after_the_roll_shows_the_cpts_halved(referee):
    referee.window.controller.send(SetTables(full_tables().user))
    referee.menu("Options")
    referee.click("always this turn", "rolled at the table", "drawn at the table", "Close")
    referee.press("C")
    referee.type("1 1 7")
    referee.draw_real("E", "Lines")
    referee.click("2")
    assert "French 4 (half of 7)" in referee.effects and "French Cpts are now halved to 4" in referee.log[-1]


def test_p_goes_back_to_a_scare_that_is_half_rolled(referee):
    referee.click("Real dice")
    referee.press("P")
    referee.fill("Units that test", "2 Platoon, 2 guns")
    referee.type("4 5")
    referee.press("Ctrl+1", "P")
    assert "guns 2\nWhat does the d6 show?" in referee.screen and "So far: 4, 5" in referee.screen


def test_undo_in_the_middle_of_real_dice_takes_back_a_face(referee):
    referee.click("Real dice")
    referee.press("P")
    referee.type("3")
    referee.type("4 5")
    assert "Undo the last face" in referee.screen
    referee.press("Ctrl+Z")
    assert "So far: 4\n" in referee.screen and referee.state.options["dice"] == "table"
    referee.press("Ctrl+Y")
    assert "So far: 4, 5\n" in referee.screen
    referee.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert referee.state.options["dice"] == "app"


def test_sabotage_shows_its_result_before_the_next_task_and_a_die_can_be_typed_at_once(referee):
    referee.click("Real cards")
    referee.draw_real("G", "One air strike")
    referee.draw_real("E", "Sabotage")
    referee.click("R-35", "H-39", "Roll for 2")
    assert " is immobilised\n" in referee.screen
    referee.click("Carry on")
    referee.type("d8")
    assert "Aircraft: d8 shows" in referee.log[-1]


def test_where_the_game_stood_goes_once_it_moves(launch):
    first = launch()
    first.press("N")
    first.leave()
    again = launch()
    again.press("Ctrl+Z")
    assert "Where the game stood" not in again.screen


def test_loose_dice_and_notes(referee):
    referee.press("Ctrl+2")
    referee.click("d20")
    referee.fill("Typed roll", "2d6+1")
    referee.fill("Typed roll", "999999d999999")
    assert "a roll has 1 to 100 dice" in referee.screen and str(referee.state.last(DiceRolled).roll.dice) == "2d6+1"
    referee.press("Ctrl+L")
    referee.type("Fog and a gun")
    assert "Fog and a gun" in referee.window.log.view.toPlainText().splitlines()[0] and len(referee.log) == 4


def test_corrections_are_logged_as_such(referee):
    referee.press("G", "A", "Ctrl+E")
    referee.fill("Turn", "4")
    referee.fill("Reminder", "Smoke")
    referee.choose("Effects in force", "Smoke")
    referee.click("A turn later", "End it", "Close", "German discards")
    referee.choose("Draw pile", "No support")
    referee.click("Move to the discards", "Redraw")
    referee.click("Re-roll this attack")
    assert [line.split(":")[0] for line in referee.log[3:]] == ["Correction"] * 5 + ["Redraw", "Re-roll"]


def test_the_sequence_deck_offers_the_next_turn_after_its_eleventh_card(referee):
    referee.menu("Options")
    referee.click("dealt by the app", "Close")
    referee.press(*"S" * 10)
    assert "Resolved: next turn" not in referee.screen
    referee.press("S")
    referee.click("Resolved: next turn")
    assert referee.state.turn == 2 and "Sequence 0 of 11" in referee.screen


def test_only_a_new_draw_or_roll_is_animated(referee):
    played = []
    referee.window.decks.columns["french"].card.play = played.append
    referee.press("F")
    referee.press("Ctrl+Z", "Ctrl+Y", "N")
    referee.menu("Animate")
    referee.press("F")
    assert played == [True, False, False, False, False]


def test_odds_can_be_hidden_and_inches_shown(referee):
    referee.press("P")
    assert "60%" in referee.screen and "5.9 in" not in referee.screen
    referee.menu("Show odds")
    referee.menu("Show inches")
    assert "%" not in referee.screen and "5.9 in" in referee.screen


def test_the_rules_open_at_the_topic_in_use_and_can_be_searched(referee):
    referee.press("P", "F1")
    reader = referee.front.reader
    assert reader.toPlainText().startswith("Panzer Scare\nPrinted.") and "Our ruling." in reader.toPlainText()
    referee.type("lorried")
    assert "dismounts" in reader.toPlainText() and "Panzer Scare" not in reader.toPlainText()


def test_the_players_screen_shows_the_play_and_no_secret(referee):
    referee.press("Ctrl+5")
    referee.fill("Stands to add", "1 x secret bunker, 1 minefield")
    referee.fill("Note for the log", "ambush in the wood")
    referee.press("F5", "F", "P")
    players = referee.window.dialog(PlayersScreen)
    said = players.board.accessibleName()
    assert all(text in said for text in ("Turn 1", referee.state.shown["french"].card.title, "Measure 15 cm"))
    assert not any(secret in said.lower() for secret in ("secret", "minefield", "ambush"))
    assert not players.findChildren(QAbstractButton)
    players.move(9000, 9000)
    players.come_back()
    assert referee.window.screen().geometry().contains(players.geometry())


def test_the_log_reaches_back_to_the_first_action(referee):
    for _ in range(150):
        referee.window.controller.session.send(RollDice("d6"))
    referee.press("N")
    view = referee.window.log.view
    for _ in range(5):
        view.verticalScrollBar().setValue(view.verticalScrollBar().maximum())
    assert [line.split("\t")[1] for line in view.toPlainText().splitlines()] == referee.log[::-1]
