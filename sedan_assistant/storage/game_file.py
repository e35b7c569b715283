"""Keeping a .sedan file up to date, and other copies of the app out of it."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.files import cause, write_atomically
from sedan_assistant.storage.game_format import Stored, add_entries, crc, file_bytes, rollback_journal


class NotSaved(Refusal):
    """Its message is the cause alone."""


class Lock:
    """Held through SQLite on a side file: the system frees it on a crash, and `report` can still read."""

    def __init__(self, game: Path) -> None:
        self._path = game.with_name(f".{game.name}.lock")
        self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise NotSaved("it is open in another window") from None
            # Whatever else is wrong with a side file must not keep the referee out.

    def release(self) -> None:
        self._connection.close()
        with suppress(OSError):
            self._path.unlink()


def write_whole(path: Path, game: Stored, *, replace: bool) -> None:
    path = Path(os.path.realpath(path))
    try:
        lock = Lock(path) if replace and path.is_file() else None
        try:
            if replace or not path.exists():
                # A crashed game's journal would be rolled back into the new file.
                rollback_journal(path).unlink(missing_ok=True)
            write_atomically(path, file_bytes(game), replace=replace)
        finally:
            if lock:
                lock.release()
    except (OSError, sqlite3.Error) as error:
        raise NotSaved(cause(error)) from None


class GameFile:
    def __init__(self, path: Path, saved: Stored | None) -> None:
        """`saved` is what the file holds, or None where it is still to be made."""
        self.path = Path(os.path.realpath(path))
        self._count = len(saved.entries) if saved else 0
        self._waiting = saved.waiting if saved else ""
        self._connection: sqlite3.Connection | None = None
        self._lock: Lock | None = None
        self._identity = (0, 0)

    def save(self, game: Stored) -> None:
        """Bring the file up to date in one synced transaction. After a failure, the next call tries afresh."""
        try:
            if not self._count:
                write_whole(self.path, game, replace=False)
                self._count, self._waiting = len(game.entries), game.waiting
            connection = self._connect(game)
            if (self._count, self._waiting) != (len(game.entries), game.waiting):
                self._append(connection, game)
        except FileNotFoundError:
            self._disconnect()
            raise NotSaved("the file is gone") from None
        except (OSError, sqlite3.Error) as error:
            self._disconnect()
            raise NotSaved(cause(error)) from None

    def _connect(self, game: Stored) -> sqlite3.Connection:
        status = self.path.stat()
        if self._connection and self._identity == (status.st_dev, status.st_ino):
            return self._connection
        self._disconnect()
        if not os.access(self.path, os.W_OK) or not os.access(self.path.parent, os.W_OK):
            raise NotSaved("the file or its folder is read-only")
        self._lock = self._lock or Lock(self.path)
        uri = self.path.as_uri() + "?mode=rw"
        self._connection = connection = sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None)
        # With WAL the file alone could lack the game. PERSIST blanks the rollback journal after each action,
        # which is as safe as deleting it and spares two syncs of the folder.
        connection.execute("PRAGMA journal_mode = PERSIST")
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        # A commit can land and still report an error, so the file may be ahead of the count.
        held = [row[0] for row in connection.execute("SELECT entry FROM journal ORDER BY number")]
        if len(held) < self._count or held != game.entries[: len(held)]:
            self._disconnect()
            raise NotSaved("something else has changed the file")
        self._count, self._identity = len(held), (status.st_dev, status.st_ino)
        return connection

    def _append(self, connection: sqlite3.Connection, game: Stored) -> None:
        connection.execute("BEGIN IMMEDIATE")
        row = (len(game.entries), game.waiting, crc(game.waiting), self._count)
        update = "UPDATE game SET entries = ?, waiting = ?, crc = ? WHERE entries = ?"
        if connection.execute(update, row).rowcount != 1:
            raise sqlite3.DatabaseError("something else has changed the file")
        add_entries(connection, game.entries, self._count)
        connection.execute("COMMIT")
        self._count, self._waiting = len(game.entries), game.waiting

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def close(self) -> None:
        if self._connection:
            # SQLite removes its blank journal, so that the game is left as one file.
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA journal_mode = DELETE")
        self._disconnect()
        if self._lock:
            self._lock.release()
        self._lock = None
