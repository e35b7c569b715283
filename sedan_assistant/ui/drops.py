"""Files that arrive while the app runs: dropped on a window, or sent by macOS."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

from sedan_assistant.ui.file_dialogs import PICTURE_ENDINGS
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.views.offers import Open, Window

_LAUNCH_SECONDS = 5


class Application(QApplication):
    """A subclass, since a filter on the application would be called for every event of every widget."""

    file_sent = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        self._started = time.monotonic()
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # At launch, macOS also sends the command's own arguments as files.
        echo = event.file() in sys.orig_argv and time.monotonic() - self._started < _LAUNCH_SECONDS
        if event.file() and not echo:
            self.file_sent.emit(Path(event.file()))
        return True


class Drops(QObject):
    def __init__(self, window: GameWindow[Any], open_file: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._window, self._say, self._open_file = window, window.notice.say, open_file
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Entering and moving are kinds of QDropEvent too.
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        # After a move, the file manager would delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # The file is opened later, since opening closes this window while the file manager waits for its answer.
            QTimer.singleShot(0, self, lambda: self._take(paths))
        return True

    def _take(self, paths: list[Path]) -> None:
        if self._window.KIND == "battle" and all(path.suffix.lower() in PICTURE_ENDINGS for path in paths):
            self._window.take(Open(Window.REPORT, tuple(map(str, paths))))
        elif len(paths) > 1:
            self._say("Drop one game or scenario at a time.")
        else:
            self._open_file(paths[0])
