"""Text that tries to be markup, and keys and clicks at random."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QWidget

from sedan_assistant.rules import table_edits as edits
from sedan_assistant.rules.rolls import AttackRolled
from sedan_assistant.session.commands import SetTables
from sedan_assistant.storage.game import Game
from sedan_assistant.ui import lazy
from sedan_assistant.ui.widgets.picture import Picture
from tests.games import record
from tests.table import HOSTILE
from tests.ui.referee import settle, showing
from tests.ui.screens import every_dialog, every_tab, openers
from tests.ui.test_access import clipped, controls

KEYS = [
    *"GFENCAPSYOD0123456789X",
    *["Return", "Space", "Tab", "Tab", "Shift+Tab", "Up", "Down", "Left", "Right", "Backspace", "Del", "Esc", "End"],
    *["F1", "F2", "F3", "F5", "F11", "Alt+E", "Alt+V", "Alt+T"],
    *(f"Ctrl+{key}" for key in "ZZYELTVA123456"),
]


def check_stays_text(referee, screens):
    for screen, window in screens:
        assert list(clipped(window)) == [], screen
        for label in showing(window, QLabel):
            assert isinstance(label, Picture) or label.textFormat() == Qt.TextFormat.PlainText, screen
        for widget in showing(window, QWidget):
            assert "<img" not in QTextDocumentFragment.fromHtml(widget.toolTip()).toHtml(), screen
            assert "<img" not in getattr(widget, "toHtml", str)(), screen
            assert not isinstance(widget, QAbstractButton) or "&" not in widget.text().replace("&&", ""), screen
        assert referee.window.size().toTuple() == (1366, 768)
        assert referee.window.scroller.horizontalScrollBar().maximum() == 0, screen


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_names_and_notes_stay_text_in_a_battle(referee, text):
    tables = edits.add_column(edits.add_row(referee.folder.tables, "afv", text), "afv", text)
    referee.window.controller.send(SetTables(edits.set_cell(tables, "afv", text, text, "d6").user))
    referee.fill("Note for the log", text)
    assert text[:100] in referee.window.log.view.toPlainText()
    referee.press("Ctrl+E")
    referee.fill("Reminder", text)
    referee.click("Close")
    referee.menu("Cards")
    referee.fill("Text", text, enter=False)
    referee.fill("Title", text)
    referee.click("Close")
    referee.click("Real cards")
    referee.press("E", "7")
    referee.press("Ctrl+5")
    referee.fill("Stands to add", "infantry")
    lazy.rename(referee.window).open_for(referee.state.stands[0].id)
    settle()
    referee.fill("New name", f"{text} 2")
    referee.press("Esc", "Ctrl+1")
    referee.fill("Firer", text)
    referee.fill("Target", text)
    referee.press("A")
    assert (referee.state.last(AttackRolled).firer, referee.state.shown["event"].card.title) == (text, text)
    check_stays_text(referee, every_tab(referee))
    check_stays_text(referee, every_dialog(referee))
    referee.press("P")
    referee.click("☐", "Roll the Scare")
    check_stays_text(referee, [("scare result", referee.window)])


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_names_and_notes_stay_text_in_the_dyle_plan(dyle, text):
    dyle.fill("Note for the log", text)
    dyle.press(*"N" * 5, "Y")
    dyle.fill("Garrison: counters", f"6-4 {text.replace(';', '')}")
    dyle.press("Esc")
    assert text[:100] in dyle.window.log.view.toPlainText() and dyle.state.garrison
    check_stays_text(dyle, every_tab(dyle))


def back_to_the_game(referee):
    for _ in range(30):
        if QApplication.activePopupWidget() is None and referee.front is referee.window:
            break
        if referee.front is None or not referee.front.isVisible():
            referee.window.activateWindow()
            settle()
        else:
            referee.press("Esc")
    referee.pace, actions = 5, len(referee.game.journal.actions)
    referee.press("Esc", "Esc", "N")
    assert len(referee.game.journal.actions) == actions + 1, "Esc did not give the keys back to the game"


@pytest.mark.parametrize("kind", ["battle", "dyle"])
def test_random_keys_and_clicks_raise_nothing_and_trap_nobody(launch, kind, pytestconfig, monkeypatch):
    # A file dialog would let the random keys write anywhere.
    monkeypatch.setattr(QFileDialog, "open", QFileDialog.deleteLater)
    referee, pick = launch(None, kind), random.Random(pytestconfig.getoption("inputs"))
    # It stays with the one game, so that the end can be checked against its file.
    referee.window.quit_action.setEnabled(False)
    referee.app.new_game = referee.app.open_game = lambda *_: None
    for number in range(pytestconfig.getoption("inputs")):
        referee.pace = pick.choice([0.05, 5, 5])
        window = QApplication.activePopupWidget() or referee.front
        if window is None or not window.isVisible() or number % 60 == 0:
            back_to_the_game(referee)
            if number % 120 == 0:
                pick.choice(openers(referee))()
        elif pick.random() < 0.5:
            referee.press(pick.choice(KEYS))
        else:
            target = pick.choice([window, *controls(window), *showing(window, Picture)])
            point = QPoint(pick.randrange(1, max(2, target.width())), pick.randrange(1, max(2, target.height())))
            referee.now += referee.pace
            QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=target.mapTo(window, point))
            settle()
    back_to_the_game(referee)
    assert record(Game.read(referee.game.path)) == record(referee.game)
