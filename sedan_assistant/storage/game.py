"""An open game: its journal in memory, and the file that follows it."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from attrs import evolve

from sedan_assistant.journal import Entry, Journal, Outcome, S
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.running import Attempt
from sedan_assistant.rules.tables.model import OwnTables, UserTables
from sedan_assistant.storage import codec, game_format
from sedan_assistant.storage.album import Album
from sedan_assistant.storage.backups import Backups
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.files import free_name, short_stem
from sedan_assistant.storage.game_file import GameFile, NotSaved, Replaced, fingerprint
from sedan_assistant.storage.game_format import BadGame, Stored
from sedan_assistant.storage.serialise import from_own, to_plain
from sedan_assistant.storage.user_files import write_user_file

# The name of the document that holds the album.
_ALBUM = "report"


class Game(Generic[S]):
    def __init__(self, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind
        self._codec, blank = codec.for_kind(kind)
        self.journal: Journal[S] = Journal(blank)
        self.waiting: list[Attempt] = []
        # The battle's own tables, if its scenario carried some. None means that it uses the referee's.
        self.tables: OwnTables | None = None
        self.album = Album()
        self._documents: dict[str, str] = {}
        # Why the game is not being saved; empty while it is.
        self.problem = ""
        self.unsaved = False
        # Messages that wait to be shown to the referee. Whoever shows them clears the list.
        self.messages: list[str] = []
        self._entries: list[str] = []
        self._file: GameFile | None = None
        self._backups: Backups | None = None
        self._told_of_backups = False

    @property
    def state(self) -> S:
        return self.journal.state

    @classmethod
    def read(cls, path: Path) -> "Game[Any]":
        return cls._of(path, game_format.read(path))

    @classmethod
    def _of(cls, path: Path, stored: Stored) -> "Game[Any]":
        try:
            game: Game[Any] = Game(path, stored.kind)
            game.journal, game.waiting, game._entries, tables = codec.load(stored)
            game._hold(tables)
            if text := stored.documents.get(_ALBUM):
                game.album = evolve(from_own(json.loads(text), Album), files=stored.photographs)
                game._documents[_ALBUM] = text
        except MemoryError:
            raise BadGame(path, "unreadable", "there is not enough memory") from None
        except Exception as error:
            raise BadGame(path, "damaged", "its journal makes no sense") from error
        return game

    @classmethod
    def open(cls, path: Path, backups: Path) -> "Game[Any]":
        before_reading = fingerprint(path)
        stored = game_format.read(path)
        game, file = cls._of(path, stored), GameFile(path, backups)
        file.holds(stored, game._stored(), before_reading)
        game._attach(path, file, backups)
        game.save()
        return game

    @classmethod
    def create(
        cls,
        path: Path,
        kind: str,
        start: Outcome[S],
        backups: Path,
        *more: Outcome[S],
        tables: UserTables | None = None,
    ) -> "Game[S]":
        """Makes a game, and never overwrites. Where the file cannot be made, the game is playable with a `problem`."""
        game: Game[S] = Game(path, kind)
        game._add(Entry("action", (start, *more)))
        game._hold(OwnTables(tables, tables) if tables else None)
        game._attach(path, GameFile(path, backups), backups)
        game.save()
        return game

    def commit(self, entry: Entry[S] | None, waiting: Sequence[Attempt] | None = None) -> None:
        """Saves one entry and the waiting commands in a single step."""
        if waiting is not None:
            codec.waiting_text(waiting).encode()  # Text that cannot be stored must fail before anything changes.
        if entry:
            self._add(entry)
        if waiting is not None:
            self.waiting = list(waiting)
        self.save()
        self.unsaved = bool(self.problem)
        self._back_up()

    def keep_tables(self, tables: UserTables) -> None:
        """Saves a change to the battle's own tables."""
        assert self.tables is not None
        self._hold(self.tables._replace(now=tables))
        self.commit(None)

    def keep_album(self, album: Album) -> None:
        text = json.dumps(to_plain(evolve(album, files={})))
        self.album, self._documents = album, self._documents | {_ALBUM: text}
        self.commit(None)

    def _hold(self, tables: OwnTables | None) -> None:
        self.tables, self._documents = tables, self._documents | codec.documents_of(tables)

    def save(self) -> None:
        """Brings the file up to date. If something else has changed the file, the game moves to a new file beside it."""
        assert self._file is not None, "a game that was only read cannot be saved"
        try:
            self._file.save(self._stored())
            self.problem, self.unsaved = "", False
        except Replaced as replaced:
            self._go_on_beside(str(replaced))
        except NotSaved as error:
            self.problem = str(error)
        if copy := self._file.older_copy:
            self._file.older_copy = None
            self.messages.append(
                f"{self.path.name} is now in a newer format, and the file as it was is kept as {copy}."
            )

    def save_copy(self, folder: DataFolder, path: Path) -> str:
        """Saves a copy, and returns the sentence from `write_user_file`."""
        with suppress(OSError):
            if path.samefile(self.path):
                if not self.problem:
                    raise Refusal("That is the open game itself, and it is saved already.")
                if self._file and self._file.is_older_than(self._stored()):
                    raise Refusal("That is the only copy of this game in its older format. Choose another name.")
        return write_user_file(folder, path, self._stored())

    def move_to(self, folder: DataFolder, path: Path) -> str:
        assert self._file is not None and self._backups is not None
        if self.problem:
            self._file.close()
        kept = self.save_copy(folder, path)
        file = GameFile(path, self._backups.root)
        file.holds(self._stored(), self._stored())
        self._attach(path, file, self._backups.root)
        self.save()
        return kept

    def close(self) -> None:
        """Saves once more and lets go of the file. That save can change `path` and add to `messages`."""
        if self._file is None or self._backups is None:
            return
        self.save()
        self._file.close()
        if not self.problem or self.unsaved or not os.path.lexists(self.path):
            self._back_up(now=True)
        self._backups.wait()
        self._file = self._backups = None

    def _go_on_beside(self, why: str) -> None:
        assert self._backups is not None
        old = self.path
        stem = re.sub(r" continued(?: \([0-9]+\))?$", "", short_stem(old))
        path = free_name(old.parent, f"{stem} continued", ".sedan")
        file = GameFile(path, self._backups.root)
        try:
            file.save(self._stored())
        except NotSaved as error:
            file.close()
            self.problem, self.unsaved = f"{why}, and no new one can be made beside it ({error})", True
            return
        self._attach(path, file, self._backups.root)
        self.problem, self.unsaved = "", False
        self._back_up(now=True)
        self.messages.append(
            f"Something else has changed {old.name}, so it is left as it is and this game goes on as {path.name}, beside it."
        )

    def _back_up(self, *, now: bool = False) -> None:
        assert self._backups is not None
        if self.problem:
            self._backups.keep_unsaved(self._stored())
            return
        failure = self._backups.failure
        if failure and not self._told_of_backups:
            self.messages.append(f"The game is saved, but no backup can be made in {self._backups.folder}: {failure}.")
        self._told_of_backups = bool(failure)
        self._backups.keep(self._stored(), now=now)

    def _add(self, entry: Entry[S]) -> None:
        text = self._codec.entry_text(entry)
        text.encode()  # Text that cannot be stored must fail here, before it is in the journal.
        self.journal.add(entry)
        self._entries.append(text)

    def _stored(self) -> Stored:
        return Stored(
            self.kind,
            self._entries,
            codec.waiting_text(self.waiting),
            documents=self._documents,
            photographs=self.album.files,
        )

    def _attach(self, path: Path, file: GameFile, backups: Path) -> None:
        if self._file and self._backups:
            self._file.close()
            self._backups.wait()
        self.path, self._file, self._backups = path, file, Backups(backups, path)


