"""A shot or a rally that something else cuts into."""

from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.stands import Status
from tests.phones.hands import attacks


def test_a_half_rolled_shot_is_not_dropped_in_silence(battle):
    battle.click("Real dice")
    battle.keys("2.56+")
    battle.type("4")
    battle.tap(7, 54)
    battle.click("Medium")
    assert "To do (2)" in battle.screen
    battle.click("Let the app roll", "To do")
    battle.face(3)
    first, second = (each.shots[0] for each in attacks(battle.state)[-2:])
    assert (first.roll.faces, first.against.faces, second.firer_id) == ((4,), (3,), battle.stand(7).id)


def test_a_shot_that_is_begun_anew_names_the_face_that_it_drops(battle):
    battle.click("Real dice")
    battle.keys("2.56+")
    battle.type("4")
    battle.tap(2, 56, "Long")
    assert "takes the place of" in battle.notice and "showed 4" in battle.notice


def test_a_half_rolled_shot_reopens_on_its_tiles_and_takes_digits(battle, launch):
    battle.click("Real dice")
    battle.keys("2.56+")
    battle.type("4")
    path = battle.game.path
    battle.leave()
    again = launch(path)
    assert again.tile(56).mark.target
    assert "short range" in again.screen
    again.press("Ctrl+Z")
    again.type("63")
    assert (again.shot.roll.faces, again.shot.against.faces) == ((6,), (3,))


def test_typed_shots_work_from_the_players_screen(battle):
    battle.press("F5")
    assert battle.front is not battle.window
    battle.type("4.54")
    assert (battle.shot.firer_id, battle.shot.target_id) == (battle.stand(4).id, battle.stand(54).id)


def test_results_are_not_offered_while_another_target_is_lit(battle):
    assert "Destroyed" in battle.screen and "Last shot: H-39 (53)" in battle.result
    battle.tap(2, 55)
    assert [button.words for button in battle.row("Result")] == ["Stand 2", "Stand 55", "Cancel the shot"]


def test_a_rally_is_one_tap_away_after_a_roll(battle):
    battle.click("Real cards")
    battle.draw_real("S", "Player 1 tries to rally")
    battle.press("Ctrl+2")
    battle.click("d6", "Rally")
    battle.tap(11, "Clear 1")
    assert battle.stand(11).markers == ()


def test_sabotage_is_put_right_from_the_line_of_its_result(battle):
    battle.click("Real cards")
    battle.draw_real("E", "Sabotage")
    battle.click("Roll for 6")
    battle.click_on(battle.board.log.lines[0])
    battle.pick("Take back")
    assert all(stand.status != Status.IMMOBILISED for stand in battle.state.roster("french"))


def test_a_typed_name_of_a_sequence_card_is_kept_on_going_to_another(battle):
    battle.open_rules("Cards")
    battle.click("Sequence")
    battle.fill("itle", "Fire", enter=False)
    battle.choose("Cards", "Card 8 (no title yet)")
    assert battle.state.decks[DeckName.SEQUENCE].card("seq5").title == "Fire"
