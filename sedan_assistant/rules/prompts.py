"""What the referee is being asked: open tasks, and commands that wait for the table."""

from collections.abc import Sequence

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.chance import Need
from sedan_assistant.rules.play import Attempt, Waiting, run
from sedan_assistant.rules.state import State, Task
from sedan_assistant.rules.tables import Tables
from sedan_assistant.rules.tasks import ResolveTask


@frozen
class Prompt:
    attempt: Attempt
    task: Task | None = None
    # False for a task that the referee has not begun.
    begun: bool = True

    @property
    def slot(self) -> str:
        return self.attempt.command.slot


def need_of(tables: Tables, state: State, attempt: Attempt) -> Need | None:
    """None where the app could finish it now."""
    result = run(tables, state, attempt)
    return result.need if isinstance(result, Waiting) else None


def still_possible(tables: Tables, state: State, attempt: Attempt) -> bool:
    try:
        run(tables, state, attempt)
    except Refusal:
        return False
    return True


def prompts(tables: Tables, state: State, attempts: Sequence[Attempt]) -> list[Prompt]:
    """What the referee asked for last comes first; tasks follow in the order that they arose."""
    by_task = {a.command.task: a for a in attempts if isinstance(a.command, ResolveTask)}
    asked = [
        Prompt(attempt)
        for attempt in reversed(attempts)
        if not isinstance(attempt.command, ResolveTask) and still_possible(tables, state, attempt)
    ]
    return asked + [
        Prompt(by_task.get(task.id) or Attempt(ResolveTask(task.id)), task, task.id in by_task) for task in state.tasks
    ]
