"""Where a battle stands."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic, TypeVar

from attrs import field, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Outline, Reminder, Scenario
from sedan_assistant.rules.pieces import STAND_KINDS, Card, Deck, DeckName, Effect, EffectKind, Kind, Roll, Side, Stand
from sedan_assistant.rules.tables.model import UserTables

R = TypeVar("R", covariant=True)
T = TypeVar("T")


class TaskKind(StrEnum):
    AIRCRAFT = "aircraft"
    LINES = "lines"
    REMINDER = "reminder"
    SABOTAGE = "sabotage"
    SCARE = "scare"


@frozen
class Task:
    """What a card or an assault still needs. It has the id of the draw that left it."""

    id: int
    kind: TaskKind
    turn: int
    french_rolled: bool = False
    card: Card | None = None
    # Whose air strike it is.
    side: Side = Side.GERMAN
    # The assaulted stand, where it is in the roster.
    stand: int = 0


@frozen
class Shown:
    """A deck's last card, with the id of its draw and what it led to."""

    id: int
    card: Card
    turn: int
    # False where a real card was not in the pile, as the app had it.
    expected: bool
    detail: str
    led_to: tuple[Outcome["State"], ...] = ()


@frozen
class Cpts:
    side: Side
    turn: int
    roll: Roll
    points: int
    halved: bool = False
    spent: int = 0

    @property
    def left(self) -> int:
        return self.points - self.spent


@frozen
class Numbered(Generic[R]):
    """A roll, with the id by which a command names it: its place among the game's rolls."""

    id: int
    roll: R
    turn: int


@frozen
class State:
    seed: int = 0
    turn: int = 1
    options: Mapping[str, str] = field(factory=dict)
    decks: Mapping[DeckName, Deck] = field(factory=dict)
    shown: Mapping[DeckName, Shown] = field(factory=dict)
    # The draws that were put back.
    taken_back: frozenset[int] = frozenset()
    # Lapsed effects stay, so that setting the turn back brings them back.
    effects: tuple[Effect, ...] = ()
    tasks: tuple[Task, ...] = ()
    stands: tuple[Stand, ...] = ()
    # Every tag given so far, so that none is given twice.
    tags: frozenset[int] = frozenset()
    # The stand that fired each shot of this turn, by the shot's id.
    fired: Mapping[int, int] = field(factory=dict)
    # The shots of the last attack, and by their ids what has been said of them.
    volley: tuple[Outcome["State"], ...] = ()
    results: Mapping[int, Outcome["State"]] = field(factory=dict)
    # The weapon that was last chosen, by the firer's id or bare type, and the kind of target.
    weapons: Mapping[tuple[int | str, Kind | None], str] = field(factory=dict)
    # The support draws that have been given a target, and the stands that have tried to rally this turn.
    aimed: frozenset[int] = frozenset()
    tried_to_rally: frozenset[int] = frozenset()
    cpts: Mapping[Side, Cpts] = field(factory=dict)
    scare_spent: bool = False
    # The firer and target of an assault that has brought the Scare up, and is yet to be rolled.
    assault_waiting: tuple[str, str] | None = None
    # The last roll of each kind.
    rolls: Mapping[type, Numbered[Outcome["State"]]] = field(factory=dict)
    rolls_made: int = 0
    counts: Mapping[str, int] = field(factory=dict)
    next_id: int = 1
    # The one that the battle was started from. Format 2 kept it without its tables.
    scenario: Scenario | None = None
    outline: Outline = field(factory=Outline)
    secret_reminders: tuple[Reminder, ...] = ()
    # The secret reminders that have come due, by the ids of their effects.
    told_reminders: Mapping[int, Reminder] = field(factory=dict)
    # Those of a battle that has its own.
    tables: UserTables | None = None
    # The last turn, once the referee has come to its end.
    played_out: int = 0
    # None until the battle is ended.
    result: str | None = None

    def in_force(self, kind: EffectKind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind and effect.covers(self.turn)]

    def not_over(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.is_over(self.turn)]

    def last(self, kind: type[T]) -> T | None:
        made = self.rolls.get(kind)
        return made.roll if made and isinstance(made.roll, kind) else None

    def roll_id(self, kind: type | None = None) -> int:
        """The id of the last roll of this kind, or of the very last roll. It is 0 where there is none."""
        if kind is None:
            return self.rolls_made
        return self.rolls[kind].id if kind in self.rolls else 0

    def roster(self, side: Side) -> list[Stand]:
        return [stand for stand in self.stands if stand.side == side and stand.in_roster]

    def has_roster(self, side: Side) -> bool:
        """Fortifications alone make none."""
        return any(s.side == side and s.in_roster and s.kind in STAND_KINDS for s in self.stands)

    def lost(self, side: Side) -> int:
        """The immobilised still fight, and fortifications are no stands."""
        return sum(s.side == side and s.kind in STAND_KINDS and s.status.is_lost and not s.due for s in self.stands)

    def has_fired(self, stand_id: int) -> bool:
        return stand_id in self.fired.values()

    def find_stand(self, stand_id: int) -> Stand | None:
        return next((stand for stand in self.stands if stand.id == stand_id), None)

    def stand(self, stand_id: int) -> Stand:
        if stand := self.find_stand(stand_id):
            return stand
        raise Refusal("That stand is no longer in the game.")

    def task(self, task_id: int) -> Task:
        for task in self.tasks:
            if task.id == task_id:
                return task
        raise Refusal("That task is no longer open.")
