"""The strip of effects in force, and the switches between the app's dice and cards and real ones."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sedan_assistant.reports.situation import Chip, chips
from sedan_assistant.rules.state import State
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.session.update import Update
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets.buttons import Buttons, Choice
from sedan_assistant.ui.widgets.layout import row
from sedan_assistant.ui.widgets.text import Text

_TWO_LINES = 86


class EffectsStrip(Buttons):
    opened = Signal(str)

    def __init__(self, controller: BattleController) -> None:
        super().__init__(role="chip", fill=False)
        self._controller = controller
        self.chips: list[Chip] = []
        self._zoom = 0
        self.setAccessibleName("Effects in force")
        self.picked.connect(self._open)

    def _hold_height(self) -> None:
        """A second line is kept once it has been needed, or the panels would jump with each turn's Cpts."""
        held = min(self.height(), px(_TWO_LINES)) if self.isVisible() and self._zoom == px(100) else 0
        self.setMinimumHeight(held)
        self._zoom = px(100)

    def refresh(self, update: Update[State]) -> None:
        self._hold_height()
        if (found := chips(self._controller.tables.book, update.state)) != self.chips:
            self.chips = found
            texts = {str(index): chip.text for index, chip in enumerate(found)}
            self.set_items(texts, 64, {key: found[int(key)].tone for key in texts})

    def _open(self, key: str) -> None:
        self.opened.emit(self.chips[int(key)].about)


class SourceSwitch(QWidget):
    def __init__(self, controller: BattleController, option: str) -> None:
        super().__init__()
        self._controller, self._option = controller, option
        label = controller.tables.book.options[option].label
        self.choice = Choice(label, {"app": "App", "table": "Real"}, wraps=False)
        self.choice.button("app").setAccessibleName(f"App {option}")
        self.choice.button("table").setAccessibleName(f"Real {option}")
        self.choice.picked.connect(lambda value: controller.send(SetOption(option, value)))
        self.setLayout(row(Text(f" {label}", "muted", wrap=False), self.choice, gap=6))

    def refresh(self, update: Update[State]) -> None:
        self.choice.choose(update.state.options[self._option])
