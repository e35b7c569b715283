"""Where the referee teaches the app their combat rules. Whatever is sound is kept as it is typed."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.combat_forms import copied
from sedan_assistant.rules.tables.combat_rules import CombatRules
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage.merging import merge_tables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.combat_example import ExamplePanel
from sedan_assistant.ui.dialogs.combat_pages import (
    AssaultPage,
    CombatPage,
    MarkersPage,
    ModifiersPage,
    RallyPage,
    ResultsPage,
    UnitsPage,
)
from sedan_assistant.ui.dialogs.tables import TablesDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button, PageChoice, Text, column, holding, restyle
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
_SOUND = "All of this is your own, and is kept as you type. It applies from the next shot on."
# Below this width, everything scrolls in one column.
_NARROW = 1000


class CombatDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Your combat rules", (1260, 610), undoes=False)
        self._vehicles, self._others = ResultsPage(True), ResultsPage(False)
        pages = (self._vehicles, self._others, ModifiersPage(), MarkersPage(), AssaultPage(), RallyPage(), UnitsPage())
        self._pages: dict[str, CombatPage] = dict(zip(_TITLES, pages, strict=True))
        self._warned = False
        self.page = PageChoice("Part of the rules", _TITLES, "vehicles")
        self.page.picked.connect(self.refresh)
        self._roles = Button(
            "Weapon and armour columns…", lambda: host.dialog(TablesDialog).open_for_roles(), role="flat"
        )
        self._example, self._status = ExamplePanel(host.controller.tables.book.quick_dice), Text(limit=260)
        self._revert = Button("Drop the changes", self._drop_changes)
        self._in_words = Text(limit=2000)
        self._reading = holding(column(Text("As the app has it", "title"), self._in_words, None, margin=12), "box")
        self._beside = holding(column(self._example, self._reading, self._roles, None))
        self._body, self._head = column(self.page, *pages, self._beside), column()
        self.lay_out(self._body, (self._status, 99), self._revert, header=holding(self._head))
        for page in pages:
            page.load(host.controller.session.fresh_tables().user.combat)
            page.changed.connect(partial(self._keep, page))
            page.added.connect(self._reveal)
        self._vehicles.copy.clicked.connect(lambda: self._copy(self._others, self._vehicles))
        self._others.copy.clicked.connect(lambda: self._copy(self._vehicles, self._others))

    def open_at(self, page: str) -> None:
        self.page.choose(page)
        self.present()
        if isinstance(shown := self._pages[page], ResultsPage) and shown.bands.rows:
            shown.bands.rows[0].start_typing()

    def prepare(self) -> None:
        self._warned = False

    def refresh(self) -> None:
        rules, shown = self.host.controller.session.fresh_tables().user.combat, self._pages[self.page.value]
        for page in self._pages.values():
            if not page.fault and page.part(page.base) != page.part(rules):
                page.load(rules)
            page.setVisible(page is shown)
        self.page.set_items(
            {key: _TITLES[key] + (" (problem)" if page.fault else "") for key, page in self._pages.items()}
        )
        self._vehicles.copy.setVisible(bool(rules.others.bands))
        self._others.copy.setVisible(bool(rules.vehicles.bands))
        self._show_example(rules, shown)
        fault = f"Problem: {shown.fault} The last sound rules stay in force." if shown.fault else self._unsaved()
        self._status.put(fault or f"{_SOUND} {scenario_note(self.host.controller.session.own_tables)}".strip())
        restyle(self._status, "tone", "event" if fault else "")
        self._revert.setVisible(bool(shown.fault))
        self._roles.setVisible(isinstance(shown, UnitsPage))

    def _show_example(self, rules: CombatRules, shown: CombatPage) -> None:
        shoots = isinstance(shown, ResultsPage | ModifiersPage | AssaultPage)
        # The one that goes is hidden first, or the window would grow to hold both.
        self._reading.hide()
        self._example.setVisible(shoots)
        self._reading.setVisible(isinstance(shown, MarkersPage | RallyPage))
        if shoots:
            vehicle = shown.vehicle if isinstance(shown, ResultsPage) else not rules.others.bands
            results = rules.results_for(vehicle, isinstance(shown, AssaultPage))
            self._example.put(results, shown.in_hand() if isinstance(shown, ModifiersPage) else [])
        else:
            lines = marker_examples(rules) if isinstance(shown, MarkersPage) else rally_examples(rules)
            self._in_words.put("\n\n".join(lines) or "Nothing is taught here yet.")

    def _unsaved(self) -> str:
        where = listed(f"“{_TITLES[key]}”" for key, page in self._pages.items() if page.fault)
        return f"What you typed under {where} has a fault, and is not saved." if where else ""

    def _keep(self, page: CombatPage) -> None:
        tables, fault = self.host.controller.session.fresh_tables(), page.fault
        self._warned = False
        self.notice.clear()
        try:
            before = UserTables(combat=page.base)
            after = page.teach(Tables(tables.book, before)).user
        except Refusal as refusal:
            page.fault = str(refusal)
        else:
            page.base, page.fault = after.combat, ""
            # Only what was changed here is saved, so that a change from elsewhere stays.
            if (user := merge_tables(before, after, tables.user)) != tables.user:
                self.do(SetTables(user))
        self.refresh()
        if page.fault != fault:
            announce(self._status, self._status.text())

    def _reveal(self, new: QWidget) -> None:
        # Once the layout has made room for it, which may be what first makes the page scroll.
        QTimer.singleShot(30, new, lambda: self.scroller.reveal(new))

    def _copy(self, source: ResultsPage, target: ResultsPage) -> None:
        before = target.typed()
        target.replace(copied(source.typed(), target.vehicle))
        if any(band.start.strip() for band in before.bands):
            self.notice.say("The copy has replaced this list.", ("Undo that", lambda: target.replace(before)))

    def _drop_changes(self) -> None:
        self._pages[self.page.value].load(self.host.controller.session.fresh_tables().user.combat)
        self.notice.clear()
        self.page.focus_chosen()
        self.refresh()

    def reject(self) -> None:
        """Esc, Close and the title bar all come here. The first try says what is not in force."""
        faulty = [key for key, page in self._pages.items() if page.fault]
        if self._warned or not faulty:
            super().reject()
            return
        self._warned = True
        self.page.choose(self.page.value if self.page.value in faulty else faulty[0])
        self.refresh()
        self.notice.say(self._unsaved(), ("Close anyway", self.close))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = event.size().width() < px(_NARROW)
        if (home := self._body if narrow else self.beside).indexOf(self._beside) < 0:
            home.addWidget(self._beside)
            (self._body if narrow else self._head).insertWidget(0, self.page)
        self._beside.setMinimumSize(*((0, 0) if narrow else (px(330), 1)))
        self._beside.setMaximumWidth(event.size().width() if narrow else px(330))
