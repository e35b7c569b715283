"""The stored outcomes that have dice in them."""

from collections.abc import Iterator
from enum import StrEnum

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.outcomes import after_draw, with_effect, with_stands, with_status
from sedan_assistant.rules.battle.state import Cpts, Numbered, State, Task, TaskKind
from sedan_assistant.rules.pieces import Effect, Kind, Roll, Side, Stand, Status
from sedan_assistant.rules.tables.combat_rules import Modifier, Reading, Result
from sedan_assistant.rules.tables.model import Origin
from sedan_assistant.rules.tables.ranges import Band

Rolls = Iterator[tuple[Side | None, Roll]]


class Rolled(Outcome[State]):
    """An outcome with dice in it."""

    def rolls(self) -> Rolls:
        """Each roll, with the side that made it."""
        raise NotImplementedError

    def apply(self, state: State) -> State:
        number = state.rolls_made + 1
        rolls = {**state.rolls, type(self): Numbered(number, self, state.turn)}
        return self.follows(evolve(state, rolls=rolls, rolls_made=number))

    def follows(self, state: State) -> State:
        """What else the roll changes."""
        return state


@frozen(slots=False)
class DiceRolled(Rolled):
    roll: Roll
    side: Side | None = None

    def rolls(self) -> Rolls:
        yield self.side, self.roll


@frozen(slots=False)
class CptsRolled(Rolled):
    results: tuple[Cpts, ...]

    def rolls(self) -> Rolls:
        return ((result.side, result.roll) for result in self.results)

    def follows(self, state: State) -> State:
        return evolve(state, cpts={**state.cpts, **{result.side: result for result in self.results}})


@frozen(slots=False)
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


@frozen(slots=False)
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


@frozen(slots=False)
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


@frozen(slots=False)
class ScareRolled(Rolled):
    tests: tuple[UnitRoll, ...]
    edge_cm: int
    # How many of the first tests were rolled before, where this roll only adds units that were forgotten.
    earlier: int = 0

    @property
    def new_tests(self) -> tuple[UnitRoll, ...]:
        return self.tests[self.earlier :]

    def rolls(self) -> Rolls:
        return ((Side.FRENCH, test.roll) for test in self.new_tests)

    def follows(self, state: State) -> State:
        gone = {test.stand for test in self.new_tests if test.result == Test.RUNS}
        return evolve(with_status(state, gone, Status.RAN_AWAY), scare_spent=True)


@frozen(slots=False)
class ScareSet(Outcome[State]):
    """The referee's word that the Scare is spent, or is not. Its dice no longer stand."""

    spent: bool

    def apply(self, state: State) -> State:
        rolls = {kind: made for kind, made in state.rolls.items() if kind is not ScareRolled}
        return evolve(state, scare_spent=self.spent, assault_waiting=None, rolls=rolls)


class Verdict(StrEnum):
    BEATS = "beats"
    TIES = "ties"
    FALLS_SHORT = "falls short"


def verdict_of(total: int, to_beat: int) -> Verdict:
    return Verdict.BEATS if total > to_beat else Verdict.TIES if total == to_beat else Verdict.FALLS_SHORT


class Caution(StrEnum):
    """Something about a shot that the referee is told, and that never stops it."""

    HAS_FIRED = "has fired"
    FIRER_OUT = "firer out"
    TARGET_OUT = "target out"


@frozen(slots=False)
class AttackRolled(Rolled):
    firer: str
    type: str
    side: Side | None
    weapon: str
    origin: Origin
    # None for a bombardment or an air strike.
    band: Band | None
    modifier: int
    # It has no dice where the referee skipped giving one.
    roll: Roll
    target: str = ""
    assault: bool = False
    to_beat: int | None = None
    against: Roll | None = None
    # 0 for a firer or target that is in no roster.
    firer_id: int = 0
    target_id: int = 0
    target_kind: Kind | None = None
    # In cm, where one was typed.
    distance: str = ""
    facing: str = ""
    modifiers: tuple[Modifier, ...] = ()
    # All that is added to the roll, beside the range modifier.
    bonus: int = 0
    cautions: tuple[Caution, ...] = ()
    # A shot of an earlier turn, rolled again. Its firer has not fired in this one.
    late: bool = False
    # Its place among the game's rolls. Format 2 had one shot to an action, and did not store it.
    id: int = 0
    # It belongs with the shot before it: a further target of one strike, or the defender of an assault.
    follows_on: bool = False
    strikes_back: bool = False
    # The first shot of which this is a re-roll or a correction.
    replaces: int = 0
    # The support card that it is fired for.
    draw: int = 0
    # What the referee chose, so that the shot can be aimed anew: keys, a typed defence, and switches.
    weapon_key: str = ""
    facing_key: str = ""
    typed_defence: str = ""
    switched_on: tuple[str, ...] = ()
    switched_off: tuple[str, ...] = ()
    # What the bands give, where it waits for a tap because a stand was not in play.
    proposed: Result | None = None

    @property
    def total(self) -> int | None:
        return self.roll.total + self.modifier + self.bonus if self.roll.sides else None

    @property
    def verdict(self) -> Verdict | None:
        return None if self.to_beat is None or self.total is None else verdict_of(self.total, self.to_beat)

    def rolls(self) -> Rolls:
        yield self.side, self.roll
        if self.against:
            yield self.side.enemy if self.side else None, self.against

    def follows(self, state: State) -> State:
        counts = self.firer_id and not (self.late or self.strikes_back)
        chosen = {(self.firer_id or self.type, self.target_kind): self.weapon_key} if self.weapon_key else {}
        numbered = self if self.id else evolve(self, id=state.rolls_made)
        return evolve(
            state,
            assault_waiting=None,
            fired={**state.fired, state.rolls_made: self.firer_id} if counts else state.fired,
            volley=(*state.volley, numbered) if self.follows_on else (numbered,),
            results=state.results if self.follows_on else {},
            weapons={**state.weapons, **chosen} if chosen else state.weapons,
            aimed=state.aimed | {self.draw} if self.draw else state.aimed,
        )

    def id_in(self, state: State) -> int:
        """Given the state that its action led to."""
        return self.id or state.roll_id(AttackRolled)


