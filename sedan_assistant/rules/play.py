"""How a command is run: it gives outcomes, says what it still needs, or refuses."""

from collections.abc import Callable

from attrs import evolve

from sedan_assistant.journal import Outcome
from sedan_assistant.records import frozen
from sedan_assistant.rules.cards import DECKS
from sedan_assistant.rules.chance import Answer, Chance, Need, NeedValues
from sedan_assistant.rules.dice import Dice, parse_dice
from sedan_assistant.rules.outcomes import BattleStarted, Counted, TaskOpened
from sedan_assistant.rules.state import State, Task
from sedan_assistant.rules.tables import Tables


class Play:
    """What a rule works with while one command runs."""

    def __init__(self, tables: Tables, state: State, chance: Chance) -> None:
        self.tables, self.book, self.state, self.chance = tables, tables.book, state, chance
        self.outcomes: list[Outcome[State]] = []

    def record(self, outcome: Outcome[State]) -> None:
        self.state = outcome.apply(self.state)
        self.outcomes.append(outcome)

    def master_dice(self, *keys: str) -> list[Dice]:
        if missing := [key for key in keys if not self.tables.value(key)]:
            raise NeedValues(missing)
        return [parse_dice(self.tables.value(key)) for key in keys]

    def now_or_later(self, task: Task, rule: Callable[["Play", Task], None]) -> None:
        """A draw never waits: what its card still needs is left as an open task."""
        try:
            rule(self, task)
        except Need:
            self.record(TaskOpened(task))


class Command:
    __slots__ = ()

    @property
    def slot(self) -> str:
        """A waiting command is replaced by the next one with the same slot."""
        return type(self).__name__

    def run(self, play: Play) -> None:
        raise NotImplementedError


@frozen
class Attempt:
    """A command, with the faces and cards that the table has given for it so far."""

    command: Command
    answers: tuple[Answer, ...] = ()


@frozen
class Waiting:
    attempt: Attempt
    need: Need


def start_battle(tables: Tables, seed: int) -> BattleStarted:
    options = {key: next(iter(option.choices)) for key, option in tables.book.options.items()}
    return BattleStarted(seed, options, {name: tables.deck(name) for name in DECKS})


def run(tables: Tables, state: State, attempt: Attempt, by_app: bool = False) -> tuple[Outcome[State], ...] | Waiting:
    """With `by_app` the app gives whatever the table has not."""
    chance = Chance(
        state.seed,
        state.counts,
        attempt.answers,
        real_dice=state.options["dice"] == "table" and not by_app,
        real_cards=state.options["cards"] == "table" and not by_app,
    )
    play = Play(tables, state, chance)
    try:
        attempt.command.run(play)
    except Need as need:
        # Answers to questions that are no longer asked would never be reached.
        return Waiting(evolve(attempt, answers=attempt.answers[: chance.used]), need.with_traceback(None))
    if chance.advanced:
        play.outcomes.append(Counted(chance.advanced))
    return tuple(play.outcomes)
