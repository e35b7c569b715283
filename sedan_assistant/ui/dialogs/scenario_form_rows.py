"""The parts of the scenario form that repeat: an army list, an arrival, hidden stands, a survivor, an objective and a reminder."""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from sedan_assistant.importing.armies.lists import Entry, lines_of, read_army
from sedan_assistant.importing.scenarios.drafts import TypedArrival, TypedObjective, TypedReminder, TypedStand
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.scenario_text import line_text
from sedan_assistant.rules.battle.scenario import HiddenStands
from sedan_assistant.rules.forces.roster import Line
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Choice, Flow, Text, Toggle, column, row
from sedan_assistant.ui.widgets.list_box import TextBox
from sedan_assistant.ui.widgets.rows import Row

T = TypeVar("T")
SIDE_NAMES = {side.value: side.label for side in SIDES}


def side_chosen(choice: Choice) -> Side | None:
    return Side(choice.value) if choice.value else None


def label(text: str) -> Text:
    return Text(text, "heading", wrap=False)


class ArmyBox(QWidget):
    """An army list, beside the stands that it is read as."""

    def __init__(self, name: str, side: Side, lines: int, check: Callable[["ArmyBox"], object]) -> None:
        super().__init__()
        self.side = side
        self.box = TextBox(name, "One kind to a line, like 3 x R-35. Or paste a list.", lines)
        self.box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.stands, self.remarks = Text(limit=1500), Text(tone="event", limit=900)
        self.check = Button("Check the list…", lambda: check(self), name=f"Check the list: {name}")
        # A key pressed in one list must not have all the others read again.
        self._read: tuple[Tables, str, list[Entry]] | None = None
        self.setLayout(row((self.box, 1), (column(self.stands, self.remarks, row(self.check, None), None, gap=4), 1)))

    def entries(self, tables: Tables) -> list[Entry]:
        text = self.box.text()
        if not (self._read and self._read[0] is tables and self._read[1] == text):
            self._read = tables, text, read_army(tables, text, self.side)
        return self._read[2]

    def show_reading(self, tables: Tables) -> tuple[Line, ...]:
        try:
            entries = self.entries(tables)
            remarks = [entry.remark for entry in entries if entry.remark]
        except Refusal as refusal:
            entries, remarks = [], [str(refusal)]
        lines = lines_of(entries)
        self.stands.put(f"Read as: {', '.join(map(line_text, lines))}." if lines else "No stands.")
        self.remarks.offer("\n".join(remarks))
        self.check.setEnabled(bool(entries))
        return lines


class FormRow(Row[T]):
    # By the key that the file has for each.
    controls: dict[str, QWidget]

    def _finish(self, *parts: QWidget, below: QWidget | None = None) -> None:
        self.remove = Button("Remove")
        self._names[self.remove] = "remove"
        top: QLayout = Flow(*parts, self.remove, gap=6, spread=self.remove)
        self.setProperty("role", "box")
        self.setLayout(column(top, *([below] if below else []), margin=6, gap=6))

    def _secrecy(self, secret: bool) -> Choice:
        return self._choice("Who knows", {"secret": "Secret", "": "Known to both"}, "secret" if secret else "")


class ArrivalRow(FormRow[TypedArrival]):
    def __init__(self, arrival: TypedArrival, side: Side, check: Callable[[ArmyBox], object]) -> None:
        super().__init__()
        self._turn = self._field("turn", arrival.turn, "", 70)
        self._where = self._field("place", arrival.where, "the north road", 380)
        self._secret = self._secrecy(arrival.secret)
        self.army = ArmyBox("forces", side, 3, check)
        self.army.box.setPlainText(arrival.forces)
        self.army.box.textChanged.connect(self.changed)
        self._names |= {self.army.box: "forces"}
        self.controls = {"turn": self._turn, "where": self._where, "forces": self.army.box}
        self._finish(label("Arriving on turn"), self._turn, label("at"), self._where, self._secret, below=self.army)

    def _go_on(self, after: QWidget) -> None:
        (self._where if after is self._turn else self.army.box).setFocus()

    def typed(self) -> TypedArrival:
        forces = self.army.box.text()
        return TypedArrival(self._turn.text(), forces, self._where.text(), bool(self._secret.value))


