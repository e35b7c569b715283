"""An open game: its journal in memory, and the file that follows it."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from sedan_assistant.journal import Entry, Journal, Outcome, S
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.running import Attempt
from sedan_assistant.storage import codec, game_format
from sedan_assistant.storage.backups import Backups
from sedan_assistant.storage.game_file import GameFile, NotSaved, write_whole
from sedan_assistant.storage.game_format import BadGame, Stored


class Game(Generic[S]):
    def __init__(self, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind
        self._codec, blank = codec.for_kind(kind)
        self.journal: Journal[S] = Journal(blank)
        self.waiting: list[Attempt] = []
        # Why the game is not being saved; empty while it is.
        self.problem = ""
        self.unsaved = False
        # What the referee has yet to be told. Whoever shows them clears the list.
        self.messages: list[str] = []
        self._entries: list[str] = []
        self._file: GameFile | None = None
        self._backups: Backups | None = None

    @property
    def state(self) -> S:
        return self.journal.state

    @classmethod
    def read(cls, path: Path) -> "Game[Any]":
        """Read a game without changing or holding its file."""
        stored = game_format.read(path)
        # Nothing made here is garbage, and looking for some would double the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            game: Game[Any] = Game(path, stored.kind)
            game.journal, game.waiting, game._entries = codec.load(
                stored.kind, stored.version, stored.entries, stored.waiting
            )
        except Exception as error:
            raise BadGame(path, "damaged", "its journal makes no sense") from error
        finally:
            if collecting:
                gc.enable()
        return game

    @classmethod
    def open(cls, path: Path, backups: Path) -> "Game[Any]":
        game = cls.read(path)
        game._attach(path, backups, game._stored())
        return game

    @classmethod
    def create(cls, path: Path, kind: str, start: Outcome[S], backups: Path) -> "Game[S]":
        """Never overwrites. Where the file cannot be made, the game is playable and has a `problem`."""
        game: Game[S] = Game(path, kind)
        game._add(Entry("action", (start,)))
        game._attach(path, backups, None)
        return game

    def commit(self, entry: Entry[S] | None, waiting: Sequence[Attempt] | None = None) -> None:
        """One entry and the commands left waiting go to disk together."""
        if entry:
            self._add(entry)
        if waiting is not None:
            self.waiting = list(waiting)
        self.save()
        self.unsaved = bool(self.problem)
        if self._backups:
            self._backups.keep(self._stored(), now=self.unsaved)

    def save(self) -> None:
        assert self._file is not None, "a game that was only read cannot be saved"
        try:
            self._file.save(self._stored())
            self.problem, self.unsaved = "", False
        except NotSaved as error:
            self.problem = str(error)

    def save_copy(self, path: Path) -> None:
        if path.exists() and self.path.exists() and path.samefile(self.path) and not self.problem:
            raise Refusal("That is the open game itself, and it is saved already.")
        try:
            write_whole(path, self._stored(), replace=True)
        except NotSaved as error:
            raise Refusal(f"{path} cannot be written: {error}.") from None

    def move_to(self, path: Path) -> None:
        """Save everything in another file, and go on there."""
        assert self._file is not None and self._backups is not None
        if self.problem:
            self._file.close()
        self.save_copy(path)
        self._file.close()
        self._backups.wait()
        self._attach(path, self._backups.folder.parent, self._stored())

    def is_behind(self, other: Stored) -> bool:
        count = len(self._entries)
        return count > 1 and len(other.entries) > count and other.entries[:count] == self._entries

    def close(self) -> None:
        if self._file:
            self._file.close()
        if self._backups:
            self._backups.keep(self._stored(), now=True)
            self._backups.wait()
        self._file = self._backups = None

    def _add(self, entry: Entry[S]) -> None:
        text = self._codec.entry_text(entry)
        text.encode()  # Text that cannot be stored must fail here, before it is in the journal.
        self.journal.add(entry)
        self._entries.append(text)

    def _stored(self) -> Stored:
        return Stored(self.kind, self._entries, codec.waiting_text(self.waiting))

    def _attach(self, path: Path, backups: Path, saved: Stored | None) -> None:
        self.path, self._file, self._backups = path, GameFile(path, saved), Backups(backups, path)
        self.save()


def newest_good_backup(path: Path, backups: Path) -> "Game[Any] | None":
    for backup in Backups(backups, path).newest_first():
        try:
            return Game.read(backup)
        except BadGame:
            continue
    return None


def later_backup(game: Game[Any], backups: Path) -> "Game[Any] | None":
    """A backup with actions that the file lacks, as after a crash while the disk was full."""
    for path in Backups(backups, game.path).newest_first()[:1]:
        with suppress(BadGame):
            if game.is_behind(game_format.read(path)):
                return Game.read(path)
    return None
