"""The turn guide: the phase, what applies in it, and the Paris check."""

from PySide6.QtWidgets import QFrame

from sedan_assistant.dyle.commands import AnswerCheck, GoTo
from sedan_assistant.dyle.guide import Point, points_now
from sedan_assistant.dyle.state import GERMAN_MECHANIZED, SET_UP, DyleState
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.reports.dyle_sentences import ending_text, history_text
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.sketch import SketchDialog
from sedan_assistant.ui.dyle.tabs import TabPage
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, Choice, Flow, Scroller, Stepper, Text, column, holding, restyle, row
from sedan_assistant.ui.widgets.speech import sentences

_KINDS = {
    "duty": ("Duty", "event"),
    "limit": ("Limit", "french"),
    "option": ("Allowed", "go"),
    "advice": ("Advice, not a rule", "german"),
}


class PointView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.kind, self.text, self.ruling = Text(role="heading"), Text(role="body"), Text(role="muted")
        self.setLayout(column(self.kind, self.text, self.ruling, gap=1))

    def put(self, point: Point) -> None:
        label, tone = _KINDS[point.kind]
        source = point.source or f"case {point.case}"
        self.kind.put(f"{label}{'' if point.printed else ', by our ruling'}  ·  {source}")
        restyle(self.kind, "tone", tone)
        self.text.put(point.text)
        self.ruling.offer(point.ruling and f"Our ruling: {point.ruling}")


class GuidePanel(TabPage):
    """The turn guide. The window lays out the band that names the phase, since a narrow window has no room for it."""

    def __init__(self, host: AnyHost) -> None:
        super().__init__()
        self._controller = host.controller
        self.phase, self.step = Text(role="title"), Text(wrap=False)
        self.band = holding(row((self.phase, 1), self.step), "band")
        self.band.setContentsMargins(16, 8, 16, 8)
        self.prompt, self.about = ParisPrompt(host), Text(role="body")
        self.points: list[PointView] = []
        self._list, self._moment = column(gap=14), (0, 0)
        self._scroller = Scroller(column(self.prompt, self.about, self._list, None, gap=12))
        self.setLayout(column(self._scroller))

    def refresh(self, state: DyleState) -> None:
        book = DyleController.book
        self.prompt.refresh(state)
        side = "german" if state.phase <= GERMAN_MECHANIZED else "french"
        restyle(self.band, "tone", side if state.result is None and state.phase != SET_UP else "")
        if self._moment != (state.turn, state.phase):
            self._moment = (state.turn, state.phase)
            self._scroller.verticalScrollBar().setValue(0)
        points = points_now(book, state) if state.result is None else []
        if state.result is not None:
            self.phase.put("The game has ended")
            self.step.put("")
            sharing = "The Game menu has the report. To play on, choose Play, Take the game up again."
            self.about.offer("\n\n".join([ending_text(book, state), "\n".join(history_text(book, state)), sharing]))
        else:
            self.phase.put(book.phase_name(state.phase))
            self.step.put(f"Phase {state.phase + 1} of {len(book.phases)}" if state.phase >= 0 else "Before turn 1")
            nothing = "" if points else "The variant adds nothing to this phase. Play it by the main rules."
            self.about.offer(book.about if state.phase == SET_UP else nothing)
        while len(self.points) < len(points):
            self.points.append(PointView())
            self._list.addWidget(self.points[-1])
        for index, view in enumerate(self.points):
            view.setVisible(index < len(points))
            if index < len(points):
                view.put(points[index])

    def enlarge(self, roomy: bool) -> None:
        restyle(self.phase, "role", "turn" if roomy else "title")
        for text in (self.about, *(view.text for view in self.points)):
            restyle(text, "role", "large body" if roomy else "body")

    def spoken(self) -> list[str]:
        """Returns the guide's points for a screen reader. The phase and the game's end are spoken from the log."""
        book, state = DyleController.book, self._controller.state
        points = points_now(book, state) if state.result is None else []
        return [f"{_KINDS[point.kind][0]}: {point.text}" for point in points]


class ParisPrompt(QFrame):
    def __init__(self, host: AnyHost) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._controller = host.controller
        self.title, self.ask, self.rulings = Text(role="title"), Text(), Text()
        self.yes = Button("Yes, threatened", lambda: self.answer(True), tone="event", name="Yes, Paris is threatened")
        self.no = Button("No", lambda: self.answer(False), tone="go", name="No, Paris is not threatened")
        sketch = Button("Sketch the position", lambda: host.dialog(SketchDialog).present(), role="flat")
        self.setLayout(column(self.title, self.ask, Flow(self.yes, self.no, sketch), self.rulings, margin=12, gap=6))

    def answer(self, threatened: bool) -> None:
        self._controller.send(AnswerCheck(threatened))

    def spoken(self) -> str:
        asked = sentences(self.title.text(), self.ask.text(), self.rulings.text(), "Yes (Y)", "No (O)")
        return "" if self.isHidden() else asked

    def refresh(self, state: DyleState) -> None:
        turn, reach = state.check_due, DyleController.book.reach
        self.title.put(f"Paris check, turn {turn}")
        self.ask.put(
            f"Does a line of at most {reach} hexes, clear of Allied units and their zones of control, "
            "run from a German Mechanized unit to Paris? (Case F)"
        )
        inside = "So does one in Paris" if state.unit_in_paris_blocks else "One in Paris is ignored"
        self.rulings.put(
            "Our rulings: the line may bend. Count Paris, but not the German unit's own hex, which may be in a zone. "
            f"An Allied unit next to Paris closes every line. {inside}. To change that, sketch the position."
        )
        self.setVisible(turn is not None)


class PhaseDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Set the turn and phase", (640, 420))
        book = DyleController.book
        self.turn = Stepper("Turn", 1, 1, MAX_TURN)
        self.phase = Choice("Phase", {str(n): book.phase_name(n) for n in range(SET_UP, len(book.phases))})
        self.go = Button("Go there", self._go, tone="go")
        self.turn.field.entered.connect(self._go)
        self.lay_out(column(self.title(), row(Text("Turn", wrap=False), self.turn, None), self.phase, None), self.go)

    def refresh(self) -> None:
        self.show_change(self.turn.put, self.controller.state.turn)
        self.show_change(self.phase.choose, str(self.controller.state.phase))

    def _go(self) -> None:
        if self.notice.attempt(lambda: self.controller.run(GoTo(self.turn.value(), int(self.phase.value)))):
            self.close()
