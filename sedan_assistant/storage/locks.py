"""Keeping two copies of the app from writing one file at once."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir


class Busy(Exception):
    """Another window holds the lock."""


class Lock:
    """A lock held through SQLite on a side file, which works on every system and is freed by a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    @property
    def held(self) -> bool:
        return self._connection is not None

    def take(self, wait_seconds: float = 0) -> None:
        """Takes the lock or raises Busy. Any other fault in a side file must not keep the referee out."""
        if self.held:
            return
        try:
            self._connection = sqlite3.connect(self.path, timeout=wait_seconds, isolation_level=None)
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.release()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy("another window is writing there") from None
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) and self._empty():
                self.take(wait_seconds)

    def _empty(self) -> bool:
        """Empties a side file of junk, unless it is a link. Deleting it would let windows lock different files."""
        with suppress(OSError):
            status = self.path.lstat()
            if status.st_size and status.st_nlink == 1 and not self.path.is_symlink():
                os.truncate(self.path, 0)
                return True
        return False

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def remove(self) -> None:
        """Releases the lock, and deletes its side file if this window held it."""
        if self.held:
            self.release()
            with suppress(OSError):
                self.path.unlink()


def name_lock(game: Path) -> Lock:
    """Returns the lock on a game's name. The lock lies beside the game, where other machines see it too."""
    return Lock(game.with_name(f".{game.name}.lock"))


class GameLock:
    """Locks a game's name and also the file itself, which a hard link gives a second name."""

    def __init__(self, game: Path) -> None:
        self._game = game
        self._name = name_lock(game)
        self._file: Lock | None = None

    @property
    def held(self) -> bool:
        return self._name.held or (self._file is not None and self._file.held)

    def take(self) -> None:
        """Takes both locks or raises Busy. The locks must be taken again after the file is replaced."""
        status = self._game.stat()
        self._name.take()
        name = f".sedan-assistant-{status.st_dev}-{status.st_ino}.lock"
        if self._file is None or self._file.path.name != name:
            if self._file:
                self._file.remove()
            self._file = Lock(Path(gettempdir(), name))
        try:
            self._file.take()
        except Busy:
            # If the file has one name and we hold that name's lock, the clash is only a deleted file's reused number.
            if status.st_nlink > 1 or not self._name.held:
                self._name.remove()
                raise

    def release(self) -> None:
        self._name.remove()
        if self._file:
            self._file.remove()