def newest_good_backup(path: Path, backups: Path) -> "Game[Any] | None":
    """Returns the newest backup that opens, or a backup of unsaved play that goes on from it."""
    kept = Backups(backups, path)
    for backup in (*kept.newest_first(), *kept.of_unsaved_play()):
        with suppress(BadGame):
            game = Game.read(backup)
            return _going_further(game, kept.of_unsaved_play()) or game
    return None


def later_backup(game: Game[Any], backups: Path) -> "Game[Any] | None":
    """Finds a backup with actions or documents that the file lacks, as after a crash while the disk was full."""
    kept = Backups(backups, game.path)
    # Two games that have only been started can be alike by chance.
    started_only = len(game._entries) < 2
    further = None if started_only else _going_further(game, [*kept.newest_first()[:1], *kept.of_unsaved_play()])
    return further or _with_later_documents(game, kept.of_unsaved_play())


def _with_later_documents(game: Game[Any], backups: list[Path]) -> "Game[Any] | None":
    """Finds a backup of the same actions whose photographs, report or tables were changed after the file's last save."""
    for path in backups:
        with suppress(BadGame, OSError):
            if path.stat().st_mtime >= game.path.stat().st_mtime:
                backup = Game.read(path)
                if backup._entries == game._entries and backup._documents != game._documents:
                    return backup
    return None


def earlier_games_backup(game: Game[Any], backups: Path) -> "Game[Any] | None":
    """Finds the newest backup of another game that was played under this game's name."""
    kept = Backups(backups, game.path)
    for path in (*kept.newest_first(), *kept.of_unsaved_play()):
        with suppress(BadGame):
            backup = Game.read(path)
            if len(backup._entries) > 1 and backup._entries != game._entries[: len(backup._entries)]:
                return _going_further(backup, kept.of_unsaved_play()) or backup
    return None


def _going_further(game: Game[Any], backups: list[Path]) -> "Game[Any] | None":
    count = len(game._entries)
    for path in backups:
        with suppress(BadGame):
            stored = game_format.read(path)
            if stored.version == game_format.FORMAT_VERSION and len(stored.entries) <= count:
                continue
            # An older format stores the same entries as different text, so the backup is upgraded before comparing.
            backup = Game._of(path, stored)
            if len(backup._entries) > count and backup._entries[:count] == game._entries:
                return backup
    return None
