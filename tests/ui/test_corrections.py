"""On the board: what a correction's notice offers, the words on Undo, and what waits under To do."""

import pytest

from sedan_assistant.rules.pieces import Side, Status


def correct(referee, line, *picks):
    """`line` counts back from the newest line of the log's bar."""
    referee.click_on(referee.board.log.lines[line])
    for each in picks:
        referee.pick(each)


def undo_words(referee):
    return referee.board.view.undo[-1].label


@pytest.mark.parametrize(("strike", "target"), [("French bombardment", 12), ("German air strike", 61)])
def test_support_is_fired_with_no_card(battle, strike, target):
    decks = battle.state.decks
    battle.menu(f"{strike} with no card")
    battle.tap(target, "Roll the strike", "d10")
    assert battle.shot.target_id == battle.stand(target).id and battle.shot.result
    assert battle.state.decks == decks and not battle.state.tasks


def test_the_notice_offers_to_fire_a_cancelled_air_strike_after_all(chaumont):
    chaumont.click("Real cards")
    chaumont.draw_real("E", "French Fighters")
    chaumont.draw_real("G", "One air strike")
    correct(chaumont, 1, "Take back")
    assert "stays cancelled" in chaumont.notice and not chaumont.state.tasks
    chaumont.tap("Fire it after all", "d6", "Aim the German strike", 51, "Roll the strike", "d10")
    assert chaumont.attack.draw and chaumont.shot.target_id == chaumont.stand(51).id


def test_the_notice_offers_to_strike_out_a_change_that_masks_a_correction(battle):
    battle.click("Real dice")
    battle.tap(2, 61, "Medium")
    battle.face(4)
    battle.tap_tag(61)
    battle.pick("Ran away")
    correct(battle, 1, "(61): destroyed")
    assert battle.stand(61).status == Status.RAN_AWAY and "(61)" in battle.notice
    battle.tap("Strike out the change to")
    assert battle.stand(61).status == Status.DESTROYED


def test_undo_names_its_action_after_a_second_undo_a_redo_and_the_end(battle):
    battle.tap(2, 61, "Short")
    battle.press("F", "N", "Ctrl+Z")
    assert undo_words(battle) == "Undo French card"
    battle.press("Ctrl+Z")
    undone, newest = (each.label for each in battle.board.view.log[:2])
    assert undo_words(battle) == "Undo shot" and undone.startswith("Undone: French") and "(2)" in newest
    battle.press("Ctrl+Y")
    assert undo_words(battle) == "Undo French card"
    battle.menu("End the battle")
    battle.tap("German victory", 4, 62, "Short")
    assert undo_words(battle) == "Undo shot"
    battle.tap("Battle over", "Play on")
    assert undo_words(battle) == "Undo play on"


def test_a_correction_ends_when_its_page_is_left(battle):
    old = battle.attack
    correct(battle, 0, "Change its firer")
    assert "Correcting a shot of turn 4" in battle.screen
    battle.press("Ctrl+2", "Ctrl+1")
    battle.tap(2, 61, "Short")
    assert battle.attack.id != old.id and battle.state.find_fact(old.id) == old


def test_the_board_lists_a_shot_with_no_result_and_an_unaimed_card_in_the_next_turn(referee):
    referee.add_forces(Side.GERMAN, "2 x PzKpfw III")
    referee.add_forces(Side.FRENCH, "2 x R-35")
    referee.click("Real cards")
    referee.draw_real("F", "One artillery")
    referee.tap(1, 51, "Short", "Next turn", "To do")
    assert "To do (2)" in referee.screen and "1 support card never aimed" in referee.screen
    referee.tap("Show the next open task", "Give a result")
    referee.pick("destroyed")
    referee.tap("Aim the", 2, "Roll the strike", "d10")
    assert referee.stand(51).status == Status.DESTROYED and referee.shot.target_id == referee.stand(2).id
