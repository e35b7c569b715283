"""The referee's word on what a shot did."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet, ShotRolled
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.play import Command, Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Kind, fates
from sedan_assistant.rules.tables.combat_rules import PLAIN_MARKER, CombatRules, Result, has_marker


def results_on_offer(combat: CombatRules, shot: ShotRolled) -> list[Result]:
    if not shot.target:
        return []
    from_shots = combat.markers_from_shots
    harms = [
        each for each in combat.markers_named if has_marker(from_shots, each) or not combat.rule_of(each).situation
    ]
    markers = (Result(marker=marker) for marker in harms or [PLAIN_MARKER])
    return [Result(), *markers, *map(Result, fates(shot.target_kind or Kind.AFV))]


@frozen(slots=False, eq=False, repr=False)
class SetResult(Command):
    """Gives a past shot its result, or another. The result counts at the shot's place in the order of play."""

    attack: int
    result: Result
    # Which of the attack's shots, from 0.
    place: int = 0
    # The target's label. Where it is given, a shot that has been aimed elsewhere since is refused.
    target: str = ""

    def shot(self, state: State) -> ShotRolled:
        shots = state.fact(self.attack, AttackRolled).shots
        if self.place >= len(shots) or self.target not in ("", shots[self.place].target):
            raise Refusal("That shot has been given another target.")
        return shots[self.place]

    def run(self, play: Play) -> None:
        shot, result = self.shot(play.state), self.result
        if not shot.target:
            raise Refusal("That shot had no target.")
        if result.fate and result.fate not in fates(shot.target_kind or Kind.AFV):
            raise Refusal(f"{shorten(shot.target)} cannot be {result.fate} by a shot.")
        if result.marker:
            result = Result(marker=checked_text(result.marker, "The marker"))
        if shot.result == result:
            return
        if shot.result:
            play.record(Corrected())
        again = {**play.tables.user.combat.seconds(result.marker), **shot.again}
        play.record(ResultSet(self.attack, self.place, shot.target_id, shot.target, result, shot.result, again))
