"""A rally by the referee's own rule."""

from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.play import CountsOnce, Play
from sedan_assistant.rules.battle.rolls import Rallied, Test, UnitRoll
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import Switch, amount, stepped, switches
from sedan_assistant.rules.pieces import Dice, Side, Stand, parse_dice
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, Use
from sedan_assistant.rules.tables.model import Tables


def setbacks(combat: CombatRules, stand: Stand) -> tuple[str, ...]:
    """Returns the stand's markers that a rally clears."""
    return tuple(marker for marker in stand.markers if not combat.rule_of(marker).situation)


def need_rally(combat: CombatRules, state: State, sides: tuple[Side, ...]) -> list[Stand]:
    return [s for s in state.stands if s.markers and s.side in sides and s.status.in_action and setbacks(combat, s)]


def may_rally(combat: CombatRules, state: State, sides: tuple[Side, ...]) -> list[Stand]:
    """The marked stands that are yet to try this turn."""
    marked = need_rally(combat, state, sides)
    tried = {stand for rally in state.this_turn(Rallied) for stand in rally.stands} if marked else ()
    return [stand for stand in marked if stand.id not in tried]


def rally_cost(combat: CombatRules, stand: Stand) -> int:
    """Returns the Cpts that a rally costs. A hidden stand pays none, since Cpts are public and would reveal it."""
    return 0 if stand.is_hidden else combat.cost(Use.RALLY)


class RallyPlan(NamedTuple):
    stand: Stand
    dice: Dice
    switches: list[Switch]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(each.modifier for each in self.switches if each.on)


@frozen(slots=False, eq=False, repr=False)
class Rally(CountsOnce):
    belongs_to_turn = True
    sides: tuple[Side, ...]
    # The names of the modifiers that are switched on, and off, for all of its stands.
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    # The ids of the stands to try, even if they have tried already. None means all that have yet to try.
    stands: tuple[int, ...] | None = None

    @property
    def slot(self) -> str:
        return f"Rally {' '.join(self.sides)} {self.stands}"

    def trying(self, combat: CombatRules, state: State) -> list[Stand]:
        if self.stands is None:
            return may_rally(combat, state, self.sides)
        return [stand for stand in need_rally(combat, state, self.sides) if stand.id in self.stands]

    def plans(self, tables: Tables, state: State) -> list[RallyPlan]:
        combat, found = tables.user.combat, []
        if combat.rally is None:
            raise Refusal("The app does not know your rule for a rally. Teach it in Tables › Your rules.")
        for stand in self.trying(combat, state):
            offered = switches(combat, state, Use.RALLY, (stand, None), self.on, self.off)
            own = [each for each in offered if each.modifier.changes in (Changes.ROLL, Changes.DIE) and not each.lacks]
            steps = amount((each.modifier for each in own if each.on), Changes.DIE)
            found.append(RallyPlan(stand, stepped(parse_dice(combat.rally.die), steps, tables.book.quick_dice), own))
        return found

    def run(self, play: Play) -> None:
        roll_rally(play, play.fix(lambda: self._unrolled(play)))

    def _unrolled(self, play: Play) -> Rallied:
        combat, tests = play.tables.user.combat, []
        if not (plans := self.plans(play.tables, play.state)) or combat.rally is None:
            raise Refusal("No marked stand is yet to try a rally this turn.")
        for each in plans:
            stand, bonus = each.stand, amount(each.modifiers, Changes.ROLL)
            test = UnitRoll(stand.label, each.dice.unrolled, Test.FAILS, stand.id, stand.side, setbacks(combat, stand))
            tests.append(evolve(test, modifiers=each.modifiers, bonus=bonus, cost=rally_cost(combat, stand)))
        return Rallied(
            tuple(tests), combat.rally.needs, tuple(sorted(combat.situations)), id=play.place, turn=play.turn
        )


def roll_rally(play: Play, terms: Rallied) -> None:
    def rolled(test: UnitRoll) -> UnitRoll:
        purpose = f"{shorten(test.name, 40)} rallies on {max(1, terms.needs - test.bonus - test.roll.plus)} or more"
        # Each stand has its own stream, so that after an undo it keeps its die whoever else is marked.
        roll = play.roll_for(test.stand, f"rally:{test.stand}", test.roll.dice, purpose, by_total=True)
        return evolve(test, roll=roll, result=Test.PASSES if roll.total + test.bonus >= terms.needs else Test.FAILS)

    play.record(terms.with_tests(map(rolled, terms.tests)))
