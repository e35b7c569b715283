"""The keys, menus and fonts of other systems. Real layouts are tried in tests/test_real_window.py."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from sedan_assistant.ui.input_events import PhysicalKeys
from sedan_assistant.ui.theme import SMALL, TEXT, px
from sedan_assistant.ui.your_rules.window import RulesWindow
from tests.ui.referee import settle

# Each system's codes for the places of these keys on a US keyboard.
CODES = {"win32": (7, 3, 32, 33, 37), "darwin": (22, 19, 2, 3, 40)}.get(sys.platform, (15, 11, 40, 41, 45))
PLACES = dict(zip("62dfk", CODES, strict=True))


def strike(referee, place, sign, held=Qt.KeyboardModifier.NoModifier):
    """The key in that place, on a layout that gives it that sign."""
    referee.now += referee.pace
    event = QKeyEvent(QEvent.Type.KeyPress, ord(sign.upper()), held, PLACES[place], PLACES[place], 0, sign)
    assert PhysicalKeys().eventFilter(referee.front.windowHandle(), event)
    settle()


def test_ctrl_with_a_french_6_is_ctrl_6(referee):
    strike(referee, "6", "-", Qt.KeyboardModifier.ControlModifier)
    assert referee.page == "to_do" and referee.folder.settings.zoom == 100


def test_a_russian_letter_is_a_game_key_or_a_stray_one_by_its_place(referee):
    strike(referee, "f", "а")
    assert set(referee.state.shown) == {"french"} and not referee.notice
    referee.press("Ctrl+Z")
    referee.pace = 0.4
    strike(referee, "k", "л")
    strike(referee, "f", "а")
    assert not referee.state.shown and referee.notice


def test_a_field_for_dice_takes_a_russian_d_and_leaves_the_game_its_keys(referee):
    referee.press("Ctrl+2", "2")
    strike(referee, "d", "в")
    strike(referee, "d", "в")
    strike(referee, "f", "а")
    strike(referee, "2", "é")
    assert referee.middle.answer_field().text() == "2dd2" and "french" in referee.state.shown


def test_ctrl_shift_z_redoes_from_the_note_field(referee):
    referee.press("N", "Ctrl+Z", "Ctrl+L", "Ctrl+Shift+Z")
    assert referee.state.turn == 2


@pytest.mark.parametrize("delete", ["Del", "Backspace"])
def test_tables_redo_with_ctrl_shift_z_and_reset_a_value_with_either_delete_key(referee, delete):
    referee.tap("French Char B1-bis", "Give its die")
    referee.type("d12")
    referee.press("Up")
    referee.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert "Main gun die: d12 (yours)" in referee.screen
    referee.press(delete)
    assert "Main gun die: d8 (estimated)" in referee.screen


@pytest.mark.parametrize("kind", ["battle", "dyle"])
def test_no_menu_item_needs_a_function_key(launch, kind):
    bar = launch(None, kind).window.menuBar()
    keys = [[key.toString() for key in item.shortcuts()] for menu in bar.findChildren(QMenu) for item in menu.actions()]
    with_function_key = [each for each in keys if any(key[0] == "F" and key[1:].isdecimal() for key in each)]
    assert with_function_key and all(each[-1].startswith("Ctrl+") for each in with_function_key)
    every = [key for each in keys for key in each]
    assert len(every) == len(set(every))


def test_undo_in_tables_leaves_the_game_alone(referee):
    referee.press("N", "Ctrl+T", "Ctrl+Z")
    assert referee.state.turn == 2 and not referee.window.menuBar().isNativeMenuBar()


def test_menus_tables_and_headings_follow_the_zoom_where_the_system_has_fonts_for_them(launch):
    referee = launch(zoom=150)
    referee.press("Ctrl+T")
    small = QFont()
    small.setPixelSize(11)
    for kind in ("QMenu", "QMenuBar", "QAbstractItemView", "QHeaderView"):
        QApplication.setFont(small, kind)
    try:
        bar, tables = referee.window.menuBar(), referee.window.dialog(RulesWindow)
        widgets = [bar, bar.findChild(QMenu), tables.findChild(QTableView), tables.findChild(QHeaderView)]
        for widget in widgets:
            widget.ensurePolished()
        assert [widget.font().pixelSize() for widget in widgets] == [px(SMALL), *[px(TEXT)] * 3]
    finally:
        # This forgets the fonts of single classes.
        QApplication.setFont(QApplication.font())
