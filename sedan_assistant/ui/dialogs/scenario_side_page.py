"""The scenario form's page for one side: its briefing, and its army lists beside the stands that they are read as."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy

from sedan_assistant.importing.armies.lists import ListEntry, lines_of, read_army
from sedan_assistant.importing.scenarios.drafts import unchecked
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.scenario_text import lines_of_survivors, set_up_checks
from sedan_assistant.rules.battle.scenario import MAX_ARRIVALS
from sedan_assistant.rules.pieces import Due, Kind, Side
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.scenario.set_up import Contingent
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.ui.dialogs.scenario_form_pages import boxed, label, secrecy
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Flow, Text, column, row
from sedan_assistant.ui.widgets.form import Bound, line


class ArmyBox(QFrame):
    def __init__(self, forces: Bound, name: str, tables: Tables, check: Callable[["ArmyBox"], object]) -> None:
        super().__init__()
        self._side, self._tables, self.entries = Side(str(forces.place[0])), tables, list[ListEntry]()
        self.box = forces.box(name, "One kind to a line, like 3 x R-35. Or paste a list.", 3 if forces.title else 6)
        self.box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._stands, self._remarks = Text(limit=1500), Text(tone="sequence", limit=900)
        self._check = Button("Check the list…", lambda: check(self), name=f"Check the list: {name}")
        reading = column(self._stands, self._remarks, row(self._check, None), None, gap=4)
        self.setLayout(column(row((self.box, 1), (reading, 1))))
        self._text: str | None = None
        self.lines: tuple[Line, ...] = ()
        stored = Bound(forces.form)[self._side.value]["read_as"].get([])
        self._stored = unchecked({self._side: {"read_as": stored}}).orders(self._side)
        forces.follow(self._read)

    def _read(self) -> None:
        # A key pressed in one list must not have all the others read again.
        if self._text == self.box.text():
            return
        self._text = self.box.text()
        try:
            self.entries = read_army(self._tables, self._text, self._side)
            remarks = [entry.remark for entry in self.entries if entry.remark]
        except Refusal as refusal:
            self.entries, remarks = [], [str(refusal)]
        kept = self._stored.kept_for(self._text)
        self.lines = lines = kept or lines_of(self.entries)
        remarks = [] if kept and kept != lines_of(self.entries) else remarks
        read = (
            f"{n.count} × {n.name} ({n.type if n.type not in ('', n.name) else (n.kind or Kind.FOOT).label})"
            for n in lines
        )
        self._stands.put(f"Read as: {', '.join(read)}." if lines else "No stands.")
        self._remarks.offer("\n".join(remarks))
        self._check.setVisible(bool(self.entries))


def _survivor(item: Bound) -> QFrame:
    """A survivor is unticked rather than removed, so that a slip loses no tag."""
    stand = item["stand"]
    name = f"No. {stand['tag'].get()} {shorten(stand['name'].get(), 30)}"
    comes = item["comes"].toggle(name + " (never arrived)" * bool(item["awaited"].get()), f"{name} comes along", True)
    comes.setMinimumWidth(px(340))
    parts = [comes, stand["hidden"].toggle("Hidden", "hidden"), where := stand["where"].field("place", "where", 260)]
    item.follow(lambda: where.setVisible(stand["hidden"].get(False)))
    if Kind(stand["kind"].get()).is_vehicle or stand["immobilised"].get():
        parts.append(stand["immobilised"].toggle("Immobilised", "immobilised"))
    return line(*parts)


def side_page(side: Side, tables: Tables, check: Callable[[ArmyBox], object], draft: Bound) -> QLayout:
    def army(item: Bound, name: str = "forces") -> ArmyBox:
        armies.append(ArmyBox(item["forces"], name, tables, check))
        return armies[-1]

    def hidden(item: Bound) -> QFrame:
        where = item["where"].field("place", "the wood by the road", 380)
        return boxed(item, label("On the table from the start, but hidden at"), where, below=army(item))

    def arrival(item: Bound) -> QFrame:
        turn, where = item["turn"].field("turn"), item["where"].field("place", "the north road", 280)
        return boxed(item, label("Arriving on turn"), turn, label("at"), where, secrecy(item, False), below=army(item))

    def check_set_up() -> None:
        typed = unchecked({side: orders.get({})}).orders(side)
        dues = [None] * (1 + len(orders["hidden"].get([]))) + [Due(each.turn) for each in typed.arrivals]
        found = [Contingent(side, box.lines, due) for box, due in zip(armies, dues, strict=False)]
        checks.offer(" ".join(set_up_checks(tables.book, [*found, Contingent(side, lines_of_survivors(typed.stands))])))

    orders, armies, checks = draft[side.value], list[ArmyBox](), Text(role="strong", tone="event")
    briefing = orders["briefing"].box(f"{side.label} briefing", "What only this player is told", 3)
    briefing.setMaximumHeight(briefing.sizeHint().height() * 2)
    survivors = [_survivor(each) for each in orders["stands"].rows("Survivor")]
    page = column(
        Text("This page holds the side's secrets. Turn the screen away from the players.", "muted"),
        label(f"{side.label} briefing"),
        briefing,
        *([label("From the last battle"), *survivors] if survivors else []),
        label("Further forces at the start" if survivors else "Forces at the start"),
        army(orders, f"{side.label} forces"),
        checks,
        *map(hidden, orders["hidden"].rows("Hidden group")),
        *map(arrival, orders["arrivals"].rows("Arrival")),
        Flow(
            orders["arrivals"].adder("Add an arrival", MAX_ARRIVALS),
            orders["hidden"].adder("Add hidden stands", MAX_ARRIVALS),
        ),
        None,
        gap=6,
    )
    draft.follow(check_set_up)
    return page
