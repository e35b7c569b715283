"""Putting a fact of the ledger right: another roll, another result for a test, or striking it out."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import ByHand, StruckOut
from sedan_assistant.rules.battle.ledger import Fact
from sedan_assistant.rules.battle.outcomes import Corrected, Correction
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.tasks import resolve
from sedan_assistant.rules.combat.attack import roll_attack
from sedan_assistant.rules.combat.panzer_scare import follow_the_scare, roll_scare
from sedan_assistant.rules.combat.rally import roll_rally
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.turns import RollDice


@frozen(slots=False, eq=False, repr=False)
class Reroll(CountsOnce):
    """Makes the roll with this id again. The new dice take the old ones' place in the order of play."""

    roll: int

    @property
    def slot(self) -> int:
        return self.roll

    @property
    def repeat_key(self) -> str:
        return "re-roll"

    def subject(self, state: State) -> r.Rolled:
        last = state.find_fact(self.roll)
        if not (isinstance(last, r.Rolled) and any(roll.sides for _, roll in last.rolls())):
            raise Refusal("There is no such roll to make again.")
        return last

    def run(self, play: Play) -> None:
        last, asked_on = self.subject(play.state), play.turn
        play.place, play.turn = last.id, last.turn
        play.record(Corrected(Correction.REROLL))
        match last:
            case r.DiceRolled():
                RollDice(str(last.roll.dice), last.side).run(play)
            case r.CptsRolled() if last.turn == asked_on:
                RollCpts(tuple(result.side for result in last.results)).run(play)
            case AttackRolled():
                roll_attack(play, play.fix(last.unrolled))
            case r.Rallied():
                roll_rally(play, play.fix(last.unrolled))
            case r.ScareRolled() if last.id == play.state.scare:
                roll_scare(play, play.fix(last.unrolled))
            case r.AircraftRolled() | r.TurnsRolled():
                resolve(play, last.task)
            case r.Sabotaged():
                resolve(play, last.task, last.order)
            case _:
                raise Refusal("There is no such roll to make again.")


@frozen(slots=False, eq=False, repr=False)
class SetTest(Command):
    """Gives one unit of a rally or the Scare another result. None says that the unit did not test."""

    fact: int
    stand: int
    name: str
    result: r.Test | None

    def run(self, play: Play) -> None:
        tested, before = play.state.fact(self.fact, r.Tested), r.scare_of(play.state)
        if not any((test.stand, test.name) == (self.stand, self.name) for test in tested.tests):
            raise Refusal(f"{shorten(self.name)} did not take that test.")
        if (change := r.TestSet(self.fact, self.stand, self.name, self.result)).amend(tested) != tested:
            play.record(Corrected())
            Reveal((self.stand,) if self.result in (r.Test.PANICS, r.Test.RUNS) else ()).run(play)
            play.record(change)
            follow_the_scare(play, before)


def struck_out(fact: Fact) -> StruckOut:
    match fact:
        case AttackRolled(shots):
            return StruckOut(fact.id, shots[0].deed, (shots[0].firer,), tuple(fact.stands))
        case r.Rallied(tests):
            return StruckOut(fact.id, "rally", tuple(test.name for test in tests), tuple(test.stand for test in tests))
        case ByHand(stand, name):
            return StruckOut(fact.id, "change by hand", (name,), (stand,))
    return StruckOut(fact.id)


@frozen(slots=False, eq=False, repr=False)
class StrikeOut(Command):
    fact: int

    def run(self, play: Play) -> None:
        if not (struck := struck_out(play.state.fact(self.fact, Fact))).what:
            raise Refusal("Only an attack, a rally or a change by hand can be struck out.")
        play.record(Corrected())
        play.record(struck)
