from functools import partial

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from sedan_assistant.dyle.commands import DyleCommand, EndGame, NextPhase, NextTurn
from sedan_assistant.dyle.counters import still_owed
from sedan_assistant.dyle.guide import played_out, points_now
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports.dyle_sentences import dates, turn_text
from sedan_assistant.reports.log import log_line
from sedan_assistant.session.base import Session
from sedan_assistant.session.update import Update
from sedan_assistant.ui import menus
from sedan_assistant.ui.dyle.controller import DyleController
from sedan_assistant.ui.dyle.ending import EndDialog
from sedan_assistant.ui.dyle.guide import GuidePanel, PhaseDialog
from sedan_assistant.ui.dyle.log_panel import LogPanel
from sedan_assistant.ui.dyle.may_move import MayMovePanel
from sedan_assistant.ui.dyle.sketch import SketchDialog
from sedan_assistant.ui.dyle.tabs import TabPage, Tabs
from sedan_assistant.ui.dyle.tallies import CounterList, GarrisonPanel, HistoryPanel, LossesPanel
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.host import Launcher
from sedan_assistant.ui.keyboard import character_of
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Notice, Text, add, column, holding, restyle, row, tooltip
from sedan_assistant.views.commands import Redo, Undo

# The widths that have room for the guide beside the tabs, and for Undo.
_SIDE_BY_SIDE, _WITH_UNDO = 960, 840
# From this height, the guide is in larger type.
_ROOMY = 900


