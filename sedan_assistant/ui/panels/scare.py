"""The Panzer Scare, step by step."""

from contextlib import suppress

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.situation import scare_edge, scare_measure
from sedan_assistant.reports.wording import counted, length
from sedan_assistant.rules import odds
from sedan_assistant.rules.corrections import Reroll, SetScare
from sedan_assistant.rules.outcomes import ScareRolled
from sedan_assistant.rules.panzer_scare import PanzerScare, Unit, may_test, units_in
from sedan_assistant.rules.tasks import SkipTask
from sedan_assistant.ui.desk import BattleDesk
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.buttons import Button, Buttons
from sedan_assistant.ui.widgets.diagrams import EdgeDiagram, RadiusDiagram
from sedan_assistant.ui.widgets.fields import Field
from sedan_assistant.ui.widgets.layout import Scroller, column, holding, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text
from sedan_assistant.ui.widgets.unit_rolls import UnitRolls

_ORDERS = {"runs": "runs away: remove it", "panics": "panics: to the {cm} cm line", "holds": "holds: stays put"}


class ScarePanel(Page):
    def __init__(self, desk: BattleDesk) -> None:
        super().__init__()
        self._desk = desk
        self._ticked: set[int] = set()
        self._task = 0
        self.measure, self.radius, self.ask = Text(role="body"), RadiusDiagram(), Text(role="body")
        self.stands, self.counts = Buttons(), Buttons({str(count): str(count) for count in range(1, 9)})
        self.units = Field("Units that test: a count, or names", "a count; or click here, and type names with commas")
        self.odds = Bars("french")
        self.roll_button = Button("Roll the Scare", self.roll, tone="go", rolls=True)
        self.skip = Button(
            "Not this time", lambda: desk.do(SkipTask(self._task)), name="This assault sets off no Scare"
        )
        when = Text("Once a game: the first assault by German armour on French Foot, before the combat.", "muted")
        steps = self._steps = column(when, self.measure, self.radius, self.ask, self.stands, self.counts, None, gap=6)
        footer = row((self.roll_button, 1), self.skip)
        self._before = holding(column((Scroller(steps), 1), self.units, self.odds, footer, gap=6))
        self.verdict, self.edge, self.orders = Text(role="title"), EdgeDiagram(), UnitRolls()
        self.reroll = Button("Re-roll", lambda: desk.do(Reroll()), name="Re-roll the Scare", rolls=True)
        restore = Button(
            "Still to come", lambda: desk.do(SetScare(False)), name="Correction: the Scare is still to come"
        )
        results = Scroller(column(self.verdict, self.orders, self.edge, None))
        # The corrections sit on top, well away from the last click of the procedure.
        self._after = holding(column(row(Text("Spent for this game.", "muted"), restore, self.reroll), (results, 1)))
        self.setLayout(column(self._before, self._after))
        self.stands.picked.connect(self._tick)
        self.counts.picked.connect(self.units.setText)
        self.units.textChanged.connect(self._refresh_odds)
        self.units.entered.connect(self.roll)

    def _units(self) -> tuple[Unit, ...]:
        ticked = (Unit(stand.name, stand.id) for stand in may_test(self._desk.state) if stand.id in self._ticked)
        return (*ticked, *units_in(self.units.text()))

    def _tick(self, key: str) -> None:
        self._ticked ^= {int(key)}
        self.refresh()

    def roll(self) -> None:
        self._desk.shown(lambda: self._desk.run(PanzerScare(self._units())))

    def type_digit(self, digit: str) -> None:
        if not self._desk.state.scare_spent:
            self.units.setFocus()
            self.units.insert(digit)

    def measuring(self) -> str:
        desk, last = self._desk, self._desk.state.latest.scare
        if not desk.state.scare_spent:
            return scare_measure(desk.tables.book, desk.settings.inches)
        panics = last is not None and any(test.result == "panics" for test in last.tests)
        return scare_edge(desk.tables.book, desk.settings.inches) if panics else ""

    def refresh(self) -> None:
        state = self._desk.state
        self._before.setVisible(not state.scare_spent)
        self._after.setVisible(state.scare_spent)
        if state.scare_spent:
            self._refresh_orders(state.latest.scare)
            return
        task = next((task for task in state.tasks if task.kind == "scare"), None)
        stands = may_test(state)
        if task and task.id != self._task:
            self._ticked |= {stand.id for stand in stands if stand.name == task.target}
        self._task = task.id if task else 0
        self.skip.setVisible(task is not None)
        self.measure.put(f"1. {self.measuring()}")
        self.radius.put(length(self._desk.tables.book.scare.radius_cm, self._desk.settings.inches), self.measuring())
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
        count, values = 0, self._desk.tables.book.scare
        with suppress(Refusal):
            count = len(self._units())
        self.roll_button.put(f"Roll the Scare for {counted(count, 'unit')}" if count else "Roll the Scare")
        chances = [
            ("Nobody fails", odds.scare_nobody_fails(values, count)),
            ("At least one runs", odds.scare_somebody_runs(values, count)),
        ]
        self.odds.put(chances if count and self._desk.settings.odds else [])

    def _refresh_orders(self, last: ScareRolled | None) -> None:
        desk = self._desk
        tests = sorted(last.tests, key=lambda test: list(_ORDERS).index(test.result)) if last else []
        failed = sum(test.result != "holds" for test in tests)
        if last is None:
            self.verdict.put("It was marked as spent.")
        else:
            self.verdict.put(
                f"{failed} of {len(tests)} failed. Then fight the assault."
                if failed
                else "All hold. Fight the assault."
            )
        cm = last.edge_cm if last else 0
        lines = [(t.roll, t.name, _ORDERS[t.result].format(cm=cm), t.result != "holds") for t in tests]
        self.orders.put(lines, desk.animates(last))
        self.edge.put(length(cm, desk.settings.inches), self.measuring())
        self.edge.setVisible(bool(self.measuring()))
        self.reroll.setEnabled(last is not None and desk.state.latest.roll is last)
