"""The facts that have dice in them, apart from attacks. With its dice unrolled, such a fact is a begun roll's terms."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Self

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.facts import Amendment, Recorded
from sedan_assistant.rules.battle.ledger import Fact, Untagged, harmed, keeping
from sedan_assistant.rules.battle.outcomes import after_draw, with_effect
from sedan_assistant.rules.battle.state import Cpts, State, Task, TaskKind
from sedan_assistant.rules.pieces import Effect, Roll, Side, Status
from sedan_assistant.rules.pieces.stands import Condition, Harm
from sedan_assistant.rules.tables.combat_rules import Modifier

Rolls = Iterator[tuple[Side | None, Roll]]


class Rolled(Recorded):
    def rolls(self) -> Rolls:
        raise NotImplementedError


@frozen(slots=False, eq=False, repr=False)
class DiceRolled(Rolled):
    roll: Roll
    side: Side | None = None

    def rolls(self) -> Rolls:
        yield self.side, self.roll


@frozen(slots=False, eq=False, repr=False)
class CptsRolled(Rolled):
    results: tuple[Cpts, ...]

    def rolls(self) -> Rolls:
        return ((result.side, result.roll) for result in self.results)

    def apply(self, state: State) -> State:
        # A roll that waited over Next turn does not replace the new turn's Cpts.
        newer = {side: cpts for side, cpts in state.cpts.items() if cpts.turn == state.turn != self.turn}
        return evolve(super().apply(state), cpts={**state.cpts, **{each.side: each for each in self.results}, **newer})


@frozen(slots=False, eq=False, repr=False)
class AircraftRolled(Rolled):
    task: Task
    side: Side
    roll: Roll
    bonus: int
    aircraft: str = ""

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    @property
    def card(self) -> int:
        return self.task.id

    def rolls(self) -> Rolls:
        yield self.side, self.roll

    def apply(self, state: State) -> State:
        return after_draw(super().apply(state), self.card, self)


@frozen(slots=False, eq=False, repr=False)
class TurnsRolled(Rolled):
    task: Task
    roll: Roll
    effect: Effect
    # For cut lines: the last turn covered once other cuts are counted.
    through: int

    @property
    def card(self) -> int:
        return self.task.id

    def rolls(self) -> Rolls:
        yield Side.FRENCH if self.task.kind == TaskKind.LINES else None, self.roll

    def apply(self, state: State) -> State:
        return after_draw(with_effect(super().apply(state), self.effect), self.card, self)


class Test(StrEnum):
    """How a unit comes out of the Scare. In a rally, or a round of Sabotage, it fails or passes."""

    RUNS = "runs"
    PANICS = "panics"
    HOLDS = "holds"
    FAILS = "fails"
    PASSES = "passes"


@frozen
class UnitRoll:
    """One unit's test in Sabotage, the Scare or a rally. `stand` is 0 for a unit in no roster."""

    name: str
    roll: Roll
    result: Test
    stand: int = 0
    side: Side = Side.FRENCH
    # For a rally: the markers that the stand tries to rally from, and what counts in its roll.
    markers: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    bonus: int = 0
    cost: int = 0

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    @property
    def rallies(self) -> bool:
        return self.result == Test.PASSES


class Tested(Rolled):
    tests: tuple[UnitRoll, ...]

    @cached_property
    def stands(self) -> Collection[int]:
        return frozenset(test.stand for test in self.tests if test.stand)

    @property
    def new_tests(self) -> tuple[UnitRoll, ...]:
        """Returns the tests, except those rolled before a forgotten unit joined the Scare."""
        return tuple(test for test in self.tests if not test.roll.kept)

    def rolls(self) -> Rolls:
        return ((test.side, test.roll) for test in self.tests)

    def with_tests(self, tests: Iterable[UnitRoll]) -> Self:
        return evolve(self, tests=tuple(tests))  # type: ignore[call-arg]

    def unrolled(self) -> Self:
        return self.with_tests(evolve(t, roll=t.roll.dice.unrolled, result=Test.FAILS) for t in self.new_tests)

    def result_of(self, stand: int) -> Test | None:
        return next((test.result for test in self.tests if test.stand == stand), None)


