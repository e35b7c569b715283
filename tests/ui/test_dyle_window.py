import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QScrollArea

from sedan_assistant.ui.dyle.window import DyleWindow
from tests.games import record
from tests.ui.referee import showing
from tests.ui.screens import every_tab


def test_a_game_from_set_up_to_the_garrison(dyle, launch):
    assert "case A" in dyle.screen
    dyle.press("N")
    assert "case B" in dyle.screen
    dyle.press("N")
    assert "Duty  ·  case C" in dyle.screen and "Advice, not a rule" in dyle.screen and "10" in dyle.window.date.text()
    dyle.press("N", "N")
    assert "Paris check, turn" not in dyle.screen
    dyle.press("N")
    assert "Paris check, turn 1" in dyle.screen and "case D" in dyle.screen
    dyle.press("O", *"N" * 6)
    dyle.click("Yes, Paris")
    dyle.click("6-6")
    dyle.fill("Garrison: counters", "6-4 + 2-2")
    assert "Garrison: 14 of 15" in dyle.screen
    dyle.press("Esc", *"N" * 6)
    assert (
        dyle.state.turn == 3
        and "Paris check, turn" not in dyle.screen
        and "1 more must go there, overdue since turn 2" in dyle.window.garrison.text()
    )
    dyle.click("1-6")
    assert "Garrison: 15 of 15, complete" in dyle.screen and not dyle.window.garrison.isVisible()

    dyle.press("Ctrl+3")
    dyle.fill("Losses: counters", "2 x 6-6")
    dyle.press("Esc", "Ctrl+4")
    dyle.click("Reached")
    assert all(text in dyle.screen for text in ("2 units", "12", "67", "turn 3", "turn 5"))
    before, path = record(dyle.game), dyle.game.path
    dyle.leave()
    again = launch(path)
    assert isinstance(again.window, DyleWindow) and record(again.game) == before


def test_two_clicks_say_whether_a_unit_may_move(dyle):
    dyle.menu("Set the turn and phase")
    dyle.fill("Turn", "2", enter=False)
    dyle.click("Allied initial", "Go there")
    panel = dyle.window.tabs.shown
    dyle.click_on(panel.unit.button(list(panel.unit.items)[-1]))
    dyle.click("Maginot")
    assert "No (case E)" in dyle.screen


def test_the_chosen_unit_stays_chosen_when_the_garrison_joins_the_choices(dyle):
    dyle.press(*"N" * 5)
    dyle.click("French or British", "Givet")
    dyle.press("Y", "Ctrl+1")
    unit = dyle.window.tabs.shown.unit
    assert [key for key in unit.items if unit.button(key).isChecked()] == ["ground"]


def test_a_check_that_is_never_answered_does_not_go_silently(dyle):
    dyle.press(*"N" * 11)
    assert "check of turn 1 was never answered" in dyle.screen


def test_a_long_guide_can_be_scrolled_by_keyboard(dyle):
    dyle.resize(1000, 560)
    dyle.press(*"N" * 5, "Y", *"N" * 6)
    area = dyle.window.guide.findChild(QScrollArea)
    for _ in range(40):
        if not area.hasFocus():
            dyle.press("Tab")
    dyle.press("PgDown")
    assert area.verticalScrollBar().value() > 0


