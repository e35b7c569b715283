"""The Panzer Scare."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.outcomes import TaskClosed
from sedan_assistant.rules.battle.play import CountsOnce, Play
from sedan_assistant.rules.battle.rolls import ScareRolled, Test, UnitRoll
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.forces.roster import Reveal
from sedan_assistant.rules.pieces import Dice, Kind, Side, Stand
from sedan_assistant.rules.tables.model import ScareValues

MAX_UNITS = 100


@frozen
class Tester:
    """A unit that takes the Scare: a stand by its id, or else a bare name."""

    name: str = ""
    stand: int = 0

    @property
    def identity(self) -> str:
        """The same for one unit, however its name is typed and whatever its stand is renamed to."""
        return f"stand {self.stand}" if self.stand else f"name {' '.join(self.name.casefold().split())}"


def may_test(state: State) -> list[Stand]:
    return [s for s in state.roster(Side.FRENCH) if s.kind in (Kind.FOOT, Kind.GUN) and s.status.in_action]


def result_of(face: int, values: ScareValues) -> Test:
    return Test.RUNS if face >= values.runs else Test.PANICS if face >= values.panics else Test.HOLDS


def _name(state: State, unit: Tester) -> str:
    return state.stand(unit.stand).label if unit.stand else unit.name


def _check_able(state: State, units: tuple[Tester, ...]) -> None:
    able = {stand.id for stand in may_test(state)}
    for stand in (state.stand(unit.stand) for unit in units if unit.stand):
        if stand.id not in able:
            raise Refusal(f"{shorten(stand.label)} does not test: only French Foot and guns on the table do.")


def roll_scare(play: Play, units: tuple[Tester, ...], earlier: tuple[UnitRoll, ...] = ()) -> None:
    values = play.book.scare
    tests = list(earlier)
    for unit in units:
        name, called = _name(play.state, unit), play.state.stand(unit.stand).called if unit.stand else unit.name
        # Each unit has its own stream, so that after an undo it keeps its die whoever else tests.
        roll = play.chance.roll(f"scare:{unit.identity}", Dice((values.die,)), called)
        tests.append(UnitRoll(name, roll, result_of(roll.total, values), unit.stand))
    Reveal(tuple(test.stand for test in tests if test.result != Test.HOLDS)).run(play)
    play.record(ScareRolled(tuple(tests), values.edge_cm, len(earlier)))


def close_scare_task(play: Play) -> None:
    for task in play.state.tasks:
        if task.kind == TaskKind.SCARE:
            play.record(TaskClosed(task))


@frozen(slots=False)
class PanzerScare(CountsOnce):
    units: tuple[Tester, ...]

    def run(self, play: Play) -> None:
        if play.state.scare_spent:
            raise Refusal("The Panzer Scare is spent: it happens once a game. Edit › Effects brings it back.")
        if not 1 <= len(self.units) <= MAX_UNITS:
            raise Refusal(f"Count or name 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        _check_able(play.state, self.units)
        close_scare_task(play)
        roll_scare(play, self.units)


@frozen(slots=False)
class TestMore(CountsOnce):
    """Units that were forgotten when the Scare was rolled. The earlier results stand."""

    # Or else pytest would collect it wherever it is imported.
    __test__ = False

    units: tuple[Tester, ...]

    def run(self, play: Play) -> None:
        if (scare := play.state.last(ScareRolled)) is None:
            raise Refusal("The Panzer Scare has not been rolled, so there is none to add a unit to.")
        if not self.units:
            raise Refusal("Pick or name the unit that was forgotten.")
        if len(scare.tests) + len(self.units) > MAX_UNITS:
            raise Refusal(f"At most {MAX_UNITS} units take the Panzer Scare.")
        tested = {Tester(test.name, test.stand).identity for test in scare.tests}
        for unit in self.units:
            if unit.identity in tested:
                raise Refusal(f"{shorten(_name(play.state, unit))} has tested already.")
            tested.add(unit.identity)
        _check_able(play.state, self.units)
        roll_scare(play, self.units, scare.tests)
