"""What each line of a pasted army list became, to be put right before it is added."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from sedan_assistant.importing.armies.lists import OTHER_ARMY, ListEntry, lines_of
from sedan_assistant.refusal import checked_text, shorten
from sedan_assistant.rules.forces.roster import MAX_STANDS
from sedan_assistant.rules.pieces import SIDES, Kind, Side
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dialogs.forces import TypeField
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.theme import colours, px
from sedan_assistant.ui.widgets import Buttons, Choice, Field, Stepper, Text, Toggle, column, row
from sedan_assistant.views.wording import counted

_COLUMNS = ("The list says", "Count", "Name", "Type", "Kind", "Check")


class ArmyPreviewDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Check the list", (1180, 660), undoes=False)
        self.tables, self._verb = host.app.folder.tables, ""
        self.entries: list[ListEntry] = []
        self._take: Callable[[tuple[Line, ...]], object] = len
        self._take_both: Callable[[dict[Side, tuple[Line, ...]]], object] | None = None
        self.summary, self.why = Text(role="strong"), Text()
        self.readings = Buttons()
        self.readings.picked.connect(self._reading_picked)
        self.both = self.button("Give each side its own", self._add_both)
        self.table = QTableWidget(0, len(_COLUMNS))
        self.table.setAccessibleName("The lines of the list")
        self.table.setHorizontalHeaderLabels(_COLUMNS)
        self.table.verticalHeader().hide()
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        for place in range(len(_COLUMNS)):
            mode = QHeaderView.ResizeMode.Stretch if place in (0, 2) else QHeaderView.ResizeMode.Fixed
            self.table.horizontalHeader().setSectionResizeMode(place, mode)
        self.taken = Toggle("It is a stand", self._switch)
        self.count, self.name = Stepper("Count", 1, 1, MAX_STANDS), Field("Name")
        self.type = TypeField(lambda: self.tables)
        self.kind = Choice("Kind", {kind: kind.label for kind in Kind})
        self.add = self.button("Add", self._add, tone="go")
        self.close_button.put("Cancel")
        form = row(
            self.taken, self.count, Text("Name", wrap=False), (self.name, 1), Text("Type", wrap=False), (self.type, 1)
        )
        self.lay_out(
            column(self.summary, (self.table, 1), self.why, self.readings, form, self.kind, gap=6), self.both, self.add
        )
        self.table.currentCellChanged.connect(self._fill_form)
        self.count.changed.connect(lambda: self.notice.attempt(lambda: self._change(count=self.count.value())))
        self.name.textEdited.connect(lambda text: self._change(name=text))
        self.type.settled.connect(lambda: self.notice.attempt(self._type_chosen))
        self.kind.picked.connect(self._kind_picked)

    def open_for(
        self,
        entries: list[ListEntry],
        take: Callable[[tuple[Line, ...]], object],
        tables: Tables,
        verb: str = "Add",
        take_both: Callable[[dict[Side, tuple[Line, ...]]], object] | None = None,
    ) -> None:
        """Previews `entries`. `take` gets the lines, or `take_both` those of two armies; either may refuse them."""
        self.entries, self._take = list(entries), take
        self.tables, self._verb, self._take_both = tables, verb, take_both
        self.table.setRowCount(len(entries))
        self.table.verticalHeader().setDefaultSectionSize(px(40))
        for place, width in ((1, 70), (3, 190), (4, 140), (5, 100)):
            self.table.setColumnWidth(place, px(width))
        for place in range(len(entries)):
            self._put_row(place)
        self.present()
        self.table.setCurrentCell(next((n for n, e in enumerate(entries) if e.doubt and not e.left_out), 0), 0)
        self._fill_form()
        self.add.setFocus()

    def _put_row(self, place: int) -> None:
        entry, theme = self.entries[place], colours()
        line, guess = entry.line, bool(entry.doubt) and not entry.left_out
        became = (str(line.count), line.name, line.type, (line.kind or Kind.FOOT).label, "A guess" if guess else "")
        for at, text in enumerate(
            (entry.text, *(("", entry.left_out, "", "", "Left out") if entry.left_out else became))
        ):
            item = QTableWidgetItem(shorten(text, 120))
            item.setForeground(QColor(theme.muted if entry.left_out else theme.ink))
            item.setBackground(QColor(theme.warning if guess else theme.field))
            self.table.setItem(place, at, item)

    def refresh(self) -> None:
        stands = counted(sum(line.count for line in lines_of(self.entries)), "stand")
        guesses = sum(bool(entry.doubt) and not entry.left_out for entry in self.entries)
        left = sum(bool(entry.left_out) for entry in self.entries)
        others = any(entry.left_out == OTHER_ARMY for entry in self.entries)
        armies = "The list holds two armies. This side has " if others else ""
        self.both.setVisible(bool(others and self._take_both))
        self.summary.put(
            f"{armies}{stands}. {counted(guesses, 'guess', 'guesses')}, {left} left out. Tap a line to put it right."
        )
        self.add.put(f"{self._verb} {stands}")
        self.add.setEnabled(bool(lines_of(self.entries)))

    def _fill_form(self) -> None:
        if (place := self.table.currentRow()) < 0:
            return
        entry = self.entries[place]
        self.taken.setChecked(not entry.left_out)
        self.count.put(entry.line.count)
        self.name.setText(entry.line.name)
        self.type.setText(entry.line.type)
        self.kind.choose(entry.line.kind or Kind.FOOT)
        self.why.put(entry.remark or f"Line {entry.number} is clear.")
        self._ask(entry)

    def _ask(self, entry: ListEntry) -> None:
        counts = (entry.line.count, entry.other) if entry.other and entry.doubt and not entry.left_out else ()
        self.readings.set_items({str(count): f"It means {counted(count or 0, 'stand')}" for count in counts})
        self.readings.setVisible(bool(counts))

    def _reading_picked(self, count: str) -> None:
        self._change(count=int(count))
        self.count.put(int(count))

    def _set(self, entry: ListEntry) -> None:
        self.entries[self.table.currentRow()] = entry
        self._put_row(self.table.currentRow())
        self.taken.setChecked(not entry.left_out)
        self.why.put(entry.remark or f"Line {entry.number} is as you say.")
        self._ask(entry)
        self.refresh()

    def _change(self, **changes: Any) -> None:
        entry = self.entries[self.table.currentRow()]
        doubt = entry.doubt if "name" in changes else ""
        self._set(evolve(entry, line=evolve(entry.line, **changes), doubt=doubt, left_out=""))

    def _switch(self) -> None:
        self._set(evolve(self.entries[self.table.currentRow()], left_out="" if self.taken.isChecked() else "by you"))

    def _type_chosen(self) -> None:
        name, kind = self.type.chosen()
        if name != (line := self.entries[self.table.currentRow()].line).type:
            self._change(type=name, kind=kind or line.kind)
            self.kind.choose(kind or self.kind.value)

    def _kind_picked(self, kind: str) -> None:
        line = self.entries[self.table.currentRow()].line
        self._change(kind=Kind(kind), type=line.type if kind == line.kind else "")
        self._fill_form()

    def _add(self) -> None:
        self._type_chosen()
        self._take(_named(lines_of(self.entries)))
        self.close()

    def _add_both(self) -> None:
        self._type_chosen()
        taken = [entry for entry in self.entries if entry.left_out in ("", OTHER_ARMY)]
        # A line that names no side goes with the army that was asked for.
        other = next(entry.side for entry in taken if entry.left_out)
        lines = {side: _named(e.line for e in taken if (e.side == other) == (side == other)) for side in SIDES}
        if self._take_both:
            self._take_both({side: own for side, own in lines.items() if own})
        self.close()


def _named(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(evolve(line, name=checked_text(line.name, "A name")) for line in lines)
