"""What the referee sees when a file, the disk or the app itself goes wrong."""

import sys
from contextlib import nullcontext

import pytest
from PySide6.QtWidgets import QMenu

from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.game import Game
from sedan_assistant.ui.battle_window import BattleWindow
from tests.games import SPOILERS, WORDS, full_disk, loose, played, read_only, record


def test_new_open_recent_and_save_a_copy(referee, tmp_path):
    referee.press("N", "Ctrl+S")
    first = referee.game.path
    referee.pick_file(tmp_path / "stick")
    referee.press("N", "Ctrl+N")
    assert referee.state.turn == 1 and referee.game.path != first
    referee.press("Ctrl+O")
    referee.pick_file(tmp_path / "stick.sedan")
    assert referee.state.turn == 2
    recent = next(menu for menu in referee.window.findChildren(QMenu) if menu.title() == "&Recent")
    recent.aboutToShow.emit()
    recent.actions()[2].trigger()
    assert (referee.game.path, referee.state.turn) == (first, 3)


def test_an_action_is_on_disk_before_it_is_shown(referee, monkeypatch):
    on_disk = []
    monkeypatch.setattr(
        referee.board.top.turn, "put", lambda _: on_disk.append(Game.read(referee.game.path).state.turn)
    )
    referee.press("N", "N", "Ctrl+Z")
    assert on_disk == [2, 3, 2]


@pytest.mark.parametrize("trouble", ["full disk", "read-only", "vanished", "second copy"])
def test_the_window_says_that_it_is_not_saving_and_saving_elsewhere_keeps_all(launch, tmp_path, trouble):
    (tmp_path / "games").mkdir()
    path = played(tmp_path / "games/game.sedan", 5)
    if trouble == "second copy":
        launch(path)
    if trouble == "read-only":
        with read_only(path.parent):
            referee = launch(path)
            referee.press("N", "F")
    else:
        referee = launch(path)
        if trouble == "vanished":
            loose(referee.game).unlink()
        with full_disk() if trouble == "full disk" else nullcontext():
            referee.press("N", "F")
            referee.game._backups.wait()
    assert "Not saving to game.sedan" in referee.screen and "Not saving\n" in referee.screen
    assert len(referee.game.journal.actions) > 6
    referee.click("Save elsewhere")
    referee.pick_file(tmp_path / "stick.sedan")
    assert referee.window.focusWidget() is referee.window.rest
    referee.press("N")
    assert "Not saving" not in referee.screen
    assert record(Game.read(tmp_path / "stick.sedan")) == record(referee.game)


def test_the_warning_stays_in_view_at_large_zoom(launch):
    referee = launch(zoom=200)
    loose(referee.game).unlink()
    referee.press("A")
    warning = referee.window.not_saving
    assert warning.message and warning.visibleRegion().boundingRect() == warning.rect()


def test_quitting_an_unsaved_game_asks_first(referee, tmp_path):
    referee.press("N")
    loose(referee.game).unlink()
    referee.press("Ctrl+Q")
    referee.click("Play on")
    referee.press("N", "Ctrl+Q")
    referee.click("Save elsewhere")
    referee.pick_file(tmp_path / "kept.sedan")
    assert referee.window is None and Game.read(tmp_path / "kept.sedan").state.turn == 3


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_file_gets_its_message_and_its_backup_is_offered(launch, how):
    referee = launch()
    referee.press("N", "G", "F", "A")
    path, before = referee.game.path, record(referee.game)
    referee.leave()
    spoil, problem = SPOILERS[how]
    spoil(path)
    spoilt = path.read_bytes()
    again = launch()
    assert WORDS[problem] in again.screen
    again.click("New battle" if problem == "too new" else "Open the backup")
    assert again.state.turn == 1 if problem == "too new" else record(again.game) == before
    assert path.read_bytes() == spoilt


def test_a_game_that_cannot_be_shown_does_not_stop_the_launch(launch, tmp_path, monkeypatch):
    path = played(tmp_path / "game.sedan", 0)
    with monkeypatch.context() as broken:
        broken.setattr(BattleWindow, "refresh", lambda *_: 1 / 0)
        referee = launch(path)
    assert "errors.log" in referee.screen
    referee.click("New battle")
    assert referee.state.turn == 1


def test_damaged_settings_and_tables_do_not_stop_the_launch(launch, tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("settings.json", "tables.json"):
        (tmp_path / "data" / name).write_text("{")
    message = launch().window.notice.message
    assert "settings.json was set aside" in message and "tables.json was set aside" in message


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_shown_and_the_game_goes_on(referee, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", referee.app.report_error)
    with monkeypatch.context() as broken:
        broken.setattr(NextTurn, "run", lambda *_: 1 / 0)
        referee.press("N")
    assert "Something went wrong (ZeroDivisionError" in referee.screen
    assert "Traceback" in (referee.folder.path / "errors.log").read_text("utf-8")
    referee.press("N")
    assert Game.read(referee.game.path).state.turn == 2


def test_settings_and_layout_are_remembered_and_can_be_reset(launch):
    referee = launch()
    referee.menu("Dark")
    referee.press("Ctrl+=")
    referee.resize(1000, 600)
    referee.leave()
    again = launch(size=None)
    assert (again.folder.settings.theme, again.folder.settings.zoom) == ("dark", 110)
    assert again.window.size().toTuple() == (1000, 600)
    again.menu("Reset layout")
    assert (again.folder.settings.theme, again.folder.settings.zoom) == ("system", 100)
    assert again.window.width() > 1000


@pytest.mark.parametrize("last_key", ["N", "Ctrl+Q"])
def test_a_game_whose_file_is_replaced_goes_on_beside_it_and_the_referee_is_told(launch, tmp_path, last_key):
    referee = launch()
    referee.press("N")
    path, other = referee.game.path, played(tmp_path / "other.sedan", 5)
    theirs = other.read_bytes()
    other.replace(loose(referee.game))
    referee.press(last_key)
    assert f"Something else has changed {path.name}" in referee.screen
    ours = record(referee.game)
    referee.press("Ctrl+Q") if last_key == "N" else referee.click("Leave")
    assert referee.window is None and path.read_bytes() == theirs
    assert record(launch().game) == ours
