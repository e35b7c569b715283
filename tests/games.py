"""Games on disk, and the ways in which a disk or a file goes wrong."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import pytest

from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.session.base import Session
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import rulebook
from sedan_assistant.views.commands import Redo, Undo
from tests.armies import adding

VALUES = {"german_cpts": "2d6", "french_cpts": "d8", "aircraft_die": "d6", "hmg_die": "d6"}
_COMMANDS = [
    *map(Draw, (DeckName.GERMAN, DeckName.FRENCH, DeckName.EVENT)),
    NextTurn(),
    RollCpts(),
    RollDice("2d6+1", Side.GERMAN),
    Attack(
        Unit(Side.FRENCH, type="Char B1-bis"), "Main gun die|d8", Band.SHORT, Unit(Side.GERMAN, type="a Panzer"), "d10"
    ),
    adding(Side.FRENCH, "R-35"),
    Note("A long note spans several pages of the file. " * 200),
]


def full_tables():
    return set_values(Tables(rulebook()), VALUES)


def data_folder(backups):
    """A new data folder with `full_tables`. It lies apart from the game, whose own folder a test may spoil or list."""
    folder = DataFolder(Path(tempfile.mkdtemp(dir=_scratch().name)))
    folder.backups = backups
    folder.save_tables(full_tables())
    return folder


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


def new_battle(path, seed=1, **options):
    return BattleSession.new(data_folder(path.parent / "backups"), path, seed, options)


def open_battle(path, backups=None):
    folder = data_folder(backups or path.parent / "backups")
    return BattleSession(Game.open(path, folder.backups), folder)


def do(session, *commands):
    """Sends each command, and fails if one is refused. It gives the last update."""
    for command in commands:
        update = session.send(command)
        assert not update.refused, update.message
    return update


def next_step(battle):
    """Adds one entry, which depends on nothing but the game so far."""
    journal = battle.journal
    pick = random.Random(len(battle._game._entries))
    if pick.random() < 0.1 and journal.to_undo:
        do(battle, Redo() if journal.to_redo else Undo())
        return
    task = next((task for task in battle.state.tasks if not task.firer), None)
    if battle.send(ResolveTask(task.id) if task else pick.choice(_COMMANDS)).refused:
        do(battle, NextTurn())


def played(path, steps=60):
    battle = new_battle(path)
    for _ in range(steps):
        next_step(battle)
    battle.close()
    return path


def record(game):
    """All that is kept of a game, or of a session's game."""
    game = game._game if isinstance(game, Session) else game
    return [(action.outcomes, action.undone) for action in game.journal.actions], game.state, game.waiting


@contextmanager
def full_disk(size=1):
    """No file of this process can be written past that many bytes."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size to stand for a full disk")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it is given the answer that any other user would get."""
    access = os.access
    folder.chmod(0o555)
    try:
        with mock.patch("os.access", lambda path, mode: access(path, mode) and not (path == folder and mode & os.W_OK)):
            yield
    finally:
        folder.chmod(0o755)


def loose(game):
    """The path of an open game, which a test may now take away. On Windows only a lost drive does that."""
    if sys.platform == "win32":
        game._file._disconnect()
        game._file._lock.release()
    return game.path


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def _foreign_database(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


def _overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


# How to spoil a good file, and the problem that it then has.
SPOILERS = {
    "no bytes": (lambda path: path.write_bytes(b""), "empty"),
    "text": (lambda path: path.write_text("Dear diary\n" * 50), "foreign"),
    "another database": (_foreign_database, "foreign"),
    "cut in the header": (lambda path: os.truncate(path, 50), "truncated"),
    "cut at a page": (lambda path: os.truncate(path, 8192), "truncated"),
    "cut by one byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "truncated"),
    "a page overwritten": (_overwritten, "damaged"),
    "one letter changed": (
        lambda path: path.write_bytes(path.read_bytes().replace(b'"turn":2', b'"turn":3')),
        "damaged",
    ),
    "the last entry lost": (
        lambda path: run_sql(path, "DELETE FROM journal WHERE number = (SELECT max(number) FROM journal)"),
        "damaged",
    ),
    "a later format": (lambda path: run_sql(path, "PRAGMA user_version = 99"), "too new"),
}
WORDS = {
    "empty": "is empty",
    "foreign": "is not a Sedan Assistant game",
    "truncated": "is truncated",
    "damaged": "is damaged",
    "too new": "was saved by a newer",
}


def copy_folder(source, target, **options):
    """The default way to copy calls a function that Wine 8 lacks."""
    return shutil.copytree(source, target, copy_function=shutil.copy, **options)
