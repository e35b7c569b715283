"""Backups of games, and copies of other files that are about to change."""

import os
import re
import sqlite3
import time
import zlib
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from attrs import evolve

from sedan_assistant.storage import game_format
from sedan_assistant.storage.files import cause, numbered_names, short_stem, write_atomically
from sedan_assistant.storage.game_format import BadGame, Stored, file_bytes

MOST_BACKUPS = 5
MOST_COPIES = 10
EVERY = 25
# Only files that match these names are backups. Any other file in the folder is left alone.
_WHEN = r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}\.[0-9]{2}"
_ROLLING = rf"[0-9]{{6,}} {_WHEN}\.sedan"
_UNSAVED = rf"unsaved {_WHEN} [0-9a-f]{{8}}\.sedan"


def keep_older_format(root: Path, original: Path, version: int, data: bytes) -> Path:
    """Keeps a file's bytes for good before an upgrade rewrites the file, and returns the copy's path."""
    names = numbered_names(root / f"format {version}", short_stem(original), original.suffix)
    # An earlier upgrade that failed may have left an identical copy, which is reused.
    copy = next(name for name in names if not os.path.lexists(name) or _holds(name, data))
    if not copy.exists():
        write_atomically(copy, data, replace=False)
    return copy


def folder_for(root: Path, path: Path) -> Path:
    """Returns the folder for one file's copies, so that they never push out another file's."""
    real = Path(os.path.realpath(path))
    return root / f"{real.stem[:40]}-{zlib.crc32(os.fsencode(real)):08x}"


def copies_in(folder: Path, label: str = "(?s:.+)") -> list[Path]:
    """Lists the copies whose label fits the pattern `label`, newest first."""
    return sorted(_named(folder, rf"[0-9]{{6,}} {_WHEN} {label}"), key=_number, reverse=True)


def keep_copy(folder: Path, label: str, data: bytes) -> Path:
    """Keeps a copy, pushing out older copies of its label. The first stays, as it may be the only hand-made one."""
    older, alike = copies_in(folder), copies_in(folder, re.escape(label))
    if alike and alike[0] == older[0] and _holds(alike[0], data):
        return alike[0]
    write_atomically(copy := _next_name(folder, older, f" {label}"), data, replace=False)
    with suppress(OSError):
        # The copy is private, since the original may have been.
        copy.chmod(0o600)
    _delete(alike[MOST_COPIES - 2 : -1])
    return copy


def _named(folder: Path, pattern: str) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if re.fullmatch(pattern, path.name) and path.is_file()]
    except OSError:
        return []


def _next_name(folder: Path, older: list[Path], ending: str) -> Path:
    # Backups are numbered, since an old laptop's clock can run backwards.
    number = _number(older[0]) + 1 if older else 1
    while os.path.lexists(path := folder / f"{number:06d} {_now()}{ending}"):
        number += 1
    return path


def _delete(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.read_bytes() == data
    except OSError:
        return False


def _number(backup: Path) -> int:
    return int(backup.name.partition(" ")[0])


def _now() -> str:
    return time.strftime("%Y-%m-%d %H.%M")


class Backups:
    """One game's backups: a rolling few of what was saved, and one for each window that could not save.

    They are written from memory, so they go on when the game's own file fails.
    """

    def __init__(self, root: Path, game: Path) -> None:
        self.root, self.folder = root, folder_for(root, game)
        # Why the last rolling backup failed; empty if it did not.
        self.failure = ""
        self._count = 0
        self._documents: object = None
        # Caches, for each backup, whether this game continues it.
        self._continued: dict[Path, bool] = {}
        self._unsaved: Path | None = None
        self._writer: Thread | None = None
        self._hurry = Event()

    def newest_first(self) -> list[Path]:
        return sorted(_named(self.folder, _ROLLING), key=_number, reverse=True)

    def of_unsaved_play(self) -> list[Path]:
        return sorted(_named(self.folder, _UNSAVED), reverse=True)

    def keep(self, game: Stored, *, now: bool = False) -> None:
        """Backs up a saved game. Without `now`, a backup is made only at the first action and then at intervals."""
        is_due = len(game.entries) - self._count >= (1 if now else EVERY) or (now and game.documents != self._documents)
        if self._count and not is_due and not self._unsaved:
            return
        self._documents = game.documents
        self.wait()
        self._count = len(game.entries)
        if not now:
            self._hurry.clear()
        self._writer = Thread(target=self._roll, args=(_snapshot(game), self._unsaved))
        self._unsaved = None
        self._writer.start()

    def keep_unsaved(self, game: Stored) -> None:
        """Backs up play that the game's file lacks. This backup neither pushes out another nor is pushed out."""
        self.wait()
        self._unsaved = self._unsaved or self.folder / f"unsaved {_now()} {os.urandom(4).hex()}.sedan"
        self._writer = Thread(target=_write_unsaved, args=(_snapshot(game), self._unsaved))
        self._writer.start()

    def wait(self) -> None:
        self._hurry.set()
        if self._writer:
            self._writer.join()

    def _continues(self, game: Stored, backup: Path) -> bool:
        """Returns whether the game holds all of the backup's play. An earlier game of the same name fails this test."""
        if backup not in self._continued:
            with suppress(BadGame):
                entries = game_format.read(backup).entries
                self._continued[backup] = game.entries[: len(entries)] == entries
        return self._continued.get(backup, False)

    def _roll(self, game: Stored, superseded: Path | None) -> None:
        # The backup waits a moment, so that the action which caused it is painted first.
        self._hurry.wait(0.25)
        older = self.newest_first()
        stale = [superseded] if superseded else []
        try:
            data = file_bytes(game)
            if not older or not _holds(older[0], data):
                write_atomically(path := _next_name(self.folder, older, ".sedan"), data)
                self._continued[path] = True
                if len(older) >= MOST_BACKUPS:
                    stale += [backup for backup in older if self._continues(game, backup)][MOST_BACKUPS - 1 :]
        except (OSError, sqlite3.Error) as error:
            self.failure = cause(error)
            return
        self.failure = ""
        _delete(stale)


def _snapshot(game: Stored) -> Stored:
    return evolve(game, entries=list(game.entries))


def _write_unsaved(game: Stored, path: Path) -> None:
    # The referee has been told already that the game is not being saved.
    with suppress(OSError, sqlite3.Error):
        write_atomically(path, file_bytes(game))
