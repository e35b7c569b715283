from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QWidget

from sedan_assistant.rules.battle.play import Command
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.host import AnyHost, BattleHost
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import (
    Button,
    Choice,
    Item,
    Notice,
    Scroller,
    Text,
    column,
    holding,
    order_tab_stops,
    row,
)
from sedan_assistant.views.commands import BattleCommand

T = TypeVar("T")
W = TypeVar("W", bound=AnyHost)


def fit_to_screen(window: QDialog, width: int, height: int) -> None:
    room = window.screen().availableGeometry().size() - QSize(20, 50)
    window.resize(QSize(px(width), px(height)).boundedTo(room))


class Dialog(QDialog, Generic[W]):
    def __init__(self, host: W, title: str, size: tuple[int, int], *, undoes: bool = True, plays: bool = False) -> None:
        """`undoes` and `plays` say which of the game's keys work here too."""
        super().__init__(host)
        self.host, self._size = host, size
        self.controller = host.controller
        self.notice = Notice()
        self.close_button = Button("Close", self.close)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.addActions(
            [host.quit_action, *(host.undo_actions if undoes else []), *(host.play_actions if plays else [])]
        )
        self._zoom, self._warned_of = 0, ""
        self._shown_by: dict[object, object] = {}
        self._opener: QDialog | None = None
        host.controller.updated.connect(self._follow)

    def lay_out(self, body: QLayout, *footer: Item, header: QWidget | None = None) -> None:
        self.scroller = Scroller(body)
        top, stretches = [header] if header else [], any(isinstance(each, tuple) for each in footer)
        # Widgets added to this row stay in view while the body scrolls.
        self.beside = row((self.scroller, 1), gap=12)
        sheet = holding(column(*top, (self.beside, 1), margin=12), "panel")
        self.setLayout(
            column((sheet, 1), self.notice, row(*([] if stretches else [None]), *footer, self.close_button), margin=8)
        )

    def title(self) -> Text:
        return Text(self.windowTitle(), "title")

    def button(self, text: str, step: Callable[[], object], tone: str = "", name: str = "") -> Button:
        """Makes a button whose step may be refused. The dialog's notice then says why."""
        return Button(text, lambda: self.notice.attempt(step), tone=tone, name=name)

    def present(self) -> None:
        active = QApplication.activeWindow()
        if active is not self:
            self._opener = active if isinstance(active, Dialog) else None
        self.notice.clear()
        self._shown_by.clear()
        self.prepare()
        self.refresh()
        if self._zoom != px(100):
            self._zoom = px(100)
            fit_to_screen(self, *self._size)
        self.show()
        if self.focusWidget() is None:
            self.focusNextChild()
            if isinstance(self.focusWidget(), Scroller):
                self.focusNextChild()
        # A focus ring on any other of its buttons would look like a second choice.
        if (focused := self.focusWidget()) and isinstance(choice := focused.parentWidget(), Choice):
            choice.focus_chosen()
        self.raise_()
        self.activateWindow()

    def prepare(self) -> None:
        """Runs each time that the dialog is opened."""

    def refresh(self) -> None:
        """Redraws the dialog from the game's state."""

    def show_change(self, put: Callable[[T], object], value: T) -> None:
        """Calls `put` only if the game's `value` has changed, as by Undo, so that typed text otherwise stays."""
        if put not in self._shown_by or self._shown_by[put] != value:
            self._shown_by[put] = value
            put(value)

    def unsent(self) -> str:
        """Returns any text that has been typed and still waits for its button, such as Add."""
        return ""

    def reject(self) -> None:
        """Handles Esc, Close and the title bar. With unsent text, the first try only says so."""
        if (text := self.unsent().strip()) and text != self._warned_of:
            self._warned_of = text
            self.notice.say("Some typed text is not added yet. To leave it out, close once more.")
        else:
            super().reject()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def focusNextPrevChild(self, next: bool) -> bool:
        order_tab_stops(self)
        return super().focusNextPrevChild(next)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous() and self.host.isVisible():
            (self._opener if self._opener and self._opener.isVisible() else self.host).activateWindow()


class BattleDialog(Dialog[BattleHost]):
    controller: BattleController

    def do(self, command: Command | BattleCommand) -> bool:
        return self.notice.attempt(lambda: self.controller.run(command))
