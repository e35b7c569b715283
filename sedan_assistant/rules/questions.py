"""The one list of all that a battle still waits for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from attrs import evolve, frozen

from sedan_assistant.journal import Journal
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import AttackRolled, asks_for_result
from sedan_assistant.rules.battle.chance import Need, Wanted
from sedan_assistant.rules.battle.outcomes import Dropped, TaskClosed
from sedan_assistant.rules.battle.play import Play, RemovesALine
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.running import Attempt, Waiting, run
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.model import Tables


class Question(NamedTuple):
    id: str
    turn: int
    # The begun roll, or else a command that would answer the question.
    attempt: Attempt
    task: Task | None = None
    # None if the app could finish the roll now, and for any roll until `with_need` has tried it.
    need: Need | None = None

    @property
    def begun(self) -> bool:
        return self.attempt.id > 0

    @property
    def is_roll(self) -> bool:
        """Whether the question is for dice or a card, or for the stands that are to roll."""
        return self.need not in (Wanted.TARGETS, Wanted.ASSAULT, Wanted.RESULT)


def is_open(journal: Journal[State], begun: Attempt) -> bool:
    """Whether a begun roll is still asked for. While its basis is undone or gone it is only kept, for Undo and Redo."""
    state = journal.state
    with suppress(Refusal):
        begun.command.subject(state)
        there = begun.stands <= {stand.id for stand in (*state.stands, *state.removed)}
        return there and not journal.actions[begun.rests_on].undone and begun.id not in state.dropped
    return False


def questions(journal: Journal[State], begun: Sequence[Attempt]) -> list[Question]:
    """Returns the open questions, oldest first. It needs no tables, so a report can call it."""
    state, found = journal.state, list[tuple[int, Question]]()
    tasks = list(state.tasks)
    for attempt in (each for each in begun if is_open(journal, each)):
        task = next(filter(attempt.command.answers, tasks), None)
        tasks = [each for each in tasks if each != task]
        if task and not task.firer:
            found.append((task.id, Question(f"task {task.id}", task.turn, attempt, task)))
        else:
            found.append((attempt.id, Question(f"roll {attempt.id}", attempt.turn, attempt)))
    scare_waits = any(task.kind == TaskKind.SCARE for task in state.tasks)
    found += [(task.id, _of_task(task)) for task in tasks if not (scare_waits and task.kind == TaskKind.ASSAULT)]
    found += _results_wanted(state)
    return [question for _, question in sorted(found, key=lambda each: (each[1].turn, each[0]))]


def _of_task(task: Task) -> Question:
    question = Question(f"task {task.id}", task.turn, Attempt(ResolveTask(task.id)), task)
    match task.kind:
        case TaskKind.AIRCRAFT | TaskKind.LINES | TaskKind.REMINDER:
            return question
        case TaskKind.SABOTAGE | TaskKind.SCARE:
            return question._replace(need=Wanted.STANDS)
        case TaskKind.STRIKE | TaskKind.ASSAULT:
            assert task.firer is not None
            aim = Attack(task.firer, target=task.target, assault=task.kind == TaskKind.ASSAULT)
            return question._replace(attempt=Attempt(aim), need=Wanted.ASSAULT if aim.assault else Wanted.TARGETS)
        case _:
            assert_never(task.kind)


def _results_wanted(state: State) -> Iterator[tuple[int, Question]]:
    for attack in state.unsettled:
        assert isinstance(attack, AttackRolled)
        for place, shot in enumerate(attack.shots):
            if asks_for_result(state, attack, shot):
                attempt = Attempt(SetResult(attack.id, Result(), place, shot.target), terms=attack)
                yield attack.id, Question(f"result {attack.id} {place}", attack.turn, attempt, need=Wanted.RESULT)


def with_need(tables: Tables, journal: Journal[State], question: Question, free: int) -> Question:
    """Tries a roll, to learn what it needs next. A begun roll gets its terms here, if it could not have them before."""
    if question.need is None:
        with suppress(Refusal):
            if isinstance(result := run(tables, journal, question.attempt, free), Waiting):
                terms = result.attempt.terms if question.begun else None
                return question._replace(attempt=evolve(question.attempt, terms=terms), need=result.need)
    return question


@frozen(slots=False, eq=False, repr=False)
class NoEffect(RemovesALine):
    """Says that none of these shots, which have no result, had any effect."""

    shots: tuple[SetResult, ...]

    def run(self, play: Play) -> None:
        for each in self.shots:
            if each.shot(play.state).result is None:
                each.run(play)


def dropping(state: State, every: Sequence[Question]) -> list[TaskClosed | Dropped]:
    rolls = tuple(each.attempt.id for each in every if each.begun)
    attacks = tuple(each.id for each in state.unsettled)
    return [*map(TaskClosed, state.tasks), *([Dropped(rolls, attacks)] if rolls or attacks else [])]
