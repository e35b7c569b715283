"""What Windows and macOS do differently, as far as any system can show it."""

import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts.environment import system_problem
from sedan_assistant.importing.scenarios.shelf import Shelf
from sedan_assistant.refusal import Refusal
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage import files
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game, newest_good_backup
from sedan_assistant.storage.home import mac_folder, windows_folder
from sedan_assistant.storage.user_files import write_user_file
from tests.games import full_tables, next_step, record

PLAIN = "sedan-assistant"
STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/sedan-assistant"


def used(path, name):
    folder = DataFolder(path)
    folder.save_tables(full_tables())
    battle = BattleSession.new(folder, folder.games / f"{name}.sedan", 1)
    next_step(battle)
    battle.close()
    folder.remember_game(battle.path)
    return battle.path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_tests_have_a_data_folder_of_their_own(own_data_folder):
    assert DataFolder().path.is_relative_to(own_data_folder)


def test_a_new_windows_data_folder_is_outside_app_data(tmp_path):
    told = []
    assert windows_folder(tmp_path, tmp_path / "AppData", told.append) == tmp_path / "Saved Games/sedan-assistant"
    assert told == []


@pytest.mark.parametrize("place", [PLAIN, STORE], ids=["plain", "store"])
def test_games_tables_settings_and_backups_come_along_from_app_data(tmp_path, place):
    app_data, told = tmp_path / "AppData", []
    old = used(app_data / place, "Stonne")
    game, before = record(Game.read(old)), contents(app_data)
    folder = DataFolder(windows_folder(tmp_path, app_data, told.append))
    assert contents(app_data) == before
    shutil.rmtree(app_data)
    assert folder.settings.recent == [str(new := folder.games / "Stonne.sedan")]
    assert record(Game.read(new)) == record(newest_good_backup(new, folder.backups)) == game
    assert folder.tables.user == full_tables().user
    assert windows_folder(tmp_path, app_data, told.append) == folder.path
    assert len(told) == 1 and str(folder.path) in told[0]


def test_the_games_of_two_pythons_both_come_along(tmp_path):
    used(tmp_path / PLAIN, "Stonne")
    used(tmp_path / STORE, "Hannut")
    folder = windows_folder(tmp_path, tmp_path, print)
    assert {game.stem for game in folder.glob("games/*.sedan")} == {"Stonne", "Hannut"}


def test_a_data_folder_that_cannot_be_copied_is_used_where_it_is(tmp_path):
    used(tmp_path / PLAIN, "Stonne")
    (tmp_path / "Saved Games").write_text("in the way")
    told = []
    assert windows_folder(tmp_path, tmp_path, told.append) == tmp_path / PLAIN
    assert "cannot be copied" in told[0]


def test_the_notes_that_macos_leaves_beside_a_scenario_are_no_scenario(tmp_path):
    folder = DataFolder(tmp_path)
    folder.scenarios.mkdir()
    for name in ("Stonne.toml", "._Stonne.toml"):
        (folder.scenarios / name).write_bytes(b"")
    assert [path.name for path in Shelf(folder).saved()] == ["Stonne.toml"]


@pytest.mark.parametrize("drive_can", [True, False])
def test_macos_is_asked_to_flush_the_drive(monkeypatch, tmp_path, drive_can):
    calls = []

    def fcntl(descriptor, command):
        calls.append(command)
        if not drive_can:
            raise OSError

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
    files.write_atomically(tmp_path / "file", b"data")
    assert set(calls) == ({"full"} if drive_can else {"full", "plain"})


def test_exporting_over_a_pdf_that_windows_holds_open_says_to_close_it(monkeypatch, tmp_path, tmp_path_factory):
    def denied(*_):
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "kit.pdf").write_bytes(b"old")
    if sys.platform != "win32":
        monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(Path, "replace", denied)
    with path.open("rb"), pytest.raises(Refusal, match="close it there"):
        write_user_file(DataFolder(tmp_path_factory.mktemp("data")), path, b"new")
    assert contents(tmp_path) == {path: b"old"}


@pytest.mark.parametrize(
    ("version", "refused"), [("12.7.6", True), ("10.15.7", True), ("13.0", False), ("26.1", False), ("", False)]
)
def test_a_macos_that_is_too_old_is_named_before_any_install(version, refused):
    assert ("needs macOS 13" in system_problem(version)) == refused


def test_a_mac_has_one_folder_however_the_app_is_started(tmp_path):
    told, xdg, usual = [], tmp_path / "xdg", tmp_path / "Library/Application Support/sedan-assistant"
    (xdg / "sedan-assistant/games").mkdir(parents=True)
    (xdg / "sedan-assistant/games/a.sedan").write_text("a game")
    assert [mac_folder(tmp_path, each, told.append) for each in (str(xdg), "", str(xdg))] == [usual] * 3
    assert (usual / "games/a.sedan").read_text() == "a game" and len(told) == 1
    (xdg / "sedan-assistant/games/b.sedan").write_text("another")
    assert mac_folder(tmp_path, str(xdg), told.append) == usual and "Some of your games are in" in told[1]
