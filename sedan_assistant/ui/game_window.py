"""What the windows of both games share: undo, the log, saving, side windows and the remembered layout."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import evolve
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QMainWindow, QMenu, QWidget

from sedan_assistant.refusal import shorten
from sedan_assistant.ui import menus
from sedan_assistant.ui.desk import Desk
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.panels.log import LogPanel
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets.buttons import Button, ClickGuard, SteadyButton
from sedan_assistant.ui.widgets.layout import Scroller, Split, column, holding, order_tab_stops
from sedan_assistant.ui.widgets.notice import Notice
from sedan_assistant.ui.widgets.tabs import Tabs, load
from sedan_assistant.ui.widgets.text import Text, announce, restyle

if TYPE_CHECKING:
    from sedan_assistant.ui.app import App


class GameWindow(QMainWindow):
    SIZE: ClassVar[tuple[int, int]]
    # Each side window's module and class. They are imported when first wanted, to keep the launch short.
    SIDE_WINDOWS: ClassVar[dict[str, str]] = {
        "about": "windows.help.AboutWindow",
        "keys": "windows.help.KeysWindow",
        "reference": "windows.reference.ReferenceWindow",
        "unsaved": "windows.unsaved.UnsavedWindow",
    }
    tabs: Tabs

    def __init__(self, app: "App", desk: Desk[Any], log_title: str, add_note: Callable[[str], bool]) -> None:
        super().__init__()
        self.app, self.desk = app, desk
        self.click_guard = ClickGuard(app.clock)
        self.sides: dict[str, Any] = {}
        self.play_actions: list[QAction] = []
        self._closing = False
        self.turn = Text(role="turn", wrap=False)
        self.undo = SteadyButton("Undo", desk.undo)
        self.redo = Button("↷ Redo", desk.redo, name="Redo")
        self.saved = Text(role="muted", wrap=False)
        self.not_saving = Notice(closable=False)
        self.log = LogPanel(log_title, desk.game.journal, add_note)
        self.notice = self.log.notice
        desk.changed.connect(self.refresh)
        desk.refused.connect(self._refused)
        desk.reported.connect(self._reported)
        desk.wanted.connect(lambda name, arguments: self.open_side(name, *arguments))

    def lay_out(self, header: list[QWidget | QLayout], left: QWidget) -> None:
        """`left` stands over the log, and the tabs beside both."""
        self.upper = Split(Qt.Orientation.Vertical, left, self.log, (74, 26))
        self.across = Split(Qt.Orientation.Horizontal, self.upper, self.tabs, (3, 2))
        self.scroller = Scroller(column(*header, (self.across, 1), margin=8, gap=6), 200)
        # The warning stays in view however the rest scrolls.
        self.setCentralWidget(holding(column(self.not_saving, (self.scroller, 1), gap=0)))
        # Where the keyboard rests, so that no field swallows the game's keys.
        self.rest = self.scroller.inner
        self.rest.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.rest.setAccessibleName("The game. F2 lists its keys.")
        self.rest.setFocus()
        self.refresh()

    def menu(self, title: str) -> QMenu:
        return self.menuBar().addMenu(title)

    def add_undo_items(self, menu: QMenu) -> None:
        self.undo_actions = [
            menus.add(menu, "&Undo", self.desk.undo, "Ctrl+Z"),
            menus.add(menu, "&Redo", self.desk.redo, "Ctrl+Y", "Ctrl+Shift+Z"),
        ]
        menus.add(menu, "Add a &note", lambda: self.focus_on(self.log.note), "Ctrl+L")
        menu.addSeparator()

    def add_quit_item(self, menu: QMenu) -> None:
        menu.addSeparator()
        self.quit_action = menus.add(menu, "&Quit", self.close, "Ctrl+Q")

    def warm_up(self) -> None:
        """Once the window is up: do now what would slow the first key presses."""

    def topic(self) -> str:
        """The rules topic in use."""
        raise NotImplementedError

    def refresh(self) -> None:
        game, journal = self.desk.game, self.desk.game.journal
        self.setWindowTitle(shorten(game.path.stem, 80))
        self.turn.put(f"Turn {journal.state.turn}")
        self.undo.put(f"↶ Undo {(undoes := self.desk.undoes())}".strip(), 22)
        self.undo.setEnabled(bool(undoes))
        self.redo.setEnabled(journal.to_redo is not None)
        self.saved.put("✗ Not saving" if game.problem else "✓ Saved")
        restyle(self.saved, "tone", "event" if game.problem else "")
        self._refresh_saving()
        if self.notice.message:
            self.notice.clear()
        if messages := self.desk.folder.messages:
            self.notice.say(" ".join(messages))
            messages.clear()
        self.log.view.refresh()
        self.tabs.refresh()
        for side in self.sides.values():
            if side.isVisible():
                side.refresh()

    def _refresh_saving(self) -> None:
        game = self.desk.game
        message = (
            f"Not saving to {shorten(game.path.name, 60)}: {game.problem}. Play on; saving elsewhere keeps it all."
        )
        if game.problem and self.not_saving.message != message:
            self.not_saving.say(message, ("Save elsewhere…", self.save_elsewhere))
        elif not game.problem and self.not_saving.message:
            self.not_saving.clear()

    def save_elsewhere(self, then: Callable[[], object] = lambda: None) -> None:
        def move(path: Path) -> None:
            if self.desk.attempt(lambda: self.desk.game.move_to(path)):
                self.desk.folder.remember_game(path)
                self.notice.say(f"The whole game is saved as {path}, and goes on there.")
                then()

        ask_to_save(self, "Save elsewhere", f"{self.desk.game.path.stem}.sedan", move)

    def _refused(self, message: str) -> None:
        self.notice.say(message)
        self.bring_into_view(self.notice)

    def _reported(self, text: str) -> None:
        announce(self, text)

    def bring_into_view(self, widget: QWidget) -> None:
        """Matters only where the zoom has made the window scroll."""
        self.scroller.reveal(widget)

    def focus_on(self, widget: QWidget) -> None:
        widget.setFocus()
        self.bring_into_view(widget)

    def turn_to(self, tab: str) -> None:
        self.tabs.turn_to(tab)
        self.bring_into_view(self.tabs)

    def open_side(self, name: str, *arguments: Any) -> Any:
        if name not in self.sides:
            self.sides[name] = load(self.SIDE_WINDOWS[name])(self)
        self.sides[name].present(*arguments)
        return self.sides[name]

    def restyled(self) -> None:
        for window in (self, *self.sides.values()):
            for widget in window.findChildren(QWidget):
                widget.updateGeometry()
        self.desk.changed.emit()
        self._reflow()

    def _reflow(self) -> None:
        needed = self.upper.minimumSizeHint().width() + self.tabs.minimumSizeHint().width() + px(16) + 24
        self.across.setOrientation(Qt.Orientation.Horizontal if self.width() >= needed else Qt.Orientation.Vertical)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reflow()

    def place(self) -> None:
        """As the layout was left, or else the usual size, as far as the screen allows."""
        kind, layout = self.desk.game.kind, self.desk.settings.layout
        geometry = QByteArray.fromBase64(layout.get(f"{kind} window", "").encode(errors="ignore"))
        if not self.restoreGeometry(geometry):
            room = self.screen().availableGeometry()
            wanted = QSize(*map(px, self.SIZE)).boundedTo(room.size())
            fills = wanted == room.size()
            self.setWindowState(Qt.WindowState.WindowMaximized if fills else Qt.WindowState.WindowNoState)
            self.resize(wanted)
        for name, split in (("upper", self.upper), ("across", self.across)):
            split.restore(layout.get(f"{kind} {name}", ""))

    def remember_layout(self) -> None:
        kind, settings = self.desk.game.kind, self.desk.settings
        own = {
            f"{kind} window": bytes(self.saveGeometry().toBase64().data()).decode(),
            f"{kind} upper": self.upper.dragged,
            f"{kind} across": self.across.dragged,
        }
        self.desk.folder.save_settings(evolve(settings, layout=settings.layout | own))

    def _focus_is_stale(self) -> bool:
        focused = self.focusWidget()
        return focused is not None and not (focused.isVisible() and focused.isEnabled())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            # Qt would pick the first button, and a spare Enter would end the turn.
            if self.focusWidget() is None or self._focus_is_stale():
                self.rest.setFocus()
            self.activated()
        return super().event(event)

    def activated(self) -> None:
        """The referee has come back from another window."""

    def focusNextPrevChild(self, next: bool) -> bool:
        if self._focus_is_stale():
            # Qt would pass the focus on from a control that has gone, and Enter would then roll or end the turn.
            self.rest.setFocus()
            return True
        order_tab_stops(self)
        if self.focusWidget() is self.rest and next:
            self.focus_on(self.tabs.bar)
            return True
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self.tabs.page(self.tabs.current)
        if event.key() == Qt.Key.Key_Escape:
            self.notice.clear()
            self.rest.setFocus()
        elif event.text().isascii() and event.text().isdigit() and not event.isAutoRepeat():
            page.type_digit(event.text())
        elif event.text() in ("d", "D") and not event.isAutoRepeat():
            page.type_d()
        else:
            super().keyPressEvent(event)

    def leave(self, then: Callable[[], object]) -> None:
        """Go on to `then`, but ask first if the game would be left with no whole file."""
        if self._at_risk():
            self.open_side("unsaved", then)
        else:
            then()

    def _at_risk(self) -> bool:
        game = self.desk.game
        game.save()
        self._refresh_saving()
        played = len(game.journal.actions) > 1
        return game.unsaved or (played and not os.path.lexists(game.path))

    def close_for_good(self) -> None:
        self._closing = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing and self._at_risk():
            event.ignore()
            self.open_side("unsaved", self.close_for_good)
            return
        self._closing = True
        if self.app.window is self:
            self.remember_layout()
        for side in self.sides.values():
            side.close()
            side.deleteLater()
        self.sides.clear()
        self.desk.game.close()
        self.app.closed(self)
        self.deleteLater()
