"""The .sedan format: making a file's bytes, and reading a file without changing it."""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.files import cause

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SEDN")
MAX_BYTES = 200_000_000
_MAGIC = b"SQLite format 3\0"
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE game (kind TEXT NOT NULL, entries INTEGER NOT NULL, waiting TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE journal (number INTEGER PRIMARY KEY, entry TEXT NOT NULL, crc INTEGER NOT NULL);
"""
_PROBLEMS = {
    "missing": "{path} does not exist.",
    "unreadable": "{path} cannot be read: {detail}.",
    "empty": "{path} is empty: it holds no game.",
    "foreign": "{path} is not a Sedan Assistant game.",
    "truncated": "{path} is truncated: its end is missing, as when a copy is interrupted.",
    "damaged": "{path} is damaged: {detail}.",
    "too new": "{path} was saved by a newer Sedan Assistant ({detail}). Update the app to open it.",
}


class BadGame(Refusal):
    def __init__(self, path: Path, problem: str, detail: str = "") -> None:
        super().__init__(_PROBLEMS[problem].format(path=path, detail=detail))
        self.path, self.problem = path, problem


@frozen
class Stored:
    kind: str
    entries: Sequence[str]
    waiting: str = "[]"
    version: int = FORMAT_VERSION


def crc(text: str) -> int:
    return zlib.crc32(text.encode())


def add_entries(connection: sqlite3.Connection, entries: Sequence[str], start: int) -> None:
    rows = [(number, entry, crc(entry)) for number, entry in enumerate(entries[start:], start)]
    connection.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)


def file_bytes(game: Stored) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(_SCHEMA)
        row = (game.kind, len(game.entries), game.waiting, crc(game.waiting))
        connection.execute("INSERT INTO game VALUES (?, ?, ?, ?)", row)
        add_entries(connection, game.entries, 0)
        connection.commit()
        return connection.serialize()


def rollback_journal(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


def read(path: Path) -> Stored:
    try:
        _check_header(path)
        try:
            return _read(path, path.resolve().as_uri() + "?mode=ro")
        except sqlite3.OperationalError:
            if not rollback_journal(path.resolve()).exists():
                raise
            return _read_after_crash(path)
    except FileNotFoundError:
        raise BadGame(path, "missing") from None
    except OSError as error:
        raise BadGame(path, "unreadable", cause(error)) from None
    except (sqlite3.Error, ValueError, TypeError, AttributeError, MemoryError) as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN):
            raise BadGame(path, "unreadable", cause(error)) from None
        _check_length(path)
        raise BadGame(path, "damaged", "its records cannot be read") from None


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _check_header(path: Path) -> None:
    """Judged before SQLite sees the file, which might leave side files by a foreign one."""
    size = path.stat().st_size
    if not path.is_file():
        raise BadGame(path, "unreadable", "it is a folder" if path.is_dir() else "it is not a plain file")
    if not (header := _header(path)):
        raise BadGame(path, "empty")
    ours = int.from_bytes(header[68:72]) == APPLICATION_ID
    if header[:16] != _MAGIC[: len(header)]:
        raise BadGame(path, "damaged", "its header is overwritten") if ours else BadGame(path, "foreign")
    if len(header) < 100:
        raise BadGame(path, "truncated")
    if not ours:
        raise BadGame(path, "foreign")
    if (version := int.from_bytes(header[60:64], signed=True)) > FORMAT_VERSION:
        raise BadGame(path, "too new", f"format {version}; this one reads up to {FORMAT_VERSION}")
    if version < 1:
        raise BadGame(path, "damaged", "its format version is missing")
    if size > MAX_BYTES:
        raise BadGame(path, "unreadable", f"it is larger than the limit of {MAX_BYTES // 1_000_000} MB")


def _check_length(path: Path) -> None:
    header = _header(path)
    if path.stat().st_size < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]):
        raise BadGame(path, "truncated")


def _read(path: Path, uri: str) -> Stored:
    with closing(sqlite3.connect(uri, uri=True, timeout=3, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        kinds = connection.execute("SELECT DISTINCT type FROM sqlite_master").fetchall()
        sound = kinds == [("table",)] and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        if not sound:
            raise sqlite3.DatabaseError
        ((kind, count, waiting, waiting_crc),) = connection.execute("SELECT * FROM game").fetchall()
        rows = connection.execute("SELECT number, entry, crc FROM journal ORDER BY number").fetchall()
    # SQLite pads a cut last page with zeros and says nothing.
    if path.stat().st_size % max(512, int.from_bytes(_header(path)[16:18])):
        _check_length(path)
    for expected, (number, entry, check) in enumerate(rows):
        if number != expected or crc(entry) != check:
            raise BadGame(path, "damaged", f"entry {expected + 1} is not as it was saved")
    if not rows or len(rows) != count or crc(waiting) != waiting_crc:
        raise BadGame(path, "damaged", "a part of its journal is lost")
    return Stored(kind, [row[1] for row in rows], waiting)


def _read_after_crash(path: Path) -> Stored:
    """Rolling back a half-written action writes to the file, so do it to a copy."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "game.sedan")
        shutil.copyfile(rollback_journal(path.resolve()), rollback_journal(copy))
        shutil.copyfile(path, copy)
        return _read(path, copy.as_uri())
