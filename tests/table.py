"""A battle in memory, played by listing the cards and faces that come up."""

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.attack import Attack, Unit, stand_for, unit_of
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.forces import AddStands
from sedan_assistant.rules.rolls import AttackRolled
from sedan_assistant.rules.running import Attempt, Waiting, run, start_battle
from sedan_assistant.rules.second_tries import Redraw, Reroll
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.state import State
from sedan_assistant.rules.table_edits import set_values
from sedan_assistant.rules.tables import Tables
from sedan_assistant.rules.tasks import ResolveTask
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.rules.weapons import weapons_of
from sedan_assistant.storage.shipped import rulebook

HOSTILE = [
    "<img src=x><b>bold</b>",
    "Tom & Jerry &amp; Co",
    "\"double\" and 'single'",
    "=SUM(A1:A9)",
    "Général Écran 🙂",
    "{name} %s $x",
    "W" * 10_000,
]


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

    def did(self, kind):
        """The last action's outcomes of this kind."""
        return [outcome for outcome in self.journal.actions[-1].outcomes if isinstance(outcome, kind)]

    def do(self, command, *answers):
        """Fails unless the command takes exactly these answers."""
        result = run(self.tables, self.state, Attempt(command))
        for answer in answers:
            assert isinstance(result, Waiting), f"{answer} was never asked for"
            result = run(self.tables, self.state, result.attempt, [str(answer)])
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
        return self.do(Reroll(self.state.roll_id()), *faces)

    def resolve(self, *faces, **given):
        return self.do(ResolveTask(self.state.tasks[-1].id, **given), *faces)

    def give(self, **values):
        self.tables = set_values(self.tables, values)

    def add(self, text, side=Side.FRENCH):
        self.do(AddStands(side, text))

    def stand(self, name, side=None):
        (stand,) = (stand for stand in self.state.stands if stand.name == name and side in (None, stand.side))
        return stand

    def unit(self, name, side):
        """The stand of this name, or else a bare type. `side` is for a type that the tables give none."""
        if any(stand.name == name for stand in self.state.stands):
            return unit_of(self.stand(name))
        found = self.tables.find(name)
        return Unit((found and found[1].side) or side, type=name)

    def attack(self, name, *faces, weapon=0, target=None, **given):
        """The firer and the target are names or `Unit`s."""
        firer = self.unit(name, Side.GERMAN) if isinstance(name, str) else name
        target = self.unit(target, firer.side.enemy) if isinstance(target, str) else target
        key = weapons_of(self.tables.find(stand_for(self.tables, self.state, firer).type)[1])[weapon].key
        self.do(Attack(firer, key, target=target, **given), *faces)
        return self.state.last(AttackRolled)
