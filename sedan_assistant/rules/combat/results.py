"""What a shot did: read off the referee's table, or said by the referee, and put right later."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.play import Command, Play
from sedan_assistant.rules.battle.rolls import AttackRolled, ResultSet, ShotWithdrawn
from sedan_assistant.rules.combat.damage import comes_to, hit, stand_without
from sedan_assistant.rules.combat.volleys import Fired, look_back
from sedan_assistant.rules.pieces import Kind, Stand, fates
from sedan_assistant.rules.tables.combat_rules import PLAIN_MARKER, CombatRules, Result, has_marker


def results_on_offer(combat: CombatRules, attack: AttackRolled) -> list[Result]:
    """From the least to the worst. A shot with no target has none."""
    if not attack.target:
        return []
    from_shots = combat.markers_from_shots
    harms = [
        each for each in combat.markers_named if has_marker(from_shots, each) or not combat.rule_of(each).situation
    ]
    markers = (Result(marker=marker) for marker in harms or [PLAIN_MARKER])
    return [Result(), *markers, *map(Result, fates(attack.target_kind or Kind.AFV))]


def give_result(play: Play, said: ResultSet, stand: Stand | None, late: bool) -> None:
    """Records it, with what it does to the target. A `late` one is for a shot of an earlier turn."""
    combat = play.tables.user.combat
    if stand:
        again = tuple(combat.after(said.result.marker))
        effect = comes_to(stand, said.result, again)
        lapsed = said.lapsed or (late and combat.rule_of(effect.marker).until_turn_ends)
        led_to = effect if effect != said.result and not stand.status.is_lost else None
        said = evolve(said, stand=stand if lapsed else hit(stand, effect), again=again, led_to=led_to, lapsed=lapsed)
    play.record(said)


def _unharmed(play: Play, fired: Fired) -> Stand | None:
    """The shot's target, as it would be now without that shot."""
    target = fired.attack.target_id
    return stand_without(play, target, fired.id) if fired.said else play.state.find_stand(target)


def withdraw(play: Play, fired: Fired, rolled_again: bool = False) -> None:
    stand = _unharmed(play, fired)
    restores = stand != play.state.find_stand(fired.attack.target_id)
    play.record(ShotWithdrawn(fired.id, fired.attack.firer, stand, rolled_again, restores))


@frozen(slots=False)
class SetResult(Command):
    """Gives any past shot another result. Only the present state changes."""

    shot: int
    result: Result

    def run(self, play: Play) -> None:
        volley, result = look_back(reversed(play.past), self.shot), self.result
        fired = next(each for each in volley.shots if each.id == self.shot)
        attack, was = fired.attack, fired.said.result if isinstance(fired.said, ResultSet) else None
        if not attack.target:
            raise Refusal("That shot had no target.")
        if result.fate and result.fate not in fates(attack.target_kind or Kind.AFV):
            raise Refusal(f"{shorten(attack.target)} cannot be {result.fate} by a shot.")
        if result.marker:
            result = Result(marker=checked_text(result.marker, "The marker"))
        if was == result:
            return
        if was:
            play.record(Corrected())
        said = ResultSet(self.shot, attack.target, result, instead_of=was)
        give_result(play, said, _unharmed(play, fired), volley.before.turn < play.state.turn)


@frozen(slots=False)
class StrikeOutShot(Command):
    """The attack should never have been made. All of its shots go."""

    shot: int

    def run(self, play: Play) -> None:
        play.record(Corrected())
        for fired in look_back(reversed(play.past), self.shot).shots:
            withdraw(play, fired)
