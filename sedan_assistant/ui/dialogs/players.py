"""The players' screen, for a TV or projector. It has no controls."""

from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from sedan_assistant.ui.dialogs.players_picture import PlayersPicture
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import column
from sedan_assistant.views.players import players_view
from sedan_assistant.views.secrecy import Viewer


class PlayersScreen(QWidget):
    """The players' window. It has no parent, or the desktop would keep it over the referee's window."""

    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        self.host, self.board = host, PlayersPicture()
        host.players_screen = self
        self.setWindowTitle("Players' screen (F11: full screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setLayout(column(self.board))
        self.addActions([host.quit_action, *host.undo_actions, *host.play_actions])
        self.resize(800, 450)
        cast(QGuiApplication, QGuiApplication.instance()).screenRemoved.connect(self._screen_removed)
        host.measuring_changed.connect(self._follow)
        host.controller.updated.connect(self._follow)

    def present(self) -> None:
        self.refresh()
        other = next((screen for screen in QGuiApplication.screens() if screen is not self.host.screen()), None)
        if other and not self.isVisible():
            self.setScreen(other)
            self.setGeometry(other.geometry())
            self.showFullScreen()
            # Some desktops give a new window the keyboard whatever it asks.
            QTimer.singleShot(200, self.host, self.host.activateWindow)
        else:
            self.show()
            self.raise_()
        # On a single screen, the referee's window would hide this one. The game's keys work in both.
        (self.host if other else self).activateWindow()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        controller = self.host.controller
        seen, shows_map = controller.seen_by(Viewer.TABLE), controller.console.desk.shows_map
        self.board.put(players_view(controller.tables, seen, controller.measuring(), shows_map))

    def _screen_removed(self) -> None:
        # Qt has yet to move windows off the screen that went.
        QTimer.singleShot(100, self, self.come_back)

    def come_back(self) -> None:
        home = self.host.screen()
        under = QGuiApplication.screenAt(self.geometry().center())
        if not self.isVisible() or (under is not None and under is not home):
            return
        room = home.availableGeometry()
        self.showNormal()
        self.resize(room.width() // 2, room.height() // 2)
        self.move(room.center() - self.rect().center())
        self.raise_()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape and not self.host.controller.console.has_something_to_drop:
            self.close()
            self.host.activateWindow()
        else:
            # Typed shots and faces work here too.
            focused = self.host.focusWidget()
            QApplication.sendEvent(focused if isinstance(focused, QLineEdit) else self.host, event)