class HiddenRow(FormRow[HiddenStands]):
    def __init__(self, group: HiddenStands, side: Side, check: Callable[[ArmyBox], object]) -> None:
        super().__init__()
        self._where = self._field("place", group.where, "the wood by the road", 380)
        self.army = ArmyBox("forces", side, 3, check)
        self.army.box.setPlainText(group.forces)
        self.army.box.textChanged.connect(self.changed)
        self._names |= {self.army.box: "forces"}
        self.controls = {"where": self._where, "forces": self.army.box}
        self._finish(label("On the table from the start, but hidden at"), self._where, below=self.army)

    def _go_on(self, after: QWidget) -> None:
        self.army.box.setFocus()

    def typed(self) -> HiddenStands:
        return HiddenStands(self.army.box.text(), self._where.text())


class SurvivorRow(FormRow[TypedStand]):
    """It is unticked rather than removed, so that a slip loses no tag."""

    def __init__(self, typed: TypedStand) -> None:
        super().__init__()
        self._given, stand, self.remove = typed, typed.stand, Button("")
        name = f"{stand.tag} {shorten(stand.name, 30)}"
        self._comes = Toggle(name + (" (never arrived)" if typed.awaited else ""), self.changed.emit, typed.comes)
        self._comes.setMinimumWidth(px(340))
        self._stopped = Toggle("Immobilised", self.changed.emit, stand.immobilised)
        self._hidden = Toggle("Hidden", self.changed.emit, stand.hidden)
        self._where = self._field("place", stand.where, "where", 260)
        self._names |= {self._comes: f"{name} comes along", self._hidden: "hidden", self._stopped: "immobilised"}
        self.controls = {"where": self._where}
        self.setLayout(Flow(self._comes, self._hidden, self._where, self._stopped, gap=6))
        self._stopped.setVisible(stand.kind.is_vehicle or stand.immobilised)
        self._where.setVisible(stand.hidden)
        self._hidden.toggled.connect(self._where.setVisible)

    def _go_on(self, after: QWidget) -> None:
        self.focusNextChild()

    def typed(self) -> TypedStand:
        hidden = self._hidden.isChecked()
        stand = evolve(self._given.stand, immobilised=self._stopped.isChecked(), hidden=hidden)
        return TypedStand(
            evolve(stand, where=self._where.text() if hidden else ""), self._comes.isChecked(), self._given.awaited
        )


class ObjectiveRow(FormRow[TypedObjective]):
    def __init__(self, objective: TypedObjective) -> None:
        super().__init__()
        self._name = self._field("name", objective.name, "Name", 380)
        self._points = self._field("points", objective.points, "0", 70)
        self._holder = self._choice("Held at the start by", {"": "Neither", **SIDE_NAMES}, objective.held_by or "")
        self.controls = {"name": self._name, "points": self._points}
        self._finish(self._name, label("Points"), self._points, label("Held at the start by"), self._holder)

    def typed(self) -> TypedObjective:
        return TypedObjective(self._name.text(), self._points.text(), side_chosen(self._holder))


class ReminderRow(FormRow[TypedReminder]):
    def __init__(self, reminder: TypedReminder) -> None:
        super().__init__()
        self._turn = self._field("turn", reminder.turn, "", 70)
        self._through = self._field("last turn", reminder.through, "same", 70)
        self._text = self._field("text", reminder.text, "What to remember", 520)
        self._secret = self._secrecy(reminder.secret)
        self.controls = {"turn": self._turn, "through": self._through, "text": self._text}
        self._finish(label("Turn"), self._turn, label("to"), self._through, self._text, self._secret)

    def typed(self) -> TypedReminder:
        return TypedReminder(self._turn.text(), self._text.text(), self._through.text(), bool(self._secret.value))