class DyleWindow(GameWindow[DyleController]):
    KIND = "dyle"
    SIZE = (1240, 700)

    def __init__(self, app: Launcher, session: Session[DyleState, DyleCommand]) -> None:
        controller = DyleController(session, app.clock)
        super().__init__(app, controller)
        self._before, self._wide = controller.state, True
        self.notice, self.guide, self.log = Notice(), GuidePanel(self), LogPanel(controller)
        self.prompt, self.garrison = self.guide.prompt, Text(role="bold", tone="event")
        self._may_move, self._history = MayMovePanel(controller), HistoryPanel(controller)
        self._paris, self._losses = GarrisonPanel(controller, self._open_sketch), LossesPanel(controller)
        # This page holds the guide while the window is narrow.
        self._guide_tab, self._in_tab = TabPage(), column()
        self._guide_tab.setLayout(self._in_tab)
        self._titles = {
            self._may_move: "May it move?",
            self._paris: "Paris",
            self._losses: "Losses",
            self._history: "History",
            self.log: "Log",
            self._guide_tab: "Turn guide",
        }
        # The guide comes first in the row, and last among the keys, which are the same at every width.
        self.tabs = Tabs(controller, {self._guide_tab: "Turn guide"} | self._titles)
        self.tabs.turn_to(self._may_move)
        self.tabs.offer(self._guide_tab, False)
        self._add_menus()
        self._beside = column(self.guide, margin=16)
        self._card = holding(column(self.guide.band, (self._beside, 1), gap=0), "panel")
        # The card must not keep the window from growing too narrow for it.
        self._card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.latest = Text(role="muted", limit=110)
        note = Button("Add a note", self.start_note, role="flat")
        self._foot = holding(row((self.latest, 1), note, self.saved))
        panels = row((self._card, 1), (self.tabs, 1), gap=10)
        body = holding(column(self._top_bar(), self.garrison, (panels, 1), self.notice, self._foot, gap=6))
        body.setContentsMargins(10, 2, 10, 6)
        self.lay_out(body, body)

    def _top_bar(self) -> QLayout:
        send = self.controller.send
        self.turn, self.date, self.phase = Text(role="turn", wrap=False), Text(role="muted"), Text(role="bold")
        self.undo = Button("Undo", partial(send, Undo()), role="flat")
        self.redo = Button("Redo", partial(send, Redo()), role="flat")
        self.next_turn = Button("Next turn", partial(self._go_on, NextTurn()), rolls=True)
        self.next_phase = Button("Next phase", partial(self._go_on, NextPhase()), tone="go", rolls=True)
        self.next_turn.setToolTip(tooltip("Next turn (T)"))
        self.next_phase.setToolTip(tooltip("Next phase (N)"))
        # Redo comes and goes on the far side of Undo, so that Undo stays under the pointer.
        return row(
            self.turn, (self.date, 1), (self.phase, 1), self.redo, self.undo, self.next_turn, self.next_phase, gap=12
        )

    def _add_menus(self) -> None:
        game, play, edit, view = map(self.menu, ("&Game", "&Play", "&Edit", "&View"))
        menus.add_game_items(self, game)
        self.add_quit_item(game)
        self.play_actions = [
            add(play, "&Next phase", partial(self._go_on, NextPhase()), "N"),
            add(play, "Next &turn", partial(self._go_on, NextTurn()), "T"),
        ]
        add(play, "Paris &is threatened", partial(self.prompt.answer, True), "Y")
        add(play, "Paris is n&ot threatened", partial(self.prompt.answer, False), "O")
        add(play, "&Sketch the position…", self._open_sketch, "S")
        play.addSeparator()
        add(play, "&End the game…", self._open_ending, "E")
        self.take_up = add(play, "Take the game &up again", partial(self.controller.send, EndGame(None)))
        play.addSeparator()
        for number, (page, title) in enumerate(self._titles.items(), 1):
            add(play, title, partial(self.turn_to, page), f"Ctrl+{number}")
        self.add_undo_items(edit)
        add(edit, "Set the &turn and phase…", lambda: self.dialog(PhaseDialog).present())
        menus.add_view_items(self, view)
        menus.add_help_items(self, self.menu("&Help"))

    def _go_on(self, command: NextPhase | NextTurn) -> None:
        book, before = self.controller.book, self.controller.state
        if not self.controller.send(command):
            return
        # N enters the last phase, which is still to be played. T passes over it.
        if played_out(book, self.controller.state if isinstance(command, NextTurn) else before):
            offer = f"Turn {before.turn} was the last. End the game to name the result."
            self.notice.say(offer, ("End the game…", self._open_ending))

    def _open_ending(self) -> None:
        self.dialog(EndDialog).present()

    def _open_sketch(self) -> None:
        self.dialog(SketchDialog).present()

    def refresh(self, update: Update[DyleState]) -> None:
        book, state, before = self.controller.book, update.state, self._before
        self._before = state
        if state.threatened_on is not None and before.threatened_on is None:
            self.turn_to(self._paris)
        elif (state.turn, state.phase, state.result) != (before.turn, before.phase, before.result):
            self.turn_to(self._guide_tab)
        self.turn.put(f"Turn {state.turn}")
        length = f"of {book.turns}" if state.turn <= book.turns else f"past the usual {book.turns}"
        self.date.put(f"{length}  ·  {dates(book, state.turn)}")
        self.take_up.setEnabled(state.result is not None)
        for button in (self.next_phase, self.next_turn):
            button.setVisible(state.result is None)
        # While the Paris check waits, its answer is the next step.
        restyle(self.next_phase, "tone", "go" if state.check_due is None else "")
        self.undo.put(f"Undo {update.undoes}".strip(), 22)
        line = log_line(self.controller.journal.actions[-1])
        self.latest.put(f"Undone: {line.text}" if line.undone else line.text)
        owed = still_owed(book, state)
        sent = f"The Paris garrison has {book.garrison - owed} of {book.garrison} strength points"
        due = " this turn" if state.threatened_on == state.turn else f", overdue since turn {state.threatened_on}"
        self.garrison.offer(f"{sent}: {owed} more must go there{due}." if owed else "")
        self.guide.refresh(state)
        self.phase.put(self.guide.phase.text())
        self.tabs.shown.refresh(state)
        self._reflow()
        super().refresh(update)

    def question(self) -> list[str]:
        turn = turn_text(self.controller.book, self.controller.state.turn)
        return [turn, self.prompt.spoken(), *self.guide.spoken()]

    def start_note(self) -> None:
        self.turn_to(self.log)
        self.log.note.setFocus()

    def first_stop(self) -> QWidget:
        return self.tabs.bar

    def turn_to(self, page: TabPage) -> None:
        if page is not self._guide_tab or not self._wide:
            self.tabs.turn_to(page)

    def _reflow(self) -> None:
        """Fits the layout to the width. A narrow window shows one panel at a time, with the guide as a tab."""
        update, wide = self.controller.current(), self.width() >= px(_SIDE_BY_SIDE)
        # The Edit menu has these too.
        self.undo.setVisible(bool(update.undoes) and self.width() >= px(_WITH_UNDO))
        self.redo.setVisible(update.can_redo and self.width() >= px(_WITH_UNDO))
        for each in (self._card, self._foot, self.date):
            each.setVisible(wide)
        self.phase.setVisible(not wide)
        self.guide.enlarge(wide and self.height() >= px(_ROOMY))
        if wide != self._wide:
            self._wide = wide
            (self._beside if wide else self._in_tab).addWidget(self.guide)
            self.tabs.offer(self._guide_tab, True)
            if not wide or self.tabs.shown is self._guide_tab:
                self.tabs.turn_to(self._may_move if wide else self._guide_tab)
            self.tabs.offer(self._guide_tab, not wide)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reflow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (typed := character_of(event)).isdecimal() and not event.isAutoRepeat():
            if counters := self.tabs.shown.findChild(CounterList):
                counters.type_digit(typed)
        else:
            super().keyPressEvent(event)

    def topic(self) -> str:
        points = points_now(self.controller.book, self.controller.state)
        cases = {self._paris: "F", self._losses: "G", self._history: "G"}
        by_tab = "F" if self.controller.state.check_due else cases.get(self.tabs.shown)
        return by_tab or (points[0].case if points else "turn")
