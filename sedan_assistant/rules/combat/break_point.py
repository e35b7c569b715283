"""Break points: the number of lost stands at which the referee is told. Reaching one does not end the battle."""

from math import ceil

from sedan_assistant.rules.battle.outcomes import BreakPointReached
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, Side
from sedan_assistant.rules.tables.combat_rules import CombatRules


def break_point(combat: CombatRules, state: State, side: Side) -> int:
    """Returns 0 for a side that has none. A share counts secret stands too, so it needs the whole state."""
    if side not in combat.break_shares:
        return combat.break_points.get(side, 0)
    from sedan_assistant.rules.tables.combat_checks import read_share

    stands = sum(each.kind in STAND_KINDS and each.in_roster for each in state.on_record(side))
    return ceil(read_share(combat.break_shares[side]) * stands)


def broken(combat: CombatRules, state: State) -> list[Side]:
    """Returns the broken sides. For a share it uses what was announced, since a viewer's state may lack stands."""
    by_number = (side for side, point in combat.break_points.items() if state.lost(side) >= point)
    found = {*by_number, *state.broken.intersection(combat.break_shares)}
    return [side for side in SIDES if side in found]


def announce_break_points(play: Play, before: State) -> None:
    combat = play.tables.user.combat
    for side in (side for side in SIDES if side in combat.break_points or side in combat.break_shares):
        lost, point, was = play.state.lost(side), break_point(combat, play.state, side), side in broken(combat, before)
        if (is_broken := 0 < point <= lost) and not was:
            play.record(BreakPointReached(side, lost, point))
        elif was and not is_broken and side in combat.break_shares:
            play.record(BreakPointReached(side, lost, 0))
