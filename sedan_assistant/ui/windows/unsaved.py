"""The one "are you sure?": no undo can bring back a game that was never saved."""

from collections.abc import Callable
from typing import Any

from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import column
from sedan_assistant.ui.widgets.text import Text
from sedan_assistant.ui.windows.side import SideWindow


class UnsavedWindow(SideWindow[GameWindow]):
    def __init__(self, game: GameWindow) -> None:
        super().__init__(game, "This game is not saved", (640, 240), undoes=False)
        self._then: Callable[[], object] = self.close
        self.text = Text(role="body")
        self.save = Button("Save elsewhere…", self._save, tone="go")
        self.leave = Button("Leave without saving", self._leave)
        self.close_button.put("Play on")
        self.lay_out(column(Text("This game is not saved", "title"), self.text, None), self.save, self.leave)

    def prepare(self, *arguments: Any) -> None:
        (self._then,) = arguments
        self.save.setFocus()

    def refresh(self) -> None:
        self.text.put(
            f"The cause: {self.game.desk.game.problem or 'mended now'}. Save it elsewhere before you leave it."
        )

    def _save(self) -> None:
        self.close()
        self.game.save_elsewhere(self._then)

    def _leave(self) -> None:
        self.close()
        self._then()
