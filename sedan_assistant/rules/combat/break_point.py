"""The number of lost stands at which the referee wants to be told. It ends nothing."""

from sedan_assistant.rules.battle.outcomes import BreakPointReached
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.tables.combat_rules import CombatRules


def broken(combat: CombatRules, state: State) -> list[Side]:
    return [side for side in SIDES if side in combat.break_points and state.lost(side) >= combat.break_points[side]]


def announce_break_points(play: Play, before: State) -> None:
    combat = play.tables.user.combat
    for side in broken(combat, play.state):
        if side not in broken(combat, before):
            play.record(BreakPointReached(side, play.state.lost(side), combat.break_points[side]))
