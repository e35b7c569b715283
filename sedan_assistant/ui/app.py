"""The application: it opens games, sets the theme and reports unexpected errors."""

import gc
import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from sedan_assistant import __version__
from sedan_assistant.awake import Awake
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.running import carried_over
from sedan_assistant.session.base import Session
from sedan_assistant.session.battle import BattleSession, fresh_seed
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.file_kinds import is_scenario
from sedan_assistant.storage.files import free_name
from sedan_assistant.storage.game import Game, newest_good_backup
from sedan_assistant.storage.game_format import BadGame
from sedan_assistant.storage.shipped import RESOURCES
from sedan_assistant.ui import theme
from sedan_assistant.ui.controller import Clock
from sedan_assistant.ui.drops import Application, Drops
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.input_events import HeldKeys, InputClock, PhysicalKeys, Pointing
from sedan_assistant.views.commands import Look


class App:
    def __init__(self, qt: QApplication, folder: DataFolder, clock: Clock = time.monotonic) -> None:
        self.qt, self.folder, self.clock = qt, folder, clock
        self.window: GameWindow[Any] | None = None
        self.bad_game: QWidget | None = None
        self.awake = Awake()
        self._reporting = False
        # Unless Full Keyboard Access is on, a Mac would have Tab pass over every button.
        qt.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        theme.choose(qt, folder.settings.theme, folder.settings.zoom, 1)

    def start(
        self, path: Path | None = None, seed: int | None = None, kind: str = "", scenario: Scenario | None = None
    ) -> None:
        """Open or create `path`. With none, resume the last game: of this kind, if one is named."""
        if scenario:
            self.play_scenario(scenario, path, seed)
            return
        if path is not None:
            if not os.path.lexists(path):
                self.new_game(kind or "battle", path, seed)
            else:
                self.open_game(path)
            return
        recent = [Path(name) for name in self.folder.settings.recent]
        if kind:
            self._resume_kind(recent, kind, seed)
        elif recent and os.path.lexists(recent[0]):
            self.open_game(recent[0])
        else:
            window = self.new_game("battle", seed=seed)
            if recent:
                backup = newest_good_backup(recent[0], self.folder.backups)
                offer = ("Open its backup", lambda: self.restore(recent[0], backup)) if backup else None
                window.notice.say(f"The last game, {recent[0]}, is not there now. This is a new one.", offer)

    def _resume_kind(self, recent: list[Path], kind: str, seed: int | None) -> None:
        for path in recent:
            with suppress(BadGame):
                if Game.read(path).kind == kind:
                    self.open_game(path)
                    return
        self.new_game(kind, seed=seed)

    def next_game(self, kind: str) -> GameWindow[Any]:
        """Starts a new game from the menu. A battle keeps the options of the last one."""
        return self.new_game(kind, options=self._last_options() if kind == "battle" else None)

    def play_scenario(self, scenario: Scenario, path: Path | None = None, seed: int | None = None) -> None:
        """Starts the scenario. Of the last battle's options, only dice, cards and sequence carry over."""
        last = self._last_options() if self.window else {}
        options = {key: value for key, value in last.items() if key in ("dice", "cards", "sequence")}
        path = path or self.folder.new_game_path("battle", scenario.title)
        self._show(BattleSession.from_scenario(self.folder, path, fresh_seed(seed), scenario, options))

    def _last_options(self) -> Mapping[str, str]:
        state = self.window.controller.state if self.window else None
        for name in () if isinstance(state, State) else self.folder.settings.recent:
            with suppress(BadGame):
                if isinstance(state := Game.read(Path(name)).state, State):
                    break
        return carried_over(self.folder.tables.book, state) if isinstance(state, State) else {}

    def new_game(
        self, kind: str, path: Path | None = None, seed: int | None = None, options: Mapping[str, str] | None = None
    ) -> GameWindow[Any]:
        path = path or self.folder.new_game_path(kind)
        if kind == "dyle":
            from sedan_assistant.session.dyle import DyleSession

            return self._show(DyleSession.new(self.folder, path))
        return self._show(BattleSession.new(self.folder, path, fresh_seed(seed), options))

    def _session(self, game: Game[Any]) -> Session[Any, Any]:
        if game.kind == "dyle":
            from sedan_assistant.session.dyle import DyleSession

            return DyleSession(game, self.folder)
        return BattleSession(game, self.folder)

    def open_game(self, path: Path) -> None:
        with suppress(OSError):
            if (
                self.window
                and path.samefile(self.window.controller.path)
                and not self.window.controller.current().problem
            ):
                self.window.notice.say("That game is the one that is open.")
                return
        try:
            self._show(self._session(Game.open(path, self.folder.backups)))
        except BadGame as problem:
            self._turn_down(problem)
        except Exception as error:
            # Any error is caught here, or a last game that cannot be shown would stop every launch.
            self._turn_down(BadGame(path, "unreadable", f"it makes no sense to this version. {self._log(error)}"[:-1]))

    def open_file(self, path: Path) -> None:
        """Opens a game or a scenario that was dropped on the window, or sent by the system."""
        if window := self.window:
            window.notice.attempt(lambda: self._open_file(path, window))
            return
        try:
            self._open_file(path, None)
        except Refusal as refusal:
            from sedan_assistant.ui.dialogs.refused_launch import show_refusal

            show_refusal(str(refusal))

    def _open_file(self, path: Path, window: GameWindow[Any] | None) -> None:
        step = partial(self.open_game, path)
        if is_scenario(path):
            from sedan_assistant.importing.scenarios.files import read_scenario

            step = partial(self.play_scenario, read_scenario(self.folder.tables, path))
        if window:
            window.leave(lambda: window.notice.attempt(step))
        else:
            step()

    def _turn_down(self, problem: BadGame) -> None:
        from sedan_assistant.ui.dialogs.bad_game import BadGameDialog

        print(problem, file=sys.stderr)
        self._close_bad_game()
        self.bad_game = BadGameDialog(self, self.window, problem)
        theme.apply_stylesheet(self.qt)
        self.bad_game.show()
        self.bad_game.activateWindow()

    def restore(self, path: Path, backup: Game[Any]) -> None:
        """Opens a copy of the backup, so that the backup and the bad file both stay as they are."""
        copy = free_name(self.folder.games, f"{path.stem[:80]} restored", ".sedan")
        try:
            backup.save_copy(self.folder, copy)
        except Refusal:
            copy = backup.path
        self.open_game(copy)
        if self.window:
            self.window.notice.say(f"This is the backup of {path.name}. It goes on as {copy}.")

    def _close_bad_game(self) -> None:
        if self.bad_game:
            self.bad_game.close()
            self.bad_game.deleteLater()
        self.bad_game = None

    def _show(self, session: Session[Any, Any]) -> GameWindow[Any]:
        old = self.window
        if old:
            old.remember_layout()
        window: GameWindow[Any]
        try:
            if isinstance(session, BattleSession):
                from sedan_assistant.ui.battle_window import BattleWindow

                window = BattleWindow(self, session)
            else:
                from sedan_assistant.ui.dyle.window import DyleWindow

                window = DyleWindow(self, session)
        except Exception:
            session.close()
            raise
        self.window = window
        Drops(window, self.open_file)
        theme.apply_stylesheet(self.qt)
        window.place()
        window.show()
        window.activateWindow()
        if old:
            window.take_over_from(old)
            if len(old.controller.session.journal.actions) > 1 and not window.notice.message:
                back = partial(window.leave, partial(self.open_game, old.controller.path))
                window.notice.say("The game that you left is saved, under Game › Recent.", ("Go back to it", back))
            old.close_for_good()
        self._close_bad_game()
        if os.path.lexists(session.path):
            self.folder.remember_game(session.path)
        is_new = len(session.journal.actions) < 2
        # Work that can wait is done once the window is up.
        QTimer.singleShot(400, window, lambda: self._settle(window, is_new))
        return window

    def _settle(self, window: GameWindow[Any], is_new: bool) -> None:
        if window is not self.window:
            return
        self.awake.set(self.folder.settings.stay_awake)
        window.settled()
        session = window.controller.session
        if backup := session.earlier_games_backup() if is_new else session.later_backup():
            offer = ("Open the backup", lambda: window.leave(lambda: self.restore(session.path, backup)))
            earlier = f"An earlier game had this name. Its backup goes to turn {backup.state.turn}."
            window.notice.say(earlier if is_new else "A backup of this game goes further than this file does.", offer)

    def closed(self, window: AnyHost) -> None:
        if self.window and window is self.window:
            self.window.remember_layout()
            self.window = None
            self.awake.set(False)
            self._close_bad_game()

    def set(self, settings: Settings, step: str = "") -> None:
        self.folder.save_settings(settings, step)
        self.awake.set(settings.stay_awake)
        self.restyle()

    def restyle(self) -> None:
        theme.apply(self.qt, self.folder.settings.theme, self.folder.settings.zoom)
        if self.window:
            self.window.restyled()
            self.window.controller.send(Look())

    def _log(self, error: BaseException) -> str:
        """Logs the error, and returns a sentence that says where it was logged."""
        import traceback

        text = "".join(traceback.format_exception(error))
        print(text, file=sys.stderr)
        where = self.folder.log_error(f"{time.strftime('%Y-%m-%d %H:%M:%S')} version {__version__}\n{text}\n")
        return f"The details are in {where}." if where else "The details could not be written down."

    def report_error(self, kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        """Stands in for sys.excepthook: the error is logged and shown, and the game goes on."""
        details = self._log(error)
        message = f"Something went wrong ({kind.__name__}: {shorten(str(error), 120)}). The game goes on. {details}"
        # A fault in painting would come again with each new message.
        if self.window and not self._reporting and self.window.notice.message != message:
            self._reporting = True
            try:
                self.window.notice.say(message)
            finally:
                self._reporting = False


def launch(folder: DataFolder, path: Path | None, seed: int | None, kind: str, scenario: Scenario | None) -> int:
    # Each action is on disk already, so Ctrl+C has nothing to wait for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    qt = Application(["sedan-assistant", "-style", "fusion"])
    qt.setApplicationDisplayName("Sedan Assistant")
    qt.setWindowIcon(QIcon(str(RESOURCES / "art/icon.svg")))
    # PhysicalKeys is installed first so that it is asked last: Qt asks the newest filter first.
    qt.focusWindowChanged.connect(PhysicalKeys(qt).watch)
    qt.focusWindowChanged.connect(Pointing(qt).watch)
    clock = InputClock(qt)
    qt.focusWindowChanged.connect(clock.watch)
    app = App(qt, folder, clock.now)
    qt.styleHints().colorSchemeChanged.connect(lambda _: app.restyle())
    qt.styleHints().accessibility().contrastPreferenceChanged.connect(lambda _: app.restyle())
    qt.focusWindowChanged.connect(HeldKeys(qt).watch)
    qt.file_sent.connect(app.open_file)
    app.start(path, seed, kind, scenario)
    sys.excepthook = app.report_error
    # The objects made so far live to the end, so later collections need not look through them.
    gc.freeze()
    gc.enable()
    return qt.exec()
