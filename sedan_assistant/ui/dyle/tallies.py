"""The two lists of counters: the Paris garrison, and the losses against history."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from sedan_assistant.dyle.commands import (
    CorrectCheck,
    DyleCommand,
    ReachChannel,
    RecordLosses,
    SendToParis,
    StrikeFromGarrison,
    StrikeLoss,
)
from sedan_assistant.dyle.counters import still_owed, strength
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.reports import dyle_sentences
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.tabs import TabPage
from sedan_assistant.ui.widgets import (
    Button,
    Buttons,
    Choice,
    Field,
    Flow,
    Scroller,
    Stepper,
    Text,
    column,
    holding,
    restyle,
    row,
)
from sedan_assistant.ui.widgets.chart_view import ChartView


class CounterList(QWidget):
    def __init__(
        self,
        controller: DyleController,
        name: str,
        add: Callable[[str], DyleCommand],
        strike: Callable[[Counter], DyleCommand],
    ) -> None:
        super().__init__()
        self._controller, self._adding, self._striking = controller, add, strike
        self.faces = Buttons({face: face for face in controller.book.historical_losses})
        self.faces.picked.connect(lambda face: controller.send(add(face)))
        self.typed = Field(f"{name}: counters to add", "Or type them, like 2 x 6-4", stay=True)
        self.typed.entered.connect(self._add)
        self._counters: dict[str, Counter] = {}
        self.recorded = Choice(name)
        self.add = Button("Add", self._add, name=f"{name}: add")
        self.strike = Button("Strike one out", self._strike, tone="event", role="flat")
        self.recorded.picked.connect(self._offer_to_strike)
        hint = Text("Recorded so far. Tap one to correct it.", "muted")
        self._so_far = holding(column(hint, row((self.recorded, 1), column(self.strike, None)), gap=4))
        self.setLayout(column(self.faces, row((self.typed, 1), self.add, gap=6), self._so_far, gap=8))

    def _add(self) -> None:
        if self.typed.text().strip():
            if self._controller.send(self._adding(self.typed.text())):
                self.typed.clear()
            # The next entry or the correction follows, and its letters must not be taken for the game's keys.
            self.typed.setFocus()

    def type_digit(self, digit: str) -> None:
        if self.isVisible():
            self.typed.setFocus()
            self.typed.deselect()
            self.typed.insert(digit)

    def _offer_to_strike(self) -> None:
        self.strike.setVisible(self.recorded.value in self._counters)
        self.strike.setAccessibleName(f"Strike one out: {self.recorded.value}")

    def _strike(self) -> None:
        self._controller.send(self._striking(self._counters[self.recorded.value]))

    def put(self, counters: Sequence[Counter]) -> None:
        tally = dyle_sentences.tallied(counters)
        self._counters = {str(counter): counter for counter in tally}
        self.recorded.set_items({str(counter): text for counter, text in tally.items()}, 24)
        self._so_far.setVisible(bool(tally))
        self._offer_to_strike()


class GarrisonPanel(TabPage):
    def __init__(self, controller: DyleController, open_sketch: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self.total, self.about = Text(role="title"), Text()
        self.counters = CounterList(controller, "Garrison", SendToParis, StrikeFromGarrison)
        sketch = Button("Sketch the position", open_sketch)
        self.correct = Button("", self._correct, role="flat")
        body = column(self.total, self.about, self.counters, Flow(sketch, self.correct), None, gap=10)
        self.setLayout(column(Scroller(body)))

    def _correct(self) -> None:
        self._controller.send(CorrectCheck(self._controller.state.threatened_on is None))

    def refresh(self, state: DyleState) -> None:
        book = self._controller.book
        threatened, owed = state.threatened_on is not None, still_owed(book, state)
        if threatened:
            self.total.put(f"Garrison: {strength(state.garrison)} of {book.garrison}{'' if owed else ', complete'}")
            asked = "Tap each counter that goes to Paris. Our ruling: units that are there already count."
            self.about.put(asked if owed else "It stays in Paris to the end (case F).")
        else:
            self.total.put("The Paris check is waiting" if state.check_due else "Paris has not been threatened")
            self.about.put("The app asks whether Paris is threatened after each German mechanized movement (case F).")
        restyle(self.total, "tone", "event" if owed else "" if state.check_due else "go")
        self.counters.setVisible(threatened)
        self.counters.put(state.garrison)
        self.correct.put("Correct to “not threatened”" if threatened else "Correct to “threatened”")


class LossesPanel(TabPage):
    def __init__(self, controller: DyleController) -> None:
        super().__init__()
        self.counters, self.summary = CounterList(controller, "Losses", RecordLosses, StrikeLoss), Text()
        ask = Text("Tap each French counter that is lost", "strong")
        others = Text("For another army, type its name too: 4-4 BEF, or Belgian, Dutch or German.", "muted")
        self.setLayout(column(Scroller(column(ask, self.counters, self.summary, others, None, gap=10))))

    def refresh(self, state: DyleState) -> None:
        self.counters.put(state.losses)
        self.summary.put("\n".join(dyle_sentences.history_text(DyleController.book, state)[:-1]))


class HistoryPanel(TabPage):
    def __init__(self, controller: DyleController) -> None:
        super().__init__()
        self._controller = controller
        self._seen_turn = 0
        self.summary = Text()
        self.turn = Stepper("Turn on which the Channel was reached", 1, 1, MAX_TURN)
        self.reached = Button(
            "Reached", lambda: controller.attempt(lambda: controller.run(ReachChannel(self.turn.value())))
        )
        self.not_yet = Button("Not yet", lambda: controller.send(ReachChannel(None)), role="flat")
        self.chart = ChartView(dyle_sentences.losses_chart(controller.book, controller.state))
        body = column(
            Flow(Text("Channel reached on turn", "strong", wrap=False), self.turn, self.reached, self.not_yet),
            self.chart,
            self.summary,
            Text("Our ruling: history is a yardstick, and no victory condition.", "muted"),
            None,
            gap=6,
        )
        self.setLayout(column(Scroller(body)))

    def refresh(self, state: DyleState) -> None:
        book = self._controller.book
        if (turn := state.channel_turn or state.turn) != self._seen_turn:
            self._seen_turn = turn
            self.turn.put(turn)
        self.not_yet.setVisible(state.channel_turn is not None)
        self.summary.put("\n".join(dyle_sentences.history_text(book, state)))
        self.chart.put(dyle_sentences.losses_chart(book, state))
