"""The stored outcomes that have dice in them."""

from collections.abc import Iterator
from enum import StrEnum

from sedan_assistant.journal import Outcome
from sedan_assistant.records import frozen
from sedan_assistant.rules.dice import Roll
from sedan_assistant.rules.effects import Effect
from sedan_assistant.rules.outcomes import after_draw, with_effect, with_status
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Stand, Status
from sedan_assistant.rules.state import Cpts, Numbered, State, Task, TaskKind
from sedan_assistant.rules.tables import Origin

Rolls = Iterator[tuple[Side | None, Roll]]


class Rolled(Outcome[State]):
    """An outcome with dice in it."""

    __slots__ = ()

    def rolls(self) -> Rolls:
        """Each roll, with the side that made it."""
        raise NotImplementedError

    def apply(self, state: State) -> State:
        number = state.rolls_made + 1
        rolls = {**state.rolls, type(self): Numbered(number, self)}
        return self.follows(state.but(rolls=rolls, rolls_made=number))

    def follows(self, state: State) -> State:
        """What else the roll changes."""
        return state


@frozen
class DiceRolled(Rolled):
    roll: Roll
    side: Side | None = None

    def rolls(self) -> Rolls:
        yield self.side, self.roll


@frozen
class CptsRolled(Rolled):
    results: tuple[Cpts, ...]

    def rolls(self) -> Rolls:
        return ((result.side, result.roll) for result in self.results)

    def follows(self, state: State) -> State:
        return state.but(cpts={**state.cpts, **{result.side: result for result in self.results}})


@frozen
class AircraftRolled(Rolled):
    task: Task
    side: Side
    roll: Roll
    bonus: int
    aircraft: str = ""

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    def rolls(self) -> Rolls:
        yield self.side, self.roll

    def follows(self, state: State) -> State:
        return after_draw(state, self.task.id, self)


@frozen
class TurnsRolled(Rolled):
    """How long cut lines or a reminder last."""

    task: Task
    roll: Roll
    effect: Effect
    # For cut lines: the last turn covered once other cuts are counted.
    through: int

    def rolls(self) -> Rolls:
        yield Side.FRENCH if self.task.kind == TaskKind.LINES else None, self.roll

    def follows(self, state: State) -> State:
        return after_draw(with_effect(state, self.effect), self.task.id, self)


class Test(StrEnum):
    """How a unit comes out of the Scare, or of one round of Sabotage."""

    RUNS = "runs"
    PANICS = "panics"
    HOLDS = "holds"
    FAILS = "fails"
    PASSES = "passes"


@frozen
class UnitRoll:
    """One unit's die in Sabotage or the Scare. `stand` is 0 for a unit in no roster."""

    name: str
    roll: Roll
    result: Test
    stand: int = 0


@frozen
class Sabotaged(Rolled):
    task: Task
    order: tuple[int, ...]
    tests: tuple[UnitRoll, ...]
    victim: Stand | None

    def rolls(self) -> Rolls:
        return ((Side.FRENCH, test.roll) for test in self.tests)

    def follows(self, state: State) -> State:
        if self.victim:
            state = with_status(state, {self.victim.id}, Status.IMMOBILISED)
        return after_draw(state, self.task.id, self)


@frozen
class ScareRolled(Rolled):
    tests: tuple[UnitRoll, ...]
    edge_cm: int

    def rolls(self) -> Rolls:
        return ((Side.FRENCH, test.roll) for test in self.tests)

    def follows(self, state: State) -> State:
        gone = {test.stand for test in self.tests if test.result == Test.RUNS}
        return with_status(state, gone, Status.RAN_AWAY).but(scare_spent=True)


@frozen
class ScareSet(Outcome[State]):
    """The referee's word that the Scare is spent, or is not. Its dice no longer stand."""

    spent: bool

    def apply(self, state: State) -> State:
        rolls = {kind: made for kind, made in state.rolls.items() if kind is not ScareRolled}
        return state.but(scare_spent=self.spent, assault_waiting=None, rolls=rolls)


class Verdict(StrEnum):
    BEATS = "beats"
    TIES = "ties"
    FALLS_SHORT = "falls short"


def verdict_of(total: int, to_beat: int) -> Verdict:
    return Verdict.BEATS if total > to_beat else Verdict.TIES if total == to_beat else Verdict.FALLS_SHORT


@frozen
class AttackRolled(Rolled):
    firer: str
    type: str
    side: Side | None
    weapon: str
    origin: Origin
    band: Band
    modifier: int
    roll: Roll
    target: str = ""
    assault: bool = False
    to_beat: int | None = None
    against: Roll | None = None
    # 0 for a firer or target that is in no roster.
    firer_id: int = 0
    target_id: int = 0

    @property
    def total(self) -> int:
        return self.roll.total + self.modifier

    @property
    def verdict(self) -> Verdict | None:
        return None if self.to_beat is None else verdict_of(self.total, self.to_beat)

    def rolls(self) -> Rolls:
        yield self.side, self.roll
        if self.against:
            yield self.side.enemy if self.side else None, self.against

    def follows(self, state: State) -> State:
        return state.but(assault_waiting=None) if state.assault_waiting else state
