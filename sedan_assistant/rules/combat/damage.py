"""What a result does to a stand, and how the stand would be now without one shot, Sabotage or rally."""

from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from itertools import chain
from typing import assert_never

from attrs import evolve

from sedan_assistant.rules.battle.outcomes import StandChange, StandsSet
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.rolls import (
    Rallied,
    RallySet,
    ResultSet,
    Sabotaged,
    ScareRolled,
    ShotWithdrawn,
    Test,
    without_markers,
)
from sedan_assistant.rules.pieces import Stand, Status, fates
from sedan_assistant.rules.tables.combat_rules import Result, has_marker


def comes_to(stand: Stand, result: Result, again: Iterable[Result]) -> Result:
    """A marker that the stand has already gives what the referee's rules say of a second one."""
    for following in again:
        if not has_marker(stand.markers, result.marker) or following.fate not in (None, *fates(stand.kind)):
            break
        result = following
    return result


def hit(stand: Stand, result: Result) -> Stand:
    """A stand that is lost takes no more harm."""
    if stand.status.is_lost:
        return stand
    new = result.marker and not has_marker(stand.markers, result.marker)
    markers = (*stand.markers, result.marker) if new else stand.markers
    return evolve(stand, status=result.fate or stand.status, markers=markers)


# What can happen to a stand. The names are those of the markers that a rally clears.
_Cause = Result | ResultSet | StandsSet | tuple[str, ...]


def stand_without(play: Play, stand_id: int, shot: int = 0, sabotage: int = 0, rally: int = 0) -> Stand | None:
    """It keeps all that other shots, cards and the referee have done to it. None where it has left the game."""
    if (now := play.state.find_stand(stand_id)) is None:
        return None
    dropped = {("shot", shot), ("rally", rally), *(("sabotage", draw) for draw in (sabotage, *play.state.taken_back))}
    causes: dict[Hashable, _Cause] = {}
    for key, cause in _history(play, stand_id):
        # What is said anew of a shot or a card replaces what was said before, and counts from then.
        causes.pop(key, None)
        if cause is not None and key not in dropped:
            causes[key] = cause
    return reduce(_suffer, causes.values(), evolve(now, status=Status.ON_TABLE, markers=()))


def _suffer(stand: Stand, cause: _Cause) -> Stand:
    match cause:
        case Result():
            return hit(stand, cause)
        case ResultSet():
            return stand if cause.lapsed else hit(stand, comes_to(stand, cause.result, cause.again))
        case StandsSet():
            return _by_hand(stand, cause)
        case _:
            return without_markers(stand, cause)


def _history(play: Play, stand_id: int) -> Iterator[tuple[Hashable, _Cause | None]]:
    """Each thing that happened to the stand, oldest first. None withdraws the earlier one with its key."""
    earlier = ((outcome, action.state) for action in play.past for outcome in action.outcomes)
    joined = False
    for place, (outcome, state) in enumerate(chain(earlier, ((outcome, play.state) for outcome in play.outcomes))):
        match outcome:
            case ResultSet(stand=Stand(id=target)) if target == stand_id:
                yield ("shot", outcome.shot), outcome
            case ShotWithdrawn():
                yield ("shot", outcome.shot), None
            case Rallied(tests):
                for test in (test for test in tests if test.stand.id == stand_id and test.rallies):
                    yield ("rally", state.roll_id(Rallied)), test.markers
            case RallySet(rally, stand, clears) if stand.id == stand_id:
                yield ("rally", rally), clears
            case Sabotaged(victim=victim):
                mine = victim is not None and victim.id == stand_id
                yield ("sabotage", outcome.task.id), Result(Status.IMMOBILISED) if mine else None
            case ScareRolled(new_tests=tests) if any((t.stand, t.result) == (stand_id, Test.RUNS) for t in tests):
                yield place, Result(Status.RAN_AWAY)
            # An AFV that was named for Sabotage is added again when it joins a roster, and that changes nothing.
            case StandsSet(stands, why) if not (joined and why == StandChange.ADDED):
                if own := tuple(stand for stand in stands if stand.id == stand_id):
                    joined = True
                    yield place, evolve(outcome, stands=own)


def _by_hand(stand: Stand, change: StandsSet) -> Stand:
    match change.why:
        case StandChange.ADDED | StandChange.STATUS | StandChange.ARRIVED | StandChange.DELAYED:
            return evolve(stand, status=change.stands[0].status)
        case StandChange.MARKED:
            return evolve(stand, markers=tuple(dict.fromkeys((*stand.markers, change.marker))))
        case StandChange.CLEARED:
            return evolve(stand, markers=tuple(each for each in stand.markers if change.marker not in ("", each)))
        case (
            StandChange.KIND
            | StandChange.NAME
            | StandChange.TYPE
            | StandChange.REVEALED
            | StandChange.SKILL
            | StandChange.GUN
        ):
            return stand
        case _:
            assert_never(change.why)
