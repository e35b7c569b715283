"""The keys, menus and fonts of other systems. Other layouts are in tests/test_real_window.py."""

import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from sedan_assistant.ui import lazy


def test_ctrl_shift_z_redoes_from_the_note_field(referee):
    referee.press("N", "Ctrl+Z", "Ctrl+L", "Ctrl+Shift+Z")
    assert referee.state.turn == 2


@pytest.mark.parametrize("delete", ["Del", "Backspace"])
def test_tables_redo_with_ctrl_shift_z_and_reset_a_value_with_either_delete_key(referee, delete):
    referee.click("47 mm ≈d8")
    referee.type("d12")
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
        bar, tables = referee.window.menuBar(), lazy.tables(referee.window)
        widgets = [bar, bar.findChild(QMenu), tables.findChild(QTableView), tables.findChild(QHeaderView)]
        for widget in widgets:
            widget.ensurePolished()
        assert [widget.font().pixelSize() for widget in widgets] == [24] * 4
    finally:
        # This forgets the fonts of single classes.
        QApplication.setFont(QApplication.font())
