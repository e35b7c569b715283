"""Large games, odd names, other builds of Python, and output that cannot be written."""

import os
import sqlite3
import subprocess
import sys
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from sedan_assistant.storage import game_format
from tests.storage.notes import V1, create, note, notes_in, reopen


def test_a_game_past_200_mb_opens_and_plays_on(tmp_path):
    path = tmp_path / "game.sedan"
    create(path, "one").close()
    # Room after the last page is as large a file, and much quicker to make.
    os.truncate(path, 4096 * 60_000)
    note(reopen(path), "two").close()
    assert notes_in(path) == ["one", "two"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", ["100%41 #1?mode=ro.sedan", "caf\udce9.sedan"])
def test_a_game_may_have_any_name(tmp_path, name):
    create(tmp_path / name, "one").close()
    assert notes_in(tmp_path / name) == ["one"]


def test_a_network_shares_host_is_not_given_to_sqlite_as_a_host():
    assert game_format.uri(PureWindowsPath("//club/games/a.sedan"), "ro") == "file:%5C%5Cclub%5Cgames%5Ca.sedan?mode=ro"


def test_a_python_without_serialize_makes_games_and_backups(monkeypatch, tmp_path):
    class Plain(sqlite3.Connection):
        @property
        def serialize(self):
            raise AttributeError

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Plain))
    create(tmp_path / "game.sedan", "one").close()
    assert [notes_in(path) for path in tmp_path.rglob("*.sedan")] == [["one"], ["one"]]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments", [["report", V1 / "dyle.sedan"], ["report", V1 / "battle.sedan", "--format", "html"], ["--help"]]
)
def test_output_to_a_full_disk_gets_one_plain_line(pytestconfig, arguments):
    command, buffered = [sys.executable, "-m", "sedan_assistant", *arguments], os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath, env=buffered
        )
    assert (done.returncode, done.stderr) == (1, "The output cannot be written: No space left on device.\n")
