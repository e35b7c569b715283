"""A battle in memory, played by listing the cards and faces that come up."""

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.attack import Attack, firer_named, weapons_of
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.forces import AddStands
from sedan_assistant.rules.play import Attempt, Waiting, run, start_battle
from sedan_assistant.rules.state import State
from sedan_assistant.rules.table_edits import set_values
from sedan_assistant.rules.tables import Tables
from sedan_assistant.rules.tasks import ResolveTask
from sedan_assistant.rules.turns import SetOption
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

    def do(self, command, *answers):
        """Fails unless the command takes exactly these answers."""
        result = run(self.tables, self.state, Attempt(command))
        for answer in answers:
            assert isinstance(result, Waiting), f"{answer} was never asked for"
            given = (*result.attempt.answers, result.need.answer(str(answer)))
            result = run(self.tables, self.state, Attempt(command, given))
        assert not isinstance(result, Waiting), f"still needs {vars(result.need)}"
        if result:
            self.journal.add(Entry("action", result))
        return result

    def undo(self):
        self.journal.add(Entry("undo"))

    def draw(self, deck, *card):
        self.do(Draw(deck), *card)
        return self.state.shown[deck].draw.card.key

    def resolve(self, *faces, **given):
        return self.do(ResolveTask(self.state.tasks[-1].id, **given), *faces)

    def give(self, **values):
        self.tables = set_values(self.tables, values)

    def add(self, text, side="french"):
        self.do(AddStands(side, text))

    def stand(self, name):
        return next(stand for stand in self.state.stands if stand.name == name)

    def attack(self, name, *faces, weapon=0, **given):
        firer = firer_named(self.tables, self.state, name)
        key = weapons_of(self.tables.find(firer.type)[1])[weapon].key
        self.do(Attack(firer, key, **given), *faces)
        return self.state.latest.attack
