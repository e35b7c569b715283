"""Files of format 1 are rewritten at the first change, and never without a copy."""

import json
import shutil
import subprocess
import sys

import pytest
from attrs import evolve

from sedan_assistant import cli
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.storage import codec, game_file, game_format
from sedan_assistant.storage.backups import MOST_BACKUPS, Backups
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game, later_backup
from tests.games import copy_folder
from tests.storage.notes import V1, note, notes, notes_in, reopen

ORIGINAL = (V1 / "battle.sedan").read_bytes()
CHANGES = {
    "settings": lambda folder: folder.save_settings(evolve(folder.settings, zoom=200)),
    "tables": lambda folder: folder.save_tables(set_values(folder.tables, {"hmg_die": "d8"})),
    "forces": lambda folder: folder.delete_force("Club night"),
}


@pytest.fixture(autouse=True)
def respelling(monkeypatch):
    """Every entry of an old file reads otherwise in memory, whatever the codec does today."""
    load = codec.load

    def respell(stored):
        loaded = load(stored)
        return loaded._replace(entries=[f"{text} " for text in loaded.entries]) if stored.version == 1 else loaded

    monkeypatch.setattr(codec, "load", respell)


@pytest.fixture
def path(tmp_path):
    return shutil.copy(V1 / "battle.sedan", tmp_path / "battle.sedan")


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "backups/format 1/battle.sedan"


def test_looking_at_an_old_game_leaves_it_as_it_was(path, copy):
    game = reopen(path)
    path.write_bytes(ORIGINAL)
    game.commit(None, game.waiting)
    game.close()
    assert cli.main(["report", str(path)]) == 0
    assert (game.path, game.problem, game.messages) == (path, "", [])
    assert path.read_bytes() == ORIGINAL and game_format.read(path).version == 1 and not copy.exists()


def test_the_first_action_keeps_a_copy_and_rewrites_the_whole(path, copy):
    game = note(reopen(path), "one", "two")
    stored = game_format.read(path)
    assert (stored.version, stored.entries, game.path, game.problem) == (4, game._entries, path, "")
    game.close()
    (message,) = game.messages
    assert str(copy) in message
    for _ in range(MOST_BACKUPS + 1):
        note(reopen(path), "later").close()
    assert list(copy.parent.iterdir()) == [copy] and copy.read_bytes() == ORIGINAL


def test_another_games_copy_of_the_same_name_is_kept_too(path, copy):
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"another")
    note(reopen(path), "one").close()
    assert (copy.read_bytes(), copy.with_stem("battle (2)").read_bytes()) == (b"another", ORIGINAL)


def test_with_no_copy_there_is_no_rewriting(path, copy):
    copy.parent.parent.mkdir()
    copy.parent.write_text("a file in the folder's place")
    game = note(reopen(path), "one")
    assert "no copy can be kept" in game.problem and game.unsaved
    with pytest.raises(Refusal, match="only copy"):
        game.move_to(DataFolder(path.parent), path)
    assert path.read_bytes() == ORIGINAL
    copy.parent.unlink()
    note(game, "two").close()
    assert notes_in(path)[-2:] == ["one", "two"] and copy.read_bytes() == ORIGINAL


def test_a_rewriting_that_fails_leaves_the_old_file_and_one_copy(monkeypatch, path, copy):
    def no_room(*_, **__):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(game_file, "write_atomically", no_room)
        game = note(reopen(path), "one", "two")
        game.close()
    assert path.read_bytes() == ORIGINAL and list(copy.parent.iterdir()) == [copy] and not game.messages
    assert notes(later_backup(Game.read(path), path.parent / "backups")) == notes(game)


def test_an_old_backup_that_goes_further_is_offered(path):
    stored, kept = game_format.read(path), Backups(path.parent / "backups", path)
    kept.folder.mkdir(parents=True)
    shutil.copy(path, kept.folder / "000001 2020-01-01 10.00.sedan")
    assert later_backup(Game.read(path), kept.root) is None
    path.write_bytes(game_format.file_bytes(evolve(stored, entries=stored.entries[:5], waiting="[]")))
    assert later_backup(Game.read(path), kept.root).path.parent == kept.folder


def test_an_old_game_that_is_replaced_is_not_rewritten(path):
    game = reopen(path)
    shutil.copy(V1 / "dyle.sedan", path)
    note(game, "one").close()
    assert path.read_bytes() == (V1 / "dyle.sedan").read_bytes() and notes_in(game.path) == notes(game)


def test_the_copy_of_a_game_that_crashed_in_mid_write_is_sound(path, copy):
    # A small cache makes SQLite write to the file before the commit, which never comes.
    crash = """
import os, sqlite3, sys
c = sqlite3.connect(sys.argv[1], isolation_level=None)
c.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE journal SET entry = hex(zeroblob(2000))")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash, path], check=True)
    assert game_format.is_half_written(path) and path.read_bytes() != ORIGINAL
    reopen(path).close()
    note(reopen(path), "one").close()
    assert copy.read_bytes() == ORIGINAL and notes_in(path)[-1] == "one"


@pytest.mark.parametrize("kind", CHANGES)
def test_an_old_json_file_is_copied_before_it_is_first_changed(tmp_path, kind):
    folder, name = DataFolder(copy_folder(V1, tmp_path / "data")), f"{kind}.json"
    old, copy = (V1 / name).read_bytes(), folder.backups / "format 1" / name
    folder.save_tables(folder.tables)
    assert (folder.path / name).read_bytes() == old and not folder.messages
    CHANGES[kind](folder)
    assert json.loads((folder.path / name).read_bytes())["version"] == 4 and copy.read_bytes() == old
    (message,) = folder.messages
    assert str(copy) in message


def test_old_tables_are_not_rewritten_without_a_copy(tmp_path):
    folder = DataFolder(copy_folder(V1, tmp_path / "data"))
    folder.backups.write_text("a file in the folder's place")
    with pytest.raises(Refusal, match="no copy can be kept"):
        CHANGES["tables"](folder)
    assert (folder.path / "tables.json").read_bytes() == (V1 / "tables.json").read_bytes()
