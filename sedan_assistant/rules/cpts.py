"""Command points, and what cut lines do to them."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.outcomes import CptsChanged
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.rolls import CptsRolled
from sedan_assistant.rules.battle.state import Cpts, State
from sedan_assistant.rules.pieces import SIDES, EffectKind, Side


def halve(total: int) -> int:
    return -(-total // 2)


def _as_the_lines_stand(state: State, cpts: Cpts) -> Cpts:
    halved = cpts.side == Side.FRENCH and bool(state.in_force(EffectKind.LINES))
    if halved == cpts.halved:
        return cpts
    return evolve(cpts, points=halve(cpts.roll.total) if halved else cpts.roll.total, halved=halved)


def costs_this_turn(state: State, side: Side) -> int:
    return state.costs.get((state.turn, side), 0)


def _with_costs(state: State, cpts: Cpts) -> Cpts:
    costs = costs_this_turn(state, cpts.side)
    return cpts if costs == cpts.costs else evolve(cpts, costs=costs)


def cpts_this_turn(state: State, side: Side) -> Cpts | None:
    rolled = state.cpts.get(side)
    return _as_the_lines_stand(state, _with_costs(state, rolled)) if rolled and rolled.turn == state.turn else None


def follow_the_lines(play: Play) -> None:
    """Records the change where a cut has come to cover Cpts that are rolled already, or no longer does."""
    now = cpts_this_turn(play.state, Side.FRENCH)
    if now and now.halved != play.state.cpts[Side.FRENCH].halved:
        play.record(CptsChanged(now))


@frozen(slots=False, eq=False, repr=False)
class RollCpts(CountsOnce):
    belongs_to_turn = True
    sides: tuple[Side, ...] = SIDES

    @property
    def slot(self) -> "RollCpts":
        """Gives each side's roll its own slot, so that both players can wait for their dice at once."""
        return self

    def run(self, play: Play) -> None:
        def unrolled() -> CptsRolled:
            blank = (Cpts(side, play.turn, play.master_dice(f"{side}_cpts").unrolled, 0) for side in self.sides)
            return CptsRolled(tuple(blank), id=play.place, turn=play.turn)

        terms, then, results = play.fix(unrolled), evolve(play.state, turn=play.turn), []
        for side, dice in ((each.side, each.roll.dice) for each in terms.results):
            roll = play.chance.roll(f"cpts:{side}", dice, f"{side.label} Cpts", side, by_total=True)
            before = cpts_this_turn(then, side)
            rolled = Cpts(side, play.turn, roll, roll.total, spent=before.spent if before else 0)
            results.append(_as_the_lines_stand(then, _with_costs(then, rolled)))
        play.record(evolve(terms, results=tuple(results)))


@frozen(slots=False, eq=False, repr=False)
class SpendCpts(Command):
    """Spends Cpts, or adds them if `points` is negative. Overspending is allowed, with a warning."""

    side: Side
    points: int = 1

    def run(self, play: Play) -> None:
        if (now := cpts_this_turn(play.state, self.side)) is None:
            raise Refusal(f"The {self.side.label} Cpts are not yet rolled this turn.")
        if self.points:
            play.record(CptsChanged(evolve(now, spent=now.spent + self.points), self.points))
