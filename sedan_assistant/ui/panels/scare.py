"""The Panzer Scare, step by step."""

from contextlib import suppress

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.situation import scare_edge, scare_measure
from sedan_assistant.reports.wording import counted, length
from sedan_assistant.rules import odds
from sedan_assistant.rules.corrections import SetScare
from sedan_assistant.rules.panzer_scare import PanzerScare, Tester, may_test, units_in
from sedan_assistant.rules.rolls import ScareRolled, Test
from sedan_assistant.rules.second_tries import Reroll
from sedan_assistant.rules.state import State, TaskKind
from sedan_assistant.rules.tasks import SkipTask
from sedan_assistant.session.update import Update
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.buttons import Button, Buttons
from sedan_assistant.ui.widgets.diagrams import EdgeDiagram, RadiusDiagram
from sedan_assistant.ui.widgets.fields import Field
from sedan_assistant.ui.widgets.layout import Scroller, column, holding, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text
from sedan_assistant.ui.widgets.unit_rolls import UnitRolls

_ORDERS = {
    Test.RUNS: "runs away: remove it",
    Test.PANICS: "panics: to the {cm} cm line",
    Test.HOLDS: "holds: stays put",
}


class ScarePanel(Page):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller = controller
        self._ticked: set[int] = set()
        self._task = 0
        self.measure, self.radius, self.ask = Text(role="body"), RadiusDiagram(), Text(role="body")
        self.stands, self.counts = Buttons(), Buttons({str(count): str(count) for count in range(1, 9)})
        self.units = Field("Units that test: a count, or names", "a count; or click here, and type names with commas")
        self.odds = Bars("french")
        self.roll_button = Button("Roll the Scare", self.roll, tone="go", rolls=True)
        self.skip = Button(
            "Not this time", lambda: controller.send(SkipTask(self._task)), name="This assault sets off no Scare"
        )
        when = Text("Once a game: the first assault by German armour on French Foot, before the combat.", "muted")
        steps = self._steps = column(when, self.measure, self.radius, self.ask, self.stands, self.counts, None, gap=6)
        footer = row((self.roll_button, 1), self.skip)
        self._before = holding(column((Scroller(steps), 1), self.units, self.odds, footer, gap=6))
        self.verdict, self.edge, self.orders = Text(role="title"), EdgeDiagram(), UnitRolls()
        self.reroll = Button(
            "Re-roll",
            lambda: controller.send(Reroll(controller.state.roll_id(ScareRolled))),
            name="Re-roll the Scare",
            rolls=True,
        )
        restore = Button(
            "Still to come", lambda: controller.send(SetScare(False)), name="Correction: the Scare is still to come"
        )
        results = Scroller(column(self.verdict, self.orders, self.edge, None))
        # The corrections sit on top, well away from the last click of the procedure.
        self._after = holding(column(row(Text("Spent for this game.", "muted"), restore, self.reroll), (results, 1)))
        self.setLayout(column(self._before, self._after))
        self.stands.picked.connect(self._tick)
        self.counts.picked.connect(self.units.setText)
        self.units.textChanged.connect(self._refresh_odds)
        self.units.entered.connect(self.roll)

    def _units(self) -> tuple[Tester, ...]:
        ticked = (
            Tester(stand.name, stand.id) for stand in may_test(self._controller.state) if stand.id in self._ticked
        )
        return (*ticked, *units_in(self.units.text()))

    def _tick(self, key: str) -> None:
        self._ticked ^= {int(key)}
        self.refresh(self._controller.current())

    def roll(self) -> None:
        self._controller.attempt(lambda: self._controller.run(PanzerScare(self._units())))

    def type_digit(self, digit: str) -> None:
        if not self._controller.state.scare_spent:
            self.units.setFocus()
            self.units.insert(digit)

    def measuring(self) -> str:
        controller, last = self._controller, self._controller.state.last(ScareRolled)
        if not controller.state.scare_spent:
            return scare_measure(controller.tables.book, controller.settings.inches)
        panics = last is not None and any(test.result == Test.PANICS for test in last.tests)
        return scare_edge(controller.tables.book, controller.settings.inches) if panics else ""

    def refresh(self, update: Update[State]) -> None:
        state = update.state
        self._before.setVisible(not state.scare_spent)
        self._after.setVisible(state.scare_spent)
        if state.scare_spent:
            self._refresh_orders(update, state.last(ScareRolled))
            return
        task = next((task for task in state.tasks if task.kind == TaskKind.SCARE), None)
        stands = may_test(state)
        if task and task.id != self._task:
            self._ticked |= {stand.id for stand in stands if stand.id == task.stand}
        self._task = task.id if task else 0
        self.skip.setVisible(task is not None)
        self.measure.put(f"1. {self.measuring()}")
        self.radius.put(
            length(self._controller.tables.book.scare.radius_cm, self._controller.settings.inches), self.measuring()
        )
        self.ask.put(
            "2. Tick them. Type any that are not in the roster." if stands else "2. How many are there? Or name them."
        )
        self.stands.set_items({str(s.id): f"{'☑' if s.id in self._ticked else '☐'} {s.name}" for s in stands}, 36)
        self.stands.setVisible(bool(stands))
        # Many stands go above the diagram, which would push them out of sight.
        if self._steps.indexOf(self.radius) != (place := 5 if len(stands) > 4 else 2):
            self._steps.removeWidget(self.radius)
            self._steps.insertWidget(place, self.radius)
        self.counts.setVisible(not stands)
        self._refresh_odds()

    def _refresh_odds(self) -> None:
        count, values = 0, self._controller.tables.book.scare
        with suppress(Refusal):
            count = len(self._units())
        self.roll_button.put(f"Roll the Scare for {counted(count, 'unit')}" if count else "Roll the Scare")
        chances = [
            ("Nobody fails", odds.scare_nobody_fails(values, count)),
            ("At least one runs", odds.scare_somebody_runs(values, count)),
        ]
        self.odds.put(chances if count and self._controller.settings.odds else [])

    def _refresh_orders(self, update: Update[State], last: ScareRolled | None) -> None:
        controller = self._controller
        tests = sorted(last.tests, key=lambda test: list(_ORDERS).index(test.result)) if last else []
        failed = sum(test.result != Test.HOLDS for test in tests)
        if last is None:
            self.verdict.put("It was marked as spent.")
        else:
            self.verdict.put(
                f"{failed} of {len(tests)} failed. Then fight the assault."
                if failed
                else "All hold. Fight the assault."
            )
        cm = last.edge_cm if last else 0
        lines = [(t.roll, t.name, _ORDERS[t.result].format(cm=cm), t.result != Test.HOLDS) for t in tests]
        self.orders.put(lines, controller.animates(update, last))
        self.edge.put(length(cm, controller.settings.inches), self.measuring())
        self.edge.setVisible(bool(self.measuring()))
        self.reroll.setEnabled(last is not None)
