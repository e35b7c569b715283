"""Where the referee teaches the app their combat rules. Whatever is sound is kept as it is typed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from sedan_assistant.refusal import Fault, Refusal, at
from sedan_assistant.rules.tables import combat_forms as forms
from sedan_assistant.rules.tables import modifier_forms
from sedan_assistant.rules.tables.combat_forms import Typed
from sedan_assistant.rules.tables.combat_rules import CombatRules, Modifier
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage.merging import merge_tables
from sedan_assistant.ui.dialogs import combat_pages as pages
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.combat_example import ExamplePanel
from sedan_assistant.ui.dialogs.tables import TablesDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, PageChoice, Text, column, holding, restyle
from sedan_assistant.ui.widgets.form import Bound, Form
from sedan_assistant.ui.widgets.speech import announce
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.table_changes import scenario_note
from sedan_assistant.views.taught import marker_examples, rally_examples
from sedan_assistant.views.wording import listed

_TITLES = {
    "vehicles": "Shots at vehicles",
    "others": "At Foot and guns",
    "modifiers": "Modifiers",
    "markers": "Markers",
    "assault": "Assault",
    "rally": "Rally and break point",
    "units": "Dice and defences",
}
# For each page: how its part of the rules is shown as typed, and how what is typed is taught.
_PARTS: dict[str, tuple[Callable[[CombatRules], Typed], Callable[[Tables, Typed], Tables]]] = {
    "vehicles": (lambda rules: forms.typed_results(rules.vehicles, True), partial(forms.teach_results, vehicle=True)),
    "others": (lambda rules: forms.typed_results(rules.others, False), partial(forms.teach_results, vehicle=False)),
    "modifiers": (modifier_forms.typed_modifiers, modifier_forms.teach_modifiers),
    "markers": (forms.typed_markers, forms.teach_markers),
    "assault": (forms.typed_assault, forms.teach_assault),
    "rally": (forms.typed_rally, forms.teach_rally),
    "units": (forms.typed_units, forms.teach_units),
}
_SOUND = "All of this is your own, and is kept as you type. It applies from the next shot on."
# Below this width, everything scrolls in one column.
_NARROW = 1000


class CombatDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Your combat rules", (1260, 610), undoes=False)
        # By page: the rules that it last showed or made, and why what it holds now makes none.
        self._bases: dict[str, CombatRules] = {}
        self._faults: dict[str, Fault] = {}
        self._warned = False
        self.form, self.page = Form(), PageChoice("Part of the rules", _TITLES, "vehicles")
        self.page.picked.connect(self._turn_to)
        self._roles = Button(
            "Weapon and armour columns…", lambda: host.dialog(TablesDialog).open_for_roles(), role="flat"
        )
        self._example, self._status = ExamplePanel(host.controller.tables.book.quick_dice), Text(limit=260)
        self._revert = Button("Drop the changes", self._drop_changes)
        self._in_words = Text(limit=2000)
        self._reading = holding(column(Text("As the app has it", "title"), self._in_words, None, margin=12), "box")
        self._beside = holding(column(self._example, self._reading, self._roles, None))
        self._body, self._head = column(self.page, self.form, self._beside), column()
        self.lay_out(self._body, (self._status, 99), self._revert, header=holding(self._head))
        self.form.changed.connect(self._keep)
        # The layout must first make room for a new row, which may be what makes the page scroll.
        self.form.focused.connect(lambda new: QTimer.singleShot(30, new, lambda: self.scroller.reveal(new)))

    def open_at(self, page: str = "") -> None:
        self.present()
        self._turn_to(page or self.page.value)
        for first in Bound(self.form)[page]["bands"].rows("")[:1]:
            first.start_typing()

    def _turn_to(self, key: str) -> None:
        self.page.choose(key)
        self.notice.clear()
        self.form.show_page(self._build)
        self.scroller.verticalScrollBar().setValue(0)
        self.refresh()

    def _build(self, typed: Bound) -> QLayout:
        key, rules = self.page.value, self._bases[self.page.value]
        if key in ("vehicles", "others"):
            vehicle = key == "vehicles"
            copy = Button("Copy from Foot and guns" if vehicle else "Copy from vehicles", self._copy)
            offered = self.host.controller.tables.user.combat.results_for(not vehicle).bands
            return pages.results_page(typed[key], vehicle, *([copy] if offered else []))
        if key == "modifiers":
            return pages.modifiers_page(typed[key], modifier_forms.conditions_on_offer(rules))
        others = {
            "markers": pages.markers_page,
            "assault": pages.assault_page,
            "rally": pages.rally_page,
            "units": pages.units_page,
        }
        return others[key](typed[key])

    def prepare(self) -> None:
        self._warned = False

    def refresh(self) -> None:
        rules, shown = self.host.controller.session.fresh_tables().user.combat, self.page.value
        for key, (typed, _) in _PARTS.items():
            if key not in self._faults and (key not in self._bases or typed(self._bases[key]) != typed(rules)):
                self._bases[key], self.form.data = rules, self.form.data | {key: typed(rules)}
                if key == shown:
                    self.form.show_page(self._build)
        self.page.set_items({key: title + " (problem)" * (key in self._faults) for key, title in _TITLES.items()})
        self._show_example(rules, shown)
        problem = self._unsaved()
        if fault := self._faults.get(shown):
            self.form.point_out(fault.place, fault.why)
            problem = f"Problem: {fault.why} The last sound rules stay in force."
        self._status.put(problem or f"{_SOUND} {scenario_note(self.host.controller.session.own_tables)}".strip())
        restyle(self._status, "tone", "event" if problem else "")
        self._revert.setVisible(bool(fault))
        self._roles.setVisible(shown == "units")

    def _show_example(self, rules: CombatRules, shown: str) -> None:
        shoots = shown in ("vehicles", "others", "modifiers", "assault")
        # The one that goes is hidden first, or the window would grow to hold both.
        self._reading.hide()
        self._example.setVisible(shoots)
        self._reading.setVisible(shown in ("markers", "rally"))
        if shoots:
            vehicle = shown == "vehicles" or (shown != "others" and not rules.others.bands)
            self._example.put(rules.results_for(vehicle, shown == "assault"), self._modifier_in_hand())
        else:
            lines = marker_examples(rules) if shown == "markers" else rally_examples(rules)
            self._in_words.put("\n\n".join(lines) or "Nothing is taught here yet.")

    def _modifier_in_hand(self) -> list[Modifier]:
        with suppress(Refusal, LookupError):
            if self.page.value == self.form.edited[0] == "modifiers" and "modifiers" not in self._faults:
                return [modifier_forms.modifier_of(self.form.data["modifiers"]["rows"][self.form.edited[2]])]
        return []

    def _unsaved(self) -> str:
        where = listed(f"“{_TITLES[key]}”" for key in self._faults)
        return f"What you typed under {where} has a fault, and is not saved." if where else ""

    def _keep(self) -> None:
        tables, key, status = self.host.controller.session.fresh_tables(), self.page.value, self._status.text()
        self._warned = False
        self.notice.clear()
        self._faults.pop(key, None)
        try:
            with at(key):
                before = UserTables(combat=self._bases[key])
                after = _PARTS[key][1](Tables(tables.book, before), self.form.data.get(key, {})).user
        except Fault as fault:
            self._faults[key] = fault
        else:
            self._bases[key] = after.combat
            # Only what was changed here is saved, so that a change from elsewhere stays.
            if (user := merge_tables(before, after, tables.user)) != tables.user:
                self.do(SetTables(user))
        self.refresh()
        if self._status.text() != status:
            announce(self._status, self._status.text())

    def _copy(self) -> None:
        target, vehicle = Bound(self.form)[self.page.value], self.page.value == "vehicles"
        before = target.get()
        target.set(forms.copied(self.form.data["others" if vehicle else "vehicles"], vehicle), rebuild=True)
        if any(band.get("start") for band in before.get("bands", ())):
            self.notice.say("The copy has replaced this list.", ("Undo that", lambda: target.set(before, rebuild=True)))

    def _drop_changes(self) -> None:
        del self._faults[self.page.value], self._bases[self.page.value]
        self.notice.clear()
        self.page.focus_chosen()
        self.refresh()

    def reject(self) -> None:
        """Esc, Close and the title bar all come here. The first try says what is not in force."""
        if self._warned or not self._faults:
            super().reject()
            return
        self._warned = True
        self._turn_to(self.page.value if self.page.value in self._faults else next(iter(self._faults)))
        self.notice.say(self._unsaved(), ("Close anyway", self.close))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = event.size().width() < px(_NARROW)
        if (home := self._body if narrow else self.beside).indexOf(self._beside) < 0:
            home.addWidget(self._beside)
            (self._body if narrow else self._head).insertWidget(0, self.page)
        self._beside.setMinimumSize(*((0, 0) if narrow else (px(330), 1)))
        self._beside.setMaximumWidth(event.size().width() if narrow else px(330))
