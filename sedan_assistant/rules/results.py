"""What a shot did: read off the referee's table, or said by the referee, and put right later."""

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.combat import CombatRules, Result
from sedan_assistant.rules.outcomes import Corrected
from sedan_assistant.rules.play import Command, Play
from sedan_assistant.rules.rolls import AttackRolled, ResultSet, ShotWithdrawn
from sedan_assistant.rules.stands import Kind, Stand, fates
from sedan_assistant.rules.state import State


def results_on_offer(combat: CombatRules, attack: AttackRolled) -> list[Result]:
    """From the least to the worst. A shot with no target has none."""
    if not attack.target:
        return []
    markers = (Result(marker=marker) for marker in combat.markers_on_offer)
    return [Result(), *markers, *map(Result, fates(attack.target_kind or Kind.AFV))]


def last_result(state: State) -> ResultSet | ShotWithdrawn | None:
    """What has been said of the last shot."""
    said = state.last_result
    return said if isinstance(said, ResultSet | ShotWithdrawn) and said.shot == state.roll_id(AttackRolled) else None


def read_off(play: Play, attack: AttackRolled) -> None:
    """Gives the shot that has just been rolled its result, where the referee's bands give one."""
    if attack.target_kind and attack.total is not None:
        bands = play.tables.user.combat.results_for(attack.target_kind.is_vehicle)
        if result := bands.result(attack.total, attack.to_beat):
            stand = play.state.find_stand(attack.target_id)
            play.record(evolve(_applied(play.state.roll_id(), attack, result, stand), read_by=bands.by))


def _applied(shot: int, attack: AttackRolled, result: Result, stand: Stand | None) -> ResultSet:
    said = ResultSet(shot, attack.target, result, stand)
    if stand is None or stand.status.is_lost:
        return said
    if result.fate and result.fate != stand.status:
        return evolve(said, stand=evolve(stand, status=result.fate), was=stand.status)
    if result.marker and result.marker not in stand.markers:
        return evolve(said, stand=evolve(stand, markers=(*stand.markers, result.marker)), marked=True)
    return said


def _shows(stand: Stand | None, result: Result) -> bool:
    return stand is not None and (stand.status == result.fate or result.marker in stand.markers)


@frozen
class _Past:
    """A past shot, what was last said of it, and its target as it would be now without that."""

    attack: AttackRolled
    said: ResultSet | None
    stand: Stand | None


def _look_back(play: Play, shot: int) -> _Past:
    # What was last said of each shot from then on, and every state since.
    said: dict[int, ResultSet | ShotWithdrawn] = {}
    since: list[State] = []
    for action in reversed(play.past):
        if shot not in said:
            since.append(action.state)
        for outcome in reversed(action.outcomes):
            if isinstance(outcome, ResultSet | ShotWithdrawn):
                said.setdefault(outcome.shot, outcome)
            elif isinstance(outcome, AttackRolled) and action.state.roll_id(AttackRolled) == shot:
                own = said.pop(shot, None)
                if isinstance(own, ShotWithdrawn):
                    raise Refusal("That shot was struck out or rolled again.")
                later = [each for each in said.values() if isinstance(each, ResultSet) and each.shot > shot]
                return _Past(outcome, own, _without(play.state.find_stand(outcome.target_id), own, later, since))
    raise Refusal("That shot is no longer in the game.")


def _without(stand: Stand | None, own: ResultSet | None, later: list[ResultSet], since: list[State]) -> Stand | None:
    """The stand keeps what it has been given anew since, by hand or by another shot."""
    if stand is None or own is None:
        return stand
    again = any(each.result == own.result and each.stand and each.stand.id == stand.id for each in later)
    if again or not all(_shows(state.find_stand(stand.id), own.result) for state in since):
        return stand
    markers = tuple(marker for marker in stand.markers if not (own.marked and marker == own.result.marker))
    return evolve(stand, status=own.was or stand.status, markers=markers)


def withdraw(play: Play, shot: int, rolled_again: bool = False) -> None:
    past = _look_back(play, shot)
    play.record(ShotWithdrawn(shot, past.attack.firer, past.stand, rolled_again))


@frozen
class SetResult(Command):
    """Gives any past shot another result. Only the present state changes."""

    shot: int
    result: Result

    def run(self, play: Play) -> None:
        past, result = _look_back(play, self.shot), self.result
        if not past.attack.target:
            raise Refusal("That shot had no target.")
        if result.fate and result.fate not in fates(past.attack.target_kind or Kind.AFV):
            raise Refusal(f"{shorten(past.attack.target)} cannot be {result.fate} by a shot.")
        if result.marker:
            result = Result(marker=checked_text(result.marker, "The marker"))
        if past.said and past.said.result == result:
            return
        if past.said:
            play.record(Corrected())
        said = _applied(self.shot, past.attack, result, past.stand)
        play.record(evolve(said, instead_of=past.said.result if past.said else None))


@frozen
class StrikeOutShot(Command):
    """The shot should never have been fired."""

    shot: int

    def run(self, play: Play) -> None:
        play.record(Corrected())
        withdraw(play, self.shot)