@frozen(slots=False)
class Sabotaged(Tested):
    task: Task
    # The AFVs at risk, and the highest face on which each fails.
    order: tuple[int, ...]
    limits: tuple[int, ...] = ()
    tests: tuple[UnitRoll, ...] = ()
    # The victim's id and label.
    victim: int = 0
    name: str = ""

    @property
    def stands(self) -> Collection[int]:
        return self.order

    @property
    def card(self) -> int:
        return self.task.id

    def act_on(self, stand: int, condition: Condition) -> Condition:
        return harmed(condition, Harm(Status.IMMOBILISED, self.turn, self.id)) if stand == self.victim else condition

    def doubt(self, stand: int, condition: Condition) -> str:
        return "Sabotage" if stand == self.victim and condition.harms else ""

    def apply(self, state: State) -> State:
        return after_draw(super().apply(state), self.card, self)


@frozen(slots=False)
class ScareRolled(Tested):
    tests: tuple[UnitRoll, ...]
    edge_cm: int
    # The assault that set the Scare off, where the app was told of it.
    assault: Task | None = None

    @property
    def stops_assault(self) -> bool:
        """Whether the assaulted unit has failed. If units are only counted, the assaulted one is the first."""
        stand = self.assault.stand if self.assault else 0
        tests = (test for test in self.tests if (test.stand == stand if stand else test.name == "Unit 1"))
        return any(test.result != Test.HOLDS for test in tests)

    def act_on(self, stand: int, condition: Condition) -> Condition:
        runs = self.result_of(stand) == Test.RUNS
        return harmed(condition, Harm(Status.RAN_AWAY, self.turn, self.id)) if runs else condition

    def doubt(self, stand: int, condition: Condition) -> str:
        return "Panzer Scare test" if condition.status.is_lost else ""

    def untagged(self) -> Iterable[Untagged]:
        ran = (test for test in self.tests if test.result == Test.RUNS and not test.stand)
        return (Untagged(Side.FRENCH, test.name, Harm(Status.RAN_AWAY, self.turn, self.id)) for test in ran)

    def apply(self, state: State) -> State:
        return evolve(super().apply(state), scare_spent=True, scare=self.id)


@frozen(slots=False, eq=False, repr=False)
class ScareSet(Outcome[State]):
    spent: bool

    def apply(self, state: State) -> State:
        return evolve(state, scare_spent=self.spent, scare=0)


@frozen(slots=False)
class Rallied(Tested):
    tests: tuple[UnitRoll, ...]
    needs: int
    # A stand that rallies loses every marker but these.
    spares: tuple[str, ...] = ()

    def act_on(self, stand: int, condition: Condition) -> Condition:
        rallies = self.result_of(stand) == Test.PASSES and not condition.status.is_lost
        return keeping(condition, self.spares, named=True) if rallies else condition

    def doubt(self, stand: int, condition: Condition) -> str:
        needless = keeping(condition, self.spares, named=True) == condition
        return "rally" if condition.status.is_lost or needless else ""

    def costs(self) -> Iterable[tuple[Side, int]]:
        return ((test.side, test.cost) for test in self.tests)


@frozen(slots=False, eq=False, repr=False)
class TestSet(Amendment):
    """Changes one unit's result in a rally or the Scare. None means that the unit did not test."""

    fact: int
    stand: int
    name: str
    result: Test | None

    def amend(self, fact: Fact) -> Fact:
        assert isinstance(fact, Tested)
        own = next((test for test in fact.tests if (test.stand, test.name) == (self.stand, self.name)), None)
        changed = evolve(own, result=self.result) if own and self.result else None
        return fact.with_tests(filter(None, (changed if test is own else test for test in fact.tests)))


def scare_of(state: State) -> ScareRolled | None:
    return found if isinstance(found := state.find_fact(state.scare), ScareRolled) else None
