"""Text that tries to be markup, and keys and clicks at random."""

import random
import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QScrollArea, QWidget

from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.storage.game import Game
from sedan_assistant.ui.report_window import ReportWindow
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.commands import SetTables
from tests.games import record
from tests.phones.hands import until
from tests.table import HOSTILE
from tests.ui.referee import settle, showing
from tests.ui.screens import every_dialog, every_tab, openers
from tests.ui.test_access import clipped, controls

KEYS = [
    *"GFENCAPSYOD0123456789X",
    *["Return", "Space", "Tab", "Tab", "Shift+Tab", "Up", "Down", "Left", "Right", "Backspace", "Del", "Esc", "End"],
    *["F1", "F2", "F3", "F5", "F11", "Alt+E", "Alt+V", "Alt+T"],
    *["F4", "+", "-", "*", ".", ",", "Menu"],
    *(f"Ctrl+{key}" for key in "ZZYELTVA123456"),
]
PAD_KEYS = [*"0123456789.+-*/", "Enter", "Ins", "End", "Down", "PgDown", "Left", "Clear", "Home", "Del"]


def check_stays_text(referee, screens):
    for screen, window in screens:
        if isinstance(window, ReportWindow):
            until(lambda window=window: QTest.qWait(20) or window.preview.toPlainText())
        assert list(clipped(window)) == [], screen
        for label in showing(window, QLabel):
            assert isinstance(label, Picture) or label.textFormat() == Qt.TextFormat.PlainText, screen
        for widget in showing(window, QWidget):
            assert "<img" not in QTextDocumentFragment.fromHtml(widget.toolTip()).toHtml(), screen
            assert not re.search('<img (?!src="(data:image/|picture:))', getattr(widget, "toHtml", str)()), screen
            assert not isinstance(widget, QAbstractButton) or "&" not in widget.text().replace("&&", ""), screen
        for area in showing(referee.window, QScrollArea):
            assert area.horizontalScrollBar().maximum() == 0, screen
        assert referee.window.size().toTuple() == (1366, 768)


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_names_and_notes_stay_text_in_a_battle(referee, text):
    tables = edits.add_column(edits.add_row(referee.folder.tables, "afv", text), "afv", text)
    referee.window.controller.send(SetTables(edits.set_cell(tables, "afv", text, text, "d6").user))
    referee.press("Ctrl+L")
    referee.fill("Note for the report", text)
    assert text[:100] in referee.board.log.lines[0].accessibleName()
    referee.press("Ctrl+E")
    referee.fill("A reminder", text)
    referee.click("Close")
    referee.open_rules("Cards")
    referee.fill("Text", text, enter=False)
    referee.fill("Title", text)
    referee.click("Close")
    referee.click("Real cards")
    referee.press("E", "7")
    referee.add_forces(Side.FRENCH, "infantry")
    referee.tap_tag(51)
    referee.pick("Rename")
    referee.fill("New name", f"{text} 2")
    referee.close_dialogs()
    referee.touch(referee.tile(text))
    referee.tap(51, "Medium")
    assert (referee.shot.firer, referee.state.shown["event"].card.title) == (text, text)
    assert text[:20] in referee.shot.target
    referee.touch(referee.board.log.lines[0])
    assert not any("&" in offer.replace("&&", "") for offer in referee.offers)
    referee.press("Esc")
    check_stays_text(referee, every_tab(referee))
    check_stays_text(referee, every_dialog(referee))
    referee.close_dialogs()
    referee.press("P")
    referee.tap(51, "Roll the Scare")
    assert referee.state.scare_spent
    check_stays_text(referee, [("scare result", referee.window)])


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_names_and_notes_stay_text_in_the_dyle_plan(dyle, text):
    dyle.press("Ctrl+L")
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
    # At the end of a Dyle game N only brings up a notice, which Esc had cleared.
    at_the_end = referee.window.KIND == "dyle" and referee.window.notice.message
    assert len(referee.game.journal.actions) == actions + 1 or at_the_end, "Esc did not give the keys back to the game"


def type_tags(referee, pick):
    tags = [stand.tag for stand in referee.state.stands] or [1]
    text = f"{pick.choice(tags)}{pick.choice('.,')}{pick.choice([*tags, '', 999])}" + pick.choice("++--\n\n*5")
    pick.choice([referee.keys, referee.pad])(text)


def work_the_board(referee, pick):
    """What chance alone would seldom do. Returns the name of the menu that it opened."""
    tile, line = pick.choice(referee.tiles), referee.board.log.lines[0]
    pick.choice(
        [
            lambda: type_tags(referee, pick),
            lambda: referee.press(f"Num+{pick.choice(PAD_KEYS)}"),
            lambda: referee.touch(tile),
            lambda: referee.touch(tile, QPoint(9, 9) if tile.view.tag else QPoint(tile.width() - 9, 9)),
            lambda: referee.touch(line),
        ]
    )()
    return menu.accessibleName() if (menu := QApplication.activePopupWidget()) else ""


@pytest.mark.parametrize("kind", ["battle", "midgame", "dyle"])
def test_random_keys_and_clicks_raise_nothing_and_trap_nobody(launch, launch_midgame, kind, pytestconfig, monkeypatch):
    # A file dialog would let the random keys write anywhere.
    monkeypatch.setattr(QFileDialog, "open", QFileDialog.deleteLater)
    inputs, menus = pytestconfig.getoption("inputs"), set()
    referee, pick = launch_midgame() if kind == "midgame" else launch(None, kind), random.Random(inputs)
    # It stays with the one game, so that the end can be checked against its file.
    referee.window.quit_action.setEnabled(False)
    referee.app.new_game = referee.app.open_game = lambda *_, **__: referee.window
    for number in range(inputs):
        referee.pace = pick.choice([0.05, 5, 5])
        window = QApplication.activePopupWidget() or referee.front
        if window is None or not window.isVisible() or number % 60 == 0:
            back_to_the_game(referee)
            if number % 120 == 0:
                pick.choice(openers(referee))()
        elif kind != "dyle" and window is referee.window and pick.random() < 0.3:
            menus.add(work_the_board(referee, pick))
        elif pick.random() < 0.5:
            referee.press(pick.choice(KEYS))
        else:
            target = pick.choice([window, *controls(window), *showing(window, Picture)])
            point = QPoint(pick.randrange(1, max(2, target.width())), pick.randrange(1, max(2, target.height())))
            referee.touch(target, point)
    back_to_the_game(referee)
    assert record(Game.read(referee.game.path)) == record(referee.game)
    assert kind == "dyle" or ("Put this line right" in menus and len(menus) > 2)
