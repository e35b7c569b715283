"""The page for the AFV table or the AT gun table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QTableView

from sedan_assistant.importing.tables import files as table_import
from sedan_assistant.importing.tables import finder as table_finder
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.reports.reference import ORIGIN_MARKS
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.rules.tables.model import TABLES, Table, Tables, UserTables
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.table_grid import TableModel, TypingGrid, shape_grid, size_grid
from sedan_assistant.ui.dialogs.table_preview import PreviewDialog
from sedan_assistant.ui.dialogs.table_roles import HEADINGS, RoleChooser
from sedan_assistant.ui.file_dialogs import ask_to_open, ask_to_save, documents
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Field, Flow, Text, add, column, row
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.table_changes import NOT_GIVEN, effect_of

_LEGEND = " · ".join(f"{mark}{origin}" for origin, mark in ORIGIN_MARKS.items() if mark)


class TablePage(QFrame):
    row_chosen = Signal(str)
    # An import is about to be taken in, and the window is to show this page.
    wants_page = Signal(str)
    wants_undo = Signal()

    def __init__(self, window: BattleDialog, record: Callable[[Callable[[], object]], None]) -> None:
        """`record` makes a change one step of the window's Undo."""
        super().__init__()
        self._window, self._record, self.controller, self.notice = window, record, window.controller, window.notice
        # The zoom and font at which the grid was last measured.
        self._look: object = None
        book = self.controller.tables.book
        self.model = TableModel(self.controller.tables.by_key["afv"], book, self._edit_cell)
        self.view = TypingGrid()
        shape_grid(self.view, "The table. Type in a cell to change it.")
        self.view.setModel(self.model)
        self.view.selectionModel().currentChanged.connect(self._describe)
        self.view.selectionModel().currentRowChanged.connect(self._choose_row)
        self.status, self.name = (
            Text(role="small", limit=400),
            Field("Name of a new row or column", "New name", width=130),
        )
        self.name.entered.connect(self._add_row)
        self.add_row = Button("Add vehicle", self._add_row)
        self.add_column = Button("Add column", self._ask_purpose)
        self._purposes = QMenu(self)
        self._purposes.setAccessibleName("What the new column is for")
        for role in HEADINGS:
            add(self._purposes, role.label.capitalize(), partial(self._add_column, role))
        self.more = Button("More ▼", self._show_menu, name="More: export, remove and reset")
        self._menu = self._make_menu()
        self.roles = RoleChooser(self.view, self.model.role_at, self._set_role)
        self.paste_button = Button("Paste your table", self.paste, tone="go")
        about = Text(f"Type over any value.\nMarks: {_LEGEND}", "muted")
        tools = Flow(self.name, self.add_row, self.add_column, self.more, self.roles)
        top = row((about, 1), self.paste_button, Button("Open a file…", self.open_file))
        self.setLayout(column(top, (self.view, 1), self.status, tools, gap=6))
        delete = QShortcut(self.view)
        # The key that a Mac laptop calls Delete sends Backspace.
        delete.setKeys([QKeySequence("Del"), QKeySequence("Backspace")])
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._reset_value)

    def _make_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAccessibleName("More")
        add(menu, "Undo the last change", self.wants_undo.emit)
        add(menu, "Export this table as CSV…", lambda: self.export(f"{self._table} table.csv"))
        menu.addSeparator()
        add(menu, "Reset this value", self._reset_value)
        add(
            menu,
            "Reset or remove this row",
            lambda: self._change(lambda t: edits.reset_row(t, self._table, self._cell()[0]), "a row was reset"),
        )
        add(
            menu,
            "Reset or remove this column",
            lambda: self._change(lambda t: edits.reset_column(t, self._table, self._cell()[1]), "a column was reset"),
        )
        add(menu, "Reset all tables and values", self._reset_all)
        return menu

    @property
    def _table(self) -> str:
        return self.model.table.key

    def _go_to(self, name: str, heading: str) -> None:
        table = self.model.table
        line = next((n for n, each in enumerate(table.rows) if each.name == name), 0)
        heading = heading or next((c for c in table.columns if c.lower().endswith("die")), "")
        self.view.setCurrentIndex(
            self.model.index(line, table.columns.index(heading) if heading in table.columns else 0)
        )

    def show_table(self, key: str) -> None:
        self._show_table(self.controller.tables.by_key[key])
        self.add_row.put("Add vehicle" if key == "afv" else "Add gun")
        self.roles.follow()
        self._describe()

    def _show_table(self, table: Table) -> None:
        """Shows `table` unless it and the look are unchanged: every step calls this, and measuring a grid is slow."""
        old, look = self.model.table, (px(100), self.view.font())
        if table is old and look == self._look:
            return
        was = self._cell() if self.view.currentIndex().isValid() and table.key == old.key else None
        changed = self.model.put(table)
        if was and not self.view.currentIndex().isValid():
            self._go_to(*was)
        size_grid(self.view, changed if look == self._look else None)
        self._look = look

    def _choose_row(self, index: QModelIndex, before: QModelIndex) -> None:
        if index.isValid() and (before.isValid() or index.row()):
            self.row_chosen.emit(self.model.table.rows[index.row()].name)

    def _describe(self) -> None:
        index = self.view.currentIndex()
        if not index.isValid():
            self.status.put("Tap a column's heading to say what a shot uses it for.")
            return
        effect = effect_of(self.controller.tables, self.model.table.rows[index.row()].name)
        shots = " · ".join(f"{what}: {value}" for what, value in effect.items() if value != NOT_GIVEN)
        self.status.put(f"{self.model.described(index)}. Type your own value, then Enter.\n{shots}")

    def _cell(self) -> tuple[str, str]:
        index, table = self.view.currentIndex(), self.model.table
        if not index.isValid():
            raise Refusal("Choose a cell first.")
        return table.rows[index.row()].name, table.columns[index.column()]

    def take(self, command: SetTables) -> None:
        session = self.controller.session
        if command.user != session.fresh_tables().user or command.kept not in (
            None,
            self.controller.folder.tables.user,
        ):
            self._record(partial(self.controller.run, command))

    def _change(self, edit: Callable[[Tables], Tables], step: str = "") -> bool:
        # The tables are read from the folder, which picks up an import that was made elsewhere.
        return self.notice.attempt(
            lambda: self.take(SetTables(edit(self.controller.session.fresh_tables()).user, step))
        )

    def _edit_cell(self, name: str, heading: str, text: str) -> bool:
        def estimates() -> set[str]:
            found = self.model.table.find(name)
            return {c for c, cell in found.cells.items() if cell.origin == "estimated"} if found else set()

        before = estimates() - {heading}
        done = self._change(lambda tables: edits.set_cell(tables, self._table, name, heading, text))
        if before - estimates():
            self.notice.say(f"Dice in a column of yours replace all of our estimates for {shorten(name)}.")
        return done

    def _set_role(self, place: int, role: Role) -> None:
        heading = self.model.table.columns[place]
        self._change(lambda tables: edits.set_role(tables, self._table, heading, role))

    def _reset_value(self) -> None:
        self._change(lambda tables: edits.set_cell(tables, self._table, *self._cell(), ""))

    def _reset_all(self) -> None:
        if self._change(edits.reset_all, "a reset"):
            self.notice.say(
                "All tables and values are reset. Cards and combat rules stay.", ("Undo that", self.wants_undo.emit)
            )

    def _add_row(self) -> None:
        if not (name := one_line(self.name.text())):
            self.notice.say("Type its name in the field first.")
            self.name.setFocus()
        elif self._change(lambda tables: edits.add_row(tables, self._table, name)):
            self.start_at(name, "")

    def _ask_purpose(self) -> None:
        """Asks for a new column's role. A named column is added at once, with the role that its heading suggests."""
        if self.name.text().strip():
            self._add_column(None)
        else:
            self._purposes.popup(self.add_column.mapToGlobal(self.add_column.rect().topRight()))

    def _add_column(self, role: Role | None) -> None:
        heading = edits.free_heading(self.model.table, HEADINGS[role]) if role else one_line(self.name.text())
        if self._change(lambda tables: edits.add_column(tables, self._table, heading, role)):
            self.start_at("", heading)
            offer = None if role else ("Say what it is for", self.roles.click)
            self.notice.say("Type each value and press Enter, which goes down the column.", offer)

    def start_at(self, name: str, heading: str) -> None:
        self.name.clear()
        if name or heading:
            self._go_to(name, heading)
        self.view.setFocus()
        self.view.scrollTo(self.view.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _show_menu(self) -> None:
        self._menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        html, text = (data.html(), data.text()) if data else ("", "")
        if text.strip() and not any(mark in text.strip() for mark in "\n\t") and self.view.hasFocus():
            self._change(lambda tables: edits.set_cell(tables, self._table, *self._cell(), text))
        elif html or text.strip():
            self._preview(lambda tables: table_finder.read_pasted(tables, html, text))
        else:
            self.notice.say("The clipboard holds no text. Copy the table in your browser or spreadsheet first.")

    def open_file(self) -> None:
        ask_to_open(self, "Import", documents(), "All files (*)", self.read_file)

    def read_file(self, path: Path) -> None:
        self._preview(lambda tables: table_finder.read_file(tables, path))

    def _preview(self, read: Callable[[Tables], list[Draft] | UserTables]) -> None:
        preview = self._window.host.dialog(PreviewDialog)
        self.notice.attempt(lambda: preview.open_for(read(self.controller.tables), self._imported))

    def _imported(self, command: SetTables, page: str) -> None:
        self.wants_page.emit(page if page in TABLES else "")
        if self.notice.attempt(lambda: self.take(command)):
            self.notice.say("Imported. It applies from the next roll on.")

    def export(self, name: str) -> None:
        def write(path: Path) -> None:
            self.notice.say(table_import.export(self.controller.folder, self.controller.tables, path, self._table))

        endings = (".csv", ".tsv", ".json")
        ask_to_save(self, "Export", name, lambda path: self.notice.attempt(lambda: write(path)), endings)
