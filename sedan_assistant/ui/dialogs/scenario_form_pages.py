"""The pages of the scenario form. Each shows its part of a draft, and gives it back as it is typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from sedan_assistant.importing.scenarios.drafts import (
    ScenarioDraft,
    TypedArrival,
    TypedObjective,
    TypedOrders,
    TypedReminder,
    whole_number,
)
from sedan_assistant.reports.scenario_text import lines_of_survivors
from sedan_assistant.rules.battle.scenario import MAX_ARRIVALS, MAX_OBJECTIVES, MAX_REMINDERS, HiddenStands
from sedan_assistant.rules.pieces import DECKS, DeckName, Due, Side
from sedan_assistant.rules.scenario.set_up import Contingent
from sedan_assistant.rules.tables.model import Rulebook, Tables, UserTables
from sedan_assistant.ui.dialogs.scenario_form_rows import (
    SIDE_NAMES,
    ArmyBox,
    ArrivalRow,
    FormRow,
    HiddenRow,
    ObjectiveRow,
    ReminderRow,
    SurvivorRow,
    label,
    side_chosen,
)
from sedan_assistant.ui.widgets import Choice, Field, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.list_box import TextBox
from sedan_assistant.ui.widgets.rows import Rows
from sedan_assistant.views.sentences import DECK_NAMES
from sedan_assistant.views.table_changes import club_contents
from sedan_assistant.views.wording import shown_title

Controls = dict[tuple[str, ...], QWidget]


class FormPage(QWidget):
    changed = Signal()
    added = Signal(QWidget)

    def put(self, draft: ScenarioDraft) -> None:
        raise NotImplementedError

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        raise NotImplementedError

    def controls(self) -> Controls:
        """By the place that a fault would name."""
        raise NotImplementedError

    def _watch(self, rows: Rows[Any], words: str) -> None:
        rows.add.put(words)
        rows.add.setAccessibleName(words)
        rows.changed.connect(self.changed)
        rows.added.connect(self.added)


def _row_controls(rows: Rows[Any], *place: str) -> Controls:
    numbered = ((n, each) for n, each in enumerate(rows.rows, 1) if isinstance(each, FormRow))
    return {(*place, f"item {n}", key): control for n, each in numbered for key, control in each.controls.items()}


class BattlePage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.turns = Field("Title"), Field("Last turn", "none", width=80)
        self.first = Choice("Player 1", {"": "Not said", **SIDE_NAMES}, wraps=False)
        self.briefing = TextBox("Common briefing", "What both players are told", 6)
        for signal in (self.title.textEdited, self.turns.textEdited, self.first.picked, self.briefing.textChanged):
            signal.connect(self.changed)
        length = Flow(label("Last turn"), self.turns, label("Player 1"), self.first)
        self.setLayout(column(label("Title"), self.title, length, label("Common briefing"), (self.briefing, 1)))

    def put(self, draft: ScenarioDraft) -> None:
        self.title.setText(draft.title)
        self.turns.setText(draft.turns)
        self.first.choose(draft.first or "")
        self.briefing.setPlainText(draft.briefing)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        first, briefing = side_chosen(self.first), self.briefing.text()
        return evolve(draft, title=self.title.text(), turns=self.turns.text(), first=first, briefing=briefing)

    def controls(self) -> Controls:
        return {("title",): self.title, ("turns",): self.turns, ("briefing",): self.briefing}


class SidePage(FormPage):
    def __init__(self, side: Side, check: Callable[[ArmyBox], object]) -> None:
        super().__init__()
        self._side = side
        self.briefing = TextBox(f"{side.label} briefing", "What only this player is told", 3)
        self.army = ArmyBox(f"{side.label} forces", side, 6, check)
        self.checks = Text(role="strong", tone="event")
        self.arrivals = Rows("arrival", partial(ArrivalRow, side=side, check=check), TypedArrival, MAX_ARRIVALS)
        self.hidden = Rows(
            "hidden group", partial(HiddenRow, side=side, check=check), partial(HiddenStands, ""), MAX_ARRIVALS
        )
        self.survivors = Rows("survivor", SurvivorRow)
        self._kept, self._new = label("From the last battle"), label("Forces at the start")
        self._watch(self.arrivals, "Add an arrival")
        self._watch(self.hidden, "Add hidden stands")
        self.survivors.changed.connect(self.changed)
        self.briefing.textChanged.connect(self.changed)
        self.army.box.textChanged.connect(self.changed)
        self.briefing.setMaximumHeight(self.briefing.sizeHint().height() * 2)
        start = (label(f"{side.label} briefing"), self.briefing, self._kept, self.survivors, self._new, self.army)
        adding = Flow(self.arrivals.add, self.hidden.add)
        self.setLayout(column(*start, self.checks, self.hidden, self.arrivals, adding, None, gap=6))

    def put(self, draft: ScenarioDraft) -> None:
        orders = draft.german if self._side == Side.GERMAN else draft.french
        self.briefing.setPlainText(orders.briefing)
        self.army.box.setPlainText(orders.forces)
        self.arrivals.put(orders.arrivals)
        self.hidden.put(orders.hidden)
        self.survivors.put(orders.stands)
        self._kept.setVisible(bool(orders.stands))
        self._new.put("Further forces at the start" if orders.stands else "Forces at the start")

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        rows = tuple(self.arrivals.typed()), tuple(self.hidden.typed()), tuple(self.survivors.typed())
        orders = TypedOrders(self.briefing.text(), self.army.box.text(), *rows)
        return evolve(draft, german=orders) if self._side == Side.GERMAN else evolve(draft, french=orders)

    def controls(self) -> Controls:
        own: Controls = {(self._side, "briefing"): self.briefing, (self._side, "forces"): self.army.box}
        return (
            own
            | _row_controls(self.arrivals, self._side, "arrivals")
            | _row_controls(self.hidden, self._side, "hidden")
        )

    def show_reading(self, tables: Tables) -> list[Contingent]:
        boxes = (self.army, *(each.army for each in self.hidden.rows if isinstance(each, HiddenRow)))
        found = [Contingent(self._side, box.show_reading(tables)) for box in boxes]
        found.append(
            Contingent(self._side, lines_of_survivors(each.stand for each in self.survivors.typed() if each.comes))
        )
        for each in self.arrivals.rows:
            assert isinstance(each, ArrivalRow)
            # One with no turn yet is not on the table at the start.
            due = Due(whole_number(each.typed().turn) or 0)
            found.append(Contingent(self._side, each.army.show_reading(tables), due))
        return found


class ObjectivesPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows("objective", ObjectiveRow, TypedObjective, MAX_OBJECTIVES)
        self._watch(self.rows, "Add an objective")
        about = Text("Both players see the objectives. The app adds up the points, and you name the result.", "muted")
        self.setLayout(column(about, self.rows, row(self.rows.add, None), None))

    def put(self, draft: ScenarioDraft) -> None:
        self.rows.put(draft.objectives)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        return evolve(draft, objectives=tuple(self.rows.typed()))

    def controls(self) -> Controls:
        return _row_controls(self.rows, "objectives")


class RemindersPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows("reminder", ReminderRow, TypedReminder, MAX_REMINDERS)
        self._watch(self.rows, "Add a reminder")
        about = Text("A secret reminder stays off the board and the players' screen until its turn.", "muted")
        self.setLayout(column(about, self.rows, row(self.rows.add, None), None))

    def put(self, draft: ScenarioDraft) -> None:
        self.rows.put(draft.reminders)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        return evolve(draft, reminders=tuple(self.rows.typed()))

    def controls(self) -> Controls:
        return _row_controls(self.rows, "reminders")


class DecksPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self._fields: dict[tuple[DeckName, str], tuple[Field, Text, QWidget]] = {}
        self._flows = {deck: Flow() for deck in DECKS}
        parts = (part for deck in DECKS for part in (label(f"{DECK_NAMES[deck]} deck"), self._flows[deck]))
        self.setLayout(column(Text("Copies of each card. An empty box keeps the usual number.", "muted"), *parts, None))

    def _card(self, deck: DeckName, key: str) -> tuple[Field, Text, QWidget]:
        if (deck, key) not in self._fields:
            field, title = Field(key, width=104), Text(key, wrap=False, limit=40)
            field.textEdited.connect(self.changed)
            self._fields[deck, key] = field, title, holding(row(field, title, margin=2))
            self._flows[deck].addWidget(self._fields[deck, key][2])
        return self._fields[deck, key]

    def offer(self, tables: Tables) -> None:
        """The cards of these tables, and any other that has a number."""
        held = {(deck, each.card.key): each for deck in DECKS for each in tables.deck(deck)}
        for (deck, key), each in held.items():
            field, title, _ = self._card(deck, key)
            field.setAccessibleName(f"{DECK_NAMES[deck]}: {shown_title(each.card)}")
            field.setPlaceholderText(f"usually {each.count}")
            title.put(shown_title(each.card))
        for place, (field, _, holder) in self._fields.items():
            holder.setVisible(place in held or bool(field.text()))

    def put(self, draft: ScenarioDraft) -> None:
        for field, _, _ in self._fields.values():
            field.clear()
        for deck, copies in draft.decks.items():
            for key, count in copies.items():
                self._card(deck, key)[0].setText(count)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        decks: dict[DeckName, dict[str, str]] = {}
        for (deck, key), (field, _, _) in self._fields.items():
            if field.text().strip():
                decks.setdefault(deck, {})[key] = field.text()
        return evolve(draft, decks=decks)

    def controls(self) -> Controls:
        return {("decks", *place): field for place, (field, _, _) in self._fields.items()}


class OptionsPage(FormPage):
    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        self.choices: dict[str, Choice] = {}
        self._labels: dict[str, Text] = {}
        for line, (key, option) in enumerate(book.options.items()):
            self.choices[key] = Choice(option.label, {"": "not set", **option.choices})
            self.choices[key].picked.connect(self.changed)
            self._labels[key] = Text(option.label, wrap=False)
            grid.addWidget(self._labels[key], line, 0)
            grid.addWidget(self.choices[key], line, 1)
        self.setLayout(column(Text("An option that is not set has its usual value.", "muted"), grid, None))

    def put(self, draft: ScenarioDraft) -> None:
        for key, choice in self.choices.items():
            choice.choose(draft.options.get(key, ""))
        # Player 1 is on the first page, and shows here only for a file that says it as an option.
        for part in (self.choices["first_player"], self._labels["first_player"]):
            part.setVisible("first_player" in draft.options)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        return evolve(draft, options={key: choice.value for key, choice in self.choices.items() if choice.value})

    def controls(self) -> Controls:
        return {("options", key): choice for key, choice in self.choices.items()}


class TablesPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self.own = Choice("Your own tables", {"": "Leave mine out", "yes": "Carry mine"}, wraps=False)
        self.keep = Choice("The tables it came with", {"yes": "Keep them", "": "Drop them"}, wraps=False)
        self.own.picked.connect(self.changed)
        self.keep.picked.connect(self.changed)
        self.summary = Text(role="body")
        self._came = holding(column(label("Those that it came with, which win over yours"), row(self.keep, None)))
        about = Text("What a scenario carries applies to its battles only. Another referee's own stay as they are.")
        own = (label("Your own tables, cards and combat rules"), row(self.own, None))
        self.setLayout(column(about, *own, self._came, self.summary, None))

    def put(self, draft: ScenarioDraft) -> None:
        self.own.choose("yes" if draft.carries_own else "")
        self.keep.choose("yes" if draft.keeps_tables else "")
        self._came.setVisible(draft.tables != UserTables())

    def show_carried(self, tables: UserTables) -> None:
        self.summary.put(
            "It carries nothing." if tables == UserTables() else f"It carries this. {club_contents(tables)}"
        )

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        return evolve(draft, carries_own=bool(self.own.value), keeps_tables=bool(self.keep.value))

    def controls(self) -> Controls:
        return {("tables",): self.own}
