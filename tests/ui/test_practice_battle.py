"""The practice battle, from the first screen."""

from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.views.players import players_view
from sedan_assistant.views.situation import PRACTICE


def test_four_taps_from_a_first_launch_give_a_named_result(referee):
    referee.tap("Try a practice battle")
    referee.resize(1366, 690)
    referee.tap(51, 4, "Short")
    assert referee.inputs == 4 and referee.shot.result.label in referee.result
    assert PRACTICE in referee.screen and referee.folder.tables.user == UserTables()


def test_its_rules_reach_the_referees_own_only_when_they_are_kept(referee):
    referee.menu("Practice battle")
    referee.resize(1366, 690)
    referee.open_rules("Shots at vehicles")
    referee.fill("Line 3: number", "4")
    referee.click("Close")
    chart = referee.window.controller.tables.user.combat.vehicles
    assert chart.bands[-1].low == 4 and referee.folder.tables.user == UserTables()
    referee.tap(PRACTICE)
    referee.click("Keep these rules")
    assert referee.folder.tables.user.combat.vehicles == chart


def test_the_board_and_the_players_screen_both_credit_the_practice_chart(referee):
    referee.tap("Try a practice battle")
    referee.tap(51, 4, "Short")
    session = referee.window.controller.session
    shown = players_view(session.tables, session.seen["table"], "").shot
    assert "by the practice chart" in referee.screen and shown.working.endswith("by the practice chart")