def test_a_quick_drag_leaves_no_gaps(dyle):
    dyle.press("S", "2")
    grid = dyle.front.grid
    start, end = (grid.centre(place).toPoint() for place in ((-3, 5), (4, 5)))
    QTest.mousePress(grid, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(grid, end)
    QTest.mouseRelease(grid, Qt.MouseButton.LeftButton, pos=end)
    assert dyle.state.marked("allied") == {(q, 5) for q in range(-3, 5)}


def test_a_sketch_settles_the_check_and_carries_over(dyle):
    dyle.press(*"N" * 5, "S")
    grid = dyle.front.grid

    def mark(*hexes):
        for place in hexes:
            dyle.click_on(grid, grid.centre(place).toPoint())

    mark((17, 0))
    assert "Paris is not threatened:" in dyle.screen and "17" in dyle.front.verdict.text()
    mark((16, 0))
    assert "line is 16 hexes" in dyle.screen and "Paris is not threatened:" not in dyle.screen
    dyle.press("2")
    mark((8, 0))
    assert "Paris is not threatened:" in dyle.screen
    dyle.click("Answer the check")
    assert dyle.state.check_due is None and dyle.state.threatened_on is None
    dyle.press(*"N" * 6, "S", "Space")
    assert dyle.state.marked("mechanized") == {(16, 0), (17, 0)} and not dyle.state.marked("allied")
    dyle.click("Answer the check")
    assert dyle.state.threatened_on == 2


def test_the_menu_starts_a_dyle_game_and_keeps_the_battle(referee):
    referee.press("N")
    battle = referee.game.path
    referee.menu("Dyle Plan game")
    assert isinstance(referee.window, DyleWindow)
    referee.press("Ctrl+O")
    referee.pick_file(battle)
    assert referee.state.turn == 2 and not isinstance(referee.window, DyleWindow)


def test_a_game_has_a_beginning_ten_turns_and_an_end(dyle):
    assert "holds the Allied player to that plan" in dyle.screen
    dyle.press("T", "T", "T", "Y", "T", "T", "T", "Ctrl+1")
    assert "Turn 4\nof 10" in dyle.screen and "Yes, freely" in dyle.screen and "Which Allied unit" not in dyle.screen
    dyle.press(*"T" * 6, *"N" * 5)
    assert "was the last" not in dyle.screen
    dyle.press("N")
    assert dyle.state.turn == 10 and "Turn 10 was the last" in dyle.screen
    dyle.click("End the game", "Allied victory", "End the game")
    assert dyle.state.result == "Allied victory" and "The game has ended" in dyle.screen
    dyle.press("Ctrl+Z")
    assert dyle.state.result is None and "The game has ended" not in dyle.screen


def test_counters_typed_one_after_another_press_no_game_key(dyle):
    dyle.press(*"N" * 5, "Ctrl+3")
    for entry in ("3 x 2-6 Second Army", "3-4 Ninth Army"):
        dyle.type(entry)
        dyle.press("Return")
    assert (len(dyle.state.losses), dyle.state.phase, dyle.state.check_due) == (4, 3, 1)
    dyle.press("Esc", "Y")
    dyle.fill("Garrison: counters", "66")
    assert "slip for the counter 6-6" in dyle.screen and not dyle.state.garrison
    dyle.type(" Ninth")
    assert dyle.window.tabs.shown.counters.typed.text() == "66 Ninth" and dyle.state.phase == 3


def in_full_view(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_the_loss_list_and_the_chart_are_in_view_on_a_small_screen(dyle):
    dyle.resize(1366, 690)
    dyle.press(*"N" * 5, "Ctrl+3")
    dyle.click("6-6", "2-6", "3-4", "4-6", "2-2")
    assert in_full_view(dyle.window.tabs.shown.counters.recorded)
    dyle.press("Ctrl+4", *"OTT")
    assert dyle.notice and in_full_view(dyle.window.tabs.shown.chart)


def test_the_whole_sketch_is_in_view_at_200_percent_until_it_is_magnified(launch):
    dyle = launch(None, "dyle", zoom=200)
    dyle.press("S")
    dyle.front.resize(1346, 640)
    dyle.press("Right")
    grid = dyle.front.grid
    assert in_full_view(grid) and grid.rect().contains(grid.centre((18, 0)).toPoint())
    dyle.click("Large hexes")
    assert grid.width() > 3000


def test_a_counter_recorded_by_mistake_is_struck_out(dyle):
    dyle.press("Ctrl+3")
    dyle.click("6-6", "2-6", "6-6")
    assert "Strike" not in dyle.screen
    dyle.click("2 × 6-6", "Strike one out")
    assert sorted(map(str, dyle.state.losses)) == ["2-6", "6-6"]


def test_the_paris_check_takes_its_answer_during_the_movement(dyle):
    dyle.press(*"N" * 4)
    assert "Check Paris" in dyle.screen
    dyle.press("O")
    assert not dyle.notice and "Paris is not threatened on turn 1" in dyle.screen
    dyle.press("N")
    assert "Paris check, turn" not in dyle.screen


@pytest.mark.parametrize("zoom", [100, 200])
def test_no_scroll_area_lies_inside_another(launch, zoom):
    dyle = launch(None, "dyle", zoom=zoom, size=(1366, 690))
    dyle.press(*"N" * 5, "Y")
    for screen, window in every_tab(dyle):
        areas = showing(window, QAbstractScrollArea)
        assert len(areas) == (2 if zoom == 100 else 1), screen
        assert not any(area.findChildren(QAbstractScrollArea) for area in areas), screen


def test_a_narrow_window_shows_one_panel_and_turns_to_the_guide_as_the_game_moves_on(dyle):
    dyle.resize(760, 600)
    dyle.press("Ctrl+3")
    assert "Tap each French counter" in dyle.screen and "case A" not in dyle.screen
    dyle.press("N")
    assert "case B" in dyle.screen and "Pre-game move" in dyle.screen and "Tap each French" not in dyle.screen
    dyle.resize(1366, 690)
    assert "case B" in dyle.screen and "Which Allied unit" in dyle.screen


def test_the_answer_on_a_unit_comes_into_view_at_200_percent(launch, qtbot):
    dyle = launch(None, "dyle", zoom=200, size=(1366, 690))
    dyle.press("Ctrl+1")
    dyle.click("French or British", "Givet")
    qtbot.waitUntil(lambda: in_full_view(dyle.window.tabs.shown.answer))


def test_infantry_stays_put_in_the_mechanized_movement(dyle):
    dyle.press(*"N" * 7)
    dyle.click("Not mechanized")
    assert "Not in this phase\nOur ruling" in dyle.screen
    dyle.click("French or British, mechanized", "Givet")
    assert "It must advance" in dyle.screen


def test_the_paris_question_and_the_guide_say_what_they_rest_on(dyle):
    dyle.press(*"TTT")
    assert "next to Paris closes every line. So does one in Paris" in dyle.screen
    dyle.press("S")
    dyle.click("Allies in Paris keep it safe")
    dyle.press("Esc")
    assert "One in Paris is ignored" in dyle.screen
    dyle.press("Y", "Ctrl+1")
    dyle.click("The Paris garrison")
    assert "Our ruling: that overrides" in dyle.screen and "15 more must go there this turn" in dyle.screen
    dyle.press(*"TTTT")
    assert "from the introduction" in dyle.screen and "case G" not in dyle.screen
