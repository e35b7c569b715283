"""One of the referee's tables as a grid, each cell marked with its origin."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QStyledItemDelegate, QTableView, QWidget

from sedan_assistant.refusal import one_line, shorten
from sedan_assistant.reports.reference import ORIGIN_MARKS
from sedan_assistant.rules.pieces import Kind, Side
from sedan_assistant.rules.tables.model import Rulebook, Table
from sedan_assistant.ui.dialogs.table_roles import ColumnRole
from sedan_assistant.ui.theme import TEXT, colours, ink, px
from sedan_assistant.ui.widgets import tooltip
from sedan_assistant.ui.widgets.painting import letter, paint_art, width_of
from sedan_assistant.views.board import silhouette

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TONES = {"estimated": "muted", "yours": "french", "ruling": "sequence"}
_ROOT = QModelIndex()


def shape_grid(view: QTableView, name: str) -> None:
    view.setAccessibleName(name)
    view.setTabKeyNavigation(False)
    view.setWordWrap(False)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.horizontalHeader().setResizeContentsPrecision(60)
    view.horizontalHeader().setHighlightSections(False)
    view.verticalHeader().setHighlightSections(False)


def size_grid(view: QTableView, columns: Iterable[int] | None = None) -> None:
    view.setMinimumHeight(px(170))
    view.horizontalHeader().setMinimumHeight(px(42))
    view.verticalHeader().setDefaultSectionSize(px(40))
    view.horizontalHeader().setMaximumSectionSize(px(340))
    # Qt leaves no margin, and measures a tick box without the style sheet.
    for column in range(view.model().columnCount()) if columns is None else columns:
        cells = view.sizeHintForColumn(column) + px(16 if column else 24)
        view.setColumnWidth(column, max(view.horizontalHeader().sectionSizeHint(column), cells))


class _Names(QHeaderView):
    """The names of a table's rows, each beside its picture."""

    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(width_of(self._name(section), TEXT, True) + px(90), px(40))

    def _name(self, section: int) -> str:
        return str(self.model().headerData(section, Qt.Orientation.Vertical))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        table, area = cast(TableModel, self.model()).table, QRectF(rect)
        row = table.rows[section]
        art = silhouette(row.side or Side.FRENCH, Kind.AFV if table.key == "afv" else Kind.GUN, row.name)
        painter.fillRect(rect, QColor(colours().panel))
        paint_art(painter, QRectF(px(4), area.top() + px(4), px(68), px(32)), art, ink(row.side or ""), colours().panel)
        letter(painter, area.adjusted(px(80), 0, 0, 0), self._name(section), ink(row.side or ""), bold=True)


def _is_enter(event: QEvent) -> bool:
    pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
    return pressed and cast(QKeyEvent, event).key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Typist(QStyledItemDelegate):
    """A cell editor that ignores an unedited cell, so that opening an estimate does not make it the referee's own."""

    # Carries the text, or None if nothing was typed.
    entered = Signal(object)

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        if not isinstance(editor, QLineEdit) or editor.isModified():
            super().setModelData(editor, model, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if not (_is_enter(event) and isinstance(editor, QLineEdit)):
            return super().eventFilter(editor, event)
        # Closed first: a new value can reshape the table, and an open editor would take the focus with it.
        typed = editor.text() if editor.isModified() else None
        self.closeEditor.emit(editor)
        self.entered.emit(typed)
        return True


class TypingGrid(QTableView):
    """A grid in which Enter moves down the column, even from an empty cell, but stays on a refused value."""

    def __init__(self) -> None:
        super().__init__()
        self.setVerticalHeader(_Names(Qt.Orientation.Vertical, self))
        self.setItemDelegate(typist := _Typist(self))
        typist.entered.connect(self._enter)

    def _enter(self, typed: str | None = None) -> None:
        if typed is not None and not self.model().setData(self.currentIndex(), typed):
            return
        if (below := self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)).isValid():
            self.setCurrentIndex(below)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event):
            self._enter()
        else:
            super().keyPressEvent(event)


class TableModel(QAbstractTableModel):
    def __init__(self, table: Table, book: Rulebook, edit: Callable[[str, str, str], bool]) -> None:
        super().__init__()
        self.table, self._book, self._edit = table, book, edit

    def role_at(self, place: int) -> ColumnRole | None:
        if place >= len(self.table.columns):
            return None
        heading = self.table.columns[place]
        return ColumnRole(heading, self.table.role(heading), self._book.tables[self.table.key].roles_open_to(heading))

    def put(self, table: Table) -> list[int] | None:
        """Shows `table`, and returns the columns that changed, or None if the table has another shape."""
        old = self.table
        if (old.columns, [row.name for row in old.rows]) == (table.columns, [row.name for row in table.rows]):
            self.table = table
            self.dataChanged.emit(self.index(0, 0), self.index(len(table.rows) - 1, len(table.columns) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(table.columns) - 1)
            rows = [(was.cells, now.cells) for was, now in zip(old.rows, table.rows, strict=True) if was != now]
            return [
                place
                for place, c in enumerate(table.columns)
                if old.role(c) != table.role(c) or any(was.get(c) != now.get(c) for was, now in rows)
            ]
        self.beginResetModel()
        self.table = table
        self.endResetModel()
        return None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            column = self.role_at(section)
            return f"{shorten(column.heading, 28)}\n{one_line(column.caption)}" if column else None
        if section >= len(self.table.rows):
            return None
        return ORIGIN_MARKS[self.table.rows[section].origin] + shorten(self.table.rows[section].name, 24)

    def described(self, index: Index) -> str:
        row, column = self.table.rows[index.row()], self.table.columns[index.column()]
        cell = row.cells.get(column)
        value = f"{shorten(cell.text, 80)} ({cell.origin})" if cell else "empty"
        return f"{shorten(row.name)}, {shorten(column)}: {value}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell = self.table.rows[index.row()].cells.get(self.table.columns[index.column()])
        if role == Role.DisplayRole:
            return ORIGIN_MARKS[cell.origin] + shorten(cell.text, 80) if cell else ""
        if role == Role.EditRole:
            return cell.text if cell else ""
        if role == Role.ForegroundRole and cell and cell.origin in _TONES:
            return QColor(ink(_TONES[cell.origin]))
        if role == Role.ToolTipRole:
            return tooltip(self.described(index))
        return self.described(index) if role == Role.AccessibleTextRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        return self._edit(self.table.rows[index.row()].name, self.table.columns[index.column()], str(value))
