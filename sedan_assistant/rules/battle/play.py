"""What a rule works with, and what a command is."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, cast

from sedan_assistant.journal import Action, Outcome
from sedan_assistant.rules.battle.chance import Chance, NeedDie, Unanswered
from sedan_assistant.rules.battle.outcomes import TaskClosed, TaskOpened
from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.battle.state import State, Task
from sedan_assistant.rules.pieces import Dice, Roll, parse_dice
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.value import Value

# The standing actions, oldest first.
Past = Sequence[Action[State]]
R = TypeVar("R", bound=Rolled)


class Play:
    def __init__(self, tables: Tables, state: State, chance: Chance, past: Past = (), free_id: int = 1) -> None:
        self.tables, self.book, self.state, self.chance, self.past = tables, tables.book, state, chance, past
        self.outcomes: list[Outcome[State]] = []
        self._free_id = free_id
        # The id and the turn that the command's roll takes. A begun roll or a correction has earlier ones.
        self.place, self.turn = self.new_id(), state.turn
        self.terms: Rolled | None = None

    def new_id(self) -> int:
        self._free_id += 1
        return self._free_id - 1

    def record(self, outcome: Outcome[State]) -> None:
        self.state = outcome.apply(self.state)
        self.outcomes.append(outcome)

    def fix(self, terms: Callable[[], R]) -> R:
        """Returns the roll's terms: who rolls what, at what, with which modifiers. They are worked out only once."""
        self.terms = self.terms or terms()
        return cast(R, self.terms)

    def roll_for(self, stand: int, stream: str, dice: Dice, purpose: str, by_total: bool = False) -> Roll:
        """Rolls a stand's test. The app rolls for a hidden stand even with real dice, so that nobody hears of it."""
        if (found := self.state.find_stand(stand)) and found.is_hidden:
            return self.chance.by_app(stream, dice)
        return self.chance.roll(stream, dice, purpose, stand, by_total)

    def master_dice(self, key: str) -> Dice:
        if not (text := self.tables.value(key)):
            raise Unanswered(NeedDie("values", key))
        return parse_dice(text)

    def close_tasks(self, command: "Command") -> None:
        for task in filter(command.answers, self.state.tasks):
            self.record(TaskClosed(task))

    def now_or_later(self, task: Task, rule: Callable[["Play", Task], None]) -> None:
        """Runs `rule` now, or opens `task` if the rule lacks an answer, so that a draw never waits."""
        try:
            rule(self, task)
        except Unanswered:
            self.record(TaskOpened(task))


class Command(Value):
    @property
    def belongs_to_turn(self) -> bool:
        """Whether the same roll in a later turn is another roll."""
        return False

    @property
    def slot(self) -> Hashable:
        """Returns the command's slot. A begun roll is replaced by the next command that has the same slot."""
        return type(self).__name__

    @property
    def repeat_key(self) -> Hashable:
        """Returns a key by which a repeat a moment later is seen as a double press. None lets every repeat count."""
        return None

    @property
    def names(self) -> Sequence[int]:
        """The ids of the stands that the command's roll is about."""
        return ()

    def answers(self, task: Task) -> bool:
        return False

    def subject(self, state: State) -> object:
        """Returns the task, card or fact that the command's roll is for, or raises Refusal if that has gone."""
        return None

    def run(self, play: Play) -> None:
        raise NotImplementedError


class CountsOnce(Command):
    """A draw, a roll or the like, which a double press must not do twice."""

    @property
    def repeat_key(self) -> Hashable:
        return self


class RemovesALine(Command):
    """A command that takes a line off a list. The next line moves up, and a double click would take that too."""

    @property
    def repeat_key(self) -> Hashable:
        return type(self).__name__
