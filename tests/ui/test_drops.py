"""Games, scenarios and pictures that are dropped on a window."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from sedan_assistant.storage.shipped import RESOURCES
from tests.games import new_battle
from tests.snapshots import snapshot
from tests.ui.referee import settle

HANNUT = RESOURCES / "scenarios/1-hannut.toml"


def drop(referee, *files, on=None):
    """As a file manager that proposes to move them. Returns what the window agrees to do."""
    data = QMimeData()
    data.setUrls([file if isinstance(file, QUrl) else QUrl.fromLocalFile(file) for file in files])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    window = on.window() if on else referee.window
    place = QPointF(on.mapTo(window, on.rect().center())) if on else QPointF(300, 300)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(place, actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(window.windowHandle(), event)
        if not event.isAccepted():
            return None
    settle()
    return event.dropAction()


@pytest.fixture(params=["battle", "dyle"])
def either(request, launch):
    return launch(None, request.param)


@pytest.mark.parametrize("name", ["Défense #2.sedan", "a game all the same.toml"])
def test_a_dropped_game_opens_and_is_not_moved(either, tmp_path, name):
    new_battle(tmp_path / name).close()
    assert drop(either, tmp_path / name) == Qt.DropAction.CopyAction
    assert either.game.path.samefile(tmp_path / name)


def test_a_dropped_scenario_starts_a_battle(either):
    drop(either, HANNUT)
    assert either.window.title() == "Hannut, 12-14 May" and either.state.stands


def test_a_bad_scenario_is_refused_and_the_game_goes_on(either, tmp_path):
    window, bad = either.window, tmp_path / "bad.TOML"
    bad.write_text("turns = = 8")
    drop(either, bad)
    assert either.window is window and "bad.TOML" in either.notice


def test_another_kind_of_file_is_turned_down_and_left_alone(referee, tmp_path):
    window, other = referee.window, tmp_path / "list.txt"
    other.write_text("3 x R-35")
    drop(referee, other)
    assert referee.window is window and referee.app.bad_game.isVisible()
    assert other.read_text() == "3 x R-35"


def test_two_files_or_a_link_open_nothing(referee):
    window = referee.window
    assert drop(referee, QUrl("about:blank")) is None
    drop(referee, HANNUT, HANNUT)
    assert referee.window is window and referee.notice


def test_pictures_dropped_on_the_board_join_the_report(battle, tmp_path, qtbot):
    files = [tmp_path / "one.JPG", tmp_path / "two.png"]
    for file, colour in zip(files, ("red", "blue"), strict=True):
        file.write_bytes(snapshot(colour))
    assert drop(battle, *files) == Qt.DropAction.CopyAction
    qtbot.waitUntil(lambda: [each.turn for each in battle.window.controller.session.album.photographs] == [4, 4])
    assert battle.front.windowTitle() == "The report"


def test_a_game_that_is_not_saved_is_not_left_without_asking(launch, tmp_path):
    launch(tmp_path / "game.sedan")
    second = launch(tmp_path / "game.sedan")
    second.press("N")
    window = second.window
    drop(second, HANNUT)
    assert second.window is window and second.front is not window
    second.click("Play on")
    assert second.state.turn == 2