def _said_of_shot(state: State, shot: int, stand: Stand | None, said: Outcome[State]) -> State:
    if stand:
        state = with_stands(state, [stand])
    is_recent = shot > state.roll_id(AttackRolled) - len(state.volley)
    return evolve(state, results={**state.results, shot: said}) if is_recent else state


@frozen(slots=False)
class ResultSet(Outcome[State]):
    """What the shot with this id did. `stand` is its target as it then stands."""

    shot: int
    target: str
    result: Result
    stand: Stand | None = None
    # How the referee's table gave it. None where the referee said it.
    read_by: Reading | None = None
    instead_of: Result | None = None
    # What a second such marker gave by the rules of the time, then a second of that one, and so on.
    again: tuple[Result, ...] = ()
    # Which of those it came to, since the target had the marker already.
    led_to: Result | None = None
    # It corrects a past shot, and its marker has lapsed or been cleared since. So that is not put on.
    lapsed: bool = False

    @property
    def effect(self) -> Result:
        return self.led_to or self.result

    def apply(self, state: State) -> State:
        return _said_of_shot(state, self.shot, self.stand, self)


@frozen(slots=False)
class ShotWithdrawn(Outcome[State]):
    """The shot with this id no longer counts. `stand` is its target without what it did."""

    shot: int
    firer: str
    stand: Stand | None = None
    rolled_again: bool = False
    # That changed the target's state or markers.
    restores: bool = False

    def apply(self, state: State) -> State:
        fired = {shot: stand for shot, stand in state.fired.items() if shot != self.shot}
        return _said_of_shot(evolve(state, fired=fired), self.shot, self.stand, self)


@frozen
class RallyRoll:
    # As it was before it rolled.
    stand: Stand
    roll: Roll
    rallies: bool
    # The markers that a success clears.
    markers: tuple[str, ...]
    modifiers: tuple[Modifier, ...] = ()
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus


@frozen(slots=False)
class Rallied(Rolled):
    tests: tuple[RallyRoll, ...]
    needs: int

    def rolls(self) -> Rolls:
        return ((test.stand.side, test.roll) for test in self.tests)

    def follows(self, state: State) -> State:
        cleared = (without_markers(state.stand(test.stand.id), test.markers) for test in self.tests if test.rallies)
        tried = state.tried_to_rally | {test.stand.id for test in self.tests}
        return evolve(with_stands(state, cleared), tried_to_rally=tried)


def without_markers(stand: Stand, markers: tuple[str, ...]) -> Stand:
    return evolve(stand, markers=tuple(each for each in stand.markers if each not in markers))


@frozen(slots=False)
class RallySet(Outcome[State]):
    """The referee's word on one stand of a past rally. `stand` is as it then stands."""

    rally: int
    stand: Stand
    # The markers that it clears after all. With none, the stand did not rally.
    clears: tuple[str, ...] = ()
    # The whole rally was struck out or rolled again.
    withdrawn: bool = False

    def apply(self, state: State) -> State:
        state, last = with_stands(state, [self.stand]), state.last(Rallied)
        if last is None or state.roll_id(Rallied) != self.rally:
            return state
        if self.withdrawn:
            rolls = {kind: made for kind, made in state.rolls.items() if kind is not Rallied}
            return evolve(state, rolls=rolls, tried_to_rally=state.tried_to_rally - {t.stand.id for t in last.tests})
        tests = (evolve(t, rallies=bool(self.clears)) if t.stand.id == self.stand.id else t for t in last.tests)
        made = evolve(state.rolls[Rallied], roll=evolve(last, tests=tuple(tests)))
        return evolve(state, rolls={**state.rolls, Rallied: made})
