"""The user's data folder."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.force_lists import read_list
from sedan_assistant.rules.forces import Force
from sedan_assistant.rules.sides import SIDES
from sedan_assistant.rules.tables import Tables, UserTables
from sedan_assistant.storage import documents, shipped
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.files import cause, write_atomically

RECENT_GAMES = 10
T = TypeVar("T")


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f' ({n})' if n > 1 else ''}{suffix}" for n in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def starter_forces() -> list[Force]:
    forces = []
    for path in sorted((shipped.RESOURCES / "forces").glob("*.toml")):
        data = shipped.toml(f"forces/{path.name}")
        lines = {side: tuple(read_list(data[side])) for side in reversed(SIDES)}
        forces.append(Force(data["name"], lines, data["note"]))
    return forces


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        if path is None:
            import platformdirs

            path = platformdirs.user_data_path("sedan-assistant", appauthor=False)
        self.path = path.absolute()
        self.games, self.backups = self.path / "games", self.path / "backups"
        # What the referee should be told of files that were set aside.
        self.messages: list[str] = []
        self._settings: Settings | None = None
        self._tables: Tables | None = None
        self._tables_stamp: tuple[int, int] | None = None

    def new_game_path(self, kind: str) -> Path:
        title = "Dyle Plan" if kind == "dyle" else "Battle"
        return free_name(self.games, f"{title} {time.strftime('%Y-%m-%d %H.%M')}", ".sedan")

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            self._settings = self._load("settings.json", documents.read_settings, Settings())
        return self._settings

    def save_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self._settings = settings
            # They hold for this run all the same, and are not worth an interruption.
            with suppress(Refusal):
                self._store("settings.json", documents.settings_bytes(settings))

    def remember_game(self, path: Path) -> None:
        recent = list(dict.fromkeys([str(path.absolute()), *self.settings.recent]))
        self.save_settings(evolve(self.settings, recent=recent[:RECENT_GAMES]))

    @property
    def tables(self) -> Tables:
        """Read again when the file changes, as it does after an import from the command line."""
        stamp = self._stamp()
        if self._tables is None or stamp != self._tables_stamp:
            self._tables = Tables(shipped.rulebook(), self._load("tables.json", documents.read_tables, UserTables()))
            self._tables_stamp = self._stamp()
        return self._tables

    def save_tables(self, tables: Tables) -> None:
        """Where they cannot be written this refuses, but they still hold until the app is closed."""
        self._tables = tables
        self._store("tables.json", documents.tables_bytes(tables.user))
        self._tables_stamp = self._stamp()

    def forces(self) -> list[Force]:
        return self._load("forces.json", documents.read_forces, [])

    def save_force(self, force: Force) -> None:
        others = [other for other in self.forces() if other.name != force.name]
        self._store("forces.json", documents.forces_bytes([*others, force]))

    def delete_force(self, name: str) -> None:
        self._store("forces.json", documents.forces_bytes([f for f in self.forces() if f.name != name]))

    def log_error(self, text: str) -> Path | None:
        """Where it was written, if it could be. One older log is kept, so they cannot fill the disk."""
        log = self.path / "errors.log"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if log.exists() and log.stat().st_size > 1_000_000:
                log.replace(log.with_name("errors.old.log"))
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(text)
        except OSError:
            return None
        return log

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = (self.path / "tables.json").stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    def _store(self, name: str, data: bytes) -> None:
        try:
            write_atomically(self.path / name, data)
        except OSError as error:
            raise Refusal(f"{self.path / name} cannot be written: {cause(error)}.") from None

    def _load(self, name: str, read: Callable[[str], T], default: T) -> T:
        path = self.path / name
        try:
            return read(path.read_text(encoding="utf-8-sig"))
        except (FileNotFoundError, NotADirectoryError):
            return default
        except (OSError, UnicodeError, Refusal) as error:
            why = str(error) if isinstance(error, Refusal) else "It is damaged or unreadable."
        aside = free_name(self.path, f"{name}.set-aside", "")
        try:
            path.rename(aside)
            self.messages.append(f"{name} was set aside as {aside.name} in {self.path}. {why}")
        except OSError:
            self.messages.append(f"{path} is not being used. {why}")
        return default
