"""Keeping a .sedan file up to date, and writing nothing into one that something else has changed."""

import io
import os
import sqlite3
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage import game_format
from sedan_assistant.storage.backups import keep_older_format
from sedan_assistant.storage.files import Stamp, cause, stamp_from, write_atomically
from sedan_assistant.storage.game_format import BadGame, Stored, rollback_journal
from sedan_assistant.storage.locks import Busy, GameLock, name_lock

_IN_USE = "it is open in another window"
_TOO_LONG = "its path is too long, so it needs a shorter name or another folder"


class NotSaved(Refusal):
    """A save failed. The message gives only the cause."""


class Replaced(NotSaved):
    def __init__(self) -> None:
        super().__init__("something else has changed the file")


class Fingerprint(NamedTuple):
    """Tells that a file has changed, at a cost that does not grow with the game."""

    stamp: Stamp
    # The file's first pages. They hold the seal, which reveals a change that a coarse timestamp would miss.
    head: bytes


def fingerprint(path: Path) -> Fingerprint | None:
    with suppress(OSError):
        if stat.S_ISREG((status := path.stat()).st_mode):
            with io.FileIO(path) as file:
                return Fingerprint(stamp_from(status), file.read(game_format.HEAD_BYTES))
    return None


def write_whole(path: Path, game: Stored, *, replace: bool) -> None:
    """Writes a whole game file, unless a window has the file at that path open."""
    path = Path(os.path.realpath(path))
    if game_format.is_out_of_reach(path):
        raise NotSaved(_TOO_LONG)
    lock = name_lock(path)
    try:
        if replace and path.is_file():
            lock.take()
        _write_whole(path, game, replace=replace)
    except Busy:
        raise NotSaved(_IN_USE) from None
    except (OSError, sqlite3.Error) as error:
        raise NotSaved(cause(error)) from None
    finally:
        lock.remove()


def _write_whole(path: Path, game: Stored, *, replace: bool) -> None:
    if replace or not path.exists():
        # A rollback journal left by a crash is deleted, or SQLite would apply it to the new file.
        rollback_journal(path).unlink(missing_ok=True)
    write_atomically(path, game_format.file_bytes(game), replace=replace)


def _progress(game: Stored) -> tuple[int, str, Mapping[str, str]]:
    return len(game.entries), game.waiting, game.documents


