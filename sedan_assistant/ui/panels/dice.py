"""Loose dice."""

from sedan_assistant.reports.wording import sum_text, working
from sedan_assistant.rules.rolls import DiceRolled
from sedan_assistant.rules.second_tries import Reroll
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.state import State
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.session.update import Update
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.widgets.buttons import Button, Buttons, Choice
from sedan_assistant.ui.widgets.dice_view import ResultView
from sedan_assistant.ui.widgets.fields import Field
from sedan_assistant.ui.widgets.layout import Scroller, column, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text


class DicePanel(Page):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller = controller
        self.quick = Buttons({f"d{n}": f"d{n}" for n in controller.tables.book.quick_dice}, role="face", rolls=True)
        self.quick.picked.connect(self._roll)
        self.typed = Field("Typed roll", "such as 2d6+1", letters="d")
        self.typed.entered.connect(self._roll_typed)
        self.roll_button = Button("Roll", self._roll_typed, tone="go", name="Roll the typed dice", rolls=True)
        self.side = Choice("Whose roll", {"": "No side", "german": "German", "french": "French"})
        self.result = ResultView(150)
        self.reroll = Button(
            "Re-roll",
            lambda: controller.send(Reroll(controller.state.roll_id(DiceRolled))),
            name="Re-roll these dice",
            rolls=True,
        )
        whose = row(Text("Whose", "muted", wrap=False), (self.side, 1))
        body = column(
            self.quick, row((self.typed, 1), self.roll_button), whose, self.result, row(None, self.reroll), None
        )
        self.setLayout(column(Scroller(body)))

    def type_digit(self, digit: str) -> None:
        self.typed.setFocus()
        self.typed.setText(digit)

    def type_d(self) -> None:
        self.type_digit("d")

    def _roll(self, dice: str) -> None:
        self._controller.send(RollDice(dice, Side(self.side.value) if self.side.value else None))

    def _roll_typed(self) -> None:
        if self.typed.text().strip():
            self._roll(self.typed.text())
        else:
            self._controller.refused.emit("Type a roll first, such as 2d6+1.")

    def refresh(self, update: Update[State]) -> None:
        last = update.state.last(DiceRolled)
        self.reroll.setEnabled(last is not None)
        if last is None:
            self.result.put("Click a die, or type a roll.")
        else:
            animate = self._controller.animates(update, last)
            self.result.put(working(last.roll), [last.roll], sum_text(last.roll), "", last.side or "go", animate)
