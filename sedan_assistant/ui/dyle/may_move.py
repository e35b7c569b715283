"""A dialog that works out whether an Allied unit may move."""

from PySide6.QtCore import QTimer

from sedan_assistant.dyle import guide
from sedan_assistant.dyle.state import ALLIED_MECHANIZED, DyleState
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.tabs import TabPage
from sedan_assistant.ui.widgets import Choice, Scroller, Text, column, holding
from sedan_assistant.ui.widgets.speech import announce


class MayMovePanel(TabPage):
    def __init__(self, controller: DyleController) -> None:
        super().__init__()
        self._controller = controller
        self._turn = 0
        self.ask, self.where = Text(role="strong"), Text("Where is it?", "strong")
        self.unit, self.place = Choice("Which unit"), Choice("Where it is")
        self.answer, self.reason = Text(role="title"), Text()
        self._verdict = holding(column(self.answer, self.reason, margin=14, gap=4), "box")
        body = column(self.ask, self.unit, self.where, self.place, self._verdict, None, gap=10)
        self._scroller = Scroller(body)
        self.setLayout(column(self._scroller))
        self.unit.picked.connect(self._unit_picked)
        self.place.picked.connect(self._picked)

    def _unit_picked(self) -> None:
        self.place.choose("")
        self._picked()

    def _picked(self) -> None:
        self.refresh(self._controller.state)
        if self.answer.text():
            announce(self, f"{self.answer.text()}. {self.reason.text()}")
        # The scroll bar knows its length only once the answer has been laid out.
        QTimer.singleShot(0, self, lambda: self._scroller.reveal(self._verdict if self.answer.text() else self.place))

    def refresh(self, state: DyleState) -> None:
        units = guide.unit_choices(state)
        if state.turn != self._turn or self.unit.value not in units:
            self._turn = state.turn
            self.unit.choose("")
            self.place.choose("")
        self.ask.put(f"Which Allied unit, on turn {state.turn}?" if units else f"Allied units on turn {state.turn}")
        self.unit.set_items(units)
        self.unit.setVisible(bool(units))
        places = guide.place_choices(state.turn, self.unit.value)
        self.place.set_items(places, 60)
        self.where.setVisible(bool(places))
        self.place.setVisible(bool(places))
        settled = not units or (bool(self.unit.value) and (not places or self.place.value in places))
        verdicts = self._controller.book.verdicts
        verdict = verdicts[guide.may_move(state.turn, frozenset({self.unit.value, self.place.value}))]
        reason, case = verdict.reason, verdict.case and f" (case {verdict.case})"
        if not units and state.phase == ALLIED_MECHANIZED:
            reason += f"\n\n{verdicts['slow'].reason}"
        if not units and state.threatened_on is not None:
            reason += "\n\nThe Paris garrison is not free: it goes there and stays."
        self.answer.put(verdict.answer + case if settled else "")
        self.reason.put(reason if settled else "")
        self._verdict.setVisible(settled)
