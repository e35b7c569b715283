"""The .sedan format: making a file's bytes, and reading a file without changing it."""

import os
import shutil
import sqlite3
import stat
import tempfile
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from attrs import field, frozen

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.files import cause

FORMAT_VERSION = 4
APPLICATION_ID = int.from_bytes(b"SEDN")
_PAGE_BYTES = 4096
# The size of the first two pages, which hold the header and the `game` row with its seal.
HEAD_BYTES = 2 * _PAGE_BYTES
_MAGIC = b"SQLite format 3\0"
_SCHEMA = f"""
PRAGMA page_size = {_PAGE_BYTES};
PRAGMA auto_vacuum = NONE;
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE game (
    kind TEXT NOT NULL, entries INTEGER NOT NULL, seal TEXT NOT NULL, waiting TEXT NOT NULL, crc INTEGER NOT NULL
);
CREATE TABLE journal (number INTEGER PRIMARY KEY, entry TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE documents (name TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE photographs (id TEXT NOT NULL, picture BLOB NOT NULL);
"""
# These errors come from the disk or another program, and do not mean that the file is damaged.
_CANNOT_READ = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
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
        self.path, self.problem, self.detail = path, problem, detail


@frozen
class Stored:
    kind: str
    entries: Sequence[str]
    waiting: str = "[]"
    version: int = FORMAT_VERSION
    # Named texts that are saved outside the journal, such as the battle's own tables.
    documents: Mapping[str, str] = field(factory=dict)
    # The seal leaves photographs out. A document lists their ids, and each id is its picture's checksum.
    photographs: Mapping[str, bytes] = field(factory=dict, repr=False)


def crc(text: str) -> int:
    return zlib.crc32(text.encode())


def running_crc(texts: Sequence[str], so_far: int = 0) -> int:
    for text in texts:
        so_far = zlib.crc32(text.encode(), so_far)
    return so_far


def seal(entries_crc: int, game: Stored) -> str:
    """Returns a checksum of the whole game, which an action can update without reading earlier actions."""
    documents = (text for document in sorted(game.documents.items()) for text in document)
    return f"{running_crc([game.waiting, *documents], entries_crc):08x}"


def uri(path: Path, mode: str) -> str:
    # `Path.as_uri` names a network share's host, which SQLite refuses. Bytes serve a name that is not Unicode too.
    return "file:" + quote(os.fsencode(path), safe="") + f"?mode={mode}"


def add_entries(connection: sqlite3.Connection, entries: Sequence[str], first_number: int) -> None:
    rows = ((number, entry, crc(entry)) for number, entry in enumerate(entries, first_number))
    connection.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)


def put_documents(connection: sqlite3.Connection, game: Stored, held: Stored) -> None:
    """Writes the documents and photographs that differ from those which the file holds."""
    for name, text in (each for each in game.documents.items() if held.documents.get(each[0]) != each[1]):
        connection.execute("DELETE FROM documents WHERE name = ?", [name])
        connection.execute("INSERT INTO documents VALUES (?, ?)", [name, text])
    for key in held.photographs.keys() - game.photographs.keys():
        connection.execute("DELETE FROM photographs WHERE id = ?", [key])
    for each in (each for each in game.photographs.items() if each[0] not in held.photographs):
        connection.execute("INSERT INTO photographs VALUES (?, ?)", each)


def file_bytes(game: Stored) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(f"{_SCHEMA} PRAGMA user_version = {game.version};")
        whole = seal(running_crc(game.entries), game)
        row = (game.kind, len(game.entries), whole, game.waiting, crc(game.waiting))
        connection.execute("INSERT INTO game VALUES (?, ?, ?, ?, ?)", row)
        add_entries(connection, game.entries, 0)
        put_documents(connection, game, Stored("", ()))
        connection.commit()
        return connection.serialize() if hasattr(connection, "serialize") else _bytes_through_a_file(connection)


