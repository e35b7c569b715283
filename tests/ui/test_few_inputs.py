"""How many taps or keys each common job takes."""

from sedan_assistant.rules.cpts import cpts_this_turn
from tests.table import last_shot
from tests.taught import DESTROYED


def condition(referee, tag):
    return referee.stand(tag).status, *referee.stand(tag).markers


def check_applied_in_one_step(battle, before):
    margin = battle.shot.total - battle.shot.to_beat
    wanted = ("destroyed",) if margin > 2 else ("on table", "pinned") if margin > 0 else ("on table",)
    assert (battle.shot.firer, battle.shot.target) == ("PzKpfw III (4)", "Somua (55)")
    assert margin > 0 and condition(battle, 55) == wanted and "by the referee's chart" in battle.result
    battle.press("Ctrl+Z")
    assert battle.state == before


def test_a_shot_with_its_result_takes_three_taps(battle):
    before = battle.state
    battle.tap(4, 55, "Short")
    assert battle.inputs == 3
    check_applied_in_one_step(battle, before)


def test_a_typed_shot_with_its_result_takes_at_most_six_keys(battle):
    before = battle.state
    battle.keys("4.55+")
    assert battle.inputs == 5
    check_applied_in_one_step(battle, before)
    battle.inputs = 0
    battle.keys("55.10\n")
    assert battle.inputs == 6 and battle.shot.target_id == battle.stand(10).id and last_shot(battle.state)


def test_a_shot_with_real_dice_against_a_die_takes_five_taps(battle):
    battle.tap("Real dice")
    before, battle.inputs = battle.state, 0
    battle.tap(4, 55, "Medium")
    battle.face(6, 2)
    assert battle.inputs == 5 and last_shot(battle.state).result == DESTROYED
    assert (battle.shot.roll.faces, battle.shot.against.faces) == ((6,), (2,))
    check_applied_in_one_step(battle, before)


def test_marking_a_stand_takes_two_taps_and_so_does_clearing_it(battle):
    battle.tap_tag(12)
    battle.pick("Mark as pinned")
    assert battle.inputs == 2 and condition(battle, 12) == ("on table", "pinned")
    battle.tap_tag(12)
    battle.pick("No longer pinned")
    assert battle.inputs == 4 and condition(battle, 12) == ("on table",)


def test_spending_a_cpt_takes_one_tap(battle):
    before = cpts_this_turn(battle.state, "german")
    battle.tap("Spend a German Cpt")
    assert battle.inputs == 1 and cpts_this_turn(battle.state, "german").left == before.left - 1
    assert f"{before.left - 1} Cpts left" in battle.screen


def tap_line(referee, words):
    """In the whole log, where the line may be of any age."""
    referee.tap("Whole log")
    view = referee.front.view
    referee.touch(view.viewport(), view.cursorRect(view.document().find(words)).center())


def test_putting_right_a_shot_of_an_earlier_turn_takes_at_most_four_taps(battle):
    battle.press("N", "N")
    log, battle.inputs = battle.log, 0
    tap_line(battle, "H-39 (53) fires")
    battle.pick("destroyed")
    assert battle.inputs == 3 and condition(battle, 9) == ("destroyed",)
    assert battle.log[:-1] == log and battle.state.turn == 6


def test_taking_back_grenades_two_turns_on_takes_at_most_four_taps(battle):
    bombardments = battle.state.decks["french"].copies("artillery")
    battle.tap("Real cards")
    battle.draw_real("E", "grenades")
    battle.press("N", "N")
    assert battle.state.decks["french"].copies("artillery") == bombardments - 1
    log, battle.inputs = battle.log, 0
    tap_line(battle, "more grenades")
    battle.pick("Take back")
    assert battle.inputs == 3 and battle.state.decks["french"].copies("artillery") == bombardments
    assert battle.log[:-1] == log and battle.state.turn == 6


def test_a_line_on_the_board_is_put_right_in_two_taps(battle):
    battle.tap("Turn 4 · H-39 (53) fires")
    battle.pick("Strike the shot out")
    assert battle.inputs == 2 and condition(battle, 9) == ("on table",) and not battle.tile(53).view.fired
