"""The one form that makes and changes a scenario. Whatever is typed and not saved is kept as unfinished."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLayout

from sedan_assistant.importing.scenarios.drafts import Draft, carried, draft_of, finished
from sedan_assistant.importing.scenarios.files import SUFFIX, scenario_bytes
from sedan_assistant.importing.scenarios.forces import read_forces, tables_for
from sedan_assistant.importing.scenarios.from_game import army_list
from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.importing.scenarios.shelf import Shelf, stem_for
from sedan_assistant.refusal import Fault, Refusal
from sedan_assistant.reports.scenario_text import ALL_TABLES
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.rules.pieces import SIDES, Stand
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui.dialogs import scenario_form_pages as pages
from sedan_assistant.ui.dialogs.army_preview import ArmyPreviewDialog
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dialogs.paged import PagedDialog
from sedan_assistant.ui.dialogs.scenario_map_page import MapPage, holds_picture
from sedan_assistant.ui.dialogs.scenario_side_page import ArmyBox, side_page
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, Text, column, row
from sedan_assistant.ui.widgets.form import Bound, Form, replaced

_PAUSE_MS = 1500
# A fault in a draft's key belongs to the page of that name, or else to the first.
_PAGES = {
    "battle": "The battle",
    "map": "Map",
    **{side.value: f"{side.label} side" for side in SIDES},
    **{key: key.capitalize() for key in ("objectives", "reminders", "decks", "options", "tables")},
}


def _removable(draft: Draft) -> int:
    lists = (draft.get(side, {}).get(key, ()) for side in SIDES for key in ("arrivals", "hidden"))
    return sum(map(len, (*lists, draft.get("objectives", ()), draft.get("reminders", ())))) + ("map" in draft)


def hand_over(dialog: Dialog[AnyHost], scenario: Scenario) -> None:
    own = dialog.host.app.folder.tables
    data, warning = scenario_bytes(scenario), ""
    try:
        theirs = read_forces(tables_for(Tables(own.book), scenario), scenario)
        alike = theirs.contingents == read_forces(tables_for(own, scenario), scenario).contingents
    except Refusal:
        alike = False
    if not alike:
        warning = " Its forces read differently without your own tables: include them, on the form's Tables page."

    def write(path: Path) -> None:
        kept = write_user_file(dialog.host.app.folder, path, data)
        dialog.notice.say(f"The copy is {path}. It holds both sides' secrets.{warning}{kept}")

    name = stem_for(scenario.title) + SUFFIX
    ask_to_save(dialog, "Save a copy to hand over", name, lambda path: dialog.notice.attempt(lambda: write(path)))


class ScenarioForm(PagedDialog[AnyHost]):
    # A scenario was saved, or kept as unfinished, at this path.
    shelved = Signal(Path)

    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Scenario", (1300, 700), undoes=False)
        self._folder, self._shelf = host.app.folder, Shelf(host.app.folder)
        # Three drafts: as opened or last saved, as kept among the unfinished, and as before the last change.
        self._saved: Draft | None = {}
        self._kept: Draft | None = None
        self._before: Draft = {}
        self._kept_at: Path | None = None
        self.form, self.status = Form(), Text(role="small")
        self._file, self._map = Bound(self.form)["file"], MapPage(self.notice, Bound(self.form))
        self._save_new = Button(
            "Save as a new one", lambda: self._with_scenario(partial(self._save, as_new=True)), role="flat"
        )
        self.setAcceptDrops(True)
        copy = Button("Save a copy to hand over…", lambda: self._with_scenario(partial(hand_over, self)), role="flat")
        self.lay_out_pages(_PAGES, column(self.form), None, row(self._save_new, None), row(copy, None), self.status)
        self.tools.addWidget(Button("Save", lambda: self._with_scenario(self._save), tone="go"))
        self.tools.addWidget(Button("Start", lambda: self._with_scenario(self._start)))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.keep)
        self.form.changed.connect(self._changed)
        self.form.focused.connect(lambda control: QTimer.singleShot(0, control, lambda: self.scroller.reveal(control)))
        self.turn_to("battle")

    def open_for(self, scenario: Scenario, file: str = "", awaited: Sequence[Stand] = ()) -> None:
        """`file` names the referee's own scenario that Save replaces."""
        self.open_draft(draft_of(scenario, file, awaited), None)

    def open_next(self) -> None:
        battle = cast(BattleSession, self.controller.session)
        found = next_battle(battle.tables, battle.journal, battle.path.stem, battle.own_tables)
        self.open_for(found.scenario, awaited=found.awaited)
        # The players may be looking, so this does not say whether any stand never arrived.
        told = "The survivors are on each side's page. Any stand that never arrived is offered there too."
        if not self.notice.message:
            self.notice.say(f"{told} {ALL_TABLES}" if found.carries_all else told)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if holds_picture(event.mimeData()):
            # After a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    dragMoveEvent = dragEnterEvent  # type: ignore[assignment]

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take_picture(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._take_picture(QApplication.clipboard().mimeData())
        else:
            super().keyPressEvent(event)

    def _take_picture(self, data: QMimeData) -> None:
        self.turn_to("map")
        self._map.take(data)

    def open_draft(self, draft: Draft, kept_at: Path | None) -> None:
        same = kept_at is not None and kept_at == self._kept_at
        if not self.keep():
            problem = self.notice.message
            self.present()
            self.notice.say(problem, ("Open the other all the same", lambda: self._replace(draft, kept_at)))
        elif same:
            self.turn_to("battle")
            self.present()
        else:
            self._replace(draft, kept_at)

    def _replace(self, draft: Draft, kept_at: Path | None) -> None:
        self.form.data = self._before = draft
        self._saved, self._kept, self._kept_at = (None, draft, kept_at) if kept_at else (draft, None, None)
        self.turn_to("battle")
        self.present()
        self.form.controls["title",].setFocus()

    def turn_to(self, key: str) -> None:
        own, held = self._folder.tables, UserTables()
        self._tables = own
        # The Tables page says why, if the scenario's tables do not fit the referee's.
        with suppress(Refusal):
            held = carried(own, self.form.data)
            self._tables = merge_club(own, held).tables
        builders: dict[str, Callable[[Bound], QLayout]] = {
            "battle": pages.battle_page,
            "map": self._map.build,
            **{side.value: partial(side_page, side, self._tables, self._preview) for side in SIDES},
            "objectives": pages.objectives_page,
            "reminders": pages.reminders_page,
            # Only the cards that another referee will have too are offered.
            "decks": partial(pages.decks_page, Tables(own.book, UserTables(cards=held.cards))),
            "options": partial(pages.options_page, own.book),
            "tables": partial(pages.tables_page, own),
        }
        self.form.show_page(builders[key])
        super().turn_to(key)

    def _changed(self) -> None:
        before, self._before = self._before, self.form.data
        self.refresh()
        self._pause.start()
        # An offer to put a row back must not outlive the next change, which it would undo too.
        self.notice.clear()
        if _removable(self.form.data) < _removable(before):
            self.notice.say("It is removed.", ("Put it back", lambda: self.form.change(before, rebuild=True)))

    def refresh(self) -> None:
        self._save_new.setVisible(bool(self._file.get()))
        for key in list(_PAGES)[1:]:
            given = self.form.data.get(key)
            self.page.describe(key, str(len(given)) if isinstance(given, list) else "set" if given else "")
        if self.form.data != self._saved:
            self.status.put("Not saved yet. Close keeps it among the unfinished.")
        else:
            self.status.put("Saved among your scenarios." if self._file.get() else "")

    def keep(self) -> bool:
        """Keeps the draft as unfinished if it has changed. Returns False if it could not be written."""
        self._pause.stop()
        draft = self.form.data
        try:
            if draft == self._saved:
                self._drop_draft()
            elif draft != self._kept:
                self._kept_at, self._kept = self._shelf.keep_draft(draft, self._kept_at), draft
                self.shelved.emit(self._kept_at)
        except Refusal as refusal:
            self.notice.say(f"What you have typed is only in this form. {refusal}")
            return False
        return True

    def _drop_draft(self) -> None:
        if path := self._kept_at:
            self._shelf.drop_draft(path)
            self._kept_at = self._kept = None
            self.shelved.emit(path)

    def forget(self, path: Path) -> None:
        if path == self._kept_at:
            self._kept_at = None
        elif path.name == self._file.get():
            self._saved = self._saved and replaced(self._saved, self._file.place, None)
            self._file.set("")

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.keep():
            self.host.notice.say(self.notice.message, ("Back to the form", self.present))
        super().hideEvent(event)

    def _with_scenario(self, then: Callable[[Scenario], object]) -> None:
        def step() -> None:
            try:
                scenario = finished(self._folder.tables, self.form.data)
            except Fault as fault:
                raise self._pointed_out(fault) from None
            then(scenario)

        self.notice.attempt(step)

    def _pointed_out(self, fault: Fault) -> Refusal:
        """Turns to the faulty field, and returns a refusal that names it as the form does."""
        self.turn_to(str(fault.place[0]) if fault.place[0] in _PAGES else "battle")
        if not (control := self.form.point_out(fault.place, fault.why)):
            return fault
        self.form.focus(control)
        return Refusal(f"{_PAGES[self.page.value]}, {control.accessibleName()}. {fault.why}")

    def _save(self, scenario: Scenario, as_new: bool = False) -> None:
        """Saves the scenario. With a new title it is saved as another scenario, and the first one stays."""
        old = self._file.get()
        as_new = bool(old) and (as_new or self._shelf.title_of(old) not in (scenario.title, None))
        path = self._shelf.save(scenario, "" if as_new else old)
        self._file.set(path.name)
        if as_new:
            self.notice.say(f"It is saved as a new scenario, and “{Path(old).stem}” stays as it was.")
        self._saved = self.form.data
        self._drop_draft()
        self.refresh()
        self.shelved.emit(path)
        late = [a.turn for side in SIDES for a in scenario.orders(side).arrivals] + [r.turn for r in scenario.reminders]
        if scenario.turns and max(late, default=0) > scenario.turns:
            self.notice.say(f"It is saved. Something is due on turn {max(late)}, after the last turn.")

    def _start(self, scenario: Scenario) -> None:
        if self.form.data != self._saved:
            self._save(scenario)
        self.host.leave(lambda: self.notice.attempt(lambda: self.host.app.play_scenario(scenario)))

    def _preview(self, army: ArmyBox) -> None:
        def take(lines: tuple[Line, ...]) -> None:
            # The list is replaced as an edit, so that Ctrl+Z in the box brings the old words back.
            army.box.selectAll()
            army.box.insertPlainText(army_list(self._tables, lines))

        preview = self.host.dialog(ArmyPreviewDialog)
        army.destroyed.connect(preview.close)
        self.notice.attempt(lambda: preview.open_for(army.entries, take, self._tables, "Use"))
