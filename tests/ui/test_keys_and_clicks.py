"""Where the keys go, and slips of the hand."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from sedan_assistant.rules.turns import SetOption
from sedan_assistant.ui.input_events import HeldKeys
from sedan_assistant.views.commands import SetTables
from tests.games import full_tables


def test_a_prompt_that_a_card_opens_does_not_take_the_keyboard(referee):
    referee.click("Real cards")
    referee.draw_real("G", "One air strike")
    assert "Aircraft die" in referee.screen and QApplication.focusWidget() is referee.window.rest
    referee.draw_real("E", "Sabotage")
    referee.press("N", "A")
    assert referee.state.turn == 2 and referee.shot and len(referee.state.tasks) == 2


def test_the_games_keys_work_while_a_question_has_the_keyboard(referee):
    referee.press("C", "G", "F", "N", "Ctrl+Z")
    assert set(referee.state.shown) == {"german", "french"} and referee.state.turn == 1


def test_typing_a_note_draws_no_card_and_enter_gives_the_keys_back(referee):
    referee.tap("Add a note")
    referee.type("fog 5.51+")
    assert "fog 5.51+" in referee.log[-1] and not referee.state.shown
    referee.press("F")
    assert "french" in referee.state.shown


def test_a_double_click_takes_one_line_off_a_list(referee):
    referee.menu("This battle")
    referee.click("Event pile")
    referee.pace = 0.1
    referee.click("Discard one: Refugees", "Discard one")
    assert referee.state.decks["event"].discards == ("refugees",)


def test_every_type_and_gun_can_be_picked_and_rolled(referee):
    referee.window.controller.send(SetTables(full_tables().user))
    tables = referee.folder.tables.by_key
    for row in tables["afv"].rows:
        referee.press("Esc")
        referee.touch(referee.tile(row.name))
        referee.press("A")
        if row.name == "Renault UE":
            assert "has no weapon that we know of" in referee.notice
        else:
            assert referee.shot.firer == row.name
    for row in tables["guns"].rows:
        referee.press("Esc")
        referee.board.armies[row.side or "french"].tiles[-2].setFocus()
        referee.press("Shift+Return")
        referee.pick(row.name)
        referee.press("A")
        assert referee.shot.firer == row.name


def test_the_same_key_within_300_ms_counts_once(referee):
    referee.pace = 0.29
    referee.press("N", "N")
    assert referee.state.turn == 2
    referee.press("N", "F", "N")
    assert referee.state.turn == 4


def test_a_held_key_counts_once(referee):
    referee.press("N")
    for _ in range(5):
        referee.now += 1
        held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_N, Qt.KeyboardModifier.NoModifier, "n", True)
        QApplication.sendEvent(referee.window.rest, held)
    assert referee.state.turn == 2


def test_a_repeat_that_qt_takes_for_a_new_press_is_dropped(qapp):
    held, press, release = HeldKeys(qapp), QEvent.Type.ShortcutOverride, QEvent.Type.KeyRelease

    def dropped(kind, when):
        event = QKeyEvent(kind, Qt.Key.Key_N, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(when)
        return held.eventFilter(qapp, event)

    strokes = [(press, 10), (release, 700), (press, 700), (release, 900), (press, 950), (release, 950), (press, 950)]
    assert [stroke for stroke in strokes if dropped(*stroke)] == [(press, 700)]


@pytest.mark.parametrize(("wait", "rolled"), [(0.29, False), (0.31, True)])
def test_only_a_double_click_at_the_end_of_a_procedure_rolls_nothing(referee, wait, rolled):
    referee.click("Real cards", "French H-39")
    referee.draw_real("E", "Sabotage")
    referee.tap("French R-35", "Roll for 1 AFV", "Done")
    referee.pace = wait
    referee.tap("Medium")
    assert bool(referee.shot) == rolled


@pytest.mark.parametrize(("keys", "card"), [(["1", "1"], 11), (["1", "0"], 10), (["1", "Return"], 1), (["2"], 2)])
def test_a_real_cards_number_can_have_two_digits(referee, keys, card):
    referee.window.controller.send(SetOption("sequence", "on"))
    referee.click("Real cards")
    referee.press("S", *keys)
    assert referee.state.decks["sequence"].discards == (f"seq{card}",) and not referee.window.console.desk.typed


def test_a_number_past_the_last_card_records_none(referee):
    referee.window.controller.send(SetOption("sequence", "on"))
    referee.click("Real cards")
    referee.press("S", "1", "5")
    assert "numbered 1 to 11" in referee.screen and not referee.state.shown
