"""The referee's word on what a shot did."""

from attrs import evolve, frozen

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
    kind, from_shots = shot.target_kind or Kind.AFV, combat.markers_from_shots
    taught = [each for each in combat.results_for(kind.is_vehicle, shot.assault).results if not each.decide]
    own = tuple(marker for each in taught for marker in combat.seconds(each.marker))

    def fits(marker: str) -> bool:
        if taught:
            return has_marker(own, marker)
        return has_marker(from_shots, marker) or not combat.rule_of(marker).situation

    markers = [each for each in combat.markers_named if fits(each)] or ([] if taught else [PLAIN_MARKER])
    bare = [Result(), *(Result(marker=marker) for marker in markers), *map(Result, fates(kind))]
    worded = ([each for each in taught if evolve(each, says="") == plain] or [plain] for plain in bare)
    return list(dict.fromkeys((Result(), *(each for alike in worded for each in alike))))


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
        if result.decide:
            raise Refusal("Name the result that you have decided on.")
        if result.marker:
            result = Result(marker=checked_text(result.marker, "The marker"), says=result.says)
        if shot.result == result:
            return
        if shot.result:
            play.record(Corrected())
        combat = play.tables.user.combat
        again, replaces = combat.seconds(result.marker) | {**shot.again}, replacements(combat, shot, result)
        play.record(
            ResultSet(self.attack, self.place, shot.target_id, shot.target, result, shot.result, again, replaces)
        )


def replacements(combat: CombatRules, shot: ShotRolled, result: Result) -> dict[str, tuple[str, ...]]:
    """Returns what the result's markers replace. A marker that the shot gave before keeps the rule of that time."""
    new = {marker: gone for marker, gone in combat.replaced_by(result.marker).items() if marker not in shot.again}
    return {**new, **shot.replaces}
