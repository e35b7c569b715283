"""The options of this game."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from sedan_assistant.rules.turns import SetOption
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Choice, Text, column


class OptionsDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Options of this game", (920, 660))
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        self.choices: dict[str, Choice] = {}
        for line, (key, option) in enumerate(host.controller.tables.book.options.items()):
            choice = self.choices[key] = Choice(option.label, option.choices)
            choice.picked.connect(partial(self._set, key))
            grid.addWidget(Text(option.label, wrap=False), line, 0)
            grid.addWidget(choice, line, 1)
        self.lay_out(column(grid, None), (Text("The first choice is the default. A change is logged.", "muted"), 9))

    def _set(self, key: str, value: str) -> None:
        self.do(SetOption(key, value))

    def refresh(self) -> None:
        for key, choice in self.choices.items():
            choice.choose(self.controller.state.options[key])
