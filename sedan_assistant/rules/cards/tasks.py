"""Open tasks: what a card left to be done."""

from typing import assert_never

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.outcomes import TaskClosed
from sedan_assistant.rules.battle.play import Command, Play, RemovesALine
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.random_events import cut_lines, leave_reminder
from sedan_assistant.rules.cards.sabotage import sabotage
from sedan_assistant.rules.cards.support import roll_aircraft


def resolve(play: Play, task: Task, order: tuple[int, ...] = ()) -> None:
    match task.kind:
        case TaskKind.AIRCRAFT:
            roll_aircraft(play, task)
        case TaskKind.LINES:
            cut_lines(play, task)
        case TaskKind.REMINDER:
            leave_reminder(play, task)
        case TaskKind.SABOTAGE:
            sabotage(play, task, order)
        case TaskKind.SCARE:
            raise Refusal("Say which units take the Panzer Scare first.")
        case TaskKind.STRIKE | TaskKind.ASSAULT:
            raise Refusal("Aim that attack first.")
        case _:
            assert_never(task.kind)


@frozen(slots=False, eq=False, repr=False)
class ResolveTask(Command):
    task: int
    # Sabotage: the stands in the French player's order.
    order: tuple[int, ...] = ()
    # For cut lines: the referee's word on whether the French have rolled, which overrides the log.
    french_rolled: bool | None = None

    @property
    def slot(self) -> str:
        return f"task {self.task}"

    @property
    def names(self) -> tuple[int, ...]:
        return self.order

    def answers(self, task: Task) -> bool:
        return task.id == self.task

    def subject(self, state: State) -> Task:
        return state.task(self.task)

    def run(self, play: Play) -> None:
        task = play.state.task(self.task)
        if self.french_rolled is not None:
            task = evolve(task, french_rolled=self.french_rolled)
        play.record(TaskClosed(task))
        resolve(play, task, self.order)


@frozen(slots=False, eq=False, repr=False)
class SkipTask(RemovesALine):
    task: int
    # Further tasks that the same tap drops.
    others: tuple[int, ...] = ()

    def run(self, play: Play) -> None:
        for each in (self.task, *self.others):
            play.record(TaskClosed(play.state.task(each), skipped=True))