def _bytes_through_a_file(connection: sqlite3.Connection) -> bytes:
    """Serialises a database by way of a file, since some builds of Python lack `Connection.serialize`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.sedan")
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            connection.backup(copy)
        return path.read_bytes()


def rollback_journal(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


def is_out_of_reach(path: Path) -> bool:
    """Returns whether the journal's path is past SQLite's limit of 512 bytes. SQLite on Windows takes more."""
    return os.name != "nt" and len(os.fsencode(rollback_journal(Path(os.path.realpath(path))))) > 512


def is_half_written(path: Path) -> bool:
    """Returns whether the rollback journal holds an action that SQLite has yet to take back."""
    try:
        with rollback_journal(path).open("rb") as file:
            return any(file.read(8))
    except FileNotFoundError:
        return False


def read(path: Path) -> Stored:
    try:
        version = _checked_version(path)
        try:
            return _read(path, uri(path.resolve(), "ro"), version)
        except sqlite3.OperationalError:
            if not (is_out_of_reach(path) or rollback_journal(path.resolve()).exists()):
                raise
            return _read_a_copy(path, version)
    except FileNotFoundError:
        raise BadGame(path, "missing") from None
    except OSError as error:
        raise BadGame(path, "unreadable", cause(error)) from None
    except MemoryError:
        raise BadGame(path, "unreadable", "there is not enough memory") from None
    except (sqlite3.Error, ValueError, TypeError, AttributeError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _CANNOT_READ:
            raise BadGame(path, "unreadable", cause(error)) from None
        _check_length(path)
        raise BadGame(path, "damaged", "its records cannot be read") from None


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _checked_version(path: Path) -> int:
    """Reads the format version without SQLite, which might leave side files beside a foreign file."""
    if not stat.S_ISREG(path.stat().st_mode):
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
    return version


def _check_length(path: Path) -> None:
    header = _header(path)
    if path.stat().st_size < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]):
        raise BadGame(path, "truncated")


def _read(path: Path, address: str, version: int) -> Stored:
    with closing(sqlite3.connect(address, uri=True, timeout=3, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        kinds = connection.execute("SELECT DISTINCT type FROM sqlite_master").fetchall()
        sound = kinds == [("table",)] and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        if not sound:
            raise sqlite3.DatabaseError
        columns = f"kind, entries, waiting, crc, {'seal' if version > 1 else 'NULL'}"
        ((kind, count, waiting, waiting_crc, whole),) = connection.execute(f"SELECT {columns} FROM game").fetchall()
        rows = connection.execute("SELECT number, entry, crc FROM journal ORDER BY number").fetchall()
        documents = dict(connection.execute("SELECT name, text FROM documents")) if version > 3 else {}
        photographs = dict(connection.execute("SELECT id, picture FROM photographs")) if version > 3 else {}
    # SQLite pads a cut last page with zeros and says nothing.
    if path.stat().st_size % max(512, int.from_bytes(_header(path)[16:18])):
        _check_length(path)
    for expected, (number, entry, check) in enumerate(rows):
        if number != expected or crc(entry) != check:
            raise BadGame(path, "damaged", f"entry {expected + 1} is not as it was saved")
    if not rows or len(rows) != count or crc(waiting) != waiting_crc:
        raise BadGame(path, "damaged", "a part of its journal is lost")
    game = Stored(kind, [row[1] for row in rows], waiting, version, documents, photographs)
    if version > 1 and whole != seal(running_crc(game.entries), game):
        raise BadGame(path, "damaged", "its parts are not all from one game")
    return game


def _read_a_copy(path: Path, version: int) -> Stored:
    """Reads a copy of the game, where SQLite cannot reach the path or would write to roll back an action."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "game.sedan")
        with suppress(FileNotFoundError):
            shutil.copyfile(rollback_journal(path.resolve()), rollback_journal(copy))
        shutil.copyfile(path, copy)
        return _read(path, uri(copy, "rw"), version)
