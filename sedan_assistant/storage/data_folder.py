"""The user's data folder."""

import time
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.forces.roster import Force
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage import documents, shipped
from sedan_assistant.storage.documents import RECENT_GAMES, Settings
from sedan_assistant.storage.files import file_stem, free_name
from sedan_assistant.storage.home import usual_folder
from sedan_assistant.storage.merging import merge_settings, merge_tables
from sedan_assistant.storage.shared_file import SharedFile


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        # Messages that wait to be shown to the referee. Whoever shows them clears the list.
        self.messages: list[str] = []
        self.path = (path or usual_folder(self.messages.append)).absolute()
        self.games, self.backups = self.path / "games", self.path / "backups"
        self.scenarios = self.path / "scenarios"
        self.settings_file = SharedFile(self.path, self.backups, documents.SETTINGS, self.messages.append)
        self.tables_file = SharedFile(self.path, self.backups, documents.TABLES, self.messages.append)
        self.forces_file = SharedFile(self.path, self.backups, documents.FORCES, self.messages.append)
        # The settings and tables as last read or saved. A save writes only what differs from them.
        self._settings: Settings | None = None
        self._tables: Tables | None = None

    def new_game_path(self, kind: str, title: str = "") -> Path:
        title = file_stem(title) or ("Dyle Plan" if kind == "dyle" else "Battle")
        return free_name(self.games, f"{title} {time.strftime('%Y-%m-%d %H.%M')}", ".sedan")

    @property
    def settings(self) -> Settings:
        """Returns this window's settings. Another window's changes show at the next launch."""
        if self._settings is None:
            self._settings = self.settings_file.read()
        return self._settings

    def save_settings(self, settings: Settings, step: str = "") -> None:
        """Saves what differs from `self.settings`, and leaves the rest as another window may have set it."""
        before, self._settings = self.settings, settings
        if settings != before:
            # Settings that cannot be saved still hold for this run, so the failure is not worth an interruption.
            with suppress(Refusal):
                self.settings_file.change(lambda saved: merge_settings(before, settings, saved), hold=True, step=step)

    def remember_game(self, path: Path) -> None:
        def put_first(saved: Settings) -> Settings:
            return evolve(saved, recent=list(dict.fromkeys([str(path.absolute()), *saved.recent]))[:RECENT_GAMES])

        own = self.settings
        with suppress(Refusal):
            self.settings_file.change(put_first, hold=True)
        self._settings = evolve(own, recent=self.settings_file.read().recent)

    @property
    def tables(self) -> Tables:
        """Returns the referee's tables, read again after their file changes, as in a command-line import."""
        user = self.tables_file.read()
        if self._tables is None or self._tables.user is not user:
            self._tables = Tables(shipped.rulebook(), user)
        return self._tables

    def save_tables(self, tables: Tables, step: str = "") -> None:
        """Save what differs from the tables last read or saved here, beside any other window's changes.

        Where they cannot be written this refuses, but they still hold until the app is closed.
        """
        before, self._tables = self._tables.user if self._tables else UserTables(), tables
        self.tables_file.change(lambda saved: merge_tables(before, tables.user, saved), hold=True, step=step)

    def forces(self) -> list[Force]:
        return list(self.forces_file.read())

    def save_force(self, force: Force) -> None:
        step = "a force was replaced" if any(f.name == force.name for f in self.forces()) else ""
        self.forces_file.change(lambda held: [*(f for f in held if f.name != force.name), force], hold=False, step=step)

    def delete_force(self, name: str) -> None:
        self.forces_file.change(lambda saved: [f for f in saved if f.name != name], hold=False, step="a deletion")

    def log_error(self, text: str) -> Path | None:
        """Logs an error and returns the log's path, or None if writing fails. Only one older log is kept."""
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
