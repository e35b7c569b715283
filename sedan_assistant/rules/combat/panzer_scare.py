"""The Panzer Scare, and the assault that waits behind it."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.outcomes import TaskClosed, TaskOpened
from sedan_assistant.rules.battle.play import CountsOnce, Play
from sedan_assistant.rules.battle.rolls import ScareRolled, Test, UnitRoll, scare_of
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.combat.shot import Aim
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.units import stand_for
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
        """Returns a key that stays the same however the unit's name is typed or its stand is renamed."""
        return f"stand {self.stand}" if self.stand else f"name {' '.join(self.name.casefold().split())}"


def may_test(state: State) -> list[Stand]:
    return [s for s in state.stands if s.side == Side.FRENCH and s.kind in (Kind.FOOT, Kind.GUN) and s.status.in_action]


def result_of(face: int, values: ScareValues) -> Test:
    return Test.RUNS if face >= values.runs else Test.PANICS if face >= values.panics else Test.HOLDS


def scare_task(state: State) -> Task | None:
    return next((task for task in state.tasks if task.kind == TaskKind.SCARE), None)


def _is_for(task: Task | None, aim: Aim) -> bool:
    return task is not None and (task.firer, task.target) == (aim.firer, aim.target)


def sets_off_scare(state: State, aim: Aim, firer: Stand, target: Stand | None) -> bool:
    """Whether the Scare must come before this assault. With no target named, the assault may be on Foot."""
    if (
        state.scare_spent
        or (firer.side, firer.kind) != (Side.GERMAN, Kind.AFV)
        or (target and target.kind != Kind.FOOT)
    ):
        return False
    let_past = any(_is_for(task, aim) for task in state.tasks) and not scare_task(state)
    return not let_past


def is_called_off(state: State, aim: Aim) -> bool:
    """Whether this is the assault whose target has failed the Scare in this turn."""
    scare = scare_of(state)
    return bool(
        aim.assault and scare and scare.turn == state.turn and scare.stops_assault and _is_for(scare.assault, aim)
    )


def held_by_scare(play: Play, aim: Aim) -> bool:
    """Opens the Scare if this assault sets it off, and then returns True. Refuses an assault that may not be rolled."""
    state = play.state
    firer = stand_for(play.tables, state, aim.firer)
    target = stand_for(play.tables, state, aim.target) if aim.target else None
    if aim.firer.strike:
        raise Refusal(f"A {firer.label} cannot assault.")
    if target and target.id and is_called_off(state, aim):
        raise Refusal(f"{shorten(target.label)} failed the Panzer Scare, so that assault is not fought.")
    if not sets_off_scare(state, aim, firer, target):
        return False
    if scare_task(state):
        raise Refusal("The assault waits for the Panzer Scare, which has not been rolled yet.")
    stand, names = target.id if target else 0, (firer.label, target.label if target else "French Foot")
    assault = Task(play.new_id(), TaskKind.ASSAULT, play.turn, stand=stand, firer=aim.firer, target=aim.target)
    play.record(TaskOpened(evolve(assault, names=names)))
    play.record(TaskOpened(Task(play.new_id(), TaskKind.SCARE, play.turn, stand=stand)))
    Reveal(aim.names).run(play)
    return True


def follow_the_scare(play: Play, before: ScareRolled | None) -> None:
    """Calls the assault off once its target has failed, and brings it back if a correction says that the target held."""
    if (scare := scare_of(play.state)) and scare.assault:
        if scare.stops_assault and scare.assault in play.state.tasks:
            play.record(TaskClosed(scare.assault, skipped=True))
        elif before and before.stops_assault and not scare.stops_assault and scare.turn == play.state.turn:
            play.record(TaskOpened(scare.assault))


def _unrolled(play: Play, units: tuple[Tester, ...]) -> tuple[UnitRoll, ...]:
    able, die = {stand.id for stand in may_test(play.state)}, Dice((play.book.scare.die,)).unrolled
    for stand in (play.state.stand(unit.stand) for unit in units if unit.stand):
        if stand.id not in able:
            raise Refusal(f"{shorten(stand.label)} does not test: only French Foot and guns on the table do.")
    return tuple(
        UnitRoll(play.state.stand(u.stand).label if u.stand else u.name, die, Test.FAILS, u.stand) for u in units
    )


def _identity(test: UnitRoll) -> str:
    return Tester(test.name, test.stand).identity


def roll_scare(play: Play, terms: ScareRolled) -> None:
    """Rolls the tests of `terms`. Other units that have tested already keep their results."""
    before, rolling = scare_of(play.state), set(map(_identity, terms.tests))
    earlier = (test for test in (before.tests if before else ()) if _identity(test) not in rolling)
    tests = [evolve(test, roll=evolve(test.roll, kept=True)) for test in earlier]
    for test in terms.tests:
        called = stand.label if (stand := play.state.find_stand(test.stand)) else test.name
        # Each unit has its own stream, so that after an undo it keeps its die whoever else tests.
        roll = play.roll_for(test.stand, f"scare:{_identity(test)}", test.roll.dice, called)
        tests.append(evolve(test, roll=roll, result=result_of(roll.total, play.book.scare)))
    Reveal(tuple(test.stand for test in tests if test.result != Test.HOLDS)).run(play)
    play.record(terms.with_tests(tests))
    follow_the_scare(play, before)


@frozen(slots=False, eq=False, repr=False)
class PanzerScare(CountsOnce):
    units: tuple[Tester, ...]

    def answers(self, task: Task) -> bool:
        return task.kind == TaskKind.SCARE

    def subject(self, state: State) -> Task | None:
        if state.scare_spent:
            raise Refusal("The Panzer Scare is spent: it happens once a game. Edit › Turn and effects brings it back.")
        return scare_task(state)

    def run(self, play: Play) -> None:
        if not 1 <= len(self.units) <= MAX_UNITS:
            raise Refusal(f"Count or name 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        assault = next((task for task in reversed(play.state.tasks) if task.kind == TaskKind.ASSAULT), None)
        scare = ScareRolled((), play.book.scare.edge_cm, assault, id=play.place, turn=play.turn)
        terms = play.fix(lambda: scare.with_tests(_unrolled(play, self.units)))
        play.close_tasks(self)
        roll_scare(play, evolve(terms, assault=assault))


@frozen(slots=False, eq=False, repr=False)
class TestMore(CountsOnce):
    # Pytest would collect the class wherever it is imported.
    __test__ = False
    units: tuple[Tester, ...]

    def subject(self, state: State) -> ScareRolled:
        if (scare := scare_of(state)) is None:
            raise Refusal("The Panzer Scare has not been rolled, so there is none to add a unit to.")
        return scare

    def run(self, play: Play) -> None:
        roll_scare(play, play.fix(lambda: self._unrolled(play, self.subject(play.state))))

    def _unrolled(self, play: Play, scare: ScareRolled) -> ScareRolled:
        if not self.units:
            raise Refusal("Pick or name the unit that was forgotten.")
        if len(scare.tests) + len(self.units) > MAX_UNITS:
            raise Refusal(f"At most {MAX_UNITS} units take the Panzer Scare.")
        tested = set(map(_identity, scare.tests))
        for unit in self.units:
            if unit.identity in tested:
                name = play.state.stand(unit.stand).label if unit.stand else unit.name
                raise Refusal(f"{shorten(name)} has tested already.")
            tested.add(unit.identity)
        return scare.with_tests(_unrolled(play, self.units))
