"""A draft table as a grid that the referee can correct."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.refusal import one_line, shorten
from sedan_assistant.rules.tables import roles
from sedan_assistant.rules.tables.model import ARMIES, BOTH
from sedan_assistant.ui.dialogs.table_grid import Index, Role
from sedan_assistant.ui.dialogs.table_roles import ColumnRole
from sedan_assistant.ui.theme import colours

NAME, MATCH, CHANGE, CELLS = range(4)
NEW = {army: f"New: {army if army != BOTH else 'both sides'}" for army in ARMIES}


class DraftModel(QAbstractTableModel):
    """The model of a draft table. Its first row holds the headings, so that they can be corrected like any cell."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.draft = Draft("afv", "", [], [])
        # These are keyed by the row's place in the draft.
        self.changes: dict[int, str] = {}
        self.sound: Mapping[int, str] = {}
        # The army of each new row, by the row's name.
        self.armies: Mapping[str, str] = {}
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
            return found.caption if (found := self.role_at(section)) else ("Role:" if section == CHANGE else "")
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, place = self.draft.rows[index.row() - 1] if index.row() else None, index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            if row is None:
                text = ["Name as read", "Stands for", "Change", *self.draft.headings][place]
            else:
                change = self.changes.get(index.row() - 1, "problem: see below" if row.wanted else "left out")
                new = NEW[self.armies.get(self.sound.get(index.row() - 1, "")) or row.army or BOTH]
                text = [row.name, row.match or new, change, *row.cells][place]
            return text if role == Role.EditRole else shorten(text, 60)
        if role == Role.CheckStateRole and row and place == NAME:
            return Qt.CheckState.Checked if row.wanted else Qt.CheckState.Unchecked
        if role == Role.BackgroundRole and (row is None or (row.wanted and index.row() - 1 not in self.sound)):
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
            army = next((army for army, label in NEW.items() if label == value), "")
            row.match, row.army = "" if army else str(value), army
        else:
            row.cells[place - CELLS], row.doubt = one_line(str(value)), ""
        self.edited.emit()
        return True
