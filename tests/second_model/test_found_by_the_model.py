"""The shortest game for each fault that the second model has found. `Beside` holds the app to the model in each."""

import pytest

from tests.second_model.beside import Beside
from tests.second_model.model import DESTROYED
from tests.second_model.notebook import BOMBARDMENT, GERMAN, Aim

ASSAULT = Aim(GERMAN, 1, (54,), assault=True)


@pytest.fixture
def game(tmp_path):
    game = Beside(tmp_path)
    yield game
    game.session.close()


def test_an_assault_waits_again_for_a_scare_that_is_struck_out(game):
    game.attack(ASSAULT)
    game.give(game.scare(54), 1)
    game.strike_out(game.page.scare)
    game.attack(ASSAULT, "german x")
    game.check()


def test_a_scare_that_was_begun_before_its_assault_still_calls_it_off(game):
    scare = game.scare(54)
    game.attack(ASSAULT)
    game.give(scare, 5)
    assert not game.page.assaults
    game.check()


def test_redo_says_which_faces_it_takes_away(game):
    game.give(game.attack(Aim(GERMAN, BOMBARDMENT, (51, 52))), 3, 3)
    (strike,) = game.page.of_kind("shot")
    game.strike_out(strike)
    game.undo()
    game.give(game.reroll(strike), 6, seat="referee x")
    game.redo()
    game.check()


def test_redoing_a_face_does_not_overwrite_one_that_another_seat_has_given(game):
    roll = game.attack(Aim(GERMAN, BOMBARDMENT, (51, 52)), "german x")
    game.give(roll, 3, seat="german x")
    game.undo("german x")
    game.give(roll, 7, seat="")
    if game.consoles["german x"].update.can_redo:
        game.redo("german x")
    assert roll.faces == [7]
    game.check()


def test_putting_a_stand_back_opens_no_question_about_a_shot_at_it_while_it_was_lost(game):
    game.harm(54, DESTROYED)
    game.give(game.attack(Aim(GERMAN, 1, (54,))), 3)
    game.harm(54, None)
    assert not game.page.results_wanted()
    game.check()


def test_a_re_roll_from_an_earlier_turn_cannot_take_back_a_correction(game):
    game.give(game.attack(Aim(GERMAN, 1, (51,))), 3)
    (shot,) = game.page.of_kind("shot")
    game.reroll(shot)
    game.go_to_turn(2)
    game.aim_anew(shot, Aim(GERMAN, 2, (52,)))
    game.check()


def test_a_roll_after_a_restart_is_not_taken_for_one_that_the_end_dropped(game):
    game.attack(Aim(GERMAN, 1, (51,)))
    game.end_battle()
    game.play_on()
    game.restart()
    game.attack(Aim(GERMAN, 2, (52,)))
    game.check()


def test_a_range_that_is_changed_and_changed_back_leaves_its_line_unmarked(game):
    game.give(game.attack(Aim(GERMAN, 1, (51,))), 3)
    game.give(game.attack(Aim(GERMAN, 1, (52,))), 3)
    first, second = game.page.of_kind("shot")
    game.strike_out(first)
    game.change_and_change_back(
        lambda: game.aim_anew(second, second.aim._replace(range="short")),
        lambda: game.aim_anew(game.page.deeds[second.place], second.aim),
    )


def test_two_seats_that_have_each_undone_a_face_lose_none_by_redo(game):
    roll = game.attack(Aim(GERMAN, BOMBARDMENT, (51, 52, 53)), "german x")
    game.give(roll, 3, seat="")
    game.give(roll, 7, seat="german x")
    game.undo("german x")
    game.undo("")
    for seat in ("german x", ""):
        if game.consoles[seat].update.can_redo:
            game.redo(seat)
    game.check()


def test_a_marker_put_on_by_hand_does_not_lapse_for_an_earlier_turn(game):
    game.give(game.attack(Aim(GERMAN, 1, (51,))), 1)
    game.go_to_turn(2)
    game.mark(51, "dazed")
    game.set_result(*game.page.of_kind("shot"), 0, DESTROYED)
    game.harm(51, None)
    assert game.page.stands[51].markers == {"dazed"}
    game.check()


def test_an_assault_on_another_stand_leaves_open_the_one_behind_the_scare(game):
    game.attack(ASSAULT)
    game.give(game.attack(Aim(GERMAN, 1, (51,), assault=True)), 1, 1)
    game.give(game.scare(54), 1)
    assert game.page.assaults == [(1, 54)]
    game.check()
