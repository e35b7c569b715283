"""What the windows of both games share: undo, saving, dialogs and the remembered layout."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from attrs import evolve
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from sedan_assistant.refusal import shorten
from sedan_assistant.session.update import Update
from sedan_assistant.ui import theme
from sedan_assistant.ui.file_dialogs import GAMES, ask_to_open
from sedan_assistant.ui.host import Host, K, Launcher
from sedan_assistant.ui.keyboard import REDO_KEYS
from sedan_assistant.ui.widgets import Notice, Text, add, column, holding, order_tab_stops, restyle
from sedan_assistant.ui.widgets.speech import announce, ask_aloud
from sedan_assistant.views.commands import Look, Redo, Save, Undo


class GameWindow(Host[K]):
    SIZE: ClassVar[tuple[int, int]]
    # Where the keyboard rests, so that no field swallows the game's keys.
    rest: QWidget
    whole_log: QAction

    def __init__(self, app: Launcher, controller: K) -> None:
        super().__init__(app, controller)
        self._closing = False
        # The menu bar of macOS would take its keys from the dialogs too, move Options, and have no room for "Saved".
        self.menuBar().setNativeMenuBar(False)
        self.saved, self._saved = Text(role="small", wrap=False), ""
        self.not_saving = Notice(closable=False)
        controller.updated.connect(self.refresh)

    def lay_out(self, body: QWidget, rest: QWidget) -> None:
        self.setCentralWidget(holding(column(self.not_saving, (body, 1), gap=0)))
        self.controller.refused.connect(self.notice.say)
        self.rest = rest
        rest.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        rest.setAccessibleName("The game. F2 lists its keys.")
        rest.setFocus()
        self.refresh(self.controller.session.send(Look()))

    def menu(self, title: str) -> QMenu:
        return self.menuBar().addMenu(title)

    def add_undo_items(self, menu: QMenu) -> None:
        self.undo_actions = [
            add(menu, "&Undo", partial(self.controller.send, Undo()), "Ctrl+Z"),
            add(menu, "&Redo", partial(self.controller.send, Redo()), *REDO_KEYS),
        ]
        add(menu, "Add a &note", self.start_note, "Ctrl+L")
        menu.addSeparator()

    def add_quit_item(self, menu: QMenu) -> None:
        menu.addSeparator()
        self.quit_action = add(menu, "&Quit", self.close, "Ctrl+Q")

    def start_note(self) -> None:
        raise NotImplementedError

    def first_stop(self) -> QWidget:
        """Returns the first Tab stop, which must not be a control that a stray Enter would roll."""
        raise NotImplementedError

    def title(self) -> str:
        return ""

    def topic(self) -> str:
        raise NotImplementedError

    def question(self) -> list[str]:
        """Returns what the game now asks of the referee, for a screen reader."""
        raise NotImplementedError

    def refresh(self, update: Update[Any]) -> None:
        self.setWindowTitle(shorten(self.title() or self.controller.path.stem, 80))
        saved = " · ".join(filter(None, (shorten(self.title(), 36), "Not saving" if update.problem else "Saved")))
        if saved != self._saved:
            self._saved = saved
            self.saved.put(saved)
        restyle(self.saved, "tone", "event" if update.problem else "")
        self._refresh_saving(update.problem)
        if update.done:
            announce(self, update.done)
        ask_aloud(self, self.question, again=update.asked is not None and not update.by)
        if update.message:
            self.notice.say(update.message)
        elif self.notice.message:
            self.notice.clear()

    def _refresh_saving(self, problem: str) -> None:
        name = shorten(self.controller.path.name, 60)
        message = f"Not saving to {name}: {problem}. Play on; saving elsewhere keeps it all."
        if problem and self.not_saving.message != message:
            self.not_saving.say(message, ("Save elsewhere…", self.save_elsewhere))
        elif not problem and self.not_saving.message:
            self.not_saving.clear()

    def choose_scenario(self) -> None:
        from sedan_assistant.ui.dialogs.scenarios import ScenariosDialog

        self.dialog(ScenariosDialog).present()

    def choose_game(self) -> None:
        ask_to_open(
            self, "Open", self.controller.path.parent, GAMES, lambda path: self.leave(partial(self.app.open_game, path))
        )

    def restyled(self) -> None:
        for window in (self, *self.dialogs.values()):
            for widget in window.findChildren(QWidget):
                widget.updateGeometry()

    def growth(self) -> float:
        """Returns the factor by which everything is drawn larger, on top of the referee's zoom."""
        return 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        if theme.grow(self.growth()):
            self.restyled()
        super().resizeEvent(event)

    def place(self) -> None:
        """Restores the window's saved geometry, or else gives it the usual size, as far as the screen allows."""
        kind, layout = self.KIND, self.controller.settings.layout
        geometry = QByteArray.fromBase64(layout.get(f"{kind} window", "").encode(errors="ignore"))
        if not self.restoreGeometry(geometry):
            room = self.screen().availableGeometry()
            wanted = (QSize(*self.SIZE) * (self.controller.settings.zoom / 100)).boundedTo(room.size())
            fills = wanted == room.size()
            self.setWindowState(Qt.WindowState.WindowMaximized if fills else Qt.WindowState.WindowNoState)
            self.resize(wanted)

    def remember_layout(self) -> None:
        settings = self.controller.settings
        own = {f"{self.KIND} window": bytes(self.saveGeometry().toBase64().data()).decode()}
        self.controller.folder.save_settings(evolve(settings, layout=settings.layout | own))

    def _focus_is_stale(self) -> bool:
        focused = self.focusWidget()
        return focused is not None and not (focused.isVisible() and focused.isEnabled())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            # Qt would pick the first button, and a spare Enter would end the turn.
            if self.focusWidget() is None or self._focus_is_stale():
                self.rest.setFocus()
            self.activated()
            # A reader may have started since, and hears nothing of a window that is not yet in front.
            ask_aloud(self, self.question)
        return super().event(event)

    def take_over_from(self, old: "GameWindow[Any]") -> None:
        """Called just before `old`, the previous game's window, closes."""

    def settled(self) -> None:
        """Called once the window is up, for work that could wait."""

    def let_go(self) -> None:
        """Called just before the game is closed."""

    def activated(self) -> None:
        """Called when the referee comes back from another window."""

    def focusNextPrevChild(self, next: bool) -> bool:
        if self._focus_is_stale():
            # Qt would pass the focus on from a control that has gone, and Enter would then roll or end the turn.
            self.rest.setFocus()
            return True
        order_tab_stops(self)
        if self.focusWidget() is self.rest and next:
            self.first_stop().setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.notice.clear()
            self.rest.setFocus()
        else:
            super().keyPressEvent(event)

    def leave(self, then: Callable[[], object]) -> None:
        """Go on to `then`, but ask first if the game would be left with no whole file."""
        if self._may_leave(then):
            then()

    def _may_leave(self, then: Callable[[], object]) -> bool:
        """Whether the game is safely saved where expected. If not, a dialog says why and offers `then`."""
        from sedan_assistant.ui.dialogs.unsaved import UnsavedDialog

        path = self.controller.path
        update = self.controller.run(Save())
        if self.controller.session.at_risk:
            self.dialog(UnsavedDialog).ask(then)
        elif self.controller.path != path:
            self.dialog(UnsavedDialog).tell(update.message, then)
        else:
            return True
        return False

    def close_for_good(self) -> None:
        self._closing = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing and not self._may_leave(self.close_for_good):
            event.ignore()
            return
        self._closing = True
        self.let_go()
        for dialog in self.dialogs.values():
            # A dialog with unsent text refuses to close. Hiding it still saves a half-typed note.
            if not dialog.close():
                dialog.hide()
            dialog.deleteLater()
        self.dialogs.clear()
        self.controller.session.close()
        self.app.closed(self)
        self.deleteLater()
