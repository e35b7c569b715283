"""Shots, rallies and bombardments by a taught chart, with their taps counted."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from sedan_assistant.rules.battle.rolls import Rallied
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.forces.hiding import Hide
from sedan_assistant.rules.forces.roster import Mark, SetStatus
from sedan_assistant.rules.pieces import Side, Status
from sedan_assistant.rules.tables.combat_edits import with_combat
from sedan_assistant.rules.tables.combat_rules import CptCosts
from sedan_assistant.views.blocks import Needs
from sedan_assistant.views.commands import SetTables
from tests.table import last_shot
from tests.taught import whole_chart
from tests.ui.referee import settle
from tests.ui.test_board_layout import faults, in_view
from tests.ui.test_few_inputs import condition


def run(referee, *commands):
    for command in commands:
        referee.now += referee.pace
        referee.window.controller.run(command)
    settle()
    referee.now += referee.pace
    referee.inputs = 0


@pytest.fixture
def club(battle):
    run(battle, SetTables(whole_chart(battle.window.controller.tables).user), Mark(battle.stand(12).id, "in cover"))
    return battle


def names(referee):
    return [each.name for each in referee.shot.modifiers]


def lit(referee):
    return [button.words for button in referee.row("Modifiers") if button.isChecked()]


def test_a_shot_with_skill_and_cover_takes_three_taps(club):
    club.tap(55, 12)
    assert lit(club) == ["Raw −1", "In cover defence +1"]
    assert club.block(Needs).block.lines[:2] == (("Short", "5 or more to pin"), ("Medium", "6 to pin"))
    club.tap("Short")
    assert club.inputs == 3 and names(club) == ["Raw", "In cover"] and last_shot(club.state).read_by
    assert "+ 1 short − 1 Raw" in club.result and "against 4 (In cover)" in club.result


@pytest.fixture
def costly(club):
    run(club, SetTables(with_combat(club.window.controller.tables, cpt_costs=CptCosts(2, 3, 1)).user))
    return club


def cpts_left(referee, side):
    return cpts_this_turn(referee.state, side).left


def test_a_shot_with_a_cost_takes_three_taps_and_one_undo(costly):
    before, cpts = costly.state, cpts_left(costly, Side.GERMAN)
    costly.tap(4, 55, "Short")
    assert costly.inputs == 3 and last_shot(costly.state).read_by and cpts_left(costly, Side.GERMAN) == cpts - 2
    costly.press("Ctrl+Z")
    assert costly.state == before


def test_a_rally_with_a_cost_takes_two_taps_and_the_first_shows_who_will_try(costly):
    run(costly, Mark(costly.stand(61).id, "pinned"))
    before, cpts = costly.state, cpts_left(costly, Side.FRENCH)
    costly.tap("Rally the marked French")
    assert costly.state is before and costly.marked("lit") == [60, 61]
    costly.tap("Roll for 2 stands, 2 Cpts")
    assert costly.inputs == 2 and len(costly.state.last(Rallied).tests) == 2
    assert cpts_left(costly, Side.FRENCH) == cpts - 2


def test_the_four_rows_under_more_fit_a_small_laptop(club):
    club.tap(55, 12, "More: distance")
    fields = [club.find(QLineEdit, name) for name in ("Number or die to beat", "Distance", "A die for this shot")]
    assert club.window.size().toTuple() == (1366, 690) and list(faults(club)) == []
    assert all(map(in_view, (*fields, *club.row("Further modifier")))) and len(club.row("Further modifier")) == 3


def test_with_one_real_die_it_takes_four(club):
    club.tap("Real dice")
    club.inputs = 0
    club.tap(55, 12, "Short")
    assert "The d6 needs 5 or more to pin." in club.screen
    club.face(5)
    assert club.inputs == 4 and condition(club, 12) == ("on table", "in cover", "pinned")


def test_one_tap_turns_a_modifier_off_for_this_shot_only(club):
    club.tap(55, 12, "In cover defence", "Medium")
    assert names(club) == ["Raw"]
    club.keys("56.12\n")
    assert names(club) == ["Raw", "In cover"]


def test_a_situation_is_set_from_the_shot_stays_and_looks_calm(club):
    club.tap(55, 13, "Mark infantry (13) as in cover")
    assert "In cover defence +1" in lit(club) and club.aim == (55, 13)
    club.press("Esc", "N")
    view = club.tile(13).view
    assert (view.fate, view.situations) == ("well", "in cover")


def test_rallying_four_stands_takes_one_tap_and_shows_the_working_on_each_tile(club):
    run(club, *(Mark(club.stand(tag).id, "pinned") for tag in (61, 62, 63)))
    before = club.state
    club.tap("Rally the marked French")
    tests = club.state.last(Rallied).tests
    tags = [club.state.stand(test.stand).tag for test in tests]
    assert club.inputs == 1 and tags == [60, 61, 62, 63]
    for tag, test in zip(tags, tests, strict=True):
        face, mark = test.roll.total, club.tile(tag).mark
        assert (mark.face, mark.note) == (face, f"{face}−1={face - 1} {'rallies' if face > 4 else 'fails'}")
        assert condition(club, tag) == (("on table",) if face > 4 else ("on table", "pinned"))
    club.press("Ctrl+Z")
    assert club.state == before


def test_a_rally_with_real_dice_is_typed_in_one_run_and_put_right_from_the_log(club):
    run(club, Mark(club.stand(61).id, "pinned"))
    club.tap("Real dice", "Rally the marked French")
    assert club.marked("lit") == [60]
    club.type("62")
    assert (condition(club, 60), condition(club, 61)) == (("on table",), ("on table", "pinned"))
    club.tap("Turn 4 · Rally")
    club.pick("(61) rallied after all")
    assert condition(club, 61) == ("on table",) and club.tile(61).mark.note.endswith("rallies")


def test_bombarding_three_stands_takes_five_taps_from_the_card(club):
    club.tap("Real cards")
    club.draw_real("G", "bombardment")
    before, club.inputs = club.state, 0
    club.tap("Aim the German", 57, 58, 65, "Roll for 3 targets")
    shots = club.attack.shots
    assert club.inputs == 5 and [each.target_id for each in shots] == [club.stand(t).id for t in (57, 58, 65)]
    assert all(each.read_by for each in shots) and "Aim it again" in club.screen
    club.tap("Change: 67e RI (65)")
    club.pick("destroyed")
    assert condition(club, 65) == ("destroyed",)
    club.press("Ctrl+Z", "Ctrl+Z")
    assert club.state == before


def test_a_first_named_result_takes_few_inputs_from_first_launch(referee):
    for name in ("PzKpfw III", "R-35"):
        referee.touch(referee.tile(name))
    referee.tap("Teach your hit chart")
    referee.keys("1\n\n2\n3")
    referee.click("Close")
    referee.tap("Short")
    referee.touch(referee.find(QLineEdit, "Defence of R-35"))
    referee.type("2")
    assert referee.inputs == 14 and last_shot(referee.state).read_by and "by the referee's chart" in referee.result
    assert referee.folder.tables.user.combat.defences == {"R-35": "2"}


def test_a_defence_that_is_typed_with_the_chart_saves_an_input(referee):
    for name in ("PzKpfw III", "R-35"):
        referee.touch(referee.tile(name))
    referee.tap("Teach your hit chart")
    referee.keys("1\n\n2\n3\n2")
    referee.click("Close")
    referee.tap("Short")
    assert referee.inputs == 13 and last_shot(referee.state).read_by and "by the referee's chart" in referee.result


def test_a_roll_with_no_defence_is_judged_against_one_that_is_given_after(referee):
    for name in ("PzKpfw III", "R-35"):
        referee.touch(referee.tile(name))
    referee.tap("Medium", "No defence given")
    faces = referee.shot.roll.faces
    referee.type("10")
    assert (referee.shot.roll.faces, referee.shot.to_beat) == (faces, 10) and "falls short of 10" in referee.result


def test_a_roll_made_before_the_chart_was_taught_is_read_off_it(referee):
    for name in ("PzKpfw III", "R-35"):
        referee.touch(referee.tile(name))
    referee.tap("Medium", "Teach your hit chart")
    faces = referee.shot.roll.faces
    referee.click("Total")
    referee.fill("Line 3: number", "1", enter=False)
    referee.click("Close")
    referee.tap("Read this roll off your chart")
    assert referee.shot.roll.faces == faces and "Destroyed" in referee.result


def test_a_shots_target_and_range_are_put_right_from_the_whole_log(club):
    club.tap("Real dice", 55, 13, "Long")
    club.face(6)
    assert condition(club, 13) == ("on table", "pinned")
    club.press("N", "F4")
    view = club.front.view
    club.touch(view.viewport(), view.cursorRect(view.document().find("Somua (55) fires")).center())
    club.pick("Change its firer")
    assert club.front is club.window and club.aim == (55, 13)
    club.tap(14, "Short")
    assert (condition(club, 13), condition(club, 14), club.shot.roll.faces) == (("on table",), ("destroyed",), (6,))
    assert club.log[-1].startswith("Correction: Somua (55) destroys infantry (14).")
    assert club.notice == "infantry (13) is no longer pinned. infantry (14) is now destroyed."


def test_a_bombardment_says_that_cover_is_not_taught_for_it(club):
    club.tap("Real cards")
    club.draw_real("F", "bombardment")
    club.tap("Aim the French", 13, 12)
    assert club.block(Needs).block.warning == "The chart leaves out In cover for support cards."


def draw_cut_lines(club):
    club.tap("Real dice", "Real cards")
    club.draw_real("E", "Lines have been cut")
    assert "Turns that the lines stay cut: what does the d6 show?" in club.screen
    return club.shot


def test_a_draw_asks_for_its_die(club):
    shot = draw_cut_lines(club)
    club.type("4")
    assert club.shot is shot and "d6 at the table shows 4" in club.log[-1]


def test_digits_and_a_stop_are_still_a_shot(club):
    draw_cut_lines(club)
    club.keys("4.55")
    assert club.aim == (4, 55) and club.state.tasks


def test_the_warning_stays_while_the_die_is_asked_for_and_the_result_waits(club):
    run(club, SetStatus((club.stand(55).id,), Status.DESTROYED))
    club.tap("Real dice")
    club.keys("55.13+")
    assert "Somua (55) is not in play." in club.screen and "what does the d6 show?" in club.screen
    club.type("6")
    assert condition(club, 13) == ("on table",) and "Destroyed?" in club.result
    club.tap("Destroyed")
    assert condition(club, 13) == ("destroyed",)


def test_the_players_see_the_typed_shot_the_die_and_a_slip_but_no_hidden_stand(club):
    run(club, Hide(club.stand(15).id))
    club.tap("Real dice")
    club.press("F5")
    club.window.activateWindow()
    settle()

    def told():
        return club.window.players_screen.board.view.measure

    club.keys("6.55")
    assert told().startswith("PzKpfw II (6) aims at Somua (55).")
    club.press("Return")
    assert told().endswith("PzKpfw II (6): what does the d4 show?")
    club.type("6")
    assert told().startswith("A d4 cannot show “6”")
    QApplication.focusWidget().clear()
    club.press("Esc", "Esc")
    club.keys("55.15\n")
    assert told() == ""


def test_the_long_gun_is_chosen_once_from_the_shot(referee):
    referee.add_forces(Side.FRENCH, "H-39")
    referee.add_forces(Side.GERMAN, "PzKpfw III")
    referee.tap(51, 1, "Weapon: 37 mm short")
    referee.pick("has the 37 mm long")
    referee.tap("Medium")
    referee.keys("51.1\n")
    assert referee.shot.roll.sides == (6,) and "37 mm long" in referee.log[-1]


def test_the_break_point_shows_until_it_is_undone(club):
    run(club, *(SetStatus((club.stand(tag).id,), Status.DESTROYED) for tag in (61, 62)))
    assert "break point" in club.notice and "French break point reached: 3 lost" in club.effects
    club.press("Ctrl+Z")
    assert "break point" not in club.effects