class GameFile:
    """The file of an open game. It is made at the first save, unless `holds` says that it exists."""

    def __init__(self, path: Path, backups: Path) -> None:
        self.path, self._backups = Path(os.path.realpath(path)), backups
        # Where the file was copied before it was rewritten in the present format.
        self.older_copy: Path | None = None
        self._lock, self._out_of_reach = GameLock(self.path), game_format.is_out_of_reach(path)
        self._connection: sqlite3.Connection | None = None
        # Whether this window has ever been the file's writer, and whether another has kept it out.
        self._owner = self._kept_out = False
        # The file's contents as they are on disk, which may be in an older format. `_rows` holds its entries.
        self._held: Stored | None = None
        self._rows: list[str] = []
        self._rows_crc = 0
        self._fingerprint: Fingerprint | None = None
        # How far the game in memory had got when it was last saved.
        self._saved = _progress(Stored("", ()))
        # The contents of a write that reported an error, and may have reached the disk all the same.
        self._doubtful: Stored | None = None

    def holds(self, found: Stored, game: Stored, before_reading: Fingerprint | None = None) -> None:
        """Notes what was read from the file, and the game in memory that was made from it."""
        self._rows, self._rows_crc = list(found.entries), game_format.running_crc(found.entries)
        self._held, self._fingerprint = evolve(found, entries=self._rows), before_reading
        self._saved, self._doubtful = _progress(game), None

    def is_older_than(self, game: Stored) -> bool:
        return self._held is not None and self._held.version < game.version

    def save(self, game: Stored) -> None:
        """Brings the file up to date in one synced step. After a failure, the next call tries afresh."""
        try:
            self._save(game)
        except Busy:
            self._kept_out = True
            raise NotSaved(_IN_USE) from None
        except (OSError, sqlite3.Error) as error:
            self._disconnect()
            raise NotSaved("the file is gone" if isinstance(error, FileNotFoundError) else cause(error)) from None

    def _save(self, game: Stored) -> None:
        if self._out_of_reach:
            raise NotSaved(_TOO_LONG)
        if self._held is None:
            write_whole(self.path, game, replace=False)
            self._wrote_whole(game)
        folder_writable = os.access(self.path.parent, os.W_OK)
        if not self._owner and folder_writable:
            self._lock.take()
        try:
            self._check_unchanged()
        except Replaced:
            if self._owner or not self._kept_out or self._lacks(game):
                raise
            # This window never wrote the file and has made no move, so it has nothing to save elsewhere.
            self._lock.release()
            raise NotSaved("the game has gone on in another window") from None
        if not folder_writable or not os.access(self.path, os.W_OK):
            raise NotSaved("the file or its folder is read-only")
        self._lock.take()
        self._owner = True
        if not self.is_older_than(game):
            connection = self._connect()
            if self._lacks(game):
                self._append(connection, game)
        elif self._lacks(game):
            self._upgrade(game)

    def _lacks(self, game: Stored) -> bool:
        return self._saved != _progress(game)

    def _check_unchanged(self) -> None:
        """Raises Replaced if the file has changed. The file is read through only if its fingerprint differs."""
        now = fingerprint(self.path)
        if now is not None and now == self._fingerprint:
            return
        # The connection is dropped, or SQLite would trust its cache or go on writing to a replaced file.
        self._disconnect()
        found = self._read()
        if found is not None and found == self._doubtful:
            self.holds(found, found)
        if found != self._held:
            if self._doubtful:
                # Our failed write's rollback journal is deleted, or SQLite would apply it to the other file.
                rollback_journal(self.path).unlink(missing_ok=True)
                self._doubtful = None
            raise Replaced
        self._fingerprint = now

    def _read(self) -> Stored | None:
        try:
            return game_format.read(self.path)
        except BadGame as bad:
            if bad.problem == "missing":
                raise FileNotFoundError from None
            if bad.problem == "unreadable" and self.path.is_file():
                raise NotSaved(f"the file cannot be read ({bad.detail})") from None
            return None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            uri = game_format.uri(self.path, "rw")
            self._connection = sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None)
            # WAL is not used, since a copy of the file alone could then lack actions. PERSIST blanks the rollback journal,
            # which is as safe as deleting it and spares two syncs of the folder.
            self._connection.execute("PRAGMA journal_mode = PERSIST")
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA fullfsync = ON")
            # A photograph that is removed must not stay in a file that is handed on.
            self._connection.execute("PRAGMA secure_delete = ON")
        return self._connection

    def _append(self, connection: sqlite3.Connection, game: Stored) -> None:
        assert self._held is not None
        new = game.entries[self._saved[0] :]
        rows_crc = game_format.running_crc(new, self._rows_crc)
        seal, old_seal = game_format.seal(rows_crc, game), game_format.seal(self._rows_crc, self._held)
        row = (len(self._rows) + len(new), seal, game.waiting, game_format.crc(game.waiting), old_seal)
        try:
            connection.execute("BEGIN IMMEDIATE")
            update = "UPDATE game SET entries = ?, seal = ?, waiting = ?, crc = ? WHERE seal = ?"
            if connection.execute(update, row).rowcount != 1:
                self._disconnect()
                raise Replaced
            game_format.add_entries(connection, new, len(self._rows))
            game_format.put_documents(connection, game, self._held)
            connection.execute("COMMIT")
        except sqlite3.Error:
            self._doubtful = evolve(game, entries=[*self._rows, *new])
            raise
        self._rows += new
        self._rows_crc, self._held = (
            rows_crc,
            evolve(self._held, waiting=game.waiting, documents=game.documents, photographs=game.photographs),
        )
        self._saved, self._doubtful = _progress(game), None
        self._note_fingerprint(seal)

    def _upgrade(self, game: Stored) -> None:
        assert self._held is not None
        # Connecting rolls back an action that a crash left half written, so that the copy needs no journal.
        self._connect()
        self._disconnect()
        old = self.path.read_bytes()
        try:
            copy = keep_older_format(self._backups, self.path, self._held.version, old)
        except OSError as error:
            raise NotSaved(f"it is in an older format, and no copy can be kept first ({cause(error)})") from None
        # An older format has no seal, so the whole file is read to check that it is unchanged.
        self._fingerprint = None
        self._check_unchanged()
        _write_whole(self.path, game, replace=True)
        self._wrote_whole(game)
        self.older_copy = copy
        self._lock.take()

    def _wrote_whole(self, game: Stored) -> None:
        self.holds(game, game)
        self._note_fingerprint(game_format.seal(self._rows_crc, game))

    def _note_fingerprint(self, seal: str) -> None:
        now = fingerprint(self.path)
        # The fingerprint is kept only if it holds our seal, since another program may have written since.
        self._fingerprint = now if now and seal.encode() in now.head else None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def close(self) -> None:
        self._disconnect()
        if self._lock.held:
            # The blank rollback journal is deleted by hand. SQLite is not asked, since the file may no longer be ours.
            with suppress(OSError):
                if not game_format.is_half_written(self.path):
                    rollback_journal(self.path).unlink()
        self._lock.release()
