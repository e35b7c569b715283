"""A battle in memory, played by listing the cards and faces that come up."""

from attrs import evolve

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.weapons import armament
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.running import Attempt, Waiting, free_id, run, start_battle
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.storage.shipped import rulebook
from tests.armies import adding

HOSTILE = [
    "<img src=x><b>bold</b>",
    "Tom & Jerry &amp; Co",
    "\"double\" and 'single'",
    "=SUM(A1:A9)",
    "Général Écran 🙂",
    "{name} %s $x",
    "W" * 10_000,
]


def stands_called(state, name, side=None):
    """“R-35 #2” is a side's second R-35, and a number is a tag. Any other name is one that a stand was given."""
    stands = [stand for stand in state.stands if side in (None, stand.side)]
    if isinstance(name, int):
        return [stand for stand in stands if stand.tag == name]
    kind, _, place = name.partition(" #")
    if not place:
        return [stand for stand in stands if stand.name == name != stand.type]
    of_type = ([stand for stand in stands if (stand.side, stand.type) == (each, kind)] for each in Side)
    return [stand for own in of_type for stand in own[int(place) - 1 : int(place)]]


class Table:
    def __init__(self, seed=1, source="table", tables=None, **options):
        self.tables = tables or Tables(rulebook())
        self.journal = Journal(State())
        self.journal.add(Entry("action", (start_battle(self.tables, seed),)))
        for key, value in {"dice": source, "cards": source, **options}.items():
            self.do(SetOption(key, value))

    @property
    def state(self):
        return self.journal.state

    @property
    def said(self):
        return log_line(self.journal.actions[-1]).text

    @property
    def last_roll(self):
        """The id of the roll that is last in the order of play."""
        return self.state.last(Rolled).id

    def did(self, kind):
        """The last action's outcomes of this kind."""
        return [outcome for outcome in self.journal.actions[-1].outcomes if isinstance(outcome, kind)]

    def do(self, command, *answers):
        """Fails unless the command takes exactly these answers."""
        result = run(self.tables, self.journal, Attempt(command), free_id(self.journal))
        for answer in answers:
            assert isinstance(result, Waiting), f"{answer} was never asked for"
            result = run(
                self.tables, self.journal, result.attempt, free_id(self.journal, [result.attempt]), [str(answer)]
            )
        assert not isinstance(result, Waiting), f"still needs {result.need}"
        if result:
            self.journal.add(Entry("action", result))
        return result

    def undo(self):
        self.journal.add(Entry("undo"))

    def draw(self, deck, *card):
        self.do(Draw(deck), *card)
        return self.state.shown[deck].card.key

    def redraw(self, deck, *card):
        self.do(Redraw(deck, self.state.shown[deck].id), *card)
        return self.state.shown[deck].card.key

    def reroll(self, *faces):
        return self.do(Reroll(self.last_roll), *faces)

    def resolve(self, *faces, **given):
        return self.do(ResolveTask([task for task in self.state.tasks if not task.firer][-1].id, **given), *faces)

    def give(self, **values):
        self.tables = set_values(self.tables, values)

    def add(self, text, side=Side.FRENCH):
        self.do(adding(side, text, self.tables))

    def stand(self, name, side=None):
        (stand,) = stands_called(self.state, name, side)
        return stand

    def unit(self, name, side):
        """The stand of this name, or else a bare type. `side` is for a type that the tables give none."""
        if stands_called(self.state, name):
            return unit_of(self.stand(name))
        found = self.tables.find(name)
        return Unit((found and found[1].side) or side, type=name)

    def attack(self, name, *faces, weapon=None, target=None, **given):
        """The firer and the target are names, tags or `Unit`s. `weapon` is a place in the firer's list."""
        firer = self.unit(name, Side.GERMAN) if isinstance(name, str | int) else name
        target = self.unit(target, firer.side.enemy) if isinstance(target, str | int) else target
        key = "" if weapon is None else armament(self.tables, stand_for(self.tables, self.state, firer))[weapon].key
        self.do(Attack(firer, key, target=target, **given), *faces)
        return self.did(AttackRolled)[0].shots[0] if self.did(AttackRolled) else None

    def fire(self, name, *faces, **given):
        """Attacks, and returns the attack's id."""
        self.attack(name, *faces, **given)
        return self.did(AttackRolled)[0].id

    def correct(self, attack, *faces, **changes):
        """Aims the attack with this id anew, and returns its first shot."""
        self.do(evolve(aim_of(self.state.fact(attack, AttackRolled)), **changes), *faces)
        return self.state.fact(attack, AttackRolled).shots[0]


def last_shot(state):
    """The first shot of the attack that is last in the order of play."""
    return state.last(AttackRolled).shots[0]
