"""What panels and dialogs may ask of the game's window, and what that window may ask of the application."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QWidget

from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.game import Game
from sedan_assistant.ui.controller import BattleController, Clock, Controller
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.widgets import ClickGuard, Notice
from sedan_assistant.views.commands import SaveElsewhere
from sedan_assistant.views.offers import Step

K = TypeVar("K", bound=Controller[Any, Any], covariant=True)
D = TypeVar("D", bound=QWidget)


class Launcher(Protocol):
    folder: DataFolder
    clock: Clock

    def next_game(self, kind: str) -> "AnyHost": ...

    def play_scenario(self, scenario: Scenario) -> None: ...

    def open_game(self, path: Path) -> None: ...

    def restore(self, path: Path, backup: Game[Any]) -> None: ...

    def set(self, settings: Settings, step: str = "") -> None: ...

    def closed(self, window: "AnyHost") -> None: ...


class Host(QMainWindow, Generic[K]):
    # Emitted when the distance that the players must measure may have changed.
    measuring_changed = Signal()
    # The kind of game, as it is stored.
    KIND: str
    notice: Notice
    quit_action: QAction
    # This menu item is ticked while reports include the secrets.
    with_secrets: QAction
    undo_actions: list[QAction]

    def __init__(self, app: Launcher, controller: K) -> None:
        super().__init__()
        self.app, self.controller = app, controller
        self.click_guard = ClickGuard(app.clock)
        self.players_screen: QWidget | None = None
        self.play_actions: list[QAction] = []
        self.dialogs: dict[Callable[..., QWidget], QWidget] = {}

    def dialog(self, kind: Callable[[Any], D]) -> D:
        if kind not in self.dialogs:
            self.dialogs[kind] = kind(self)
        return cast(D, self.dialogs[kind])

    def save_elsewhere(self, then: Callable[[], object] = lambda: None) -> None:
        def move(path: Path) -> None:
            if self.controller.send(SaveElsewhere(path)):
                then()

        ask_to_save(self, "Save elsewhere", f"{self.controller.path.stem}.sedan", move)

    def take(self, step: Step, opener: QWidget | None = None) -> bool:
        """Takes a step that a view offers, and returns False if it is refused. A menu drops from `opener`."""
        raise NotImplementedError

    def leave(self, then: Callable[[], object]) -> None:
        raise NotImplementedError


AnyHost = Host[Controller[Any, Any]]
BattleHost = Host[BattleController]
