"""What became of each stand, when, and by whose doing, once every correction is counted."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.outcomes import StandChange, StandsRemoved, StandsSet
from sedan_assistant.rules.battle.rolls import (
    AttackRolled,
    RallySet,
    ResultSet,
    Sabotaged,
    ScareRolled,
    ShotWithdrawn,
    Test,
)
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Stand, Status
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.views.secrecy import Seen


class Moment(NamedTuple):
    turn: int
    # Its place among all of the battle's outcomes.
    place: int


# For harm that a stand brought with it from an earlier battle.
BEFORE = Moment(0, 0)


@frozen
class Harm:
    when: Moment
    status: Status
    # None where only the referee's word gave it.
    cause: AttackRolled | Sabotaged | ScareRolled | None = None


def outcomes(journal: Seen[State]) -> Iterator[tuple[Moment, Outcome[State], State]]:
    """Those that are not undone, each with the state after its action. None is later than the present turn."""
    each = ((outcome, action.state) for action in journal.standing() for outcome in action.outcomes)
    for place, (outcome, state) in enumerate(each):
        yield Moment(min(state.turn, journal.state.turn), place), outcome, state


@frozen
class Fates:
    # As it is now, and with the stands that were removed from a roster after they had come to harm.
    state: State
    # The shots that were not struck out, by id. One that was rolled again keeps the moment of its first roll.
    shots: dict[int, tuple[Moment, AttackRolled]]
    # By stand, the latest last.
    harms: dict[int, list[Harm]]
    # What was done to targets that are in no roster, each with its name.
    others: list[tuple[str, Harm]]


def fates_of(journal: Seen[State]) -> Fates:
    shots: dict[int, tuple[Moment, AttackRolled]] = {}
    # What is said anew of a shot or a card replaces what was said before, and counts from then.
    said: dict[Hashable, tuple[int | str, Harm]] = {}
    moments: dict[int, Moment] = {}
    # Format 2 did not say which shot a re-roll replaced.
    first_roll: Moment | None = None
    joined: set[int] = set()
    removed: list[Stand] = []
    # When each test of the Scare was rolled, by its place among them.
    tested: dict[int, Moment] = {}
    set_up = len(next(iter(journal.standing())).outcomes)
    for when, outcome, state in outcomes(journal):
        if isinstance(outcome, ShotWithdrawn | ResultSet | RallySet) and (now := outcome.stand):
            # A second marker did no harm after all, if the first has been put right.
            undone = (key for key, (who, harm) in said.items() if who == now.id and _is_worse(harm.status, now.status))
            for key in list(undone):
                del said[key]
        match outcome:
            case AttackRolled():
                shot = outcome.id_in(state)
                moments[shot] = moments.get(outcome.replaces) or first_roll or when
                shots[shot], first_roll = (moments[shot], outcome), None
            case ShotWithdrawn(shot) if shot in shots:
                said.pop(("shot", shot), None)
                fired, _ = shots.pop(shot)
                first_roll = fired if outcome.rolled_again else None
            case ResultSet(shot, target, effect=result) if shot in shots:
                said.pop(("shot", shot), None)
                fired, attack = shots[shot]
                if result.fate:
                    said["shot", shot] = attack.target_id or target, Harm(fired, result.fate, attack)
            case ResultSet(shot, effect=Result(fate=Status() as fate), stand=Stand(id=victim_id)):
                # The shot itself is secret.
                said["shot", shot] = victim_id, Harm(when, fate)
            case StandsRemoved(stands):
                removed += [stand for stand in stands if stand.status.is_lost or stand.status == Status.IMMOBILISED]
            case Sabotaged(task, victim=victim):
                said.pop(("sabotage", task.id), None)
                if victim and task.id not in journal.state.taken_back:
                    said["sabotage", task.id] = victim.id, Harm(when, Status.IMMOBILISED, outcome)
            case ScareRolled(new_tests=tests):
                tested |= dict.fromkeys(range(outcome.earlier, len(outcome.tests)), when)
                for test in (test for test in tests if test.stand and test.result == Test.RUNS):
                    said[when, test.stand] = test.stand, Harm(when, Status.RAN_AWAY, outcome)
            case StandsSet(stands, StandChange.ADDED | StandChange.STATUS as why):
                # An AFV that was named for Sabotage is added again when it joins a roster.
                for stand in (s for s in stands if why == StandChange.STATUS or s.id not in joined):
                    joined.add(stand.id)
                    said[when, stand.id] = stand.id, Harm(when if when.place >= set_up else BEFORE, stand.status)
    harms: dict[int, list[Harm]] = defaultdict(list)
    for who, harm in said.values():
        if isinstance(who, int):
            harms[who] = _after(harms[who], harm)
    if scare := journal.state.last(ScareRolled):
        ran = ((n, test) for n, test in enumerate(scare.tests) if test.result == Test.RUNS and not test.stand)
        said |= {("ran", n): (test.name, Harm(tested[n], Status.RAN_AWAY, scare)) for n, test in ran}
    others = [(who, harm) for who, harm in said.values() if isinstance(who, str)]
    state = evolve(journal.state, stands=tuple(sorted((*journal.state.stands, *removed), key=lambda stand: stand.id)))
    return Fates(state, shots, {stand.id: _still_true(stand, harms[stand.id]) for stand in state.stands}, others)


def _is_worse(harm: Status, now: Status) -> bool:
    return not now.is_lost and (harm.is_lost or (harm == Status.IMMOBILISED and now != harm))


def _still_true(stand: Stand, harms: list[Harm]) -> list[Harm]:
    return harms if stand.status.is_lost else [harm for harm in harms if harm.status == stand.status]


def _after(before: list[Harm], new: Harm) -> list[Harm]:
    """A stand that the referee puts back was never harmed, and the first to cause a harm has the credit."""
    if new.status in (Status.ON_TABLE, Status.OFF_TABLE):
        return []
    if before and before[-1].status == new.status:
        return [*before[:-1], min(before[-1], new, key=lambda harm: harm.when)]
    if before and before[-1].status.is_lost:
        return before if new.cause else _after(before[:-1], evolve(new, when=before[-1].when))
    return [*(harm for harm in before if harm.when < new.when), new]
