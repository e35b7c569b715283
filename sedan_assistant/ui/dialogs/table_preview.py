"""What an import has read and will change. The referee can correct it before it is taken."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QTableView, QWidget

from sedan_assistant.importing import club_file, table_import
from sedan_assistant.importing.table_finder import Draft
from sedan_assistant.refusal import one_line, shorten
from sedan_assistant.reports.wording import counted
from sedan_assistant.rules import roles
from sedan_assistant.rules.decks import ChangeCards, edits_to_match
from sedan_assistant.rules.tables import Tables, UserTables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.table_grid import Index, Role, shape_grid, size_grid
from sedan_assistant.ui.dialogs.table_roles import ColumnRole, RoleChooser
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.buttons import Button, Choice
from sedan_assistant.ui.widgets.layout import column
from sedan_assistant.ui.widgets.text import Text, restyle

NAME, MATCH, CHANGE, CELLS = range(4)
_NEW = "(a new row)"


class DraftModel(QAbstractTableModel):
    """Its first line holds the headings, so that they can be corrected like any cell."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.draft = Draft("afv", "", [], [])
        # By row number in the file.
        self.changes: dict[int, str] = {}
        self.sound: Collection[int] = ()
        self._roles: list[ColumnRole] = []

    def put_roles(self, columns: list[ColumnRole]) -> None:
        self._roles = columns
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def role_at(self, place: int) -> ColumnRole | None:
        return self._roles[place - CELLS] if 0 <= place - CELLS < len(self._roles) else None

    def choose_role(self, place: int, role: roles.Role) -> None:
        self.draft.roles[place - CELLS] = role
        self.edited.emit()

    def put(self, draft: Draft) -> None:
        self.beginResetModel()
        self.draft = draft
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.draft.rows) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.draft.headings) + CELLS

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if index.column() >= CELLS or (index.row() and index.column() != CHANGE):
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.row() and index.column() == NAME else flags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Vertical and section <= len(self.draft.rows):
            return f"Row {self.draft.rows[section - 1].number}" if section else ""
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return found.caption if (found := self.role_at(section)) else "Role:" * (section == CHANGE)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, place = self.draft.rows[index.row() - 1] if index.row() else None, index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            if row is None:
                text = ["Name as read", "Stands for", "Change", *self.draft.headings][place]
            else:
                text = [row.name, row.match or _NEW, self.changes.get(row.number, ""), *row.cells][place]
            return text if role == Role.EditRole else shorten(text, 60)
        if role == Role.CheckStateRole and row and place == NAME:
            return Qt.CheckState.Checked if row.wanted else Qt.CheckState.Unchecked
        if role == Role.BackgroundRole and (row is None or (row.wanted and row.number not in self.sound)):
            return QColor(colours().warning if row else colours().window)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, place = self.draft.rows[index.row() - 1] if index.row() else None, index.column()
        if row is None:
            self.draft.headings[place - CELLS] = one_line(str(value))
        elif role == Role.CheckStateRole:
            row.wanted = Qt.CheckState(value) == Qt.CheckState.Checked
        elif place == NAME:
            row.name = one_line(str(value))
        elif place == MATCH:
            row.match = "" if value == _NEW else str(value)
        else:
            row.cells[place - CELLS], row.spills = one_line(str(value)), False
        self.edited.emit()
        return True


class _MatchChooser(QStyledItemDelegate):
    def __init__(self, window: "PreviewDialog") -> None:
        super().__init__(window)
        self._window = window

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        table = self._window.host.controller.tables.by_key[self._window.model.draft.table]
        box = QComboBox(parent)
        box.setAccessibleName("The row that it stands for")
        box.addItems([_NEW, *(row.name for row in table.rows)])
        box.activated.connect(lambda: self.commitData.emit(box))
        return box


class PreviewDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Import: check it first", (1280, 680), undoes=False)
        self._found: list[Draft] | UserTables = []
        self._result: Tables | None = None
        self._then: Callable[[Tables, str], object] = lambda *_: None
        self.which, self.model, self.view = Choice("Table to import"), DraftModel(), QTableView()
        self.summary, self.problems = Text(role="strong"), Text(limit=900)
        shape_grid(self.view, "The table as read")
        self.view.setModel(self.model)
        self.view.setItemDelegateForColumn(MATCH, _MatchChooser(self))
        self.roles = RoleChooser(self.view, self.model.role_at, self.model.choose_role)
        self.take = Button("Take it", self._take, tone="go")
        self.close_button.put("Cancel")
        hint = "Tap a role to change it. Double-click a match, heading or cell to correct it. Untick a row to leave it out."
        self.hint = Text(hint, "muted")
        body = column(self.summary, self.which, (self.view, 9), self.problems, None)
        self.lay_out(body, self.take, self.roles, (self.hint, 9))
        self.which.picked.connect(self._show_draft)
        self.model.edited.connect(self.refresh)

    def open_for(self, found: list[Draft] | UserTables, then: Callable[[Tables, str], object]) -> None:
        """`then` gets the tables with the import in them, and the key of the table that it went to."""
        self._found, self._then = found, then
        self.present()

    def prepare(self) -> None:
        drafts = [] if isinstance(self._found, UserTables) else self._found
        self.which.set_items(
            {str(n): f"{draft.label} ({counted(len(draft.rows), 'row')})" for n, draft in enumerate(drafts)}
        )
        self.which.setVisible(len(drafts) > 1)
        self.view.setVisible(bool(drafts))
        self.hint.setVisible(bool(drafts))
        self.roles.setVisible(bool(drafts))
        self.which.choose("0")
        self._show_draft()
        self.take.setFocus()

    def _show_draft(self) -> None:
        if not isinstance(self._found, UserTables):
            self.model.put(self._found[int(self.which.value)])
        self.refresh()

    def refresh(self) -> None:
        tables = self.host.controller.tables
        if isinstance(self._found, UserTables):
            self._show_club(tables, self._found)
        elif self._found:
            self._review(tables, self.model.draft)
        self.take.setEnabled(self._result is not None)

    def _show_club(self, tables: Tables, club: UserTables) -> None:
        def merge() -> None:
            self._result = club_file.take_club_file(tables, club)

        self._result = None
        self.notice.attempt(merge)
        self.summary.put(club_file.club_summary(club))
        names = [name for sheet in club.sheets.values() for name in sheet.rows]
        names += [tables.book.values[key].label for key in club.values]
        names += [copies.card.title for held in club.cards.values() for copies in held]
        names += [f"the role of {heading}" for sheet in club.sheets.values() for heading in sheet.roles]
        parts = [*club_file.combat_parts(club.combat), *map(shorten, names)]
        self.problems.put(f"These replace yours, here and in new games, and the rest stays: {', '.join(parts)}.")
        restyle(self.problems, "tone", "")

    def _review(self, tables: Tables, draft: Draft) -> None:
        review = table_import.review(tables, draft)
        self._result = None if review.problems else table_import.take(tables, review)
        self.model.changes = table_import.row_changes(tables, draft, review)
        rows = [row for row in draft.rows if row.wanted]
        self.model.sound = review.names
        new = len(review.armies)
        counts = f"{counted(len(rows), 'row')} ({new} new), {counted(len(draft.headings), 'column')}"
        verdict = "Nothing changes until you take it." if self._result else "Mend or untick the rows marked ⚠ first."
        self.summary.put(f"For the {tables.book.tables[draft.table].title}: {counts}. {verdict}")
        built_in = tables.book.tables[draft.table]
        self.model.put_roles([ColumnRole(c, role, built_in.roles_open_to(c)) for c, role in review.roles.items()])
        self.roles.follow()
        lines = [f"⚠ {problem}" for problem in review.problems] or review.remarks
        self.problems.offer("\n".join(lines[:4] + [f"And {len(lines) - 4} more."] * (len(lines) > 4)))
        restyle(self.problems, "tone", "event" if review.problems else "")
        self.view.viewport().update()
        size_grid(self.view)

    def _take(self) -> None:
        # A cell that is still being typed in counts.
        self.take.setFocus()
        self.refresh()
        if (result := self._result) is None:
            return
        found, controller = self._found, self.host.controller
        self.close()
        if isinstance(found, UserTables):
            controller.send(ChangeCards(edits_to_match(controller.state, found.cards)))
        self._then(result, "" if isinstance(found, UserTables) else self.model.draft.table)
