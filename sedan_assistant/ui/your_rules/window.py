"""The window Your rules. Valid input is saved as it is typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLayout

from sedan_assistant.refusal import Fault, at
from sedan_assistant.rules.scenario.outline import is_practice
from sedan_assistant.rules.tables import combat_forms, modifier_forms, value_forms
from sedan_assistant.rules.tables.combat_forms import Typed
from sedan_assistant.rules.tables.model import TABLES, Tables
from sedan_assistant.storage.merging import merge_tables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.paged import PagedDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.keyboard import REDO_KEYS
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, Field, Text, column, holding, row
from sedan_assistant.ui.widgets.form import Bound, Form
from sedan_assistant.ui.widgets.speech import announce
from sedan_assistant.ui.your_rules import sentences, value_pages
from sedan_assistant.ui.your_rules.cards_page import CardsPage
from sedan_assistant.ui.your_rules.history import History
from sedan_assistant.ui.your_rules.table_page import TablePage
from sedan_assistant.ui.your_rules.try_a_shot import WIDTH, TryAShot
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.offers import Open, Window
from sedan_assistant.views.table_changes import scenario_note
from sedan_assistant.views.taught import NOT_YET, page_notes
from sedan_assistant.views.wording import listed

_TITLES = {
    "afv": "Vehicles",
    "guns": "Guns",
    "vehicles": "Shots at vehicles",
    "others": "Shots at Foot and guns",
    "dice": "Foot's dice and ranges",
    "modifiers": "Modifiers",
    "markers": "Markers",
    "assault": "Rally and assault",
    "cpts": "Cpts and support",
    "cards": "Cards",
}
_FIRE = {"vehicles": True, "others": False}
# For each page of sentences: how its part of the tables is shown as typed, and how what is typed is taught.
_PARTS: dict[str, tuple[Callable[[Tables], Typed], Callable[[Tables, Typed], Tables]]] = {
    **{
        key: (partial(combat_forms.typed_fire, vehicle=vehicle), partial(combat_forms.teach_fire, vehicle=vehicle))
        for key, vehicle in _FIRE.items()
    },
    "dice": (value_forms.typed_dice, value_forms.teach_dice),
    "modifiers": (modifier_forms.typed_modifiers, modifier_forms.teach_modifiers),
    "markers": (combat_forms.typed_markers, combat_forms.teach_markers),
    "assault": (value_forms.typed_assault, value_forms.teach_assault),
    "cpts": (value_forms.typed_cpts, value_forms.teach_cpts),
}


class RulesWindow(PagedDialog[BattleHost], BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Your rules", (1346, 720), undoes=False)
        # By page: the tables that it last showed or made, and the fault that keeps its input from being saved.
        self._bases: dict[str, Tables] = {}
        self._faults: dict[str, Fault] = {}
        self._warned = False
        self.history, self.form, self.trial = History(self.controller), Form(), TryAShot(self.controller)
        self.tables, self.cards = TablePage(self, self.record), CardsPage(self, self.record)
        self.tables.row_chosen.connect(lambda name: self.trial.aim(firer=name))
        self._scenario, self._status = Text(role="muted"), Text(role="small", limit=260)
        self.undo, self.redo = (
            Button(text, partial(self._retrace, text == "Undo"), role="flat") for text in ("Undo", "Redo")
        )
        self._panel = holding(column(self.trial, margin=14), "panel")
        send = Button("Send to another laptop…", self.export_club, role="flat")
        chart = Button("Print the players' chart…", lambda: host.take(Open(Window.KIT, ("chart",))), role="flat")
        body = column(self._scenario, (self.form, 1), (self.tables, 1), (self.cards, 1))
        self.lay_out_pages(
            _TITLES, body, self._panel, row(chart, None), row(send, None), self._status, row(self.undo, self.redo, None)
        )
        for form in (self.form, self.trial):
            form.setObjectName("sentences")
        self.tables.wants_page.connect(self.open_at)
        self.tables.wants_undo.connect(self.undo.click)
        self.form.changed.connect(self._keep)
        # The layout must first make room for a new row, which may be what makes the page scroll.
        self.form.focused.connect(lambda new: QTimer.singleShot(30, new, lambda: self.scroller.reveal(new)))
        acts = {"Ctrl+Z": self.undo.click, "Ctrl+V": self.paste} | dict.fromkeys(REDO_KEYS, self.redo.click)
        for keys, act in acts.items():
            QShortcut(QKeySequence(keys), self).activated.connect(act)

    def open_at(self, page: str = "", name: str = "", heading: str = "") -> None:
        """`name` is a table's row, with its column's `heading`, or a deck. On another page, any name starts a new row."""
        self.present()
        self.turn_to(page or self.page.value)
        if self.page.value in TABLES:
            self.tables.start_at(name, heading)
        elif self.page.value == "cards":
            self.cards.start_at(name)
        elif name:
            rows = Bound(self.form)[self.page.value]["rows"]
            rows.append({})
            rows.rows("")[-1].start_typing()
        else:
            self._start_typing()

    def _on_a_table(self) -> TablePage:
        if not (self.isVisible() and self.page.value in TABLES):
            self.open_at(self.page.value if self.page.value in TABLES else "afv")
        return self.tables

    def paste(self) -> None:
        self._on_a_table().paste()

    def open_file(self) -> None:
        self._on_a_table().open_file()

    def export_club(self) -> None:
        if not self.isVisible():
            self.open_at()
        self.tables.export("club tables.json")

    def prepare(self) -> None:
        self._warned = False
        if (aim := self.controller.console.desk.attack) and aim.target and not aim.firer.strike:
            ends = [self.controller.state.find_stand(each.stand) or each for each in (aim.firer, aim.target)]
            # The trial begins with the board's own shot, where the tables know both of its types.
            if all(self.controller.tables.find(each.type) for each in ends):
                self.trial.aim(firer=ends[0].type, target=ends[1].type)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Beneath the page it takes the whole width, or its height would be reckoned for the wrong one.
        self._panel.setMinimumWidth(0 if self._narrow else px(WIDTH))
        self._panel.setMaximumWidth(self.width() if self._narrow else px(WIDTH))
        self._make_room()

    def _make_room(self) -> None:
        """Gives a table the whole of a narrow window, where the panel and the foot would lie beneath it."""
        for part in (self._panel, self._foot):
            part.setHidden(bool(self._narrow) and self.page.value in TABLES)

    def record(self, change: Callable[[], object], key: object = None) -> None:
        self.history.record(change, self.page.value, key)
        self.refresh()

    def turn_to(self, key: str) -> None:
        if key not in self._faults:
            # The page is shown anew from the rules, with its lines in their order.
            self._bases.pop(key, None)
        super().turn_to(key)
        if key in self._faults:
            self.form.show_page(self._build)
            self._point_out()
        if key in _FIRE:
            self.trial.aim_at(_FIRE[key])
        self.trial.aim(assault=key == "assault")

    def _start_typing(self) -> None:
        for first in Bound(self.form)[self.page.value]["bands"].rows("")[:1]:
            first.start_typing()

    def _build(self, typed: Bound) -> QLayout:
        key, tables = self.page.value, self.controller.tables
        if key in _FIRE:
            return sentences.fire_page(typed[key], _FIRE[key], self._to_the_other_list(key))
        pages: dict[str, Callable[[Bound], QLayout]] = {
            "dice": value_pages.dice_page,
            "modifiers": partial(sentences.modifiers_page, rules=tables.user.combat),
            "markers": sentences.markers_page,
            "assault": value_pages.assault_page,
            "cpts": partial(value_pages.cpts_page, aircraft_bonus=tables.book.aircraft_bonus),
        }
        return pages[key](typed[key])

    def _to_the_other_list(self, key: str) -> Button:
        other = next(each for each in _FIRE if each != key)
        if not self.controller.tables.user.combat.results_for(_FIRE[other]).bands:
            return Button(f"Still to do: {_TITLES[other]}", partial(self.open_at, other))
        own = Bound(self.form)[key]
        return Button(
            f"Copy from {_TITLES[other]}",
            lambda: own.set(own.get() | combat_forms.copied(self.form.data[other], _FIRE[key]), rebuild=True),
        )

    def refresh(self) -> None:
        tables, shown = self.controller.session.fresh_tables(), self.page.value
        if shown in _PARTS and shown not in self._faults:
            # A list of results can be copied from the other, so both are kept up to date.
            for key in (key for key in (_FIRE if shown in _FIRE else [shown]) if key not in self._faults):
                self._show_anew(key, tables)
        for page, holds in ((self.form, _PARTS), (self.tables, TABLES), (self.cards, ("cards",))):
            page.setVisible(shown in holds)
        self._make_room()
        if shown in TABLES:
            self.tables.show_table(shown)
        elif shown == "cards":
            self.cards.refresh()
        for key, note in page_notes(tables, self.controller.state).items():
            faulty = key in self._faults
            self.page.describe(
                key, "not saved" if faulty else note, "event" if faulty else "sequence" * (note == NOT_YET)
            )
        self._scenario.offer(scenario_note(self.controller.session.own_tables, is_practice(self.controller.state)))
        self._status.put(self._unsaved() or ("" if shown == "cards" else "Saved as you type."))
        self.undo.setEnabled(bool(self.history.done or shown in self._faults))
        self.redo.setVisible(bool(self.history.undone))
        self._point_out()
        self.trial.refresh()

    def _show_anew(self, key: str, tables: Tables) -> None:
        """Reloads a page only if its part of the tables has changed elsewhere, so that typed text otherwise stays."""
        typed, old, self._bases[key] = _PARTS[key][0], self._bases.get(key), tables
        if old is None or (old.user != tables.user and typed(old) != typed(tables)):
            self.form.data = self.form.data | {key: typed(tables)}
            if key == self.page.value:
                self.form.show_page(self._build)

    def _point_out(self) -> None:
        if fault := self._faults.get(self.page.value):
            self.form.point_out(fault.place, fault.why)

    def _unsaved(self) -> str:
        where = listed(f"“{_TITLES[key]}”" for key in self._faults)
        return f"Your last change under {where} is not saved until it is complete." if where else ""

    def _keep(self) -> None:
        tables, key = self.controller.session.fresh_tables(), self.page.value
        self._warned, was, before = False, self._faults.pop(key, None), self._bases[key]
        self.notice.clear()
        if isinstance(field := self.focusWidget(), Field):
            # A field that counts as modified would take Ctrl+Z for itself.
            field.setModified(False)
        try:
            with at(key):
                self._bases[key] = after = _PARTS[key][1](before, self.form.data.get(key, {}))
        except Fault as fault:
            self._faults[key] = fault
            if not was or was.why != fault.why:
                announce(self._status, fault.why)
        else:
            # Only what was changed here is saved, so that a change from elsewhere stays.
            if (user := merge_tables(before.user, after.user, tables.user)) != tables.user:
                save = partial(self.controller.run, SetTables(user))
                self.notice.attempt(lambda: self.history.record(save, key, self.form.edited))
        self.refresh()

    def _retrace(self, back: bool) -> None:
        """Undoes or redoes a step. Undo first drops whatever is typed on this page and not saved."""
        if back and self.page.value in self._faults:
            del self._faults[self.page.value], self._bases[self.page.value]
        else:
            self.notice.attempt(lambda: self.turn_to(self.history.retrace(back)))
        self.refresh()

    def unsent(self) -> str:
        return self.cards.unsent()

    def reject(self) -> None:
        """Handles Esc, Close and the title bar. With faulty input, the first try only says what is not in force."""
        if self._warned or not self._faults:
            super().reject()
            return
        self._warned = True
        self.turn_to(self.page.value if self.page.value in self._faults else next(iter(self._faults)))
        self.notice.say(self._unsaved(), ("Close anyway", self.close))
