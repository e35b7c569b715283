"""The queue of prompts. It blocks nothing, and takes the keyboard only when the referee has asked for it."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sedan_assistant.reports import sentences
from sedan_assistant.reports.situation import prompt_reason, prompt_title
from sedan_assistant.rules.chance import NeedCard, NeedFace, NeedValues
from sedan_assistant.rules.outcomes import TaskOpened
from sedan_assistant.rules.prompts import Prompt
from sedan_assistant.rules.rolls import Sabotaged, Test
from sedan_assistant.rules.state import State, Task, TaskKind
from sedan_assistant.rules.tasks import ResolveTask, SkipTask
from sedan_assistant.session.commands import Back, LetApp
from sedan_assistant.session.update import Update
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.panels.questions import CardQuestion, FaceQuestion, Question, ValuesQuestion
from sedan_assistant.ui.panels.sabotage import SabotageQuestion
from sedan_assistant.ui.widgets.buttons import Button, Toggle, guard_of
from sedan_assistant.ui.widgets.layout import Scroller, column, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text
from sedan_assistant.ui.widgets.unit_rolls import UnitRolls

W = TypeVar("W", bound=QWidget)


class ToDoPanel(Page):
    # The referee has read a result or a summary.
    read = Signal()
    scare_wanted = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller = controller
        self._parts: dict[object, Any] = {}
        self._page: object = None
        self.prompt: Prompt | None = None
        self.question: QWidget | None = None
        # What is on show: the prompt with this slot, unless there is a result or a summary to read.
        self.slot = ""
        self.result: Sabotaged | None = None
        self.summary = ""
        self.title, self.reason = Text(role="title", limit=60), Text(limit=3000)
        self.next = Button("Next", self._next, name="Show the next open task")
        self.rolled = Toggle("The French had rolled their Cpts already", self._rolled_changed)
        self.main = Button("Roll", self._go, tone="go", rolls=True)
        self.back = Button("Back", self._back)
        self.by_app = Button("Let the app do it", self._by_app, rolls=True)
        self.skip = Button("Skip", self._skip, name="Skip this task")
        self.done = Button("Carry on", self._done, tone="go")
        self._body = column(self.reason, self.rolled)
        self._body.addStretch(0)
        footer = row((self.main, 1), (self.done, 1), self.back, self.by_app, self.skip, gap=6)
        self.setLayout(column(row((self.title, 1), self.next), (Scroller(self._body), 1), footer, gap=6))

    def part(self, make: Callable[..., W]) -> W:
        if make not in self._parts:
            self._parts[make] = make() if make is UnitRolls else make(self._controller)
            self._body.insertWidget(2, self._parts[make], 0 if make is UnitRolls else 1)
        part: W = self._parts[make]
        self.question = part
        return part

    def type_digit(self, digit: str) -> None:
        if isinstance(self.question, Question):
            self.question.type_digit(digit)

    def type_d(self) -> None:
        if isinstance(self.question, ValuesQuestion):
            self.question.type_digit("d")

    def is_idle(self) -> bool:
        return not (self.prompt or self.result or self.summary)

    def summarise(self, summary: str) -> None:
        self.summary = summary

    def bring_up(self, prompt_id: str) -> None:
        self.summary, self.result, self.slot = "", None, prompt_id

    def follow(self, update: Update[State], on_show: bool) -> None:
        if update.done or update.asked:
            self.bring_up(update.asked.id if update.asked else self.slot)
        for outcome in update.outcomes:
            if isinstance(outcome, TaskOpened):
                self.offer(outcome.task, on_show)
            elif isinstance(outcome, Sabotaged):
                self.result = outcome

    def offer(self, task: Task, on_show: bool) -> None:
        """A new task comes to the front, unless that would interrupt one that is under way."""
        busy = (
            on_show and self.prompt is not None and (self.prompt.begun or isinstance(self.question, SabotageQuestion))
        )
        if not (busy and any(prompt.id == self.slot for prompt in self._controller.current().prompts)):
            self.slot = ResolveTask(task.id).slot

    def take_keyboard(self) -> None:
        """Only fields that pass the game's keys on are given the focus."""
        if isinstance(self.question, FaceQuestion | ValuesQuestion):
            self.question.type_digit("")

    def refresh(self, update: Update[State]) -> None:
        prompts = update.prompts
        if self.result is not update.state.last(Sabotaged):
            self.result = None
        reading = bool(self.result or self.summary)
        self.prompt = None if reading else next((p for p in prompts if p.id == self.slot), next(iter(prompts), None))
        self.question = None
        shown: set[QWidget] = {self.done} if reading else set()
        if self.prompt:
            self.slot = self.prompt.id
            shown = self._put_prompt(self.prompt)
            self.next.put(f"{prompts.index(self.prompt) + 1} of {len(prompts)}  ▸")
        elif self.result:
            self._put_result(update, self.result)
        else:
            self.title.put("Where the game stood" if self.summary else "Nothing to do")
            self.reason.offer(
                self.summary or "When a card or a real die needs you, it waits here and holds nothing up."
            )
        self.next.setVisible(self.prompt is not None and len(prompts) > 1)
        for widget in (self.rolled, self.main, self.back, self.by_app, self.skip, self.done, *self._parts.values()):
            widget.setVisible(widget in shown or widget is self.question)
        page = (self.prompt and self.slot, self.question)
        if page != self._page and (guard := guard_of(self)):
            guard.page_changed(self)
        self._page = page

    def _put_result(self, update: Update[State], result: Sabotaged) -> None:
        self.title.put(f"{result.victim.name} is immobilised" if result.victim else "Sabotage: no effect")
        self.reason.offer(f"Sabotage: {sentences.sabotage_verdict(result)}")
        lines = [(test.roll, test.name, test.result.value, test.result == Test.FAILS) for test in result.tests]
        self.part(UnitRolls).put(lines, self._controller.animates(update, result))

    def _put_prompt(self, prompt: Prompt) -> set[QWidget]:
        """Returns the controls that it needs."""
        controller, task, attempt = self._controller, prompt.task, prompt.attempt
        self.title.put(prompt_title(prompt))
        self.reason.offer(prompt_reason(controller.tables.book, prompt))
        shown: set[QWidget] = {self.skip} if task else set()
        if task and task.kind == TaskKind.SCARE:
            self.main.put("Go to the Panzer Scare (P)")
            return shown | {self.main}
        if task and task.kind == TaskKind.SABOTAGE and not prompt.begun:
            line = self.part(SabotageQuestion)
            line.refresh()
            self.main.put(line.button_text())
            return shown | {self.main}
        if task and task.kind == TaskKind.LINES and controller.state.options["cut_start"] == "unless_rolled":
            said = getattr(attempt.command, "french_rolled", None)
            self.rolled.setChecked(task.french_rolled if said is None else said)
            shown.add(self.rolled)
        if not task or attempt.answers or task.kind == TaskKind.SABOTAGE:
            self.back.put("Back" if task or attempt.answers else "Cancel")
            shown.add(self.back)
        match need := prompt.need:
            case NeedFace():
                self.part(FaceQuestion).put(attempt, need)
                self.by_app.put("Let the app roll")
            case NeedCard():
                self.part(CardQuestion).put(attempt, need)
                self.by_app.put("Let the app draw")
            case NeedValues():
                self.part(ValuesQuestion).put(attempt, need)
                return shown
            case _:
                self.main.put("Let the app finish it")
                return shown | {self.main}
        return shown | {self.by_app}

    def _go(self) -> None:
        if self.prompt is None:
            return
        task = self.prompt.task
        if task and task.kind == TaskKind.SCARE:
            self.scare_wanted.emit()
        elif task and isinstance(self.question, SabotageQuestion):
            self._controller.send(self.question.command(task.id))
        else:
            self._controller.send(LetApp(self.prompt.id))

    def _by_app(self) -> None:
        if self.prompt:
            self._controller.send(LetApp(self.prompt.id))

    def _back(self) -> None:
        if prompt := self.prompt:
            self._controller.send(Back(prompt.id))

    def _skip(self) -> None:
        if (prompt := self.prompt) and (task := prompt.task):
            self._controller.send(SkipTask(task.id))

    def _rolled_changed(self) -> None:
        if self.prompt and isinstance(command := self.prompt.attempt.command, ResolveTask):
            self._controller.send(evolve(command, french_rolled=self.rolled.isChecked()))

    def _next(self) -> None:
        slots = [prompt.id for prompt in self._controller.current().prompts]
        self.slot = slots[(slots.index(self.slot) + 1) % len(slots)]
        self.refresh(self._controller.current())

    def _done(self) -> None:
        self.result, self.summary = None, ""
        self.refresh(self._controller.current())
        self.read.emit()
