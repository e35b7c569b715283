"""The editor of the AFV and AT gun tables, and of the master-rule values."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QMenu, QTableView

from sedan_assistant.importing.tables import files as table_import
from sedan_assistant.importing.tables import finder as table_finder
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.reports.reference import ORIGIN_MARKS
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.rules.tables.model import TABLES, Table, Tables, UserTables
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage.merging import merge_tables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.table_grid import TableModel, TypingGrid, shape_grid, size_grid
from sedan_assistant.ui.dialogs.table_preview import PreviewDialog
from sedan_assistant.ui.dialogs.table_roles import HEADINGS, RoleChooser
from sedan_assistant.ui.file_dialogs import ask_to_open, ask_to_save, documents
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.keyboard import REDO_KEYS
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Field, Flow, PageChoice, Text, add, column, holding, row
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.table_changes import NOT_GIVEN, effect_of, scenario_note

_HINTS = {"dice": "such as 2d6", "results": "1-2 name; 3-4 name; 5+ name", "distance": "cm, or a column's heading"}
# The tables in play and the referee's own, before a step and after it. The two differ only under a scenario.
_Step = tuple[tuple[UserTables, UserTables], tuple[UserTables, UserTables]]
_LEGEND = "     ".join(f"{mark or 'unmarked: '}{origin}" for origin, mark in ORIGIN_MARKS.items())


class TablesDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Tables", (1300, 700), undoes=False)
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._take_back = partial(self._retrace, self._undo, self._redo)
        self._do_again = partial(self._retrace, self._redo, self._undo)
        # The zoom and font at which the grid was last measured.
        self._look: object = None
        book = host.controller.tables.book
        pages = {key: book.tables[key].title for key in TABLES} | {"values": "Master-rule values"}
        self.page = PageChoice("Table", pages, "afv", wraps=False)
        self.page.picked.connect(self.refresh)
        self.model = TableModel(host.controller.tables.by_key["afv"], book, self._edit_cell)
        self.view = TypingGrid()
        shape_grid(self.view, "The table. Type in a cell to change it.")
        self.view.setModel(self.model)
        self.view.selectionModel().currentChanged.connect(self._describe)
        self.status, self.name = Text(limit=400), Field("Name of a new row or column", "New name", width=200)
        self.name.entered.connect(self._add_row)
        self.add_row = Button("Add vehicle", self._add_row)
        self.add_column = Button("Add column", self._ask_purpose)
        self._purposes = QMenu(self)
        self._purposes.setAccessibleName("What the new column is for")
        for role in HEADINGS:
            add(self._purposes, role.label.capitalize(), partial(self._add_column, role))
        self.reset = Button("Reset value", self._reset_value)
        self.undo, self.redo = (Button("Undo", self._take_back), Button("Redo", self._do_again))
        self.more = Button("More ▼", self._show_menu, name="More: export, remove and reset")
        self._menu = self._make_menu()
        self.roles = RoleChooser(self.view, self.model.role_at, self._set_role)
        tools = Flow(self.name, self.add_row, self.add_column, self.reset, self.roles)
        self._grid = holding(column((self.view, 1), self.status, tools, gap=6))
        self._values = holding(self._value_fields())
        self.paste_button = Button("Paste a table", self.paste, tone="go")
        top = Flow(
            self.page,
            self.paste_button,
            Button("Open a file…", self.open_file),
            self.undo,
            self.redo,
            self.more,
            spread=self.paste_button,
        )
        self._scenario = Text(role="muted")
        self.lay_out(column(top, self._scenario, (self._grid, 1), (self._values, 1)), (Text(_LEGEND, "muted"), 9))
        acts = {"Ctrl+Z": self._take_back, "Ctrl+V": self.paste} | dict.fromkeys(REDO_KEYS, self._do_again)
        for keys, act in acts.items():
            QShortcut(QKeySequence(keys), self).activated.connect(act)
        delete = QShortcut(self.view)
        # The key that a Mac laptop calls Delete sends Backspace.
        delete.setKeys([QKeySequence("Del"), QKeySequence("Backspace")])
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._reset_value)

    def _make_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAccessibleName("More")
        add(menu, "Export this table as CSV…", lambda: self._export(f"{self._table} table.csv"))
        add(menu, "Export a club's file, with all tables, rules and cards…", self.export_club)
        menu.addSeparator()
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

    def _value_fields(self) -> Any:
        grid = QGridLayout()
        self.fields: dict[str, Field] = {}
        self._origins: dict[str, Text] = {}
        for line, (key, value) in enumerate(self.controller.tables.book.values.items()):
            field = self.fields[key] = Field(value.label, _HINTS[value.kind])
            field.entered.connect(partial(self._set_value, key))
            field.editingFinished.connect(partial(self._set_value, key))
            self._origins[key] = Text(role="muted", wrap=False)
            for place, widget in enumerate((Text(value.label, wrap=False), field, self._origins[key])):
                grid.addWidget(widget, line, place)
        about = "Our copy of the rules lacks these. Each is kept as you leave its field; empty it to forget it."
        return column(Text(about, "muted"), row((grid, 3), None), None)

    @property
    def _table(self) -> str:
        return self.model.table.key

    def open_at(self, page: str, name: str = "", heading: str = "") -> None:
        self.page.choose(page or self.page.value)
        self.present()
        if name:
            self._go_to(name, heading)
        (self.view if self.page.value in TABLES else self.page.button("values")).setFocus()
        self.view.scrollTo(self.view.currentIndex())

    def _show_first(self) -> None:
        if not self.isVisible():
            self.open_at("")

    def open_for_roles(self) -> None:
        self.open_at("afv")
        self.notice.say("Under each heading is what a shot uses that column for. Tap the heading to change it.")

    def _go_to(self, name: str, heading: str) -> None:
        table = self.model.table
        line = next((n for n, each in enumerate(table.rows) if each.name == name), 0)
        heading = heading or next((c for c in table.columns if c.lower().endswith("die")), "")
        self.view.setCurrentIndex(
            self.model.index(line, table.columns.index(heading) if heading in table.columns else 0)
        )

    def refresh(self) -> None:
        tables, page = self.controller.tables, self.page.value
        self._scenario.offer(scenario_note(self.controller.session.own_tables))
        self._grid.setVisible(page in TABLES)
        self._values.setVisible(page not in TABLES)
        if page in TABLES:
            self._show_table(tables.by_key[page])
            self.add_row.put("Add vehicle" if page == "afv" else "Add gun")
        for key, field in self.fields.items():
            if not field.isModified():
                field.setText(tables.value(key))
            self._origins[key].put(f"{ORIGIN_MARKS['yours']}yours" if tables.value(key) else "not given")
        self.undo.setEnabled(bool(self._undo))
        self.redo.setEnabled(bool(self._redo))
        self.roles.follow()
        self._describe()

    def _show_table(self, table: Table) -> None:
        """Every step of the game comes here, and measuring a large grid takes far longer than a step."""
        old, look = self.model.table, (px(100), self.view.font())
        if table is old and look == self._look:
            return
        was = self._cell() if self.view.currentIndex().isValid() and table.key == old.key else None
        changed = self.model.put(table)
        if was and not self.view.currentIndex().isValid():
            self._go_to(*was)
        size_grid(self.view, changed if look == self._look else None)
        self._look = look

    def _describe(self) -> None:
        index = self.view.currentIndex()
        if not index.isValid():
            self.status.put("Choose a cell, and type to put your own value in. Enter goes down the column.")
            return
        effect = effect_of(self.controller.tables, self.model.table.rows[index.row()].name)
        shots = " · ".join(f"{what}: {value}" for what, value in effect.items() if value != NOT_GIVEN)
        self.status.put(f"{self.model.described(index)}. Type your own value, then Enter.\n{shots}")

    def _cell(self) -> tuple[str, str]:
        index, table = self.view.currentIndex(), self.model.table
        if not index.isValid() or self.page.value not in TABLES:
            raise Refusal("Choose a cell first.")
        return table.rows[index.row()].name, table.columns[index.column()]

    def _now(self) -> tuple[UserTables, UserTables]:
        return self.controller.session.fresh_tables().user, self.controller.folder.tables.user

    def take(self, command: SetTables) -> None:
        before = self._now()
        if (command.user, command.kept or before[1]) != before:
            self.controller.run(command)
            self._undo.append((before, self._now()))
            self._redo.clear()
        self.refresh()

    def _change(self, edit: Callable[[Tables], Tables], step: str = "") -> bool:
        # From the folder, which takes up an import that was made elsewhere.
        return self.notice.attempt(
            lambda: self.take(SetTables(edit(self.controller.session.fresh_tables()).user, step))
        )

    def _retrace(self, source: list[_Step], other: list[_Step]) -> None:
        if source:
            before, after = source.pop()
            other.append((after, before))
            for field in self.fields.values():
                field.setModified(False)
            # Merged, so that an import from elsewhere in the meantime stays.
            user, kept = map(merge_tables, after, before, self._now())
            self.notice.attempt(lambda: self.controller.run(SetTables(user, kept=kept)))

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
                "All tables and values are reset. Cards and combat rules stay.", ("Undo that", self._take_back)
            )

    def _set_value(self, key: str) -> None:
        field = self.fields[key]
        if field.isModified():
            field.setModified(False)
            text = field.text()
            field.setModified(not self._change(lambda tables: edits.set_values(tables, {key: text})))

    def _add_row(self) -> None:
        if not (name := one_line(self.name.text())):
            self.notice.say("Type its name in the field first.")
            self.name.setFocus()
        elif self._change(lambda tables: edits.add_row(tables, self._table, name)):
            self._start_at(name, "")

    def _ask_purpose(self) -> None:
        """A column that is named already gets the role that its heading suggests, and the referee can choose another."""
        if self.name.text().strip():
            self._add_column(None)
        else:
            self._purposes.popup(self.add_column.mapToGlobal(self.add_column.rect().topRight()))

    def _add_column(self, role: Role | None) -> None:
        heading = edits.free_heading(self.model.table, HEADINGS[role]) if role else one_line(self.name.text())
        if self._change(lambda tables: edits.add_column(tables, self._table, heading, role)):
            self._start_at("", heading)
            offer = None if role else ("Say what it is for", self.roles.click)
            self.notice.say("Type each value and press Enter, which goes down the column.", offer)

    def _start_at(self, name: str, heading: str) -> None:
        self.name.clear()
        self._go_to(name, heading)
        self.view.setFocus()
        self.view.scrollTo(self.view.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _show_menu(self) -> None:
        self._menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def paste(self) -> None:
        self._show_first()
        data = QGuiApplication.clipboard().mimeData()
        html, text = (data.html(), data.text()) if data else ("", "")
        if text.strip() and not any(mark in text.strip() for mark in "\n\t") and self.view.hasFocus():
            self._change(lambda tables: edits.set_cell(tables, self._table, *self._cell(), text))
        elif html or text.strip():
            self._preview(lambda tables: table_finder.read_pasted(tables, html, text))
        else:
            self.notice.say("The clipboard holds no text. Copy the table in your browser or spreadsheet first.")

    def open_file(self) -> None:
        self._show_first()
        ask_to_open(self, "Import", documents(), "All files (*)", self.read_file)

    def read_file(self, path: Path) -> None:
        self._preview(lambda tables: table_finder.read_file(tables, path))

    def _preview(self, read: Callable[[Tables], list[Draft] | UserTables]) -> None:
        preview = self.host.dialog(PreviewDialog)
        self.notice.attempt(lambda: preview.open_for(read(self.controller.tables), self._imported))

    def _imported(self, command: SetTables, page: str) -> None:
        self.open_at(page)
        if self.notice.attempt(lambda: self.take(command)):
            self.notice.say("Imported. It applies from the next roll on.")

    def export_club(self) -> None:
        self._show_first()
        self._export("club tables.json")

    def _export(self, name: str) -> None:
        def write(path: Path) -> None:
            self.notice.say(table_import.export(self.controller.folder, self.controller.tables, path, self._table))

        endings = (".csv", ".tsv", ".json")
        ask_to_save(self, "Export", name, lambda path: self.notice.attempt(lambda: write(path)), endings)
