"""A rally by the referee's own rule."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.journal import Action
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.rolls import Rallied, RallyRoll, RallySet, without_markers
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.damage import stand_without
from sedan_assistant.rules.combat.modifiers import Switch, amount, stepped, switches
from sedan_assistant.rules.pieces import Dice, Side, Stand, parse_dice
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, Use
from sedan_assistant.rules.tables.model import Tables


def setbacks(combat: CombatRules, stand: Stand) -> tuple[str, ...]:
    """The markers that a rally clears."""
    return tuple(marker for marker in stand.markers if not combat.rule_of(marker).situation)


def may_rally(combat: CombatRules, state: State, sides: tuple[Side, ...]) -> list[Stand]:
    return [
        s
        for s in state.stands
        if s.markers and s.side in sides and not s.is_hidden and s.status.in_action and setbacks(combat, s)
    ]


class RallyPlan(NamedTuple):
    stand: Stand
    dice: Dice
    switches: list[Switch]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(each.modifier for each in self.switches if each.on)


@frozen(slots=False)
class Rally(CountsOnce):
    sides: tuple[Side, ...]
    # The names of the modifiers that are switched on, and off, for all of its stands.
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()

    @property
    def slot(self) -> str:
        return f"Rally {' '.join(self.sides)}"

    def plans(self, tables: Tables, state: State) -> list[RallyPlan]:
        combat, found = tables.user.combat, []
        if combat.rally is None:
            raise Refusal("The app does not know your rule for a rally. Teach it in Tables › Your combat rules.")
        for stand in may_rally(combat, state, self.sides):
            offered = switches(combat, state, Use.RALLY, (stand, None), self.on, self.off)
            own = [each for each in offered if each.modifier.changes in (Changes.ROLL, Changes.DIE) and not each.lacks]
            steps = amount((each.modifier for each in own if each.on), Changes.DIE)
            found.append(RallyPlan(stand, stepped(parse_dice(combat.rally.die), steps, tables.book.quick_dice), own))
        return found

    def run(self, play: Play) -> None:
        combat = play.tables.user.combat
        if not (plans := self.plans(play.tables, play.state)) or combat.rally is None:
            raise Refusal("No stand has a marker to rally from.")
        tests = [
            _roll(play, p.stand, p.dice, setbacks(combat, p.stand), p.modifiers, combat.rally.needs) for p in plans
        ]
        play.record(Rallied(tuple(tests), combat.rally.needs))


def _roll(
    play: Play, stand: Stand, dice: Dice, markers: tuple[str, ...], modifiers: tuple[Modifier, ...], needs: int
) -> RallyRoll:
    # Each stand has its own stream, so that after an undo it keeps its die whoever else is marked.
    bonus = amount(modifiers, Changes.ROLL)
    purpose = f"{shorten(stand.label, 40)} rallies on {max(1, needs - bonus - dice.plus)} or more"
    roll = play.chance.roll(f"rally:{stand.id}", dice, purpose, stand.id, by_total=True)
    return RallyRoll(stand, roll, roll.total + bonus >= needs, markers, modifiers, bonus)


def past_rally(newest_first: Iterable[Action[State]], rally: int) -> Rallied:
    """With the referee's corrections worked in."""
    said: dict[int, bool] = {}
    for action in newest_first:
        for outcome in reversed(action.outcomes):
            if isinstance(outcome, RallySet) and outcome.rally == rally:
                if outcome.withdrawn:
                    raise Refusal("That rally was struck out or rolled again.")
                said.setdefault(outcome.stand.id, bool(outcome.clears))
            elif isinstance(outcome, Rallied) and action.state.roll_id(Rallied) == rally:
                tests = (evolve(test, rallies=said.get(test.stand.id, test.rallies)) for test in outcome.tests)
                return evolve(outcome, tests=tuple(tests))
    raise Refusal("That rally is no longer in the game.")


def _withdraw(play: Play, rally: int) -> list[RallyRoll]:
    """Gives the tests of the stands that are still in the game."""
    tests = [test for test in past_rally(reversed(play.past), rally).tests if play.state.find_stand(test.stand.id)]
    for test in tests:
        play.record(RallySet(rally, stand_without(play, test.stand.id, rally=rally) or test.stand, withdrawn=True))
    return tests


def rally_again(play: Play, rally: int, needs: int) -> None:
    old = _withdraw(play, rally)
    play.record(Rallied(tuple(_roll(play, t.stand, t.roll.dice, t.markers, t.modifiers, needs) for t in old), needs))


@frozen(slots=False)
class SetRallied(Command):
    """Says that one stand of a past rally did rally, or did not."""

    rally: int
    stand: int
    rallies: bool

    def run(self, play: Play) -> None:
        now = play.state.stand(self.stand)
        for test in past_rally(reversed(play.past), self.rally).tests:
            if test.stand.id == self.stand and test.rallies != self.rallies:
                clears = test.markers if self.rallies else ()
                stand = without_markers(stand_without(play, self.stand, rally=self.rally) or now, clears)
                play.record(Corrected())
                play.record(RallySet(self.rally, stand, clears))


@frozen(slots=False)
class StrikeOutRally(Command):
    rally: int

    def run(self, play: Play) -> None:
        play.record(Corrected())
        _withdraw(play, self.rally)
