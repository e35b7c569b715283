"""Says why a file cannot be opened, and offers what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog

from sedan_assistant.storage.game import newest_good_backup
from sedan_assistant.storage.game_format import BadGame
from sedan_assistant.ui.dialogs.base import fit_to_screen
from sedan_assistant.ui.file_dialogs import GAMES, ask_to_open
from sedan_assistant.ui.host import AnyHost, Launcher
from sedan_assistant.ui.widgets import Button, Flow, Scroller, Text, column, holding
from sedan_assistant.views.wording import counted


class BadGameDialog(QDialog):
    def __init__(self, app: Launcher, host: AnyHost | None, problem: BadGame) -> None:
        super().__init__()
        self._host, path = host, problem.path
        self.setWindowTitle("This game cannot be opened")
        self.message = Text(
            str(problem) + (" It is left as it is." if problem.problem != "missing" else ""), "body", limit=900
        )
        backup = None if problem.problem == "too new" else newest_good_backup(path, app.folder.backups)
        self.offer = Text(role="body")
        self.restore = Button(
            "Open the backup", lambda: self._go(partial(app.restore, path, backup)) if backup else None, tone="go"
        )
        self.new = Button("New battle", lambda: self._go(lambda: app.next_game("battle")))
        other = Button("Open another…", lambda: ask_to_open(self, "Open", path.parent, GAMES, app.open_game))
        buttons = Flow(self.restore, self.new, other, Button("Close", self.close))
        body = column(Text("This game cannot be opened", "title"), self.message, self.offer, None)
        self.setLayout(column((holding(column(Scroller(body), margin=16), "panel"), 1), buttons, margin=8))
        self.restore.setVisible(backup is not None)
        # With a game open behind this dialog, that game's menus offer these choices.
        for button in (self.new, other):
            button.setVisible(host is None)
        if backup:
            actions, when = counted(len(backup.journal.actions), "action"), backup.path.stem[7:]
            self.offer.put(f"Its newest good backup is from {when}, and has {actions}, to turn {backup.state.turn}.")
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect((host or self).close)
        fit_to_screen(self, 720, 300)

    def _go(self, step: Callable[[], object]) -> None:
        if self._host:
            self._host.leave(step)
        else:
            step()
