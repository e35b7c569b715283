"""Command points, and what cut lines do to them."""

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.rules.effects import EffectKind
from sedan_assistant.rules.outcomes import CptsChanged
from sedan_assistant.rules.play import CountsOnce, Play
from sedan_assistant.rules.rolls import CptsRolled
from sedan_assistant.rules.sides import SIDES, Side
from sedan_assistant.rules.state import Cpts, State


def halve(total: int) -> int:
    return -(-total // 2)


def _as_the_lines_stand(state: State, cpts: Cpts) -> Cpts:
    halved = cpts.side == Side.FRENCH and bool(state.in_force(EffectKind.LINES))
    if halved == cpts.halved:
        return cpts
    return evolve(cpts, points=halve(cpts.roll.total) if halved else cpts.roll.total, halved=halved)


def cpts_this_turn(state: State, side: Side) -> Cpts | None:
    rolled = state.cpts.get(side)
    return _as_the_lines_stand(state, rolled) if rolled and rolled.turn == state.turn else None


def follow_the_lines(play: Play) -> None:
    """Records the change where a cut has come to cover Cpts that are rolled already, or no longer does."""
    now = cpts_this_turn(play.state, Side.FRENCH)
    if now and now is not play.state.cpts[Side.FRENCH]:
        play.record(CptsChanged(now))


@frozen
class RollCpts(CountsOnce):
    sides: tuple[Side, ...] = SIDES

    def run(self, play: Play) -> None:
        results = []
        for side, dice in zip(self.sides, play.master_dice(*(f"{s}_cpts" for s in self.sides)), strict=True):
            roll = play.chance.roll(f"cpts:{side}", dice, f"{side.label} Cpts", side)
            results.append(_as_the_lines_stand(play.state, Cpts(side, play.state.turn, roll, roll.total)))
        play.record(CptsRolled(tuple(results)))
