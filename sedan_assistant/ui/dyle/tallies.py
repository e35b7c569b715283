"""The two lists of counters: the Paris garrison, and the French losses against history."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from sedan_assistant.dyle import actions
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.reports import dyle_sentences
from sedan_assistant.ui.dyle.desk import DyleDesk
from sedan_assistant.ui.widgets.buttons import Button, Buttons
from sedan_assistant.ui.widgets.chart_view import ChartView
from sedan_assistant.ui.widgets.fields import Field, Stepper
from sedan_assistant.ui.widgets.layout import Flow, Scroller, column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text, restyle


class CounterList(QWidget):
    def __init__(
        self,
        desk: DyleDesk,
        name: str,
        add: Callable[[str], Outcome[DyleState]],
        strike: Callable[[Counter], Outcome[DyleState]],
        *above_list: QWidget | QLayout,
    ) -> None:
        super().__init__()
        self._desk, self._adding, self._striking = desk, add, strike
        self.faces = Buttons({face: face for face in desk.book.historical_losses})
        self.faces.picked.connect(lambda face: desk.do(lambda: add(face), once=(name, face)))
        self.typed = Field(f"{name}: counters to add", "or type, like 2 x 6-4")
        self.typed.entered.connect(self._add)
        self.lines = Lines(name, 88)
        self.add = Button("Add", self._add, tone="go", name=f"{name}: add")
        self.strike = Button("Strike", self._strike, name=f"{name}: strike the chosen counter")
        listed = row((self.lines, 1), column(self.strike, None), gap=6)
        self.setLayout(column(self.faces, row((self.typed, 1), self.add, gap=6), *above_list, (listed, 1), gap=6))

    def _add(self) -> None:
        if self.typed.text().strip() and self._desk.do(lambda: self._adding(self.typed.text())):
            self.typed.clear()

    def _strike(self) -> None:
        if chosen := self.lines.chosen():
            self._desk.do(lambda: self._striking(chosen[0]))
        else:
            self._desk.refused.emit("Choose a counter in the list first.")

    def put(self, counters: Sequence[Counter]) -> None:
        counts = {counter: counters.count(counter) for counter in dict.fromkeys(counters)}
        self.lines.set_lines((counter, f"{count} × {counter}") for counter, count in counts.items())


class GarrisonPanel(Page):
    def __init__(self, desk: DyleDesk) -> None:
        super().__init__()
        self._desk = desk
        self.total, self.about = Text(role="title"), Text()
        self.counters = CounterList(
            desk,
            "Garrison",
            lambda text: actions.send_to_paris(desk.book, desk.state, text),
            lambda counter: actions.strike_from_garrison(desk.book, desk.state, counter),
        )
        sketch = Button("Sketch the position (S)", lambda: desk.ask_for("sketch"))
        self.correct = Button("", self._correct)
        body = column(self.total, self.about, (self.counters, 9), Flow(sketch, self.correct), None, gap=6)
        self.setLayout(column(Scroller(body)))

    def _correct(self) -> None:
        desk = self._desk
        desk.do(lambda: actions.answer_check(desk.book, desk.state, desk.state.threatened_on is None), once="correct")

    def refresh(self) -> None:
        book, state = self._desk.book, self._desk.state
        threatened, owed = state.threatened_on is not None, actions.still_owed(book, state)
        if threatened:
            self.total.put(f"Garrison: {actions.strength(state.garrison)} of {book.garrison} {'' if owed else '✓'}")
            self.about.put("Click each counter that goes to Paris. Units that are there already count.")
        else:
            self.total.put("Paris is not threatened")
            self.about.put("You are asked after each German mechanized movement, until it is (case F).")
        restyle(self.total, "tone", "event" if owed else "go")
        self.counters.setVisible(threatened)
        self.counters.put(state.garrison)
        self.correct.put("It was not threatened" if threatened else "It is threatened")


class HistoryPanel(Page):
    def __init__(self, desk: DyleDesk) -> None:
        super().__init__()
        self._desk = desk
        self._seen_turn = 0
        self.summary = Text()
        self.turn = Stepper("Turn on which the Channel was reached", 1, 1, MAX_TURN)
        self.reached = Button("Reached", lambda: desk.do(lambda: actions.reach_channel(desk.state, self.turn.value())))
        self.not_yet = Button("Not yet", lambda: desk.do(lambda: actions.reach_channel(desk.state, None)))
        self.charts = [ChartView(chart) for chart in dyle_sentences.history_charts(desk.book, desk.state)]
        self.counters = CounterList(
            desk,
            "French losses",
            actions.record_losses,
            lambda counter: actions.strike_loss(desk.state, counter),
            Text("The Channel, on turn", "heading"),
            Flow(self.turn, self.reached, self.not_yet),
            self.charts[0],
            self.summary,
        )
        body = column(
            Text("French losses: click each counter", "heading"),
            self.counters,
            *self.charts[1:],
            Text("A yardstick, and no victory condition (case G).", "muted"),
            gap=6,
        )
        self.setLayout(column(Scroller(body)))

    def refresh(self) -> None:
        book, state = self._desk.book, self._desk.state
        if (turn := state.channel_turn or state.turn) != self._seen_turn:
            self._seen_turn = turn
            self.turn.put(turn)
        self.not_yet.setEnabled(state.channel_turn is not None)
        self.counters.put(state.losses)
        self.summary.put("\n".join(dyle_sentences.history_text(book, state)))
        for view, chart in zip(self.charts, dyle_sentences.history_charts(book, state), strict=True):
            view.put(chart)
