"""Where the keys go, and slips of the hand."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from sedan_assistant.rules.rolls import AttackRolled
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.session.commands import SetTables
from sedan_assistant.ui.input_events import HeldKeys
from tests.games import full_tables


def test_a_prompt_that_a_card_opens_does_not_take_the_keyboard(referee):
    referee.click("Real cards")
    referee.draw_real("G", "One air strike")
    assert "Aircraft die" in referee.screen and QApplication.focusWidget() is referee.window.rest
    referee.draw_real("E", "Sabotage")
    referee.press("N", "A")
    assert referee.state.turn == 2 and referee.state.last(AttackRolled) and len(referee.state.tasks) == 2


def test_the_games_keys_work_while_a_question_has_the_keyboard(referee):
    referee.press("C", "G", "F", "N", "Ctrl+Z")
    assert set(referee.state.shown) == {"german", "french"} and referee.state.turn == 1


def test_typing_a_name_draws_no_card_and_enter_gives_the_keys_back(referee):
    field = referee.window.attack.firer
    field.setFocus()
    field.selectAll()
    referee.type("fcm")
    assert field.text() == "FCM-36" and not referee.state.shown
    referee.press("F")
    assert "french" in referee.state.shown


def test_a_click_in_the_firers_list_takes_the_row_as_it_is_painted(referee):
    referee.window.attack.firer.setFocus()
    referee.press("Down")
    popup = QApplication.activePopupWidget()
    first, second = (popup.visualRect(popup.model().index(row, 0)) for row in (0, 1))
    assert second.top() - first.top() == first.height() >= 40
    assert popup.currentIndex().data() == "Char B1-bis"


def test_a_double_click_takes_one_line_off_a_list(referee):
    referee.click("Event discards")
    referee.choose("Draw pile", "Refugees")
    referee.pace = 0.1
    referee.click("Move to the discards", "Move to the discards")
    assert referee.state.decks["event"].discards == ("refugees",)


def test_every_firer_can_be_typed_and_rolled(referee):
    referee.window.controller.send(SetTables(full_tables().user))
    names = [row.name for table in referee.folder.tables.by_key.values() for row in table.rows]
    for name in names:
        referee.fill("Firer", name.lower())
        referee.press("A")
        if name == "Renault UE":
            assert "has no weapon that we know of" in referee.screen
        else:
            assert referee.state.last(AttackRolled).firer == name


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


def test_one_click_too_many_at_the_end_of_a_procedure_rolls_nothing(referee):
    referee.click("Real cards")
    referee.draw_real("E", "Sabotage")
    referee.click("R-35", "One AFV")
    button = referee.find(QAbstractButton, "Carry on")
    place = button.mapTo(referee.window, button.rect().center())
    referee.click_on(button)
    assert referee.window.childAt(place).text() == "Roll attack (A)"
    for wait, rolled in ((1, False), (1, True)):
        referee.now += wait
        QTest.mouseClick(referee.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        assert bool(referee.state.last(AttackRolled)) == rolled


@pytest.mark.parametrize(("keys", "card"), [(["1", "1"], 11), (["1", "0"], 10), (["1", "Return"], 1), (["2"], 2)])
def test_a_real_cards_number_can_have_two_digits(referee, keys, card):
    referee.window.controller.send(SetOption("sequence", "on"))
    referee.click("Real cards")
    referee.press("S", *keys)
    assert referee.state.decks["sequence"].discards == (f"seq{card}",)


def test_a_number_past_the_last_card_records_none(referee):
    referee.window.controller.send(SetOption("sequence", "on"))
    referee.click("Real cards")
    referee.press("S", "1", "5")
    assert "numbered 1 to 11" in referee.screen and not referee.state.shown
